// woad check --entry main --override replaced=1
override skipped: bool;
//       ^^^^^^^ error: the override `skipped` has no default, so it needs a value [missing-override]
//| help: give it one with `--override NAME=VALUE`
override behind: u32;
//       ^^^^^^ error: the override `behind` has no default, so it needs a value [missing-override]
//| note: the module's overrides are `skipped`, `behind` and `replaced`
//| help: give it one with `--override NAME=VALUE`
override replaced = behind;
@compute @workgroup_size(replaced) fn main() { _ = false && skipped; }
