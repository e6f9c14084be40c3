// woad compile --format wgsl --feature A
const x = 1;

// A conditional block is a scope.
fn scoped() -> i32 {
  @if(A) { let x = 2; }
  return x;
}

// But not in a function that would then have an error.
fn open() -> i32 {
  @if(A) {
    let y = 2;
  } @else {
    let y = 3;
  }
  return y;
}
//= const x = 1;
//=
//= // A conditional block is a scope.
//= fn scoped() -> i32 {
//=   { let x = 2; }
//=   return x;
//= }
//=
//= // But not in a function that would then have an error.
//= fn open() -> i32 {
//=   let y = 2;
//=   return y;
//= }
