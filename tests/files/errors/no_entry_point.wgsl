// woad compile
fn helper() {}
//! error: there is nothing to compile: no function has `@vertex`, `@fragment` or `@compute` [no-entry-point]
