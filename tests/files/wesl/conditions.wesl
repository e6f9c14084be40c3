// woad compile --format wgsl --feature A,B=false
@if(B) import package::missing::value;
@else import package::values::value;

@if(A) enable f16;
@if(B) enable no_such_extension;

@if(A && B) const which = 1;
@elif(A || B) const which = 2;
@elif(A) const which = 3;
@else const which = 4;

@if(!A) {
  const group = 1;
} @else {
  @if(B) const group = 2;
  @else const group = 3;
}

struct S {
  @if(A) @align(16) a: f16,
  @size(8) @if(B) b: u32,
}

fn f(@if(B) skipped: u32, @if(A) x: u32) -> u32 {
  var y = x; // Stays.
  // Goes.
  @if(B)
  y += skipped;
  @if(B) let value = 1u;
  @if(A) (y)++;
  for (@if(B) var y = 0; y < value; @if(A) y++) {}
  switch y {
    @if(B) case 1 { return 1; }
    default {}
  }
  loop {
    @if(A) continuing { @if(B) break if false; @else break if true; }
    @else continuing {}
  }
  return y + which + group;
}

@workgroup_size(1) @compute@if(A)fn main() {}
//# values.wesl
const value = 7u;
//= enable f16;
//=
//= const which = 2;
//= const group = 3;
//=
//= struct S {
//=   @align(16) a: f16,
//= }
//=
//= fn f(x: u32) -> u32 {
//=   var y = x; // Stays.
//=   (y)++;
//=   for (; y < value; y++) {}
//=   switch y {
//=     default {}
//=   }
//=   loop {
//=     continuing { break if true; }
//=   }
//=   return y + which + group;
//= }
//=
//= @workgroup_size(1) @compute fn main() {}
//=
//= const value = 7u;
