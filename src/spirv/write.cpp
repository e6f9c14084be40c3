// The layout of the binary as a whole.
#include "spirv/write.hpp"

#include "spirv/writer.hpp"

namespace woad::spirv {
namespace {

Words preamble(const Writer& w) {
  Words words;
  for (const spv::Capability capability : w.capabilities) words.add(spv::OpCapability, {capability});
  if (w.options.vulkan_memory_model && w.options.minor_version < 5) {
    words.add(spv::OpExtension);
    words.push("SPV_KHR_vulkan_memory_model");
  }
  const bool demotes = std::ranges::count(w.capabilities, spv::CapabilityDemoteToHelperInvocation) != 0;
  if (demotes && w.options.minor_version < 6) {
    words.add(spv::OpExtension);
    words.push("SPV_EXT_demote_to_helper_invocation");
  }
  if (w.glsl_instructions != 0) {
    words.add(spv::OpExtInstImport, {w.glsl_instructions});
    words.push("GLSL.std.450");
  }
  words.add(spv::OpMemoryModel, {spv::AddressingModelLogical,
                                 w.options.vulkan_memory_model ? spv::MemoryModelVulkan : spv::MemoryModelGLSL450});
  return words;
}

std::vector<uint32_t> join_sections(const Writer& w) {
  constexpr uint32_t kUnregisteredGenerator = 0;
  const std::array<uint32_t, 5> header = {spv::MagicNumber, 1U << 16 | w.options.minor_version << 8,
                                          kUnregisteredGenerator, w.bound, 0};
  const Words first = preamble(w);
  const std::array<std::span<const uint32_t>, 8> sections = {
      header,        first.all(),         w.entry_points.all(), w.execution_modes.all(),
      w.debug.all(), w.annotations.all(), w.declarations.all(), w.body.all()};
  size_t size = 0;
  for (const auto section : sections) size += section.size();
  std::vector<uint32_t> binary;
  binary.reserve(size);
  for (const auto section : sections) binary.insert(binary.end(), section.begin(), section.end());
  return binary;
}

}  // namespace

Writer::Writer(const ir::Module& lowered, const Options& wanted)
    : module(lowered), options(wanted), variables(lowered.globals.size()) {}

void Writer::require(spv::Capability capability) {
  if (std::find(capabilities.begin(), capabilities.end(), capability) == capabilities.end()) {
    capabilities.push_back(capability);
  }
}

void Writer::add_name(Id id, NameId name) {
  // A function may be copied very many times, with all of its names.
  if (debug.size() > limits::kSpirvNameWords) return;
  debug.add(spv::OpName, {id});
  debug.push(module.names[name]);
}

std::vector<uint32_t> write(const ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  Writer w(module, options);
  w.require(spv::CapabilityShader);
  if (options.vulkan_memory_model) {
    w.require(spv::CapabilityVulkanMemoryModel);
    w.require(spv::CapabilityVulkanMemoryModelDeviceScope);
  }
  for (const ir::EntryPoint& entry : module.entry_points) {
    write_entry_point(w, entry, diagnostics);
    if (diagnostics.has_errors()) return {};
  }
  write_functions(w);
  decorate_coherent_variables(w);
  if (w.function_variables > limits::kSpirvFunctionVariables) {
    diagnostics.error({}, Code::kPastLimit, "the shader needs more than SPIR-V's limit of {} function variables",
                      limits::kSpirvFunctionVariables);
  }
  if (w.bound > limits::kSpirvIds || module.globals.size() > limits::kSpirvGlobalVariables) {
    diagnostics.error({}, Code::kPastLimit,
                      "the shader needs more than SPIR-V's limit of {} ids, or of {} global variables",
                      limits::kSpirvIds, limits::kSpirvGlobalVariables);
  }
  return join_sections(w);
}

}  // namespace woad::spirv
