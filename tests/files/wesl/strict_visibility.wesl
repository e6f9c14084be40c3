// woad check --package lib=lib --strict-visibility
const a = lib::old::b;
//                  ^ error: `lib::old::b` is visible only in its own package [visibility]
//| note +2 `b`: it is declared here
//| guess +2 `` -> `public `: make it `public`
//# lib/old.wesl
const b = 1;
