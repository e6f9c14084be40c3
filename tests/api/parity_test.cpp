// C gives what C++ gives: words, text, diagnostics and each field of a reflection or a translation.
#include <gtest/gtest.h>

#include <set>

#include "api/handles.hpp"
#include "support/compile.hpp"

namespace woad::test {
namespace {

const std::filesystem::path kTests = WOAD_TESTS_DIR;

// Each C struct beside its C++ one.
class Comparison {
 public:
  void same(const woad_reflection& c, const Reflection& all) {
    c_types_ = c.types;
    each(c.types, c.type_count, all.types);
    each(c.entry_points, c.entry_point_count, all.entry_points);
    each(c.bindings, c.binding_count, all.bindings);
    each(c.overrides, c.override_count, all.overrides);
    each(c.immediates, c.immediate_count, all.immediates);
    each(c.constants, c.constant_count, all.constants);
    each(c.aliases, c.alias_count, all.aliases);
    each(c.functions, c.function_count, all.functions);
    same(c.enables, all.enables);
    same(c.requirements, all.requirements);
  }

  void same(const woad_translation& c, const Translation& all) {
    each(c.entry_points, c.entry_point_count, all.entry_points);
  }

  void same(const woad_diagnostic& c, const Diagnostic& item) {
    EXPECT_EQ(int{c.severity}, static_cast<int>(item.severity));
    EXPECT_EQ(c.code, item.code);
    EXPECT_EQ(c.message, item.message);
    same(c.location, item.location.value_or(Location{item.file}));
    file_ = item.file;
    each(c.notes, c.note_count, item.notes);
    each(c.fixes, c.fix_count, item.fixes);
  }

 private:
  template <typename C, typename Item>
  void each(const C* c, size_t count, const std::vector<Item>& items) {
    ASSERT_EQ(count, items.size());
    for (size_t i = 0; i < count; ++i) {
      if constexpr (std::is_pointer_v<C>) {
        same(*c[i], items[i]);
      } else {
        same(c[i], items[i]);
      }
    }
  }

  static void same(uint32_t c, uint32_t number) { EXPECT_EQ(c, number); }
  static void same(woad_slot c, Slot slot) { EXPECT_EQ((Slot{c.group, c.binding}), slot); }
  static void same(woad_strings c, const std::vector<std::string>& list) {
    EXPECT_EQ(std::vector<std::string>(c.items, c.items + c.count), list);
  }
  static void same(woad_number c, const Number& number) {
    EXPECT_EQ(c.real, std::visit([](auto value) { return static_cast<double>(value); }, number));
    EXPECT_EQ(static_cast<double>(c.integer), std::holds_alternative<double>(number) ? 0 : c.real);
  }
  void same(const woad_type* c, std::optional<TypeIndex> index) { EXPECT_EQ(c, index ? c_types_[*index] : nullptr); }

  static void same(woad_position c, Position at) {
    EXPECT_EQ(std::tuple(c.offset, c.line, c.column), std::tuple(at.offset, at.line, at.column));
  }
  static void same(const woad_location& c, const Location& location) {
    EXPECT_EQ(c.file, location.file);
    same(c.begin, location.begin);
    same(c.end, location.end);
  }
  void same(const woad_note& c, const Note& note) {
    EXPECT_EQ(std::tuple(c.message, c.is_help), std::tuple(note.message, note.kind == Note::Kind::kHelp));
    same(c.location, note.location.value_or(Location{file_}));
  }
  static void same(const woad_fix& c, const Fix& fix) {
    EXPECT_EQ(std::tuple(c.message, c.replacement, c.is_certain),
              std::tuple(fix.message, fix.replacement, fix.is_certain));
    same(c.location, fix.location);
  }

  // Declarations and parameters have no more than this.
  template <typename C, typename Item>
  void same_declaration(const C& c, const Item& item) {
    EXPECT_EQ(c.name, item.name);
    if constexpr (requires { item.line; }) same(c.line, item.line);
    if constexpr (requires { item.type; }) same(c.type, item.type);
  }
  void same(const woad_declaration& c, const Declaration& item) { same_declaration(c, item); }
  void same(const woad_parameter& c, const Parameter& item) { same_declaration(c, item); }

  void same(const woad_member& c, const Member& item) {
    same_declaration(c, item);
    EXPECT_EQ(std::tuple(c.offset, c.size, c.align), std::tuple(item.offset, item.size, item.align));
  }

  void same(const woad_type& c, const Type& item) {
    same_declaration(c, item);
    EXPECT_EQ(static_cast<TypeKind>(c.kind), item.kind);
    same(c.element, item.element);
    EXPECT_EQ(
        std::tuple(c.count, c.size, c.align, c.stride, c.is_runtime_sized, c.is_host_shareable),
        std::tuple(item.count, item.size, item.align, item.stride, item.is_runtime_sized, item.is_host_shareable));
    each(c.members, c.member_count, item.members);
  }

  static woad_stage bit_of(Stage stage) {
    return stage == Stage::kVertex     ? WOAD_STAGE_VERTEX
           : stage == Stage::kFragment ? WOAD_STAGE_FRAGMENT
                                       : WOAD_STAGE_COMPUTE;
  }

  void same(const woad_binding& c, const Binding& item) {
    same_declaration(c, item);
    EXPECT_EQ(static_cast<BindingKind>(c.kind), item.kind);
    same(c.slot, item.slot);
    each(c.targets, c.target_count, item.targets);
    uint32_t visibility = 0;
    for (const Stage stage : item.visibility) visibility += bit_of(stage);
    EXPECT_EQ(
        std::tuple(c.visibility, c.min_size, c.sample_type, c.view_dimension, c.is_multisampled, c.access, c.format),
        std::tuple(visibility, item.min_size, item.sample_type, item.view_dimension, item.is_multisampled, item.access,
                   item.format));
    same(c.texture_functions, item.texture_functions);
    same(c.array_size, item.array_size);
  }

  void same(const woad_variable& c, const Variable& item) {
    same_declaration(c, item);
    same(c.location, item.location.value_or(WOAD_NONE));
    same(c.blend_src, item.blend_src.value_or(WOAD_NONE));
    EXPECT_EQ(std::tuple(c.builtin, c.interpolation, c.sampling, c.is_invariant),
              std::tuple(item.builtin, item.interpolation, item.sampling, item.is_invariant));
  }

  void same(const woad_override_declaration& c, const OverrideDeclaration& item) {
    same_declaration(c, item);
    same(c.id, item.id.value_or(WOAD_NONE));
    same(c.spec_id, item.spec_id);
    EXPECT_EQ(std::tuple(c.has_default, c.has_value), std::tuple(item.has_default, item.value.has_value()));
    if (item.value) same(c.value, *item.value);
  }

  void same(const woad_constant& c, const Constant& item) {
    same_declaration(c, item);
    each(c.scalars, c.scalar_count, item.scalars);
  }

  void same(const woad_function& c, const Function& item) {
    same_declaration(c, item);
    each(c.parameters, c.parameter_count, item.parameters);
    same(c.result, item.result);
    each(c.calls, c.call_count, item.calls);
    each(c.bindings, c.binding_count, item.bindings);
    each(c.overrides, c.override_count, item.overrides);
    EXPECT_EQ(c.is_used, item.is_used);
  }

  static void same(const woad_subgroup_matrix_config& c, const SubgroupMatrixConfig& item) {
    EXPECT_EQ(std::tuple(c.component_type, c.result_component_type, c.m, c.n, c.k),
              std::tuple(item.component_type, item.result_component_type, item.m, item.n, item.k));
  }

  void same(const woad_entry_point& c, const EntryPoint& item) {
    same_declaration(c, item);
    EXPECT_EQ(c.stage, bit_of(item.stage));
    EXPECT_EQ(std::to_array(c.workgroup_size), item.workgroup_size.value_or(std::array<uint32_t, 3>{}));
    EXPECT_EQ(c.has_workgroup_memory ? std::optional(c.workgroup_memory) : std::nullopt, item.workgroup_memory);
    same(c.subgroup_size, item.subgroup_size.value_or(0));
    each(c.inputs, c.input_count, item.inputs);
    each(c.outputs, c.output_count, item.outputs);
    each(c.overrides, c.override_count, item.overrides);
    each(c.bindings, c.binding_count, item.bindings);
    ASSERT_EQ(c.texture_sampler_pair_count, item.texture_sampler_pairs.size());
    for (const auto* const* c_pair = c.texture_sampler_pairs;
         const auto [texture, sampler] : item.texture_sampler_pairs) {
      EXPECT_EQ((*c_pair)->texture, c.bindings[texture]);
      EXPECT_EQ((*c_pair++)->sampler, c.bindings[sampler]);
    }
    ASSERT_EQ(c.immediate != nullptr, item.immediate.has_value());
    if (item.immediate) same(*c.immediate, *item.immediate);
    same(c.immediate_size, item.immediate_size);
    same(c.builtin_functions, item.builtin_functions);
    same(c.vulkan_features, item.vulkan_features);
    each(c.subgroup_matrix_configs, c.subgroup_matrix_config_count, item.subgroup_matrix_configs);
  }

  static void same(const woad_slot* c, std::optional<Slot> slot) {
    EXPECT_EQ(c != nullptr ? std::optional(Slot{c->group, c->binding}) : std::nullopt, slot);
  }

  static void same(const woad_target_resource& c, const TargetResource& item) {
    EXPECT_EQ(std::tuple(c.role, c.name, c.sampler, c.target_name, c.kind, c.array_size, c.size),
              std::tuple(item.role, item.name, item.sampler, item.target_name, item.kind, item.array_size, item.size));
    same(c.source, item.source);
    same(c.sampler_source, item.sampler_source);
    same(c.slot, item.slot);
  }

  static void same(const woad_internal_value& c, const InternalValue& item) {
    EXPECT_EQ(std::tuple(c.kind, c.resource, c.offset), std::tuple(item.kind, item.resource, item.offset));
  }

  void same(const woad_target_entry_point& c, const TargetEntryPoint& item) {
    EXPECT_EQ(std::tuple(c.name, c.target_name, c.stage), std::tuple(item.name, item.target_name, bit_of(item.stage)));
    EXPECT_EQ(std::to_array(c.workgroup_size), item.workgroup_size);
    each(c.resources, c.resource_count, item.resources);
    each(c.internal_values, c.internal_value_count, item.internal_values);
    same(c.requirements, item.requirements);
  }

  const woad_type* const* c_types_ = nullptr;
  std::string file_;
};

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

}  // namespace
}  // namespace woad::test
