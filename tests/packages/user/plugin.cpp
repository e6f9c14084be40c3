// The C++ interface, from inside a shared library.
#include <iostream>
#include <woad/woad.hpp>

extern "C" int plugin_main() {
  const auto module = woad::Module::check("@compute @workgroup_size(1) fn main() {}", "plugin.wgsl");
  if (!module.value) return 1;
  const auto reflection = module.value->reflect();
  if (!reflection.value) return 1;
  std::cout << "woad " << woad::version() << " found the entry point " << reflection.value->entry_points[0].name
            << '\n';
  return 0;
}
