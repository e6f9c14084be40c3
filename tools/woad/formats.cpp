#include "formats.hpp"

#include <algorithm>
#include <array>

#include "text.hpp"

namespace woad::cli {
namespace {

// A command's first is its default in an output folder.
constexpr auto kFormats = std::to_array<FormatRow>({
    {Format::kSpirv, Command::kCompile, "spirv", ".spv"},
    {Format::kSpvasm, Command::kCompile, "spvasm", ".spvasm"},
    {Format::kSpirvC, Command::kCompile, "spirv-c", ".h .hpp"},
    {Format::kText, Command::kCompile, "msl", ".metal .msl", Target::kMsl},
    {Format::kText, Command::kCompile, "hlsl", ".hlsl", Target::kHlsl},
    {Format::kText, Command::kCompile, "glsl", ".glsl", Target::kGlsl},
    {Format::kWgsl, Command::kCompile, "wgsl", ".wgsl", Target::kWgsl},
    {Format::kIr, Command::kCompile, "ir", ".ir"},
    {Format::kCheckedIr, Command::kCompile, "checked-ir", ".checked-ir"},
    {Format::kJson, Command::kReflect, "json", ".json"},
    {Format::kC, Command::kReflect, "c", ".h .hpp"},
    {Format::kRust, Command::kReflect, "rust", ".rs"},
    {Format::kTypeScript, Command::kReflect, "typescript", ".ts"},
});

// Tint or naga takes these for a language or a stage, so they are not taken for SPIR-V as text.
constexpr std::string_view kForeignExtensions = ".wesl .vert .frag .comp";

const FormatRow& format_by_name(std::string_view name, Command command) {
  const auto* const row = std::ranges::find(kFormats, name, &FormatRow::name);
  if (row != kFormats.end() && row->command == command) return *row;
  const std::string problem = row == kFormats.end() ? "woad does not have the format " + ticked(name)
                                                    : ticked(name) + " is a format of another command";
  throw UsageError("--format: " + problem + "; choose " + alternatives(format_names(command)));
}

const FormatRow& format_by_output(const Arguments& arguments) {
  const std::string_view output = arguments.output;
  const std::string_view extension = output.substr(std::min(output.rfind('.'), output.size()));
  std::vector<std::string_view> known;
  for (const FormatRow& row : kFormats) {
    if (row.command != arguments.command) continue;
    if (is_among(extension, row.extensions)) return row;
    known.push_back(row.extension());
  }
  if (is_among(extension, kForeignExtensions)) {
    throw UsageError("--output: woad does not have a format for " + ticked(extension) + "; it writes " +
                     alternatives(known) + ", and any other name needs --format");
  }
  if (!arguments.names_command) return format_by_name("spvasm", arguments.command);  // As Tint does.
  throw UsageError("--output: " + ticked(output) + " does not end in " + alternatives(known) +
                   ", so it needs --format");
}

}  // namespace

std::vector<std::string_view> format_names(Command command) {
  std::vector<std::string_view> names;
  for (const FormatRow& row : kFormats) {
    if (row.command == command) names.push_back(row.name);
  }
  return names;
}

const FormatRow& choose_format(const Arguments& arguments) {
  const Command command = arguments.command;
  if (arguments.format_name) return format_by_name(*arguments.format_name, command);
  const bool implies_wgsl = arguments.wgsl.minify || arguments.link_only;
  if (implies_wgsl && (arguments.out_dir || arguments.output == "-")) return format_by_name("wgsl", command);
  if (arguments.out_dir) return *std::ranges::find(kFormats, command, &FormatRow::command);
  if (arguments.output == "-") return format_by_name(command == Command::kCompile ? "spvasm" : "json", command);
  return format_by_output(arguments);
}

}  // namespace woad::cli
