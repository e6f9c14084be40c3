// woad compile --format ir
// Only the last two loops might not end, so only they get a counter.
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(1) fn main() {
  for (var up = 0u; up < n; up++) {}
  for (var down = 100; 0 <= down; down -= 7) {}
  for (var wraps = 0u; wraps <= n; wraps++) {}
  for (var reset = 0u; reset < 4; reset++) { reset = n; }
}
//= @n.0: ptr<uniform, u32> = var group(0) binding(0)
//= compute @main.0 1u 1u 1u
//=
//= fn @main.0 -> void
//=   %0: ptr<function, u32> = var `up` 0u
//=   loop
//=     %2: u32 = load %0
//=     %3: u32 = load @n.0
//=     %4: bool = < %2, %3
//=     while %4
//=   continuing
//=     %7: u32 = load %0
//=     %8: u32 = + %7, 1u
//=     store %0, %8
//=   end_loop
//=   %11: ptr<function, i32> = var `down` 100i
//=   loop
//=     %13: i32 = load %11
//=     %14: bool = <= 0i, %13
//=     while %14
//=   continuing
//=     %17: i32 = load %11
//=     %18: i32 = - %17, 7i
//=     store %11, %18
//=   end_loop
//=   %21: ptr<function, u32> = var `wraps` 0u
//=   %22: ptr<function, vec2<u32>> = var vec2<u32>()
//=   loop
//=     %24: vec2<u32> = load %22
//=     %25: u32 = member .0 %24
//=     %26: u32 = + %25, 1u
//=     %27: bool = == %26, 0u
//=     %28: u32 = select 0u, 1u, %27
//=     %29: u32 = member .1 %24
//=     %30: u32 = + %29, %28
//=     %31: vec2<u32> = construct %26, %30
//=     store %22, %31
//=     %33: bool = != %30, 4294967295u
//=     while %33
//=     %35: u32 = load %21
//=     %36: u32 = load @n.0
//=     %37: bool = <= %35, %36
//=     while %37
//=   continuing
//=     %40: u32 = load %21
//=     %41: u32 = + %40, 1u
//=     store %21, %41
//=   end_loop
//=   %44: ptr<function, u32> = var `reset` 0u
//=   %45: ptr<function, vec2<u32>> = var vec2<u32>()
//=   loop
//=     %47: vec2<u32> = load %45
//=     %48: u32 = member .0 %47
//=     %49: u32 = + %48, 1u
//=     %50: bool = == %49, 0u
//=     %51: u32 = select 0u, 1u, %50
//=     %52: u32 = member .1 %47
//=     %53: u32 = + %52, %51
//=     %54: vec2<u32> = construct %49, %53
//=     store %45, %54
//=     %56: bool = != %53, 4294967295u
//=     while %56
//=     %58: u32 = load %44
//=     %59: bool = < %58, 4u
//=     while %59
//=     %61: u32 = load @n.0
//=     store %44, %61
//=   continuing
//=     %64: u32 = load %44
//=     %65: u32 = + %64, 1u
//=     store %44, %65
//=   end_loop
//=   return
