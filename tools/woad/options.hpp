// What the command line asks for.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "woad/woad.hpp"

namespace woad::cli {

// A mistake in the command line. It is found before anything is written.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Command : uint8_t { kCompile, kCheck, kReflect };
enum class Format : uint8_t { kSpirv, kSpvasm, kSpirvC, kText, kIr, kCheckedIr, kJson, kC, kRust, kTypeScript };
enum class Target : uint8_t { kSpirv, kMsl, kHlsl, kGlsl };
inline constexpr std::string_view kTargets = "spirv|msl|hlsl|glsl";
enum class DiagnosticsForm : uint8_t { kText, kJson, kTintJson };

struct Options {
  Command command = Command::kCompile;
  std::vector<std::string> files;
  std::optional<size_t> jobs;

  Format format = Format::kSpvasm;
  Target target = Target::kSpirv;
  std::string output = "-";
  std::optional<std::string> out_dir;     // Takes the place of `output`.
  std::vector<std::string> output_names;  // For each file, its path below `out_dir`.
  std::optional<std::string> depfile;
  std::optional<std::string> array_name;

  DiagnosticsForm diagnostics = DiagnosticsForm::kText;
  Color color = Color::kNone;

  CheckOptions check;
  PipelineOptions pipeline;
  SpirvOptions spirv;
  MslOptions msl;
  HlslOptions hlsl;
  GlslOptions glsl;
  bool validate = false;
  bool rename_all = false;
  bool allow_non_uniform_derivatives = false;

  // Where the result of `files[index]` goes.
  [[nodiscard]] std::string output_path(size_t index) const;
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
  bool has_input_format = false;
  bool has_output = false;
  std::optional<std::string> format_name;
  std::optional<std::string> base_dir;
  std::optional<Color> given_color;
  std::vector<TargetOption> target_options;
};

// Fills in the defaults. Throws a UsageError if the arguments do not fit together.
Options settle(Arguments arguments);

}  // namespace woad::cli
