// The layout of the binary as a whole.
#include "spirv/write.hpp"

#include "spirv/debug_info.hpp"

namespace woad::spirv {
namespace {

// By Import.
constexpr std::array<std::string_view, 3> kImportNames = {"GLSL.std.450", "NonSemantic.DebugPrintf",
                                                          "NonSemantic.Shader.DebugInfo.100"};

void add_extensions(const Writer& w, Words& words) {
  constexpr uint32_t kNever = UINT32_MAX;
  const auto has = [&](spv::Capability capability) { return std::ranges::count(w.capabilities, capability) != 0; };
  const auto add = [&](bool is_used, uint32_t core_since, std::string_view name) {
    if (!is_used || w.options.minor_version >= core_since) return;
    words.add(spv::OpExtension);
    words.push(name);
  };
  add(w.options.vulkan_memory_model, 5, "SPV_KHR_vulkan_memory_model");
  add(has(spv::CapabilityDemoteToHelperInvocation), 6, "SPV_EXT_demote_to_helper_invocation");
  add(has(spv::CapabilityShaderNonUniform), 5, "SPV_EXT_descriptor_indexing");
  add(has(kCapabilityCooperativeMatrix), kNever, "SPV_KHR_cooperative_matrix");
  add(w.imports[raw(Import::kPrintf)] != 0 || w.imports[raw(Import::kDebugInfo)] != 0, 6, "SPV_KHR_non_semantic_info");
}

Words preamble(const Writer& w) {
  Words words;
  for (const spv::Capability capability : w.capabilities) words.add(spv::OpCapability, {capability});
  add_extensions(w, words);
  for (size_t i = 0; i < w.imports.size(); ++i) {
    if (w.imports[i] == 0) continue;
    words.add(spv::OpExtInstImport, {w.imports[i]});
    words.push(kImportNames[i]);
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
  const std::array<std::span<const uint32_t>, 9> sections = {
      header,          first.all(),   w.entry_points.all(), w.execution_modes.all(),
      w.strings.all(), w.debug.all(), w.annotations.all(),  w.declarations.all(),
      w.body.all()};
  size_t size = 0;
  for (const auto section : sections) size += section.size();
  std::vector<uint32_t> binary;
  binary.reserve(size);
  for (const auto section : sections) binary.insert(binary.end(), section.begin(), section.end());
  return binary;
}

}  // namespace

Writer::Writer(const Source& text, const ir::Module& lowered, const Options& wanted, Diagnostics& errors)
    : source(text), module(lowered), options(wanted), diagnostics(errors), variables(lowered.globals.size()) {}

void Writer::require(spv::Capability capability) {
  if (std::find(capabilities.begin(), capabilities.end(), capability) == capabilities.end()) {
    capabilities.push_back(capability);
  }
}

Id Writer::string(std::string_view text) {
  strings.add(spv::OpString, {bound});
  strings.push(text);
  return fresh_id();
}

uint32_t Writer::line_of(uint32_t position) {
  if (!lines_) lines_.emplace(source);
  return lines_->locate(position).line;
}

void Writer::add_name(Id id, NameId name) {
  // A function may be copied very many times, with all of its names.
  if (debug.size() > limits::kSpirvNameWords) return;
  debug.add(spv::OpName, {id});
  debug.push(module.names[name]);
}

std::vector<uint32_t> write(const Source& source, const ir::Module& module, const Options& options,
                            Diagnostics& diagnostics) {
  Writer w(source, module, options, diagnostics);
  w.require(spv::CapabilityShader);
  if (options.vulkan_memory_model) {
    w.require(spv::CapabilityVulkanMemoryModel);
    w.require(spv::CapabilityVulkanMemoryModelDeviceScope);
  }
  for (const ir::EntryPoint& entry : module.entry_points) {
    write_entry_point(w, entry);
    if (diagnostics.has_errors()) return {};
  }
  std::optional<DebugInfo> debug;
  write_functions(w, options.debug ? &debug.emplace(w) : nullptr);
  if (debug) debug->describe_module();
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
