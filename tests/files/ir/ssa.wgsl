// woad compile --format ir
struct Varyings { @builtin(position) at: vec4f, @location(0) shade: f32 }
fn bump(p: ptr<function, f32>) { *p += 1; }
@vertex fn main(@location(0) x: f32, @location(1) kind: u32) -> Varyings {
  var out: Varyings;  // Its members go straight to the outputs.
  var lent = x;       // A pointer needs memory.
  bump(&lent);
  var picked = 1.0;
  if kind > 2 { picked = x; }
  var joined = 0.0;
  if kind > 4 { joined = sin(x); }
  var seldom = x;  // Its phi would be larger than its stores.
  switch kind { case 0 {} case 1 {} case 2 {} case 3 {} case 4 {} case 5 {} case 6 { seldom = 2; } default {} }
  if kind == 9 { return out; } else { let renamed = x; }
  out.at.x = lent + picked;
  out.shade = joined + seldom;
  return out;
}
//= @x.0: ptr<input, f32> = var location(0)
//= @kind.1: ptr<input, u32> = var location(1)
//= @position.2: ptr<output, vec4<f32>> = var builtin(position)
//= @shade.3: ptr<output, f32> = var location(0)
//= @point_size.4: ptr<output, f32> = var builtin(point_size)
//= vertex @main.0
//=
//= fn @main.0 -> void
//=   %0: f32 = load @x.0
//=   %1: u32 = load @kind.1
//=   store @point_size.4, 1f
//=   %3: ptr<function, f32> = var `lent` %0
//=   call @bump.1 %3
//=   %5: bool = > %1, 2u
//=   %6: f32 = select 1f, %0, %5
//=   %7: bool = > %1, 4u
//=   if %7
//=     %9: f32 = sin %0
//=     %10: f32 = let `joined` %9
//=   end_if
//=   %12: f32 = phi `joined` %9, 0f
//=   %13: f32 = let `seldom` %0
//=   %14: ptr<function, f32> = var `seldom` %0
//=   switch %1
//=   case 0u
//=   case 1u
//=   case 2u
//=   case 3u
//=   case 4u
//=   case 5u
//=   case 6u
//=     store %14, 2f
//=   case default
//=   end_switch
//=   %26: bool = == %1, 9u
//=   if %26
//=     store @position.2, vec4<f32>()
//=     store @shade.3, 0f
//=     return
//=   end_if
//=   %32: f32 = load %3
//=   %33: f32 = + %32, %6
//=   %34: vec4<f32> = construct %33, 0f, 0f, 0f
//=   %35: f32 = load %14
//=   %36: f32 = + %12, %35
//=   store @position.2, %34
//=   store @shade.3, %36
//=   return
//=
//= fn @bump.1 -> void
//=   %0: ptr<function, f32> = parameter `p`
//=   %1: f32 = load %0
//=   %2: f32 = + %1, 1f
//=   store %0, %2
//=   return
