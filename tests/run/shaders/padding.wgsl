// A store of a whole value leaves its padding as it was.
enable f16;

struct Gapped { a: u32, b: vec2u, c: u32 }
struct Spaced { @size(8) a: u32, @align(16) b: u32 }
struct Halves { a: f16, b: u32, m: mat2x3h }
struct Nested { first: u32, items: array<Gapped, 2> }
struct Out {
  gapped: Gapped,
  spaced: Spaced,
  triples: array<vec3u, 2>,
  matrix: mat2x3f,
  halves: Halves,
  nested: Nested,
  tail: array<Gapped>,
}

// storage 0: 1 77 2 3 4 77
@group(0) @binding(0) var<storage> in: Gapped;
// storage 1:
@group(0) @binding(1) var<storage, read_write> out: Out;

fn assign(p: ptr<storage, Gapped, read_write>) { *p = in; }

@compute @workgroup_size(1)
fn main() {
  out.gapped = in;                                          // -> 1 _ 2 3 4 _  _*2
  out.spaced = Spaced(5, 6);                                // -> 5 _*3 6 _*3
  out.triples = array(vec3(1, in.b), vec3(in.c));           // -> 1 2 3 _ 4 4 4 _
  out.matrix = mat2x3f(1, 2, 3, 4, 5, 6);                   // -> 1f 2f 3f _ 4f 5f 6f _
  out.halves = Halves(1, in.c, mat2x3h(1, 2, 3, 4, 5, 6));  // -> 1h _h 4 1h 2h 3h _h 4h 5h 6h _h
  out.nested = Nested(9, array(Gapped(), in));              // -> 9 _  0 _ 0 0 0 _  1 _ 2 3 4 _
  assign(&out.tail[in.a]);                                  // -> _*6  1 _ 2 3 4 _
}
