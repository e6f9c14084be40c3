// woad check
#version 450
//< error: WGSL has no preprocessor, so it cannot read `#version` [preprocessor]
//| fix +0 `#version 450` -> ``: remove the line
#include "lighting.wgsl"
//< error: WGSL has no preprocessor, so it cannot read `#include` [preprocessor]
//| help: WESL, the language of `.wesl` files, has `import package::module::item;`
#define SCALE 2.0
//< error: WGSL has no preprocessor, so it cannot read `#define` [preprocessor]
//| help: declare a `const` for a value, an `alias` for a type, or a `fn`
// Names that those lines may have declared are not reported.
fn f() -> float { return shade(SCALE); }
//        ^^^^^ error: there is no type `float` [unknown-name]
//| guess +0 `float` -> `f32`: in WGSL this is `f32`
