// woad check
struct S { @if(false) a: u32 }
//     ^ error: the conditions leave this struct without a member [empty-struct]
fn f() {
  loop {
    @if(true) continuing { break if true; }
//            ^^^^^^^^^^ error: this must be the last statement that its block keeps [misplaced-statement]
    @if(true) _ = 1;
  }
}
