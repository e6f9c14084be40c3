#include "flags.hpp"

#include <algorithm>

#include "text.hpp"
#include "values.hpp"

namespace woad::cli {
namespace {

using Value = std::string_view;

bool is_on(Value value) { return value == "true"; }

void ignore(Arguments& /*into*/, Value /*value*/) {}

void read_color(Arguments& a, Value v) {
  // `off`, `dark` and `light` are Tint's.
  if (is_among(v, "always dark light")) {
    a.given_color = Color::kAnsi;
  } else if (is_among(v, "never off")) {
    a.given_color = Color::kNone;
  } else if (v == "auto") {
    a.given_color.reset();
  } else {
    refuse_value("auto, always or never", v);
  }
}

void read_output(Arguments& a, Value v) {
  a.output = parse_path(v);
  a.has_output = true;
}

void read_module(Arguments& a, Value v) {
  a.modules.push_back(parse_module(v));
  a.disk.host_packages.push_back(a.modules.back().path.package);
}

void read_16_bit_io(Arguments& /*into*/, Value v) {
  if (is_on(v)) throw UsageError("woad always passes f16 inputs and outputs as f32, so it takes only `false`");
}

constexpr auto kInputFlags = std::to_array<Flag>({
    {"input-format if", kInputFormats, "What each FILE is; by default from its extension",
     [](Arguments& a, Value v) { a.input_format = static_cast<InputFormat>(parse_choice(v, kInputFormats)); }},
});

constexpr auto kWeslFlags = std::to_array<Flag>({
    {"feature", "NAME[=false],...", "Turn features on or off, for @if",
     [](Arguments& a, Value v) { add_features(v, a.link.features); }},
    {"other-features", "false|true", "The value of those that are not named; without it, an error",
     [](Arguments& a, Value v) { a.link.other_features = parse_choice(v, "false|true") == 1; }},
    {"constant", "NAME=VALUE", "Give a WGSL expression as constants::NAME",
     [](Arguments& a, Value v) { a.link.constants.push_back(parse_constant(v)); }},
    {"package", "NAME=DIR", "Let imports reach this folder, as NAME::",
     [](Arguments& a, Value v) { a.disk.packages.push_back(parse_package(v)); }},
    {"root", "DIR", "The folder of package::; by default from wesl.toml, or FILE's",
     [](Arguments& a, Value v) { a.disk.root = parse_folder(v); }},
    {"strict-visibility", "", "Require `public` also in modules that never say it",
     [](Arguments& a, Value v) { a.link.strict_visibility = is_on(v); }},
});

constexpr auto kLinkFlags = std::to_array<Flag>({
    {"module", "PATH=FILE", "Give a whole module, such as package::config", read_module},
    {"feature-set", "NAME:FEATURE,...", "Make a result NAME of each shader, with these features too",
     [](Arguments& a, Value v) { a.feature_sets.push_back(parse_feature_set(v)); }},
    {"feature-sets", "FILE", "Read such sets, one on each line",
     [](Arguments& a, Value v) { a.feature_files.push_back(parse_path(v)); }},
});

constexpr auto kWgslFlags = std::to_array<Flag>({
    {"link-only", "", "Write what WESL links to, without checking it",
     [](Arguments& a, Value v) { a.link_only = is_on(v); }},
    {"minify", "", "Drop dead code, and shorten names, literals and space",
     [](Arguments& a, Value v) { a.wgsl.minify = is_on(v); }},
    {"rename-public", "", "Also shorten the names of entry points, overrides and bindings",
     [](Arguments& a, Value v) { a.wgsl.rename_public = is_on(v); }},
    {"name-map", "FILE", "Write their new names as JSON", [](Arguments& a, Value v) { a.name_map = parse_path(v); }},
    {"keep-layouts", "", "Keep the names of buffers' structs and their members",
     [](Arguments& a, Value v) { a.wgsl.keep_layouts = is_on(v); }},
    {"keep", "NAME", "Keep this declaration, and its name", [](Arguments& a, Value v) { a.wgsl.keep.emplace_back(v); }},
});

constexpr auto kFmtFlags = std::to_array<Flag>({
    {"check", "", "Change nothing, and fail if a file is not formatted",
     [](Arguments& a, Value v) { a.only_check = is_on(v); }},
});

constexpr auto kLspFlags = std::to_array<Flag>({
    {"stdio", "", "Speak on standard input and output, as it always does", ignore},
});

constexpr auto kOutputFlags = std::to_array<Flag>({
    {"output o output-name", "OUT", "Where to write one result; standard output if absent", read_output},
    {"out-dir", "DIR", "Write a file for each shader in this folder",
     [](Arguments& a, Value v) { a.out_dir = parse_path(v); }},
    {"base-dir", "BASE", "The folder that DIR mirrors; by default the shaders' common one",
     [](Arguments& a, Value v) { a.base_dir = parse_path(v); }},
    {"format f", "FORMAT", "What to write; by default from OUT's extension",
     [](Arguments& a, Value v) { a.format_name = v; }},
    {"depfile", "FILE", "Write what each result depends on, for Make or Ninja",
     [](Arguments& a, Value v) { a.depfile = parse_path(v); }},
});

constexpr auto kResultFlags = std::to_array<Flag>({
    {"array-name", "NAME", "The array's name in spirv-c; by default from the file's",
     [](Arguments& a, Value v) { a.array_name = parse_identifier(v); }},
    {"validate", "", "Check the result with SPIRV-Tools", [](Arguments& a, Value v) { a.validate = is_on(v); }},
    {"strip", "", "Leave out source names", [](Arguments& a, Value v) { a.spirv.strip = is_on(v); }},
});

constexpr std::string_view kReflectTargets = kTargets.substr(0, kTargets.rfind('|'));

constexpr auto kReflectFlags = std::to_array<Flag>({
    {"target", kReflectTargets, "Add what the host of this target must know; by default spirv",
     [](Arguments& a, Value v) { a.target = static_cast<Target>(parse_choice(v, kReflectTargets)); }},
});

constexpr auto kPipelineFlags = std::to_array<Flag>({
    {"entry entry-point ep", "NAME", "Only this entry point, with what it reaches",
     [](Arguments& a, Value v) { a.pipeline.entry_point = v; }},
    {"override overrides", "NAME=VALUE,...", "Set overrides, by name or @id, to a number, true or false",
     [](Arguments& a, Value v) { add_overrides(v, a.pipeline.overrides); }},
    {"remap", "G:B=G:B", "Move a group and binding to another",
     [](Arguments& a, Value v) { a.pipeline.remaps.push_back(parse_remap(v)); }},
    {"external-texture", "G:B=G:B,G:B", "Place an external texture's second plane and parameters",
     [](Arguments& a, Value v) { a.pipeline.external_textures.push_back(parse_external_texture(v)); }},
    {"depth-range-offset", "BYTES", "Clamp frag_depth between two f32 here in the immediate data",
     [](Arguments& a, Value v) { a.pipeline.depth_range_offset = parse_offset(v); }},
    {"enables", "A,B,...|none", "Allow only these in `enable`, as on a device that lacks the rest",
     [](Arguments& a, Value v) { add_names(v, a.check.enables); }},
    {"language-features", "A,B,...|none", "Allow only these language extensions",
     [](Arguments& a, Value v) { add_names(v, a.check.language_features); }},
});

constexpr std::string_view kSpirvVersions = "1.3|1.4|1.5|1.6";

void read_spirv_version(Arguments& a, Value v) {
  a.spirv.version =
      static_cast<SpirvVersion>(static_cast<size_t>(SpirvVersion::k1_3) + parse_choice(v, kSpirvVersions));
}

constexpr auto kSpirvFlags = std::to_array<Flag>({
    {"spirv-version", kSpirvVersions, "The default is 1.3, for Vulkan 1.1", read_spirv_version},
    {"spec-constants", "", "Leave overrides without a given value open, as specialization constants",
     [](Arguments& a, Value v) { a.spirv.spec_constants = is_on(v); }},
    {"debug-info g", "", "Add the source, lines, scopes and variables, for a debugger",
     [](Arguments& a, Value v) { a.spirv.debug_info = is_on(v); }},
    {"vulkan-memory-model", "", "Use the Vulkan memory model",
     [](Arguments& a, Value v) { a.spirv.vulkan_memory_model = is_on(v); }},
    {"native-demotion", "", "Rely on shaderDemoteToHelperInvocation",
     [](Arguments& a, Value v) { a.spirv.native_demotion = is_on(v); }},
    {"native-workgroup-init", "", "Rely on shaderZeroInitializeWorkgroupMemory",
     [](Arguments& a, Value v) { a.spirv.native_workgroup_init = is_on(v); }},
    {"native-buffer-robustness", "", "Rely on robustBufferAccess2",
     [](Arguments& a, Value v) { a.spirv.native_buffer_robustness = is_on(v); }},
    {"native-image-robustness", "", "Rely on robustImageAccess2",
     [](Arguments& a, Value v) { a.spirv.native_image_robustness = is_on(v); }},
});

constexpr std::string_view kGlslVersions = "310es|460|vulkan";

constexpr auto kTextFlags = std::to_array<Flag>({
    {"argument-buffers use-argument-buffers", "", "MSL: make each group one argument buffer",
     [](Arguments& a, Value v) { a.msl.argument_buffers = is_on(v); }, "msl"},
    {"sample-mask", "MASK", "MSL: apply the pipeline's sample mask in the fragment shader",
     [](Arguments& a, Value v) { a.msl.sample_mask = parse_mask(v); }, "msl"},
    {"fragment-inputs", "N,N,...|none", "HLSL: keep only the vertex outputs at these locations",
     [](Arguments& a, Value v) { add_locations(v, a.hlsl.fragment_inputs); }, "hlsl"},
    {"glsl-version", kGlslVersions, "GLSL: the default is 310es, for OpenGL ES 3.1",
     [](Arguments& a, Value v) { a.glsl.version = static_cast<GlslVersion>(parse_choice(v, kGlslVersions)); }, "glsl"},
});

constexpr auto kCodeFlags = std::to_array<Flag>({
    {"disable-point-size", "", "Do not write the point size, which only drawing points needs",
     [](Arguments& a, Value v) { a.spirv.point_size = a.msl.point_size = a.glsl.point_size = !is_on(v); },
     "spirv msl glsl"},
    {"disable-robustness", "", "No bounds checks or loop bounds; for trusted shaders",
     [](Arguments& a, Value v) { a.pipeline.robustness = !is_on(v); }},
    {"disable-workgroup-init", "", "Leave workgroup memory as it is; for trusted shaders",
     [](Arguments& a, Value v) { a.pipeline.workgroup_init = !is_on(v); }},
});

template <DiagnosticsForm kJsonForm>
void read_diagnostics(Arguments& a, Value v) {
  const std::string_view choices = kJsonForm == DiagnosticsForm::kJson ? "text|json" : "plain|json";
  a.diagnostics = parse_choice(v, choices) == 0 ? DiagnosticsForm::kText : kJsonForm;
}

constexpr auto kGeneralFlags = std::to_array<Flag>({
    {"diagnostics", "text|json", "Text on standard error, or JSON lines on standard output",
     read_diagnostics<DiagnosticsForm::kJson>},
    {"color col", "auto|always|never", "Colour in text diagnostics; by default only on a terminal", read_color},
    {"jobs j", "N", "How many files at a time; by default one for each core",
     [](Arguments& a, Value v) { a.jobs = parse_jobs(v); }},
});

constexpr auto kHelpFlags = std::to_array<Flag>({
    {"help h", "", "Print this help", [](Arguments& a, Value v) { a.wants_help = is_on(v); }},
    {"version", "", "Print woad's version", [](Arguments& a, Value v) { a.wants_version = is_on(v); }},
});

constexpr auto kTintFlags = std::to_array<Flag>({
    {"rename-all", "", "As --strip, and name the entry point tint_entry_point",
     [](Arguments& a, Value v) { a.rename_all = is_on(v); }, "spirv"},
    {"glsl-desktop", "", "As --glsl-version 460",
     [](Arguments& a, Value v) { a.glsl.version = is_on(v) ? GlslVersion::k460 : GlslVersion::k310Es; }, "glsl"},
    {"parse-only", "", "Check the shader, and write nothing", [](Arguments& a, Value v) { a.parse_only = is_on(v); }},
    {"diagnostics-format", "plain|json", "Text, or Tint's JSON, on standard error",
     read_diagnostics<DiagnosticsForm::kTintJson>},
    {"allow-non-uniform-derivatives", "", "As in Tint, no effect on WGSL input",
     [](Arguments& a, Value v) { a.allow_non_uniform_derivatives = is_on(v); }},
    {"use-storage-input-output-16", "", "", read_16_bit_io},
    // These do not change the SPIR-V that Tint makes of WGSL.
    {"verbose v disable-demote-to-helper disable-ir-validation-asserts disable-unreachable-code-warning", "", "",
     ignore},
});

constexpr auto kFlagGroups = std::to_array<FlagGroup>({
    {"Input", "compile check reflect", kInputFlags},
    {"WESL", "compile check reflect lsp", kWeslFlags},
    {"WESL", "compile check reflect", kLinkFlags},
    {"Output", "compile reflect", kOutputFlags},
    {"Result in WGSL", "compile", kWgslFlags, "wgsl"},
    {"Result in SPIR-V", "compile", kResultFlags, "spirv"},
    {"Target", "reflect", kReflectFlags},
    {"Pipeline", "compile check reflect", kPipelineFlags},
    {"Code", "compile reflect", kCodeFlags, "spirv msl hlsl glsl"},
    {"SPIR-V", "compile reflect", kSpirvFlags, "spirv"},
    {"MSL, HLSL and GLSL", "compile reflect", kTextFlags},
    {"Formatting", "fmt", kFmtFlags},
    {"General", "lsp", kLspFlags},
    {"General", "compile check reflect fmt", kGeneralFlags},
    {"General", "compile check reflect fmt lsp", kHelpFlags},
    {"From Tint, whose --entry-point, -ep, --output-name and --overrides work too", "compile", kTintFlags},
});

}  // namespace

std::span<const FlagGroup> flag_groups() { return kFlagGroups; }

std::string_view name_of(Command command) { return std::ranges::find(kCommands, command, &CommandRow::command)->name; }

bool is_only_in_tint(std::string_view name) {
  return is_among(name,
                  "argument-buffer bgra-swizzle dump-inspector-bindings dump-ir dxc dynamic-offset "
                  "dynamic-offset-buffer emit-inspector-bindings emit-ir fxc hlsl-shader-model "
                  "ir-roundtrip msl-version pixel-local-attachment-formats pixel-local-attachments print-hash "
                  "sampler-mapping server skip-hash treat-samplers-as-filtering xcrun ycbcr-bindings");
}

}  // namespace woad::cli
