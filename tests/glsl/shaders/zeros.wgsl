// GLSL has no short zero for an array or struct, and a global's value must be a constant expression.
struct Large { first: u32, rest: array<vec4u, 16> }
const table = array(Large(), Large(1, array<vec4u, 16>()));
const lone = array(array(mat2x2f(1, 2, 3, 4), mat2x2f(5, 6, 7, 8)));

// storage 0: 1
@group(0) @binding(0) var<storage> one: u32;
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
var<private> zeroed: array<Large, 2>;
var<private> filled = table;

fn read() -> u32 { return zeroed[one].rest[15].w + filled[one].first; }

@compute @workgroup_size(1)
fn main() {
  out[0] = read();  // -> 1
  for (var i = 1u; i < 3; i++) {
    var local: array<Large, 2>;
    local[1].rest[15].w += i;
    out[i] = local[1].rest[15].w + table[one].rest[2].x;  // -> 1 2
  }
  out[3] = u32(lone[0][one][one].x);  // -> 7
}
