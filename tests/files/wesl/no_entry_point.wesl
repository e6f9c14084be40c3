// woad compile
import package::a::draw;
//# a.wesl
@fragment fn draw() {}
//! error: there is nothing to compile: no function has `@vertex`, `@fragment` or `@compute` [no-entry-point]
//| help: the root takes an entry point of another module with `public import`
