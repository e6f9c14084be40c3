#include "options.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "files.hpp"
#include "flags.hpp"
#include "formats.hpp"
#include "inputs.hpp"
#include "output_names.hpp"
#include "progress.hpp"
#include "text.hpp"

namespace woad::cli {
namespace {

// https://no-color.org
Color default_color() {
  const char* const no_color = std::getenv("NO_COLOR");
  return stderr_is_terminal() && (no_color == nullptr || *no_color == '\0') ? Color::kAnsi : Color::kNone;
}

void settle_files(Arguments& a) {
  if (a.files.empty() && a.input_format) a.files = {"-"};
  if (a.files.empty()) {
    const std::string word(name_of(a.command));
    std::error_code unknown;
    const bool may_mean_file = a.names_command && std::filesystem::is_regular_file(word, unknown);
    throw UsageError(
        "no FILE is given" +
        (may_mean_file ? "; " + ticked(word) + " is the command, and the file is " + ticked("./" + word) : ""));
  }
  const auto from_stdin = std::ranges::count(a.files, "-");
  if (from_stdin > 1) throw UsageError("standard input can be read only once");
  if (a.command == Command::kFmt && from_stdin != 0 && a.files.size() > 1) {
    throw UsageError("`-` is formatted to standard output, so no other FILE may go with it");
  }
}

void check_one_output(const Arguments& a) {
  if (a.base_dir) throw UsageError("--base-dir requires --out-dir");
  if (a.files.size() > 1) {
    throw UsageError("several shaders need --out-dir, and " + ticked(a.files[1]) + " is a second" +
                     (a.has_output ? "" : "; a result goes after -o"));
  }
  if (a.inputs.size() > 1) throw UsageError("several feature sets need --out-dir");
  if (a.output != "-") {
    std::error_code missing;
    const std::string input = a.files.front() == "-" ? "/dev/stdin" : a.files.front();
    const bool is_file = std::filesystem::is_regular_file(a.output, missing);
    if (!is_file || !std::filesystem::equivalent(input, a.output, missing)) return;
    throw UsageError("--output: " + ticked(a.output) + " is the shader itself");
  }
  if (a.diagnostics == DiagnosticsForm::kJson) {
    throw UsageError("--diagnostics: JSON goes to standard output, so the result needs -o");
  }
  if (a.depfile) throw UsageError("--depfile: the result has no name to put there, so it needs -o");
}

void check_target(const Arguments& a) {
  const std::string_view target = split(kTargets, '|')[static_cast<size_t>(a.target)];
  for (const TargetOption& option : a.target_options) {
    if (is_among(target, option.targets)) continue;
    throw UsageError(option.written + " is only for " + alternatives(split(option.targets, ' ')) +
                     ", and the target is " + std::string(target) + "; " +
                     (a.command == Command::kCompile ? "--format or the output's extension" : "--target") +
                     " chooses it");
  }
  if (a.command == Command::kReflect && a.target != Target::kSpirv && a.format != Format::kJson) {
    throw UsageError("--target is only for the format json; the structs for the host are the same for every target");
  }
}

void check_format(const Arguments& a) {
  if (a.array_name && a.format != Format::kSpirvC) throw UsageError("--array-name is only for the format spirv-c");
  if (a.array_name && a.inputs.size() > 1) throw UsageError("--array-name is only for one shader");
}

void check_wgsl(const Arguments& a) {
  for (const TargetOption& option : a.target_options) {
    const std::string_view name = std::string_view(option.written).substr(option.written.find_first_not_of('-'));
    if (!a.wgsl.minify && is_among(name, "rename-public keep-layouts keep name-map")) {
      throw UsageError(option.written + " requires --minify");
    }
  }
  if (a.name_map && a.inputs.size() > 1) throw UsageError("--name-map is only for one shader");
  if (!a.link_only) return;
  if (a.wgsl.minify || a.describes_pipeline() || a.check.enables || a.check.language_features) {
    throw UsageError("--link-only does not check the shader, so it excludes --minify and the options of the pipeline");
  }
  for (const Input& input : a.inputs) {
    if (input.format == InputFormat::kWesl) continue;
    throw UsageError("--link-only: " + ticked(input.file) + " is not WESL; `--input-format wesl` reads it as that");
  }
}

// A file that is written beside the results.
void check_extra_output(const std::string& option, const std::string& path, const Options& options) {
  if (path == "-") {
    if (options.diagnostics != DiagnosticsForm::kJson && (options.out_dir || options.output != "-")) return;
    throw UsageError(option + ": " +
                     (options.diagnostics == DiagnosticsForm::kJson ? "JSON diagnostics go" : "the result goes") +
                     " to standard output, so it needs a file");
  }
  const std::filesystem::path extra = real_path(path);
  if (extra.empty()) return;
  for (const Input& input : options.inputs) {
    if (real_path(input.file) == extra) throw UsageError(option + ": " + ticked(path) + " is a shader");
    if (real_path(options.output_path(input)) == extra) throw UsageError(option + ": " + ticked(path) + " is a result");
  }
}

void settle_outputs(Arguments& a) {
  if (a.out_dir && a.has_output) throw UsageError("--out-dir excludes --output");
  const FormatRow& row = choose_format(a);
  a.format = row.format;
  if (a.command == Command::kCompile) a.target = row.target;
  check_target(a);
  check_format(a);
  check_wgsl(a);
  if (a.out_dir) {
    name_outputs(a.inputs, {*a.out_dir, a.base_dir.value_or(""), row.extension(), a.feature_sets});
  } else {
    check_one_output(a);
  }
  if (a.depfile) check_extra_output("--depfile", *a.depfile, a);
  if (a.name_map) check_extra_output("--name-map", *a.name_map, a);
  if (a.depfile && a.name_map && real_path(*a.depfile) == real_path(*a.name_map)) {
    throw UsageError("--name-map: " + ticked(*a.name_map) + " is the depfile");
  }
}

}  // namespace

std::string Options::output_path(const Input& input) const {
  return out_dir ? (std::filesystem::path(*out_dir) / input.output_name).string() : output;
}

bool Options::describes_pipeline() const {
  return pipeline.entry_point || !pipeline.overrides.empty() || !pipeline.remaps.empty() ||
         !pipeline.external_textures.empty() || pipeline.depth_range_offset;
}

Options settle(Arguments arguments) {
  if (arguments.command == Command::kLsp) {
    if (!arguments.files.empty()) throw UsageError("lsp takes no FILE; the editor opens them");
    return arguments;
  }
  settle_files(arguments);
  arguments.color = arguments.given_color ? *arguments.given_color : default_color();
  if (arguments.command == Command::kFmt) return arguments;
  settle_inputs(arguments);
  arguments.spirv.strip |= arguments.rename_all;
  if (arguments.spirv.strip && arguments.spirv.debug_info) {
    throw UsageError(std::string("--debug-info excludes ") + (arguments.rename_all ? "--rename-all" : "--strip"));
  }
  if (arguments.parse_only) {
    arguments.command = Command::kCheck;
    arguments.pipeline = {};
    arguments.out_dir.reset();
    arguments.depfile.reset();
    arguments.link_only = false;
  }
  if (arguments.command != Command::kCheck) settle_outputs(arguments);
  return arguments;
}

}  // namespace woad::cli
