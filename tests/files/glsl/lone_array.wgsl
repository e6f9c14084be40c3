// woad compile --format glsl --glsl-version vulkan
// glslang folds the constructor `mat2[1][2](constant)` to rubbish.
struct Holder { lone: array<array<mat2x2f, 2>, 1> }
const held = array(Holder(array(array(mat2x2f(1, 2, 3, 4), mat2x2f()))), Holder());

@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) vec2f { return held[i].lone[0][i][0]; }
//= #version 460
//=
//= layout(location = 0) flat in uint in_i;
//= layout(location = 0) out vec2 out_result;
//=
//= struct Holder {
//= mat2[1][2] lone;
//= };
//=
//= mat2[1][2] woad_array(mat2[2] element0) {
//= mat2[1][2] elements;
//= elements[0] = element0;
//= return elements;
//= }
//=
//= mat2[2] table_2 = mat2[2](mat2(vec2(1.0, 2.0), vec2(3.0, 4.0)), mat2(0.0));
//= mat2[1][2] table_1 = woad_array(table_2);
//= Holder table = Holder(table_1);
//= Holder[2] held = Holder[2](table, Holder(woad_array(mat2[2](mat2(0.0), mat2(0.0)))));
//=
//= void main() {
//= uint index = min(in_i, 1u);
//= out_result = held[index].lone[0][index][0];
//= }
