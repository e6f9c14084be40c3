#include "woad/lift.hpp"

#include "c/options.hpp"

woad_result* woad_lift_spirv(const void* binary, size_t size, const woad_check_options* options, woad_module** module) {
  if (module != nullptr) *module = nullptr;
  return woad::c::make_result([&](woad_result& result) {
    const std::string_view bytes = woad::c::read_source(static_cast<const char*>(binary), size);
    const woad::c::CheckRequest request = woad::c::read_options(options, "shader.spv");
    woad::c::take_module(woad::lift_spirv(bytes, request.file, request.options), result, module);
  });
}
