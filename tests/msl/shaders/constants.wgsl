// Metal can make only some constants at program scope.
struct Light { color: vec2f, steps: array<u32, 2> }
struct Frame { turn: mat2x2f, light: Light }

const lights = array(Light(vec2(1, 2), array(3, 4)), Light());
const frames = array(Frame(mat2x2f(1, 2, 3, 4), lights[0]), Frame(mat2x2f(5, 6, 7, 8), lights[1]));
const grid = array(array(1.5, 2.5), array(3.5, 4.5));
var<private> frame = frames[1];

// storage 0: 1
@group(0) @binding(0) var<storage> in: u32;
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(1)
fn main() {
  let i = in;
  out[0] = lights[i - 1].color.y + f32(lights[i - 1].steps[i]);  // -> 6f
  out[1] = frames[i].turn[i].x;                                  // -> 7f
  out[2] = frames[i - 1].light.color.x;                          // -> 1f
  out[3] = grid[i][i - 1];                                       // -> 3.5f
  out[4] = frame.turn[0][i];                                     // -> 6f
}
