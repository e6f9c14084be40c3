// woad check
var<private> total: i32;
fn swap(a: ptr<private, i32>, b: ptr<private, i32>) { let t = *a; *a = *b; *b = t; }
fn sum(a: ptr<function, i32>, b: ptr<function, i32>) -> i32 { return *a + *b; }
fn copy(to: ptr<function, i32>, source: ptr<function, i32>) { *to = *source; }
fn reset() { total = 0; }
fn peek(p: ptr<private, i32>) -> i32 { reset(); return *p; }
fn bump(p: ptr<private, i32>) { *p += 1; }
fn bump_total() { bump(&total); }
fn peek_after_bump(p: ptr<private, i32>) -> i32 { bump_total(); return *p; }
fn f() {
  var list: array<i32, 2>;
  var other: i32;
  _ = sum(&other, &other);
  copy(&other, &list[0]);
  bump(&total);
  let second = &list[1];
  copy(&list[0], second);
//               ^^^^^^ error: this argument points to `list`, which another argument points to as well [aliased-pointer]
//| note -13 `*source`: `copy` reads it through `source` here
//| note -13 `*to = *source`: `copy` writes it through `to` here
//| help: memory that a function writes may have only one name in it; pass a value, or a pointer to a copy
  swap(&total, &total);
//             ^^^^^^ error: this argument points to `total`, which another argument points to as well [aliased-pointer]
//| note -16 `*b = t`: `swap` writes it through `b` here
//| note -16 `*a = *b`: `swap` writes it through `a` here
//| help: memory that a function writes may have only one name in it; pass a value, or a pointer to a copy
  _ = peek(&total);
//         ^^^^^^ error: this argument points to `total`, which the callee also uses by name [aliased-pointer]
//| note -13 `*p`: `peek` reads it through `p` here
//| note -14 `total = 0`: `reset` writes `total` here
//| help: memory that a function writes may have only one name in it; pass a value, or a pointer to a copy
  _ = peek_after_bump(&total);
//                    ^^^^^^ error: this argument points to `total`, which the callee also uses by name [aliased-pointer]
//| note -11 `*p`: `peek_after_bump` reads it through `p` here
//| note -12 `bump(&total)`: `bump_total` writes `total` here
//| help: memory that a function writes may have only one name in it; pass a value, or a pointer to a copy
}
