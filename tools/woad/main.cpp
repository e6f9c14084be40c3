// The `woad` command. docs/command-line.md describes it.
#include <fmt/core.h>

#include <spirv-tools/libspirv.hpp>
#include <system_error>

#include "files.hpp"
#include "json.hpp"
#include "options.hpp"

namespace woad::cli {
namespace {

// The library does not know the options by which its inputs were given.
void name_option(Diagnostic& item) {
  if (item.code == "missing-override") {
    item.notes.push_back({Note::Kind::kHelp, std::nullopt, "give it one with `--override NAME=VALUE`"});
  } else if (item.code == "unavailable-feature") {
    item.notes.push_back(
        {Note::Kind::kNote, std::nullopt, "`--enables` and `--language-features` say what is allowed"});
  }
}

// Whether there is no error among the diagnostics.
bool report(const Options& options, std::vector<Diagnostic> diagnostics) {
  bool ok = true;
  for (Diagnostic& item : diagnostics) {
    name_option(item);
    ok &= item.severity != Severity::kError;
    if (options.json_diagnostics) {
      write_output("-", to_json(item) + '\n');
    } else {
      fmt::print(stderr, "{}", render(item, options.color));
    }
  }
  return ok;
}

template <typename T>
std::optional<T> reported(const Options& options, Result<T> result) {
  report(options, std::move(result.diagnostics));
  return std::move(result.value);
}

std::optional<Module> load(const Options& options, const std::string& file) {
  try {
    return reported(options, Module::check(read_source(file, max_source_size()), file, options.features));
  } catch (const std::system_error& error) {
    report(options, {{.code = "unreadable-file", .file = file, .message = error.what()}});
    return std::nullopt;
  }
}

std::string disassemble(const std::vector<uint32_t>& words) {
  std::string text;
  const uint32_t style = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT;
  if (!spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6).Disassemble(words, &text, style)) {
    throw std::runtime_error("SPIRV-Tools cannot disassemble the result");
  }
  return text;
}

std::optional<std::string> translate(const Options& options, const Module& module) {
  if (options.format == Format::kCheckedIr) return module.checked_ir();
  if (options.format == Format::kIr) return reported(options, module.lowered_ir(options.pipeline, options.spirv));
  const auto words = reported(options, module.to_spirv(options.pipeline, options.spirv));
  if (!words) return std::nullopt;
  if (options.format == Format::kSpvasm) return disassemble(*words);
  return std::string(reinterpret_cast<const char*>(words->data()), words->size() * sizeof(uint32_t));
}

bool compile(const Options& options) {
  const std::optional<Module> module = load(options, options.compiled_file);
  const std::optional<std::string> bytes = module ? translate(options, *module) : std::nullopt;
  if (!bytes) return false;
  try {
    write_output(options.output, *bytes);
    return true;
  } catch (const std::system_error& error) {
    return report(options, {{.code = "unwritable-file", .file = options.output, .message = error.what()}});
  }
}

bool check(const Options& options) {
  const bool has_pipeline = options.pipeline.entry_point || !options.pipeline.overrides.empty();
  bool ok = true;
  for (const std::string& file : options.checked_files) {
    const std::optional<Module> module = load(options, file);
    ok &= module && (!has_pipeline || report(options, module->check_pipeline(options.pipeline)));
  }
  return ok;
}

ExitStatus run(int argc, const char* const* argv) {
  const auto parsed = parse_options(argc, argv);
  if (const auto* status = std::get_if<ExitStatus>(&parsed)) return *status;
  const auto& options = std::get<Options>(parsed);
  return (options.command == Options::Command::kCheck ? check(options) : compile(options)) ? kSuccess : kBadInput;
}

}  // namespace
}  // namespace woad::cli

int main(int argc, char** argv) {
  try {
    return woad::cli::run(argc, argv);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "woad: error: %s\n", error.what()));
    return woad::cli::kBadInput;
  }
}
