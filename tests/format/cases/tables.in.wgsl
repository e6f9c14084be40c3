const rows = array(1,2,3,
  4,5,6);
const signs = mat2x2f( 1.0, 0.0,
                      -1.0, 0.5);
const tight = array(
  vec2(1.0,-1.0),
  vec2(0.0, 1.0)
);
const right_aligned = array<u32, 9>(
    1,  20, 300, // first
   40,   5,   6, // second

  700,  80,   9  // third
);
const tabs = array(
	1,	2.5,
	10.25,	3,
);
const sloppy = array(
  1, 2,
      3, 4,
);
const wide = array(
  0x00000000u, 0x11111111u, 0x22222222u, 0x33333333u, 0x44444444u, 0x55555555u, 0x66666666u, 0x77777777u,
  0x88888888u, 0x99999999u, 0xaaaaaaaau, 0xbbbbbbbbu, 0xccccccccu, 0xddddddddu, 0xeeeeeeeeu, 0xffffffffu,
);
const wide_and_ragged = array(
  0x00000000u,
  0x88888888u, 0x99999999u, 0xaaaaaaaau, 0xbbbbbbbbu, 0xccccccccu, 0xddddddddu, 0xeeeeeeeeu, 0xffffffffu,
);
const nested = array(array(1, 2,
  3, 4), array(5, 6, 7, 8));

fn f() {
  let rotation = transpose(float3x3(
    cos(t), -sin(t), 0.,
    sin(t),  cos(t), 0.,
        0.,      0., 1.));
  let mostly_numbers = Affine(
    1, 0, offset.x,
    0, 1, offset.y);
  let grid = blend(
    first, first_weight,
    second, second_weight,
    third, third_weight);
  let no_table = blend(first, first_weight,
                       second, second_weight);
}
