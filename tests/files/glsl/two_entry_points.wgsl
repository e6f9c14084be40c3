// woad compile --format glsl
@compute @workgroup_size(1) fn first() {}
@compute @workgroup_size(1) fn second() {}
//! error: a GLSL file has one entry point, so name one of the module's 2 [bad-option]
//| help: choose it with `--entry NAME`
