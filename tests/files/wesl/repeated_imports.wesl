// woad check
// Two paths to one item or module do not conflict, and neither hides the other.
import package::prelude::{dot2, *};
import package::math::dot2;
import package::math;
import super::math;
import package::other::math::{unused};
import package::other::math::{unused};
import package::other::math::cross2;
//                           ^^^^^^ warning: this hides the `cross2` of a wildcard import [wildcard-shadow]
//| note -6 `*`: that import is here
const sum = dot2 + math::dot2 + cross2;
//# prelude.wesl
public import super::math::{dot2, cross2};
//# math.wesl
public const dot2 = 1;
public const cross2 = 2;
//# other/math.wesl
const cross2 = 3;
