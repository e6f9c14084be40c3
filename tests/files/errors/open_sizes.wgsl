// woad compile --spec-constants
override scale: f32;
var<workgroup> tile: array<f32, u32(scale * 64)>;
//                                        ^ error: a size depends on this, which SPIR-V cannot work out from a specialization constant [unsupported-by-target]
//| note: it can apply only operators, `select`, `min`, `max`, `clamp` and `abs`, to integer and `bool` scalars
//| help: give the overrides in it values, or make the size an override without a default
@compute @workgroup_size(1) fn main() { tile[0] = 1; }
