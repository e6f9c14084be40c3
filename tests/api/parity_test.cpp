// C gives what C++ gives: words, text, diagnostics and each field of a reflection or a translation.
#include <gtest/gtest.h>

#include <set>
#include <spirv-tools/libspirv.hpp>

#include "api/comparison.hpp"
#include "api/project.hpp"
#include "support/compile.hpp"
#include "woad/format.hpp"
#include "woad/lift.hpp"

namespace woad::test {
namespace {

const std::filesystem::path kTests = WOAD_TESTS_DIR;

void expect_same_diagnostics(const CResult& c, const std::vector<Diagnostic>& diagnostics) {
  ASSERT_EQ(woad_result_diagnostic_count(c.get()), diagnostics.size());
  std::string colored;
  std::string json;
  for (size_t i = 0; const Diagnostic& item : diagnostics) {
    Comparison().same(*woad_result_diagnostic(c.get(), i++), item);
    colored += render(item, Color::kAnsi);
    json += to_json(item) + '\n';
  }
  EXPECT_EQ(woad_result_messages(c.get(), WOAD_STYLE_TEXT), describe(diagnostics));
  EXPECT_EQ(woad_result_messages(c.get(), WOAD_STYLE_COLOR), colored);
  EXPECT_EQ(woad_result_messages(c.get(), WOAD_STYLE_JSON), json);
}

// One request, in both languages.
struct Options {
  woad_pipeline_options c;
  PipelineOptions pipeline;
  SpirvOptions spirv;
};

// Gives the words, if there are any.
std::vector<uint32_t> expect_same_outputs(const std::string& source, Options options = {}) {
  options.c.struct_size = sizeof options.c;
  const Module module = Module::check(source, "shader.wgsl").value.value();
  const CModule c_module = check_in_c(source);
  const auto output = [&](CCall call) { return CResult(call(c_module.get(), &options.c)); };

  const Result<Reflection> reflection = module.reflect(options.pipeline, options.spirv);
  const CResult c_reflection(woad_reflect(c_module.get(), &options.c));
  expect_same_diagnostics(c_reflection, reflection.diagnostics);
  if (reflection.value) {
    Comparison().same(*woad_result_reflection(c_reflection.get()), *reflection.value);
    EXPECT_EQ(bytes_of(output(reflect_as<WOAD_FORMAT_JSON>)), to_json(*reflection.value));
    EXPECT_EQ(bytes_of(output(reflect_as<WOAD_FORMAT_C>)), host_structs(*reflection.value, HostLanguage::kC));
    EXPECT_EQ(bytes_of(output(reflect_as<WOAD_FORMAT_RUST>)), host_structs(*reflection.value, HostLanguage::kRust));
    EXPECT_EQ(bytes_of(output(reflect_as<WOAD_FORMAT_TYPESCRIPT>)),
              host_structs(*reflection.value, HostLanguage::kTypeScript));
  }
  EXPECT_EQ(bytes_of(output(woad_to_ir)), module.lowered_ir(options.pipeline, options.spirv).value.value_or(""));
  expect_same_diagnostics(output(woad_check_pipeline), module.check_pipeline(options.pipeline));

  const auto spirv = module.to_spirv(options.pipeline, options.spirv);
  std::vector<uint32_t> words = spirv.value.value_or(std::vector<uint32_t>());
  const CResult c_spirv = output(woad_to_spirv);
  expect_same_diagnostics(c_spirv, spirv.diagnostics);
  EXPECT_TRUE(bytes_of(c_spirv) == std::string_view(reinterpret_cast<const char*>(words.data()), words.size() * 4));
  return words;
}

TEST(Parity, OnEveryShaderOfTheTests) {
  for (const std::filesystem::path& path : find_shaders(kTests)) {
    SCOPED_TRACE(path);
    const std::string source = read_file(path);
    const Result<Module> checked = Module::check(source, "shader.wgsl");
    const CResult c(woad_check(source.data(), source.size(), nullptr, nullptr));
    expect_same_diagnostics(c, checked.diagnostics);
    EXPECT_EQ(woad_result_ok(c.get()), checked.value.has_value());
    if (checked.value) expect_same_outputs(source);
  }
}

TEST(Parity, WithEachOption) {
  const woad_override override = {"7", 8};
  const woad_remap remap = {{0, 1}, {2, 3}};
  const woad_external_texture video = {{1, 5}, {2, 6}, {3, 7}};
  const std::vector<Options> requests = {
      {},
      {{.entry_point = "shade"}, {.entry_point = "shade"}},
      {{.overrides = &override, .override_count = 1}, {.overrides = {{"7", 8}}}},
      {{.remaps = &remap, .remap_count = 1}, {.remaps = {{{0, 1}, {2, 3}}}}},
      {{.external_textures = &video, .external_texture_count = 1}, {.external_textures = {{{1, 5}, {2, 6}, {3, 7}}}}},
      {{.flags = WOAD_CLAMP_DEPTH, .depth_range_offset = 12}, {.depth_range_offset = 12}},
      {{.flags = WOAD_NO_ROBUSTNESS}, {.robustness = false}},
      {{.flags = WOAD_NO_WORKGROUP_INIT}, {.workgroup_init = false}},
      {{.spirv_version = 0x10400}, {}, {.version = SpirvVersion::k1_4}},
      {{.spirv_version = 0x10600}, {}, {.version = SpirvVersion::k1_6}},
      {{.flags = WOAD_STRIP}, {}, {.strip = true}},
      {{.flags = WOAD_NO_POINT_SIZE}, {}, {.point_size = false}},
      {{.flags = WOAD_VULKAN_MEMORY_MODEL}, {}, {.vulkan_memory_model = true}},
      {{.flags = WOAD_NATIVE_DEMOTION}, {}, {.native_demotion = true}},
      {{.flags = WOAD_NATIVE_WORKGROUP_INIT}, {}, {.native_workgroup_init = true}},
      {{.flags = WOAD_NATIVE_BUFFER_ROBUSTNESS}, {}, {.native_buffer_robustness = true}},
      {{.flags = WOAD_NATIVE_IMAGE_ROBUSTNESS}, {}, {.native_image_robustness = true}},
      {{.flags = WOAD_SPEC_CONSTANTS}, {}, {.spec_constants = true}},
      {{.flags = WOAD_DEBUG_INFO}, {}, {.debug_info = true}},
  };
  const std::string source = read_file(kTests / "api/everything.wgsl");
  std::set<std::vector<uint32_t>> outputs;
  for (const Options& options : requests) {
    SCOPED_TRACE(&options - requests.data());
    const std::vector<uint32_t> words = expect_same_outputs(source, options);
    validate(words, options.spirv.version);
    EXPECT_TRUE(outputs.insert(words).second) << "the option changes nothing, so this shader does not test it";
  }
}

// Gives the code, if there is any.
std::string expect_same_translation(const CResult& c, const Result<Translation>& result) {
  expect_same_diagnostics(c, result.diagnostics);
  const woad_translation* const translation = woad_result_translation(c.get());
  EXPECT_EQ(translation != nullptr, result.value.has_value());
  if (translation == nullptr || !result.value) return "";
  Comparison().same(*translation, *result.value);
  EXPECT_EQ(bytes_of(c), result.value->code);
  return result.value->code;
}

struct TextOptions {
  woad_pipeline_options c;
  MslOptions msl;
  HlslOptions hlsl;
  GlslOptions glsl;
};

// Gives the code of each entry point in each language.
std::string expect_same_translations(const std::string& source, TextOptions options = {}) {
  options.c.struct_size = sizeof options.c;
  const Module module = Module::check(source, "shader.wgsl").value.value();
  const CModule c_module = check_in_c(source);
  const auto output = [&](CCall call) { return CResult(call(c_module.get(), &options.c)); };
  const Reflection reflection = module.reflect().value.value();
  std::string code;
  for (const EntryPoint& entry : reflection.entry_points) {
    const PipelineOptions pipeline = {.entry_point = entry.name};
    options.c.entry_point = entry.name.c_str();
    code += expect_same_translation(output(woad_to_msl), module.to_msl(pipeline, options.msl));
    code += expect_same_translation(output(woad_to_hlsl), module.to_hlsl(pipeline, options.hlsl));
    code += expect_same_translation(output(woad_to_glsl), module.to_glsl(pipeline, options.glsl));
  }
  return code;
}

TEST(Parity, InTextWithEachOption) {
  const uint32_t location = 2;
  const std::vector<TextOptions> requests = {
      {},
      {{.flags = WOAD_ARGUMENT_BUFFERS}, {.argument_buffers = true}},
      {{.masked_samples = 6}, {.sample_mask = ~6U}},
      {{.flags = WOAD_NO_POINT_SIZE}, {.point_size = false}, {}, {.point_size = false}},
      {{.flags = WOAD_MATCH_FRAGMENT_INPUTS}, {}, {std::vector<uint32_t>()}},
      {{.flags = WOAD_MATCH_FRAGMENT_INPUTS, .fragment_inputs = &location, .fragment_input_count = 1},
       {},
       {std::vector{location}}},
      {{.glsl_version = WOAD_GLSL_460}, {}, {}, {.version = GlslVersion::k460}},
      {{.glsl_version = WOAD_GLSL_VULKAN}, {}, {}, {.version = GlslVersion::kVulkan}},
  };
  const std::string source = read_file(kTests / "api/targets.wgsl");
  std::set<std::string> outputs;
  for (const TextOptions& options : requests) {
    SCOPED_TRACE(&options - requests.data());
    EXPECT_TRUE(outputs.insert(expect_same_translations(source, options)).second) << "the option changes nothing";
  }
}

TEST(Parity, InTextWithWhatSomeTargetsLack) {
  EXPECT_NE(expect_same_translations(read_file(kTests / "api/everything.wgsl")), "");
}

// Gives the code, if there is any.
std::string expect_same_wgsl(const CModule& c_module, woad_pipeline_options c_options, const Result<Wgsl>& result) {
  c_options.struct_size = sizeof c_options;
  const CResult c(woad_to_wgsl(c_module.get(), &c_options));
  expect_same_diagnostics(c, result.diagnostics);
  std::vector<RenamedItem> renamed;
  while (const woad_renamed_item* item = woad_result_renamed(c.get(), renamed.size())) {
    renamed.push_back({item->kind, item->name, item->new_name});
  }
  const Wgsl wgsl = result.value.value_or(Wgsl());
  EXPECT_EQ(std::tuple(bytes_of(c), renamed, woad_result_renamed_count(c.get())),
            std::tuple(wgsl.code, wgsl.renamed, wgsl.renamed.size()));
  return wgsl.code;
}

TEST(Parity, InWgslWithEachOption) {
  const std::array<const char*, 2> keep = {"Varyings", nullptr};
  const std::vector<std::pair<woad_pipeline_options, WgslOptions>> requests = {
      {},
      {{.flags = WOAD_MINIFY}, {.minify = true}},
      {{.flags = WOAD_MINIFY | WOAD_RENAME_PUBLIC}, {.minify = true, .rename_public = true}},
      {{.flags = WOAD_MINIFY | WOAD_KEEP_LAYOUTS}, {.minify = true, .keep_layouts = true}},
      {{.flags = WOAD_MINIFY, .keep = keep.data()}, {.minify = true, .keep = {"Varyings"}}},
      {{.flags = WOAD_KEEP_LAYOUTS}, {.keep_layouts = true}},  // An error.
  };
  const std::string source = read_file(kTests / "api/everything.wgsl");
  const Module module = Module::check(source, "shader.wgsl").value.value();
  std::set<std::string> outputs;
  for (const auto& [c, options] : requests) {
    EXPECT_TRUE(outputs.insert(expect_same_wgsl(check_in_c(source), c, module.to_wgsl({}, options))).second);
  }
}

TEST(Parity, InFormatting) {
  std::set<std::string> outputs;
  for (const std::string_view source : {"fn f( ){ }", "import a::b ;", "fn f( {"}) {
    for (const auto& [in_c, language] :
         {std::pair(WOAD_LANGUAGE_WGSL, Language::kWgsl), std::pair(WOAD_LANGUAGE_WESL, Language::kWesl)}) {
      const woad_format_options options = {sizeof options, "a.txt", in_c};
      const CResult c(woad_format_source(source.data(), source.size(), &options));
      const Result<std::string> result = format_source(source, "a.txt", language);
      expect_same_diagnostics(c, result.diagnostics);
      EXPECT_EQ(bytes_of(c), *outputs.insert(result.value.value_or("")).first);
    }
  }
  EXPECT_EQ(outputs, (std::set<std::string>{"", "fn f() {}\n", "import a::b;\n"}));
}

TEST(Parity, InLifting) {
  std::vector<uint32_t> words;
  ASSERT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_1).Assemble(read_file(kTests / "api/combined.spvasm"), &words));
  // Not aligned.
  const std::string bytes = '.' + std::string(reinterpret_cast<const char*>(words.data()), words.size() * 4);
  for (const size_t size : {bytes.size() - 1, size_t{26}, size_t{0}}) {
    const Result<Module> lifted = lift_spirv({bytes.data() + 1, size}, "shader.spv");
    woad_module* module = nullptr;
    expect_same_diagnostics(CResult(woad_lift_spirv(bytes.data() + 1, size, nullptr, &module)), lifted.diagnostics);
    const CModule c_module(module);
    ASSERT_EQ(c_module != nullptr, size == bytes.size() - 1);
    if (!c_module) continue;
    expect_same_wgsl(c_module, {}, lifted.value.value().to_wgsl());
    const Reflection reflection = lifted.value.value().reflect().value.value();
    EXPECT_EQ(reflection.bindings.at(1).split_from, (Slot{1, 2}));
    Comparison().same(*woad_result_reflection(CResult(woad_reflect(module, nullptr)).get()), reflection);
  }
}

template <typename T>
void expect_same_linking(const CResult& c, const Linked<T>& linked) {
  expect_same_diagnostics(c, linked.diagnostics);
  std::vector<std::string> files;
  while (const char* name = woad_result_file(c.get(), files.size())) files.emplace_back(name);
  EXPECT_EQ(std::tuple(files, woad_result_file_count(c.get())), std::tuple(linked.files, linked.files.size()));
}

TEST(Parity, InProjectsWithEachOption) {
  const std::array<woad_feature, 2> fog = {{{"FOG", false}, {"FOG", true}}};
  const woad_host_constant gain = {"GAIN", "2.5"};
  const std::vector<HostConstant> constants = {{"GAIN", "2.5"}};
  const size_t size = sizeof(woad_link_options);
  const std::vector<std::tuple<const char*, woad_link_options, LinkOptions>> requests = {
      {"main", {size}, {}},
      {"main", {size, nullptr, 0, WOAD_OTHER_FEATURES_DISABLED, false, &gain, 1}, {{}, false, constants}},
      {"main", {size, nullptr, 0, WOAD_OTHER_FEATURES_ENABLED, false, &gain, 1}, {{}, true, constants}},
      {"main", {size, nullptr, 0, WOAD_OTHER_FEATURES_ENABLED, true, &gain, 1}, {{}, true, constants, true}},
      {"main",
       {size, fog.data(), 1, WOAD_OTHER_FEATURES_ENABLED, false, &gain, 1},
       {{{"FOG", false}}, true, constants}},
      {"main", {size, fog.data(), 2, WOAD_OTHER_FEATURES_DISABLED, false, &gain, 1}, {{{"FOG"}}, false, constants}},
      {"wrong", {size}, {}},
      {"lost", {size}, {}},
      {"absent", {size}, {}},
  };
  int reads = 0;
  const CProject c_project = project_in_c(&reads);
  const Project project(std::make_shared<FilesInCpp>());
  std::set<std::string> outputs;
  for (const auto& [root, c_link, link] : requests) {
    const Linked<std::string> linked = project.link({"app", {root}}, link);
    const CResult c_linked(woad_project_link(c_project.get(), "app", root, &c_link));
    expect_same_linking(c_linked, linked);
    EXPECT_EQ(bytes_of(c_linked), linked.value.value_or(""));

    const Linked<Module> checked = project.check({"app", {root}}, link);
    woad_module* module = nullptr;
    expect_same_linking(CResult(woad_project_check(c_project.get(), "app", root, &c_link, nullptr, &module)), checked);
    const CModule c_module(module);
    ASSERT_EQ(c_module != nullptr, checked.value.has_value());
    if (checked.value) {
      const CResult reflected(woad_reflect(module, nullptr));
      Comparison().same(*woad_result_reflection(reflected.get()), checked.value->reflect().value.value());
    }
    const std::string code = checked.value ? expect_same_wgsl(c_module, {}, checked.value->to_wgsl()) : "";
    EXPECT_TRUE(outputs.insert(code + describe(checked.diagnostics)).second) << "the option changes nothing";
  }
}

}  // namespace
}  // namespace woad::test
