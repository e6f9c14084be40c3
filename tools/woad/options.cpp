#include "options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "output_names.hpp"
#include "progress.hpp"

namespace woad::cli {
namespace {

// Options that are settled only when all have been read.
struct Pending {
  std::string entry;
  std::string format;
  std::string out_dir;
  std::string base_dir;
  std::string jobs;
  std::string diagnostics = "text";
  std::string color = "auto";
  std::string version = "1.3";
  std::vector<std::string> enables;
  std::vector<std::string> language_features;
  std::vector<std::string> overrides;
  bool disable_robustness = false;
  bool disable_workgroup_init = false;
};

const std::vector<std::string>& format_names() {
  static const std::vector<std::string> kNames = {"spirv", "spvasm", "ir", "checked-ir"};  // By Format.
  return kNames;
}

constexpr std::array<std::string_view, 4> kExtensions = {".spv", ".spvasm", ".ir", ".checked-ir"};  // By Format.

void add_shared_options(CLI::App& command, Options& options, Pending& pending) {
  command.add_option("FILE", options.files, "The shaders; - is standard input")->required()->type_name("");
  command.add_option("-j,--jobs", pending.jobs, "How many files at a time; by default one for each core")
      ->type_name("N");
  command.add_option("--entry", pending.entry, "Only this entry point, with what it reaches")->type_name("NAME");
  command.add_option("--override", pending.overrides, "Set an override, by name or @id, to a number, true or false")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command
      .add_option("--diagnostics", pending.diagnostics,
                  "Text on standard error (the default), or JSON lines on standard output")
      ->check(CLI::IsMember({"text", "json"}));
  command.add_option("--color", pending.color, "Colour in text diagnostics; by default only on a terminal")
      ->check(CLI::IsMember({"auto", "always", "never"}));
  const auto add_list = [&](const std::string& name, std::vector<std::string>& list, const std::string& help) {
    command.add_option(name, list, help)->type_name("A,B,...|none")->delimiter(',')->allow_extra_args(false);
  };
  add_list("--enables", pending.enables, "Allow only these in `enable`, as on a device that lacks the rest");
  add_list("--language-features", pending.language_features, "Allow only these language extensions");
}

void add_compile_options(CLI::App& command, Options& options, Pending& pending) {
  CLI::Option* const output =
      command.add_option("-o,--output", options.output, "Where to write one result; standard output if absent");
  CLI::Option* const out_dir =
      command.add_option("--out-dir", pending.out_dir, "Write a file for each shader in this folder");
  output->type_name("OUT");
  out_dir->type_name("DIR")->excludes(output);
  command.add_option("--base-dir", pending.base_dir, "The folder that DIR mirrors; by default the shaders' common one")
      ->type_name("BASE")
      ->needs(out_dir);
  command
      .add_option("--format", pending.format,
                  "What to write; by default spirv in DIR, from OUT's extension, or else spvasm")
      ->check(CLI::IsMember(format_names()));
  add_shared_options(command, options, pending);
  command.add_option("--spirv-version", pending.version, "The default is 1.3, for Vulkan 1.1")
      ->check(CLI::IsMember({"1.3", "1.4", "1.5", "1.6"}));
  command.add_flag("--vulkan-memory-model", options.spirv.vulkan_memory_model, "Use the Vulkan memory model");
  command.add_flag("--strip", options.spirv.strip, "Leave out source names");
  command.add_flag("--disable-robustness", pending.disable_robustness,
                   "No bounds checks or loop bounds; for trusted shaders");
  command.add_flag("--disable-workgroup-init", pending.disable_workgroup_init,
                   "Leave workgroup memory as it is; for trusted shaders");
}

std::optional<double> parse_number(const std::string& text) {
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc() && stop == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

Override parse_override(const std::string& text) {
  const size_t equals = text.find('=');
  const auto value = equals == std::string::npos ? std::nullopt : parse_number(text.substr(equals + 1));
  if (!value || equals == 0) {
    throw CLI::ValidationError("--override",
                               "expected NAME=VALUE with a finite number, true or false, but got `" + text + "`");
  }
  return {text.substr(0, equals), *value};
}

size_t parse_jobs(const std::string& text) {
  size_t jobs = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, jobs).ptr != end || jobs == 0) {
    throw CLI::ValidationError("--jobs", "expected a whole number from 1 up, but got `" + text + "`");
  }
  return jobs;
}

Format choose_format(const std::string& name, const Options& options) {
  if (!name.empty()) {
    return static_cast<Format>(std::find(format_names().begin(), format_names().end(), name) - format_names().begin());
  }
  if (options.out_dir) return Format::kSpirv;
  const std::string& output = options.output;
  const std::string extension = std::filesystem::path(output).extension().string();
  if (extension == ".spv") return Format::kSpirv;
  if (extension == ".spvasm" || output == "-") return Format::kSpvasm;
  throw CLI::ValidationError("--output", "`" + output + "` does not end in .spv or .spvasm, so it needs --format");
}

// https://no-color.org
Color choose_color(const std::string& when) {
  if (when != "auto") return when == "always" ? Color::kAnsi : Color::kNone;
  const char* const no_color = std::getenv("NO_COLOR");
  return stderr_is_terminal() && (no_color == nullptr || *no_color == '\0') ? Color::kAnsi : Color::kNone;
}

// Absent if the option is.
std::optional<std::vector<std::string>> allowed_names(std::vector<std::string> given) {
  if (given.empty()) return std::nullopt;
  for (std::string& name : given) std::erase(name, ' ');
  std::erase_if(given, [](const std::string& name) { return name == "none" || name.empty(); });
  return given;
}

void check_one_output(const Options& options) {
  if (options.files.size() > 1) throw CLI::ValidationError("FILE", "several shaders need --out-dir");
  if (options.json_diagnostics && options.output == "-") {
    throw CLI::ValidationError("--diagnostics", "JSON goes to standard output, so the result needs -o");
  }
  std::error_code missing;
  if (options.output != "-" && std::filesystem::equivalent(options.files.front(), options.output, missing)) {
    throw CLI::ValidationError("--output", "`" + options.output + "` is the shader itself");
  }
}

std::vector<std::string> choose_output_names(const Pending& pending, const Options& options) {
  try {
    const std::string_view extension = kExtensions[static_cast<size_t>(options.format)];
    return name_outputs(options.files, {pending.out_dir, pending.base_dir, extension});
  } catch (const std::invalid_argument& error) {
    throw CLI::ValidationError("--out-dir", error.what());
  }
}

void settle(const CLI::App& command, const Pending& pending, Options& options) {
  if (std::count(options.files.begin(), options.files.end(), "-") > 1) {
    throw CLI::ValidationError("FILE", "standard input can be read only once");
  }
  if (command.count("--jobs") != 0) options.jobs = parse_jobs(pending.jobs);
  if (command.count("--entry") != 0) options.pipeline.entry_point = pending.entry;
  for (const std::string& text : pending.overrides) options.pipeline.overrides.push_back(parse_override(text));
  options.pipeline.robustness = !pending.disable_robustness;
  options.pipeline.workgroup_init = !pending.disable_workgroup_init;
  options.spirv.version = static_cast<SpirvVersion>(pending.version.back() - '0');
  options.json_diagnostics = pending.diagnostics == "json";
  options.color = choose_color(pending.color);
  options.check = {allowed_names(pending.enables), allowed_names(pending.language_features)};
  if (options.command == Options::Command::kCheck) return;

  if (command.count("--out-dir") != 0) options.out_dir = pending.out_dir;
  options.format = choose_format(pending.format, options);
  if (options.out_dir) {
    options.output_names = choose_output_names(pending, options);
  } else {
    check_one_output(options);
  }
}

}  // namespace

std::variant<Options, ExitStatus> parse_options(int argc, const char* const* argv) {
  Options options;
  Pending pending;
  CLI::App app("woad compiles WGSL shaders to SPIR-V for Vulkan.", "woad");
  app.set_version_flag("--version", "woad " + std::string(version()));
  app.require_subcommand(0, 1);
  CLI::App& compile = *app.add_subcommand("compile", "Compile shaders");
  CLI::App& check = *app.add_subcommand("check", "Report the errors in shaders");
  add_compile_options(compile, options, pending);
  add_shared_options(check, options, pending);
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      std::cerr << app.help();
      return kBadUsage;
    }
    options.command = check.parsed() ? Options::Command::kCheck : Options::Command::kCompile;
    settle(check.parsed() ? check : compile, pending, options);
  } catch (const CLI::Error& error) {
    if (app.exit(error) == 0) return kSuccess;
    if (app.get_subcommands().empty()) std::cerr << "The commands are `woad check FILE` and `woad compile FILE`.\n";
    return kBadUsage;
  }
  return options;
}

}  // namespace woad::cli
