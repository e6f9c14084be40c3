#include "generator/oracle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "support/compile.hpp"

namespace woad::test {
namespace {

using Output = std::array<uint32_t, 4>;

std::vector<Output> run(const Program& program) {
  Inputs inputs = program.inputs;
  inputs.constants = specialize(program.source, program.specialized);
  dispatch(compile_generated(program.source, program.pipeline, program.spirv), inputs);
  return from_bytes<Output>(inputs.bindings.at(0).data);
}

Program substituted(Program program) {
  program.spirv.spec_constants = false;
  std::ranges::copy(std::exchange(program.specialized, {}), std::back_inserter(program.pipeline.overrides));
  return program;
}

// The twin is only checked, so a fault in lowering cannot reach both sides.
void compare(const std::string& twin, const std::vector<Output>& outputs) {
  std::string assertions;
  for (size_t i = 0; i < outputs.size(); ++i) {
    assertions += fmt::format("const_assert all(out[{}] == vec4u({}));\n", i, fmt::join(outputs[i], ", "));
  }
  const Result<Module> module = Module::check("enable f16;" + assertions + twin, "twin.wgsl");
  if (!module.value) throw std::runtime_error("the twin disagrees:\n" + assertions + describe(module.diagnostics));
}

std::string describe_options(const Program& program) {
  std::string text = fmt::format("--spirv-version 1.{}", static_cast<int>(program.spirv.version));
  if (program.spirv.vulkan_memory_model) text += " --vulkan-memory-model";
  if (program.spirv.spec_constants) text += " --spec-constants";
  if (program.spirv.debug_info) text += " -g";
  if (!program.pipeline.robustness) text += " --disable-robustness";
  for (const Override& item : program.pipeline.overrides) {
    text += fmt::format(" --override {}={}", item.key, item.value);
  }
  for (const Override& item : program.specialized) {
    text += fmt::format("\n// The host sets {}={}", item.key, item.value);
  }
  return text;
}

}  // namespace

void check_against_twin(const Program& program) {
  try {
    compare(program.twin, run(program));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("// {}\n{}\n{}", describe_options(program), program.source, error.what()));
  }
  if (program.spirv.spec_constants) check_against_twin(substituted(program));
}

}  // namespace woad::test
