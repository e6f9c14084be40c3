// woad check
enable subgroups;
diagnostic(off, self);
//              ^^^^ error: `self` is a reserved word in WGSL [reserved-word]
//| help: choose another name
//              ^^^^ warning: there is no diagnostic rule `self` [unknown-rule]
//| note: the rules are `derivative_uniformity` and `subgroup_uniformity`
fn skipped_but_needed() { _ = false && subgroupBroadcast(1, 200) > 0; }
//                                                          ^^^ error: the id must be from 0 to 127, not 200 [argument-range]
const quotient = 1e38f % 1e-30f;
//               ^^^^^^^^^^^^^^ error: 9.999999648574925e+67 is out of the range of f32 [const-evaluation]
const unicode_15_𑼄 = 1;
//               ^ error: the character U+11F04 has no meaning in WGSL [bad-character]
// As in browsers, the result stays abstract.
const huge = ldexp(1.0, 200i);
