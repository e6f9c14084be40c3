// woad check
#ifdef SHADOWS
//< error: WGSL has no preprocessor, so it cannot read `#ifdef` [preprocessor]
//| help: branch with `if` on a `const`, or on an `override`, which the host sets; a `.wesl` file also has `@if(NAME)`
const samples = 4;
#else
const samples = 1;
#endif
