// woad compile --format ir --spec-constants --override given=4
override given: u32;
@id(0) override width = 16u;
override area = width * given;
override scale = 0.5;
var<private> half = scale / 2;
var<workgroup> tile: array<f32, area>;

@compute @workgroup_size(width) fn main() {
  tile[100 / width] = half;
}
//= $0: u32 = override `width` 16u
//= $1: u32 = override `area` 64u
//= $2: u32 = override `` 1u
//= $3: u32 = * $0, 4u
//= $4: bool = == $1, $2
//= $5: u32 = select $3, $1, $4
//= $6: u32 = max $5, 1u
//= $7: u32 = min $6, 1073741823u
//= $8: f32 = override `scale` 0.5f
//= @local_invocation_index.0: ptr<input, u32> = var builtin(local_invocation_index)
//= @tile.1: ptr<workgroup, array<f32, an override>> = var
//= @half.2: ptr<private, f32> = var
//= compute @main.0 $0 1u 1u
//=
//= fn @main.0 -> void
//=   %0: u32 = load @local_invocation_index.0
//=   %1: u32 = open $0
//=   %2: u32 = open $7
//=   loop
//=     %4: u32 = phi %0, %10
//=     %5: bool = < %4, %2
//=     while %5
//=     %7: ptr<workgroup, f32> = access @tile.1, %4
//=     store %7, 0f
//=   continuing
//=     %10: u32 = + %4, %1
//=   end_loop
//=   workgroupBarrier
//=   %13: u32 = max %1, 1u
//=   %14: u32 = / 100u, %13
//=   %15: f32 = open $8
//=   %16: f32 = / %15, 2f
//=   store @half.2, %16
//=   %18: u32 = - %2, 1u
//=   %19: u32 = min %14, %18
//=   %20: ptr<workgroup, f32> = access @tile.1, %19
//=   store %20, %16
//=   return
