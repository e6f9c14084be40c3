// woad check --package lib=lib --constant N=1
import package::a::*;
import package::b::{chosen, *};
//                  ^^^^^^ warning: this hides the `chosen` of a wildcard import [wildcard-shadow]
//| note -1 `*`: that import is here
import lib::plain::*;
//                 ^ error: this module of another package is not marked `@!wildcardable` [unsupported-wildcard]
//| help: name the items, or write `@diagnostic(off, unsupported_wildcard)` before the import
@diagnostic(off, unsupported_wildcard) import lib::quiet::*;
import lib::marked::*;
diagnostic(loud, builtin_shadow);
//         ^^^^ error: a severity is `error`, `warning`, `info` or `off` [attribute-value]

const shadowed = 1;
//    ^^^^^^^^ warning: this hides the `shadowed` of a wildcard import [wildcard-shadow]
//| note -7 `*`: that import is here
@diagnostic(off, wildcard_shadow) const silent = 1;
const sum = both + both + same + chosen + one_hidden + clamp;
//          ^^^^ error: two wildcard imports give `both` different meanings [ambiguous-name]
//| note +2 `both`: one is `package::a::both`
//| note +11 `both`: one is `package::b::both`
//| help: import the one that is meant by its name
//# a.wesl
const both = 1;
const dormant = 1;
const chosen = 1;
const shadowed = 1;
const silent = 1;
public const same = 1;
private const one_hidden = 1;
//# b.wesl
public import package::a::same;
const both = 2;
const dormant = 2;
const chosen = 2;
const one_hidden = 2;
//# lib/plain.wesl
//# lib/quiet.wesl
//# lib/marked.wesl
@diagnostic(off, unsupported_wildcard) import package::plain::*;
@diagnostic(off, unsupported_wildcard) import constants::*;
//                                                       ^ error: a library should not import another package's items with a wildcard [cross-package-wildcard]
//| help: name the items, or write `@diagnostic(off, cross_package_wildcard)` before the import
@!wildcardable;
public const clamp = N;
//           ^^^^^ warning: a wildcard import of this module hides WGSL's own `clamp` [builtin-shadow]
