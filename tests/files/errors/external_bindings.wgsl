// woad compile
@group(0) @binding(4294967294u) var video: texture_external;
//                                  ^^^^^ error: group 0 has no two binding numbers left for this external texture [past-limit]
@fragment fn main() { _ = video; }
