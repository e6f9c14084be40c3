// Names that are GLSL's keywords, types, functions or macros, and those that woad itself would like to use.
struct sampler2D { length: u32, flat: u32, @size(8) padding: u32, gl_Position: u32 }

// uniform 0: 1 2 3 _ 4 _*3
@group(0) @binding(0) var<uniform> buffer: sampler2D;
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

var<private> GL_ES = 5u;
var<private> a__b = 6u;
var<private> a_b = 7u;
var<private> out_block = 8u;
var<private> count_one_bits = 9u;

fn texture(input: u32, input_: u32) -> u32 { return input * 10 + input_; }
fn findMSB(uvec2: vec2u) -> u32 { return firstLeadingBit(uvec2).y; }
fn inversesqrt(é: u32) -> u32 { return é + 1; }

@compute @workgroup_size(1)
fn main() {
  out[0] = texture(buffer.length, buffer.flat);         // -> 12
  out[1] = texture(buffer.padding, buffer.gl_Position); // -> 34
  out[2] = texture(GL_ES, a__b) + texture(a_b, out_block);  // -> 134
  out[3] = findMSB(vec2(out_block)) + countOneBits(count_one_bits);  // -> 5
  var VULKAN = inversesqrt(GL_ES);
  for (var float = 0u; float < 2; float++) { VULKAN += float; }
  out[4] = VULKAN;  // -> 7
}
