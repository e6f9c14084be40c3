// What the command line asks for.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "wesl/packages.hpp"
#include "woad/project.hpp"

namespace woad::cli {

// A mistake in the command line. It is found before anything is written.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Command : uint8_t { kCompile, kCheck, kReflect, kFmt, kLsp };
// `kUnknown` is SPIR-V if it starts as that does, and otherwise WGSL.
enum class InputFormat : uint8_t { kWgsl, kWesl, kSpirv, kSpvasm, kUnknown };
inline constexpr std::string_view kInputFormats = "wgsl|wesl|spirv|spvasm";
enum class Format : uint8_t { kSpirv, kSpvasm, kSpirvC, kText, kWgsl, kIr, kCheckedIr, kJson, kC, kRust, kTypeScript };
enum class Target : uint8_t { kSpirv, kMsl, kHlsl, kGlsl, kWgsl };
inline constexpr std::string_view kTargets = "spirv|msl|hlsl|glsl|wgsl";
enum class DiagnosticsForm : uint8_t { kText, kJson, kTintJson };

// A shader, once for each set of features.
struct Input {
  std::string file;
  InputFormat format = InputFormat::kUnknown;
  std::optional<size_t> feature_set;
  std::string output_name;  // Its result's path below `out_dir`.
};

struct FeatureSet {
  std::string name;
  std::vector<Feature> features;
};

struct GivenModule {
  ModulePath path;
  std::string file;
};

struct Options {
  Command command = Command::kCompile;
  std::vector<std::string> files;
  std::vector<Input> inputs;  // From `files`, for the commands that compile.
  std::optional<size_t> jobs;

  Format format = Format::kSpvasm;
  Target target = Target::kSpirv;
  std::string output = "-";
  std::optional<std::string> out_dir;  // Takes the place of `output`.
  std::optional<std::string> depfile;
  std::optional<std::string> name_map;
  std::optional<std::string> array_name;

  DiagnosticsForm diagnostics = DiagnosticsForm::kText;
  Color color = Color::kNone;

  LinkOptions link;
  disk::Settings disk;
  std::vector<GivenModule> modules;
  std::vector<FeatureSet> feature_sets;
  std::vector<std::string> feature_files;  // Those that sets were read from.
  bool link_only = false;

  CheckOptions check;
  PipelineOptions pipeline;
  SpirvOptions spirv;
  MslOptions msl;
  HlslOptions hlsl;
  GlslOptions glsl;
  WgslOptions wgsl;
  bool validate = false;
  bool rename_all = false;
  bool allow_non_uniform_derivatives = false;
  bool only_check = false;  // For `fmt`.

  [[nodiscard]] std::string output_path(const Input& input) const;
  [[nodiscard]] bool describes_pipeline() const;
};

// An option that was given, and that only some targets have.
struct TargetOption {
  std::string written;
  std::string_view targets;  // With spaces between them.
};

// The command line as it was given, before its parts are held against each other.
struct Arguments : Options {
  bool names_command = false;  // Otherwise it is read as Tint reads it.
  bool wants_help = false;
  bool wants_version = false;
  bool parse_only = false;
  bool has_output = false;
  std::optional<InputFormat> input_format;
  std::optional<std::string> format_name;
  std::optional<std::string> base_dir;
  std::optional<Color> given_color;
  std::vector<TargetOption> target_options;
};

// Fills in the defaults. Throws a UsageError if the arguments do not fit together.
Options settle(Arguments arguments);

}  // namespace woad::cli
