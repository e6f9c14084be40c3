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
//=   loop
//=     %1: u32 = phi `up` 0u, %6
//=     %2: u32 = load @n.0
//=     %3: bool = < %1, %2
//=     while %3
//=   continuing
//=     %6: u32 = + %1, 1u
//=     %7: u32 = let `up` %6
//=   end_loop
//=   loop
//=     %10: i32 = phi `down` 100i, %14
//=     %11: bool = <= 0i, %10
//=     while %11
//=   continuing
//=     %14: i32 = - %10, 7i
//=     %15: i32 = let `down` %14
//=   end_loop
//=   loop
//=     %18: u32 = phi `wraps` 0u, %24
//=     %19: u32 = load @n.0
//=     %20: u32 = min %19, 4294967294u
//=     %21: bool = <= %18, %20
//=     while %21
//=   continuing
//=     %24: u32 = + %18, 1u
//=     %25: u32 = let `wraps` %24
//=   end_loop
//=   loop
//=     %28: u32 = phi `reset` 0u, %42
//=     %29: u32 = phi 0u, %32
//=     %30: u32 = phi 0u, %35
//=     %31: bool = < %28, 4u
//=     %32: u32 = + %29, 1u
//=     %33: bool = == %32, 0u
//=     %34: u32 = select 0u, 1u, %33
//=     %35: u32 = + %30, %34
//=     %36: bool = != %35, 4294967295u
//=     %37: bool = & %31, %36
//=     while %37
//=     %39: u32 = load @n.0
//=     %40: u32 = let `reset` %39
//=   continuing
//=     %42: u32 = + %39, 1u
//=     %43: u32 = let `reset` %42
//=   end_loop
//=   return
