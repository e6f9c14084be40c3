// woad compile --format wgsl
enable f16;
diagnostic(warning, derivative_uniformity);
diagnostic(off, wildcard_shadow);
const x = package::a::y;
//# a.wesl
enable f16;
enable subgroups;
diagnostic(off, derivative_uniformity);
const y = 1h;
//= enable f16;
//= diagnostic(warning, derivative_uniformity);
//=
//= enable subgroups;
//=
//= const x = y;
//=
//= const y = 1h;
