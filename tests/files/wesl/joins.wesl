// woad compile --link-only --format wgsl
const a = 4 /package::a::/* by */x;
@must_use@if(true)fn f() -> i32 { return-package::a::x; }
fn g() { loop { break; continuing {} @if(false) g(); ; } }
//# a.wesl
const x = 2;
//= const a = 4 / /* by */x;
//= @must_use fn f() -> i32 { return-x; }
//= fn g() { loop { break; continuing {} } }
//=
//= const x = 2;
