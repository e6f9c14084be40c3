// woad compile --format ir -g
// A debugger sees dead locals too, and the loop still needs no count.
fn twice(p: ptr<function, i32>) { let unused = *p * 2; }
@compute @workgroup_size(1) fn main() {
  var x = 1;
  for (var i = 0; i < 4; i++) { twice(&x); }
}
//= compute @main.0 1u 1u 1u
//=
//= fn @main.0 -> void
//=   %0: ptr<function, i32> = var `x` 1i
//=   describe `x` %0
//=   %2: ptr<function, i32> = var `i` 0i
//=   describe `i` %2
//=   loop
//=     %5: i32 = phi `i` 0i, %10
//=     %6: bool = < %5, 4i
//=     while %6
//=     call @twice.1 %0
//=   continuing
//=     %10: i32 = + %5, 1i
//=     %11: i32 = let `i` %10
//=     store %2, %10
//=   end_loop
//=   return
//=
//= fn @twice.1 -> void
//=   %0: ptr<function, i32> = parameter `p`
//=   describe `p` %0
//=   %2: i32 = load %0
//=   %3: i32 = * %2, 2i
//=   %4: i32 = let `unused` %3
//=   describe `unused` %3
//=   return
