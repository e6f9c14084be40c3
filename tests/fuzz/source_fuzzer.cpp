// Any bytes must be refused without an internal error, or compile to valid SPIR-V.
// A finding is an exception that nothing catches.
#include <numeric>
#include <stdexcept>

#include "support/compile.hpp"

namespace woad::test {
namespace {

void check_diagnostics(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& item : diagnostics) {
    if (item.message.starts_with("internal error")) throw std::runtime_error(item.message);
  }
}

void check_source(std::string_view source) {
  const Result<Module> module = Module::check(source, "fuzz.wgsl");
  check_diagnostics(module.diagnostics);
  if (!module.value) return;

  // The options come from a sum, so that each input is plain WGSL.
  const uint32_t bits = std::accumulate(source.begin(), source.end(), 0U);
  const PipelineOptions pipeline = {.robustness = (bits & 1) == 0, .workgroup_init = (bits & 2) == 0};
  const SpirvOptions spirv = {.version = static_cast<SpirvVersion>(3 + (bits >> 2 & 3)),
                              .vulkan_memory_model = (bits & 16) != 0,
                              .strip = (bits & 32) != 0};
  check_diagnostics(module.value->check_pipeline(pipeline));
  const Result<std::vector<uint32_t>> words = module.value->to_spirv(pipeline, spirv);
  check_diagnostics(words.diagnostics);
  if (words.value) validate(*words.value, spirv.version);
}

}  // namespace
}  // namespace woad::test

// NOLINTNEXTLINE(readability-identifier-naming): this is libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  woad::test::check_source({reinterpret_cast<const char*>(data), size});
  return 0;
}
