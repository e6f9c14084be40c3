// woad compile --format ir --strip
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(1) fn main() {
  for (var ends = 0u; ends < n; ends++) {}
  for (var gets_a_nearer_bound = 0u; gets_a_nearer_bound <= n; gets_a_nearer_bound++) {}
  for (var gets_a_count = 0u; gets_a_count < 4; gets_a_count++) { gets_a_count = n; }
}
//= @n.0: ptr<uniform, u32> = var group(0) binding(0)
//= compute @main.0 1u 1u 1u
//=
//= fn @main.0 -> void
//=   loop
//=     %1: u32 = phi `ends` 0u, %6
//=     %2: u32 = load @n.0
//=     %3: bool = < %1, %2
//=     while %3
//=   continuing
//=     %6: u32 = + %1, 1u
//=   end_loop
//=   loop
//=     %9: u32 = phi `gets_a_nearer_bound` 0u, %15
//=     %10: u32 = load @n.0
//=     %11: u32 = min %10, 4294967294u
//=     %12: bool = <= %9, %11
//=     while %12
//=   continuing
//=     %15: u32 = + %9, 1u
//=   end_loop
//=   loop
//=     %18: u32 = phi `gets_a_count` 0u, %31
//=     %19: u32 = phi 0u, %22
//=     %20: u32 = phi 0u, %25
//=     %21: bool = < %18, 4u
//=     %22: u32 = + %19, 1u
//=     %23: bool = == %22, 0u
//=     %24: u32 = select 0u, 1u, %23
//=     %25: u32 = + %20, %24
//=     %26: bool = != %25, 4294967295u
//=     %27: bool = & %21, %26
//=     while %27
//=     %29: u32 = load @n.0
//=   continuing
//=     %31: u32 = + %29, 1u
//=   end_loop
//=   return
