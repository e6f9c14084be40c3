// woad compile --format wgsl --package lib=lib --constant SIZE=4u
import package::shapes::{circle::area as circle_area, square};
import super::unused::nothing;
import lib::prelude::*;

struct Pair { first: array<package::shapes::square::Side, constants::SIZE> }

@compute @workgroup_size(constants::SIZE)
fn main() {
  package::state::count += 1;
  for (package::state::count = 0; square::area(1.0) < circle_area(TAU); package::state::count++) {}
  package::state::reset();
}
//# shapes/circle.wesl
const_assert PI > 3; // Comes with anything of this module.

// Comments stay with their declarations.
fn area(r: f32) -> f32 { return PI * r * r; }
const PI = lib::prelude::TAU / 2;
fn unused() { missing::thing(); }
//# shapes/square.wgsl
alias Side = f32;
fn area(side: Side) -> f32 { return side * side; }
//# state.wesl
var<private> count = 0;
fn reset() { count = 0; }
//# lib/prelude.wesl
public import super::numbers::TURN as TAU;
@!wildcardable;
//# lib/numbers.wesl
public const TURN = 6.283;
//= struct Pair { first: array<Side, SIZE> }
//=
//= @compute @workgroup_size(SIZE)
//= fn main() {
//=   count += 1;
//=   for (count = 0; area(1.0) < circle_area(TAU); count++) {}
//=   reset();
//= }
//=
//= const TAU = 6.283;
//=
//= alias Side = f32;
//= fn area(side: Side) -> f32 { return side * side; }
//=
//= const SIZE = 4u;
//=
//= var<private> count = 0;
//= fn reset() { count = 0; }
//=
//= const_assert PI > 3; // Comes with anything of this module.
//=
//= // Comments stay with their declarations.
//= fn circle_area(r: f32) -> f32 { return PI * r * r; }
//= const PI = TAU / 2;
