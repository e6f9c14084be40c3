// Lavapipe hands one workgroup's memory to the next, so each counts what is not zero and then dirties all of it.
// workgroups: 256 1 1
// override length: 13
override length: u32;

struct Cell { count: atomic<u32>, flag: bool, values: array<vec2f, 3> }

var<workgroup> scalar: u32;
var<workgroup> matrix: mat3x3f;
var<workgroup> counter: atomic<i32>;
var<workgroup> grid: array<array<u32, 5>, 7>;
var<workgroup> cells: array<Cell, 4>;
var<workgroup> sized: array<u32, length>;
var<workgroup> bytes: buffer<length * 4>;

// storage 0: 0*7 0
// -> 0*7 256
@group(0) @binding(0) var<storage, read_write> dirty: array<atomic<u32>, 8>;

fn note(variable: u32, is_dirty: bool) { atomicAdd(&dirty[variable], u32(is_dirty)); }

fn visit_cell(cell: ptr<workgroup, Cell>) {
  note(4, atomicExchange(&cell.count, 1) != 0 || cell.flag);
  cell.flag = true;
  for (var i = 0; i < 3; i++) {
    note(4, any(cell.values[i] != vec2(0)));
    cell.values[i] = vec2(1);
  }
}

@compute @workgroup_size(3, 2)
fn main(@builtin(local_invocation_index) invocation: u32) {
  if invocation != 5 { return; }
  note(0, scalar != 0);
  scalar = 1;
  note(1, any(matrix * vec3(1) != vec3(0)));
  matrix = mat3x3f(vec3(1), vec3(1), vec3(1));
  note(2, atomicExchange(&counter, 1) != 0);
  for (var i = 0; i < 35; i++) {
    note(3, grid[i / 5][i % 5] != 0);
    grid[i / 5][i % 5] = 1;
  }
  for (var i = 0; i < 4; i++) { visit_cell(&cells[i]); }
  let words = bufferView<array<u32>>(&bytes, 0);
  for (var i = 0u; i < length; i++) {
    note(5, sized[i] != 0);
    sized[i] = 1;
    note(6, words[i] != 0);
    words[i] = 1;
  }
  // This one shows that every workgroup ran.
  note(7, true);
}
