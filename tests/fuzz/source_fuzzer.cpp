// Any bytes must be refused with sound diagnostics, or compile to valid SPIR-V.
// A finding is an exception that nothing catches.
#include <algorithm>
#include <cctype>
#include <numeric>
#include <random>
#include <sstream>
#include <stdexcept>

#include "support/compile.hpp"
#include "woad/format.hpp"
#include "woad/project.hpp"

namespace woad::test {
namespace {

void require(bool holds, std::string_view claim, const Diagnostic& item) {
  if (!holds) throw std::runtime_error("expected " + std::string(claim) + ":\n" + render(item));
}

// Whether there is an error among them.
bool check_diagnostics(const std::vector<Diagnostic>& diagnostics, std::string_view source) {
  const auto is_in_source = [&](const std::optional<Location>& location) {
    return !location || (location->begin.offset <= location->end.offset && location->end.offset <= source.size());
  };
  bool has_error = false;
  for (const Diagnostic& item : diagnostics) {
    has_error |= item.severity == Severity::kError;
    require(item.code != "internal-error", "no internal error", item);
    require(is_in_source(item.location), "a span in the source", item);
    for (const Note& note : item.notes) require(is_in_source(note.location), "notes in the source", item);
    for (const Fix& fix : item.fixes) require(is_in_source(fix.location), "fixes in the source", item);
    const std::string text = render(item);
    const auto is_control = [](char byte) { return byte >= 0 && byte < ' ' && byte != '\n' && byte != '\t'; };
    require(std::none_of(text.begin(), text.end(), is_control), "no control characters", item);
    require(item.message.find("`<error>`") == std::string::npos, "no follow-on error", item);
  }
  return has_error;
}

template <typename T>
void check_result(const Result<T>& result, std::string_view source) {
  if (check_diagnostics(result.diagnostics, source) == result.value.has_value()) {
    throw std::runtime_error("expected either a result or an error");
  }
}

// As in the file tests, a line `//# a/b.wesl` starts another file. One in `lib/` is of the package `lib`.
Project split_into_files(std::string_view source) {
  constexpr std::string_view kMarker = "\n//# ";
  Project project;
  for (ModulePath path = {"app", {"main"}};;) {
    const size_t end = source.find(kMarker);
    project.set(path, {"fuzz.wesl", std::string(source.substr(0, end))});
    if (end == std::string_view::npos) return project;
    source.remove_prefix(end + kMarker.size());
    std::istringstream name(std::string(source.substr(0, source.find_first_of(".\n"))));
    source.remove_prefix(std::min(source.find('\n'), source.size()));
    path = {"app", {}};
    for (std::string segment; std::getline(name, segment, '/');) path.segments.push_back(segment);
    if (path.segments.size() > 1 && path.segments[0] == "lib") {
      path = {"lib", {path.segments.begin() + 1, path.segments.end()}};
    }
  }
}

// The linked text must be what the linked tree was, and plain WGSL must be WESL too.
Result<Module> check_as_wesl(std::string_view source, uint32_t bits, bool is_plain) {
  const Project project = split_into_files(source);
  const LinkOptions link = {.features = {{"A", true}, {"B", false}}, .other_features = (bits & 8) != 0};
  Linked<Module> module = project.check({"app", {"main"}}, link);
  check_result(module, source);
  const Linked<std::string> text = project.link({"app", {"main"}}, link);
  if (module.value && !(text.value && Module::check(*text.value, "").value)) {
    throw std::runtime_error("expected valid WGSL from the link:\n" + text.value.value_or(""));
  }
  if (is_plain && !module.value && source.find("\n//# ") == std::string_view::npos) {
    throw std::runtime_error("expected WGSL to be WESL:\n" + render(module.diagnostics[0]));
  }
  return std::move(module);
}

void check_formatting(std::string_view source, Language language) {
  const Result<std::string> once = format_source(source, "fuzz.wgsl", language);
  check_result(once, source);
  if (once.value && format_source(*once.value, "fuzz.wgsl", language).value != once.value) {
    throw std::runtime_error("expected formatting to leave this as it is:\n" + *once.value);
  }
}

void check_source(std::string_view source) {
  // The options come from a sum, so that each input is plain WGSL.
  const uint32_t bits = std::accumulate(source.begin(), source.end(), 0U);
  check_formatting(source, bits % 2 == 0 ? Language::kWgsl : Language::kWesl);
  CheckOptions features;
  if (bits % 7 == 0) features.language_features = {"buffer_view"};
  Result<Module> module = Module::check(source, "fuzz.wgsl", features);
  check_result(module, source);
  if (!module.value || bits % 17 < 4) module = check_as_wesl(source, bits, module.value.has_value());
  if (!module.value) return;

  PipelineOptions pipeline = {.robustness = (bits & 1) == 0, .workgroup_init = (bits & 2) == 0};
  if ((bits & 64) != 0) pipeline.depth_range_offset = 32;
  if ((bits & 128) != 0) pipeline.remaps = {{{0, 0}, {0, 2}}};
  const bool is_native = bits % 3 == 0;
  const SpirvOptions spirv = {.version = static_cast<SpirvVersion>(3 + (bits >> 2 & 3)),
                              .strip = (bits & 32) != 0,
                              .vulkan_memory_model = (bits & 16) != 0,
                              .native_demotion = is_native,
                              .native_workgroup_init = is_native,
                              .native_buffer_robustness = is_native,
                              .native_image_robustness = is_native,
                              .spec_constants = bits % 11 < 5,
                              .debug_info = (bits & 32) == 0 && bits % 13 < 4};
  const Result<Reflection> reflection = module.value->reflect(pipeline, spirv);
  check_result(reflection, source);
  if (reflection.value) {
    to_json(*reflection.value);
    host_structs(*reflection.value, static_cast<HostLanguage>(bits % 5 % 3));
  }
  const Result<std::vector<uint32_t>> words = module.value->to_spirv(pipeline, spirv);
  check_result(words, source);
  if (words.value) validate(*words.value, spirv.version);

  check_result(module.value->to_msl(pipeline, {.argument_buffers = is_native}), source);
  check_result(module.value->to_hlsl(pipeline), source);
  check_result(module.value->to_wgsl({.remaps = pipeline.remaps}, {.minify = true}), source);
  check_result(module.value->to_glsl(pipeline, {.version = static_cast<GlslVersion>(bits % 3)}), source);
}

// A word, a number, or any other byte.
std::string_view pick_token(std::string_view source, std::minstd_rand& random) {
  const auto is_word = [](char byte) { return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_'; };
  size_t begin = std::min(source.find_first_not_of(" \n", random() % source.size()), source.size() - 1);
  size_t end = begin + 1;
  if (is_word(source[begin])) {
    while (begin > 0 && is_word(source[begin - 1])) --begin;
    while (end < source.size() && is_word(source[end])) ++end;
  }
  return source.substr(begin, end - begin);
}

// Replaces one token by another, or by nothing. That gets further into the compiler than a change of bytes.
std::string swap_token(std::string_view source, std::minstd_rand& random) {
  const std::string_view old = pick_token(source, random);
  const std::string_view other = random() % 4 == 0 ? "" : pick_token(source, random);
  return std::string(source).replace(static_cast<size_t>(old.data() - source.data()), old.size(), other);
}

}  // namespace
}  // namespace woad::test

// NOLINTBEGIN(readability-identifier-naming): these are libFuzzer's names.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity, unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 2 == 0) return LLVMFuzzerMutate(data, size, capacity);
  const std::string source = woad::test::swap_token({reinterpret_cast<const char*>(data), size}, random);
  return source.copy(reinterpret_cast<char*>(data), capacity);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  woad::test::check_source({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
