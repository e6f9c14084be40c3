// woad check
requires chromium_print;

@vertex fn main() -> @builtin(position) vec4f {
  print(1);
  print(vec3(true));
  print();
//^^^^^^^ error: `print` takes 1 argument, not 0 [argument-count]
//| note: the nearest overload is `print(i32)`
  print(1, 2);
//^^^^^^^^^^^ error: `print` takes 1 argument, not 2 [argument-count]
//| note: the nearest overload is `print(i32)`
  print(mat2x2f());
//      ^^^^^^^^^ error: argument 1 of `print` should be `f32`, not `mat2x2f` [wrong-argument]
//| note: the nearest overload is `print(f32)`
  print(array(1, 2));
//      ^^^^^^^^^^^ error: argument 1 of `print` should be `i32`, not `array<abstract-int, 2>` [wrong-argument]
//| note: the nearest overload is `print(i32)`
  const printed = print(1);
//                ^^^^^^^^ error: `print` does not return a value [no-value]
  return vec4f();
}
