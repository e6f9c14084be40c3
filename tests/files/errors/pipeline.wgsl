// woad check --entry main --override divisor=0 --override replaced=1
override divisor: u32;
override missing: u32;
//       ^^^^^^^ error: the override `missing` has no default, so it needs a value [missing-override]
//| note: the module's overrides are `divisor`, `missing`, `replaced` and `unused`
//| help: give it one with `--override NAME=VALUE`
override replaced = 1 / divisor;
override unused: u32;
fn never_called() { _ = 1 / divisor; }
@compute @workgroup_size(replaced) fn main() {
  var table = array(1, 2);
  _ = divisor != 0 && 1 / divisor == 0;
  _ = missing;
  _ = table[divisor + 2];
//                     ^ error: with these overrides, the index 2 is out of the bounds of `array<i32, 2>` [override-evaluation]
  return;
  _ = 1 % divisor;
//      ^ error: with these overrides, division by zero [override-evaluation]
}
