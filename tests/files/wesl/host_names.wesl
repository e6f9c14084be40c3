// woad compile --format wgsl
// Neither keeps a name that two want, or it would depend on the features which of them the host sets.
@fragment fn main() -> @location(0) f32 { return package::fog::gain + package::größe::gain + package::fog::depth; }
//# fog.wesl
override gain = 1.0;
override depth = 3.0;
//# größe.wesl
override gain = 2.0;
//= // Neither keeps a name that two want, or it would depend on the features which of them the host sets.
//= @fragment fn main() -> @location(0) f32 { return fog_gain + größe_gain + depth; }
//=
//= override fog_gain = 1.0;
//= override depth = 3.0;
//=
//= override größe_gain = 2.0;
