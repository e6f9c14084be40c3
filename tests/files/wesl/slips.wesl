// woad check
use package::a::b;
//< error: WESL has no `use` [foreign-syntax]
//| guess +0 `use` -> `import`: write `import`
pub fn f() {}
//< error: WESL has no `pub` [foreign-syntax]
//| guess +0 `pub` -> `public`: write `public`
@diagnostic(off, wildcard_shadow) @diagnostic(error, wildcard_shadow) const c = 1;
//                                            ^^^^^ error: this already has a filter for `wildcard_shadow` [conflicting-filter]
fn g() {
  import package::a::b;
//^^^^^^ error: `import` must come before all declarations [late-directive]
  let x = @if(true) 1;
//        ^^^ error: an expression takes no condition [bad-condition]
//| help: put the condition before the whole statement or declaration
  _ = math.sq(1);
//         ^^ error: WESL has no methods [foreign-syntax]
//| guess +0 `.` -> `::`: if `math` is a module, write `::`
}
fn unclosed() {
  if true {
//        ^ error: this `{` is never closed with `}` [unbalanced-brace]
    let y = 1;
  @if(true) var z = 1;
  z = 2;
}
