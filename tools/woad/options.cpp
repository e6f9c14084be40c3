#include "options.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "json.hpp"

namespace woad::cli {
namespace {

// Options that are settled only when all have been read.
struct Pending {
  std::string entry;
  std::string format;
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

void add_shared_options(CLI::App& command, Pending& pending) {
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
  command.add_option("FILE", options.compiled_file, "The shader; - is standard input")->required()->type_name("");
  command.add_option("-o,--output", options.output, "Where to write; standard output if absent")->type_name("OUT");
  command.add_option("--format", pending.format, "What to write; by default from OUT's extension, else spvasm")
      ->check(CLI::IsMember(format_names()));
  add_shared_options(command, pending);
  command.add_option("--spirv-version", pending.version, "The default is 1.3, for Vulkan 1.1")
      ->check(CLI::IsMember({"1.3", "1.4", "1.5", "1.6"}));
  command.add_flag("--vulkan-memory-model", options.spirv.vulkan_memory_model, "Use the Vulkan memory model");
  command.add_flag("--strip", options.spirv.strip, "Leave out source names");
  command.add_flag("--disable-robustness", pending.disable_robustness,
                   "No bounds checks or loop bounds; for trusted shaders");
  command.add_flag("--disable-workgroup-init", pending.disable_workgroup_init,
                   "Leave workgroup memory as it is; for trusted shaders");
}

Override parse_override(const std::string& text) {
  const size_t equals = text.find('=');
  const auto value = equals == std::string::npos ? std::nullopt : parse_json_number(text.substr(equals + 1));
  if (!value || equals == 0) {
    throw CLI::ValidationError("--override",
                               "expected NAME=VALUE with a finite JSON number, true or false, but got `" + text + "`");
  }
  return {text.substr(0, equals), *value};
}

Format choose_format(const std::string& name, const std::string& output) {
  if (!name.empty()) {
    return static_cast<Format>(std::find(format_names().begin(), format_names().end(), name) - format_names().begin());
  }
  const std::string extension = std::filesystem::path(output).extension().string();
  if (extension == ".spv") return Format::kSpirv;
  if (extension == ".spvasm" || output == "-") return Format::kSpvasm;
  throw CLI::ValidationError("--output", "`" + output + "` does not end in .spv or .spvasm, so it needs --format");
}

// https://no-color.org
Color choose_color(const std::string& when) {
  if (when != "auto") return when == "always" ? Color::kAnsi : Color::kNone;
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  const bool is_wanted = isatty(STDERR_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  return is_wanted ? Color::kAnsi : Color::kNone;
}

// Absent if the option is.
std::optional<std::vector<std::string>> allowed_names(std::vector<std::string> given) {
  if (given.empty()) return std::nullopt;
  for (std::string& name : given) std::erase(name, ' ');
  std::erase_if(given, [](const std::string& name) { return name == "none" || name.empty(); });
  return given;
}

void settle(const CLI::App& command, const Pending& pending, Options& options) {
  if (command.count("--entry") != 0) options.pipeline.entry_point = pending.entry;
  for (const std::string& text : pending.overrides) options.pipeline.overrides.push_back(parse_override(text));
  options.pipeline.robustness = !pending.disable_robustness;
  options.pipeline.workgroup_init = !pending.disable_workgroup_init;
  options.spirv.version = static_cast<SpirvVersion>(pending.version.back() - '0');
  options.json_diagnostics = pending.diagnostics == "json";
  options.color = choose_color(pending.color);
  options.features = {allowed_names(pending.enables), allowed_names(pending.language_features)};
  if (options.command == Options::Command::kCheck) return;

  options.format = choose_format(pending.format, options.output);
  if (options.json_diagnostics && options.output == "-") {
    throw CLI::ValidationError("--diagnostics", "JSON goes to standard output, so the result needs -o");
  }
  std::error_code missing;
  if (options.output != "-" && std::filesystem::equivalent(options.compiled_file, options.output, missing)) {
    throw CLI::ValidationError("--output", "`" + options.output + "` is the shader itself");
  }
}

}  // namespace

std::variant<Options, ExitStatus> parse_options(int argc, const char* const* argv) {
  Options options;
  Pending pending;
  CLI::App app("woad compiles WGSL shaders to SPIR-V for Vulkan.", "woad");
  app.set_version_flag("--version", "woad " + std::string(version()));
  app.require_subcommand(0, 1);
  CLI::App& compile = *app.add_subcommand("compile", "Compile a shader");
  CLI::App& check = *app.add_subcommand("check", "Report the errors in shaders");
  add_compile_options(compile, options, pending);
  check.add_option("FILE", options.checked_files, "The shaders; - is standard input")->required()->type_name("");
  add_shared_options(check, pending);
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
