// woad compile --format glsl --glsl-version vulkan
// What no run can be trusted to show, since the target's compiler may happen to choose well.
enable subgroups;

struct Shared { index: u32, divisor: i32, results: array<i32, 4>, tiny: f32 }
@group(0) @binding(0) var<storage, read_write> data: Shared;

fn bump(p: ptr<function, i32>) -> i32 { *p += 10; return 1; }
fn add(p: ptr<function, i32>, amount: i32) { *p += amount; }
fn clip(x: f32) -> i32 { if x > 0 { discard; } return 1; }

@fragment fn main(@location(0) x: f32) -> @location(0) i32 {
  // Another invocation may write between a guard and its use, so each is read once.
  if data.index < 4 { data.results[data.index] = 7 / data.divisor; }
  // The variable must not be copied in before it is bumped.
  var count = 0;
  add(&count, bump(&count));
  // Its shortest digits round to a neighbour by way of a double.
  data.tiny = bitcast<f32>(0x15ae43fdu);
  // Those that are discarded must not be counted.
  return clip(x) + select(count, subgroupAdd(1), x > 2);
}
//= #version 460
//= #extension GL_KHR_shader_subgroup_arithmetic : require
//=
//= layout(location = 0) in float in_x;
//= layout(location = 0) out int out_result;
//= bool is_discarded = false;
//=
//= struct Shared {
//= uint index;
//= int divisor;
//= int[4] results;
//= float tiny;
//= };
//=
//= layout(std430, set = 0, binding = 0) buffer data_block {
//= Shared data;
//= };
//=
//= int bump(inout int p) {
//= p += 10;
//= return 1;
//= }
//=
//= void add(inout int p, int amount) {
//= p += amount;
//= }
//=
//= int clip(float x) {
//= if (x > 0.0) {
//= is_discarded = true;
//= }
//= return 1;
//= }
//=
//= void main() {
//= uint index = data.index;
//= if (index < 4u) {
//= int divisor = data.divisor;
//= int quotient = 7 / (divisor == 0 ? 1 : divisor);
//= if (!is_discarded) {
//= data.results[index] = quotient;
//= }
//= }
//= int count = 0;
//= int result = bump(count);
//= add(count, result);
//= if (!is_discarded) {
//= data.tiny = 7.03853069e-26;
//= }
//= int result_1 = clip(in_x);
//= int value = subgroupAdd(1);
//= int sum = result_1 + (in_x > 2.0 ? value : count);
//= if (is_discarded) {
//= discard;
//= }
//= out_result = sum;
//= }
