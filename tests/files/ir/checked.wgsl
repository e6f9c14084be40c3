// woad compile --format checked-ir
// Checking folds constants, and keeps overrides, names and dead code.
@compute @workgroup_size(width) fn main() {
  var total = vec2(half * 2, 1);
  for (var i = 0u; i < width * 2 && total.x < 9; i++) {
    total.yx += vec2(f32(i));
  }
  return;
  _ = total;
}
const half = 0.5;
override width = 8u;
//= $0: u32 = override `width` 8u
//= $1: u32 = * $0, 2u
//= compute @main.0 $0 1u 1u
//=
//= fn @main.0 -> void
//=   %0: ptr<function, vec2<f32>> = var `total` vec2<f32>(1f)
//=   %1: ptr<function, u32> = var `i` 0u
//=   loop
//=     %3: u32 = load %1
//=     %4: bool = < %3, $1
//=     if %4
//=       %6: ptr<function, f32> = member .0 %0
//=       %7: f32 = load %6
//=       %8: bool = < %7, 9f
//=     else %8
//=     %10: bool = end_if false
//=     while %10
//=     %12: vec2<f32> = load %0
//=     %13: vec2<f32> = swizzle .yx %12
//=     %14: u32 = load %1
//=     %15: f32 = convert %14
//=     %16: vec2<f32> = construct %15
//=     %17: vec2<f32> = + %13, %16
//=     %18: vec2<f32> = load %0
//=     %19: f32 = member .1 %17
//=     %20: f32 = member .0 %17
//=     %21: vec2<f32> = construct %19, %20
//=     store %0, %21
//=   continuing
//=     %24: u32 = load %1
//=     %25: u32 = + %24, 1u
//=     store %1, %25
//=   end_loop
//=   return
//=   %29: vec2<f32> = load %0
//=   phony %29
