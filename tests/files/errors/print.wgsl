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
//      ^^^^^^^^^ error: `print` takes a scalar or a vector, not `mat2x2f` [wrong-argument]
  print(array(1, 2));
//      ^^^^^^^^^^^ error: `print` takes a scalar or a vector, not `array<abstract-int, 2>` [wrong-argument]
  const printed = print(1);
//                ^^^^^^^^ error: `print` does not return a value [no-value]
  return vec4f();
}
