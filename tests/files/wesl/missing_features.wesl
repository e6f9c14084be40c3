// woad check --feature SHADOWS
@if(SHADOW) const a = 1;
//  ^^^^^^ error: the feature `SHADOW` has no value [missing-feature]
//| note: nor have `OTHER` and `INNER`
//| help: give values with `--feature NAME[=false]`, or the rest one with `--other-features false`
//| guess +0 `SHADOW` -> `SHADOWS`: did you mean `SHADOWS`?
@if(false && OTHER) const b = a;
fn f() { @if(INNER) return; }
