// woad compile --format ir --strip
@group(0) @binding(0) var<uniform> scale: vec2f;
@group(0) @binding(1) var<storage, read_write> data: array<f32, 4>;
@group(0) @binding(2) var<storage> only_in_dead_code: f32;
override is_fancy = false;
override mode = 1;
@compute @workgroup_size(1) fn main() {
  let half = 0.5;
  data[0] = half * 4 + scale.x * scale.y + scale.x * scale.y;
  data[1] = data[0];  // The value that was stored is at hand.
  data[2] = data[0];  // Another store has come between.
  let unused = sqrt(only_in_dead_code);
  if scale.x > 0 { _ = unused; }
  if is_fancy { data[3] = only_in_dead_code; }
  switch mode { case 1 { data[3] = 1; } default { data[3] = 2; } }
  if scale.x > 0 && scale.y > 0 { data[3] = 3; }
}
//= @data.0: ptr<storage, array<f32, 4>, read_write> = var group(0) binding(1)
//= @scale.1: ptr<uniform, vec2<f32>> = var group(0) binding(0)
//= @only_in_dead_code.2: ptr<storage, f32, read> = var group(0) binding(2)
//= compute @main.0 1u 1u 1u
//=
//= fn @main.0 -> void
//=   %0: ptr<uniform, f32> = access @scale.1, 0u
//=   %1: f32 = load %0
//=   %2: ptr<uniform, f32> = access @scale.1, 1u
//=   %3: f32 = load %2
//=   %4: f32 = * %1, %3
//=   %5: f32 = + 2f, %4
//=   %6: f32 = + %5, %4
//=   %7: ptr<storage, f32, read_write> = access @data.0, 0u
//=   store %7, %6
//=   %9: ptr<storage, f32, read_write> = access @data.0, 1u
//=   store %9, %6
//=   %11: f32 = load %7
//=   %12: ptr<storage, f32, read_write> = access @data.0, 2u
//=   store %12, %11
//=   %14: bool = > %1, 0f
//=   %15: ptr<storage, f32, read_write> = access @data.0, 3u
//=   store %15, 1f
//=   %17: bool = > %3, 0f
//=   %18: bool = & %14, %17
//=   if %18
//=     store %15, 3f
//=   end_if
//=   return
