#include "options.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "files.hpp"
#include "flags.hpp"
#include "formats.hpp"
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
  if (a.files.empty() && a.has_input_format) a.files = {"-"};
  if (a.files.empty()) {
    const std::string word(name_of(a.command));
    std::error_code unknown;
    const bool may_mean_file = a.names_command && std::filesystem::is_regular_file(word, unknown);
    throw UsageError(
        "no FILE is given" +
        (may_mean_file ? "; " + ticked(word) + " is the command, and the file is " + ticked("./" + word) : ""));
  }
  if (std::ranges::count(a.files, "-") > 1) throw UsageError("standard input can be read only once");
}

void check_one_output(const Arguments& a) {
  if (a.base_dir) throw UsageError("--base-dir requires --out-dir");
  if (a.files.size() > 1) {
    throw UsageError("several shaders need --out-dir, and " + ticked(a.files[1]) + " is a second" +
                     (a.has_output ? "" : "; a result goes after -o"));
  }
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
  if (a.array_name && a.files.size() > 1) throw UsageError("--array-name is only for one shader");
}

void check_depfile(const std::string& path, const Options& options) {
  if (path == "-") {
    if (options.diagnostics != DiagnosticsForm::kJson) return;
    throw UsageError("--depfile: JSON diagnostics go to standard output, so it needs a file");
  }
  const std::filesystem::path depfile = real_path(path);
  if (depfile.empty()) return;
  for (size_t i = 0; i < options.files.size(); ++i) {
    if (real_path(options.files[i]) == depfile) throw UsageError("--depfile: " + ticked(path) + " is a shader");
    if (real_path(options.output_path(i)) == depfile) throw UsageError("--depfile: " + ticked(path) + " is a result");
  }
}

void settle_outputs(Arguments& a) {
  if (a.out_dir && a.has_output) throw UsageError("--out-dir excludes --output");
  const FormatRow& row = choose_format(a);
  a.format = row.format;
  if (a.command == Command::kCompile) a.target = row.target;
  check_target(a);
  check_format(a);
  if (a.out_dir) {
    a.output_names = name_outputs(a.files, {*a.out_dir, a.base_dir.value_or(""), row.extension()});
  } else {
    check_one_output(a);
  }
  if (a.depfile) check_depfile(*a.depfile, a);
}

}  // namespace

std::string Options::output_path(size_t index) const {
  return out_dir ? (std::filesystem::path(*out_dir) / output_names[index]).string() : output;
}

Options settle(Arguments arguments) {
  settle_files(arguments);
  arguments.color = arguments.given_color ? *arguments.given_color : default_color();
  arguments.spirv.strip |= arguments.rename_all;
  if (arguments.spirv.strip && arguments.spirv.debug_info) {
    throw UsageError(std::string("--debug-info excludes ") + (arguments.rename_all ? "--rename-all" : "--strip"));
  }
  if (arguments.parse_only) {
    arguments.command = Command::kCheck;
    arguments.pipeline = {};
    arguments.out_dir.reset();
    arguments.depfile.reset();
  }
  if (arguments.command != Command::kCheck) settle_outputs(arguments);
  return arguments;
}

}  // namespace woad::cli
