#include "support/compile.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <spirv-tools/libspirv.hpp>
#include <sstream>
#include <stdexcept>

#include "woad/lift.hpp"

namespace woad::test {
namespace {

struct Environment {
  spv_target_env id;
  const char* name;
};
constexpr std::array<Environment, 4> kEnvironments = {{{SPV_ENV_VULKAN_1_1, "vulkan1.1"},
                                                       {SPV_ENV_VULKAN_1_1_SPIRV_1_4, "vulkan1.1spv1.4"},
                                                       {SPV_ENV_VULKAN_1_2, "vulkan1.2"},
                                                       {SPV_ENV_VULKAN_1_3, "vulkan1.3"}}};

void pipe_into(const std::string& command, std::string_view bytes) {
  FILE* input = popen(command.c_str(), "w");
  if (input == nullptr) throw std::runtime_error("cannot run " + command);
  std::fwrite(bytes.data(), 1, bytes.size(), input);
  if (pclose(input) != 0) throw std::runtime_error(command + " failed; its message is above");
}

Module checked(std::string_view source) {
  Result<Module> module = Module::check(source, "test.wgsl");
  if (!module.value) throw std::runtime_error(describe(module.diagnostics));
  return std::move(*module.value);
}

std::vector<uint32_t> compile_through_glsl(std::string_view source, const PipelineOptions& pipeline) {
  const Result<Translation> glsl = checked(source).to_glsl(pipeline, {.version = GlslVersion::kVulkan});
  if (!glsl.value) throw std::runtime_error(describe(glsl.diagnostics));
  const std::filesystem::path path = std::filesystem::temp_directory_path() / ("woad-" + std::to_string(getpid()));
  pipe_into(R"("$WOAD_GLSLANG" --quiet --stdin -S comp --target-env vulkan1.1 -o ")" + path.string() + '"',
            glsl.value->code);
  const std::string bytes = read_file(path);
  std::filesystem::remove(path);
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

}  // namespace

bool has_current_validator() { return std::getenv("WOAD_SPIRV_VAL") != nullptr; }

void validate(const std::vector<uint32_t>& words, SpirvVersion version) {
  const auto [id, name] = kEnvironments.at(static_cast<size_t>(version) - static_cast<size_t>(SpirvVersion::k1_3));
  if (has_current_validator()) {
    return pipe_into(std::string(R"("$WOAD_SPIRV_VAL" - --target-env )") + name,
                     {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)});
  }
  spvtools::SpirvTools tools(id);
  std::string faults;
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* text) { faults += text; });
  // Debian 12's library cannot read cooperative matrices. CI repeats the tests that meet them with a current validator.
  constexpr std::string_view kPredatesMatrices = "Invalid capability operand: 6022";
  if (!tools.Validate(words) && faults != kPredatesMatrices) throw std::runtime_error("invalid SPIR-V: " + faults);
}

std::vector<uint32_t> compile(std::string_view source, const PipelineOptions& pipeline, const SpirvOptions& spirv) {
  Result<std::vector<uint32_t>> words = checked(source).to_spirv(pipeline, spirv);
  if (!words.value) throw std::runtime_error(describe(words.diagnostics));
  validate(*words.value, spirv.version);
  return std::move(*words.value);
}

std::string lift_to_wgsl(const std::vector<uint32_t>& words) {
  const Result<Module> module =
      lift_spirv({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)}, "test.spv");
  if (!module.value) throw std::runtime_error(describe(module.diagnostics));
  return module.value->to_wgsl().value.value().code;
}

std::vector<uint32_t> round_trip(const std::vector<uint32_t>& words, bool workgroup_init) {
  return compile(lift_to_wgsl(words), {.workgroup_init = workgroup_init}, {.spec_constants = true});
}

std::vector<uint32_t> compile_generated(std::string_view source, const PipelineOptions& pipeline,
                                        const SpirvOptions& spirv) {
  const bool uses_glslang = std::getenv("WOAD_GLSLANG") != nullptr && !spirv.spec_constants;
  const std::vector<uint32_t> words =
      uses_glslang ? compile_through_glsl(source, pipeline) : compile(source, pipeline, spirv);
  return std::getenv("WOAD_ROUND_TRIP") != nullptr ? round_trip(words, pipeline.workgroup_init) : words;
}

size_t occurrences(const std::vector<uint32_t>& words, std::string_view text) {
  std::string all;
  if (!spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6).Disassemble(words, &all)) throw std::runtime_error("not SPIR-V");
  size_t count = 0;
  for (size_t at = all.find(text); at != std::string::npos; at = all.find(text, at + 1)) ++count;
  return count;
}

std::string describe(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& item : diagnostics) text += render(item);
  return text;
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::filesystem::path> find_shaders(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".wgsl") paths.push_back(entry.path());
  }
  if (paths.empty()) throw std::runtime_error("no shaders in " + folder.string());
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace woad::test
