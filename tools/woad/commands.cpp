#include "commands.hpp"

#include <filesystem>
#include <spirv-tools/libspirv.hpp>
#include <stdexcept>
#include <system_error>

#include "batch.hpp"
#include "files.hpp"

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

std::string disassemble(const std::vector<uint32_t>& words) {
  std::string text;
  const uint32_t style = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT;
  if (!spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6).Disassemble(words, &text, style)) {
    throw std::runtime_error("SPIRV-Tools cannot disassemble the result");
  }
  return text;
}

// The work on one file. It prints no diagnostics, but gathers them in its report.
class Job {
 public:
  Job(const Options& options, size_t index) : options_(options), index_(index) {}

  Report compile() && {
    const std::optional<Module> module = load();
    if (const std::optional<std::string> bytes = module ? translate(*module) : std::nullopt) write(*bytes);
    return std::move(report_);
  }

  Report check() && {
    const PipelineOptions& pipeline = options_.pipeline;
    const std::optional<Module> module = load();
    if (module && (pipeline.entry_point || !pipeline.overrides.empty())) add(module->check_pipeline(pipeline));
    return std::move(report_);
  }

 private:
  void add(std::vector<Diagnostic> diagnostics) {
    for (Diagnostic& item : diagnostics) {
      name_option(item);
      report_.ok &= item.severity != Severity::kError;
      if (options_.json_diagnostics) {
        report_.for_stdout += to_json(item) + '\n';
      } else {
        report_.for_stderr += render(item, options_.color);
      }
    }
  }

  template <typename T>
  std::optional<T> reported(Result<T> result) {
    add(std::move(result.diagnostics));
    return std::move(result.value);
  }

  std::optional<Module> load() {
    const std::string& file = options_.files[index_];
    try {
      return reported(Module::check(read_source(file, max_source_size()), file, options_.check));
    } catch (const std::system_error& error) {
      add({{.code = "unreadable-file", .file = file, .message = error.what()}});
      return std::nullopt;
    }
  }

  std::optional<std::string> translate(const Module& module) {
    if (options_.format == Format::kCheckedIr) return module.checked_ir();
    if (options_.format == Format::kIr) return reported(module.lowered_ir(options_.pipeline, options_.spirv));
    const auto words = reported(module.to_spirv(options_.pipeline, options_.spirv));
    if (!words) return std::nullopt;
    if (options_.format == Format::kSpvasm) return disassemble(*words);
    return std::string(reinterpret_cast<const char*>(words->data()), words->size() * sizeof(uint32_t));
  }

  void write(std::string_view bytes) {
    try {
      if (options_.out_dir) {
        write_inside(*options_.out_dir, options_.output_names[index_], bytes);
      } else {
        write_output(options_.output, bytes);
      }
    } catch (const std::runtime_error& error) {
      add({{.code = "unwritable-file", .file = output_path(), .message = error.what()}});
    }
  }

  [[nodiscard]] std::string output_path() const {
    if (!options_.out_dir) return options_.output;
    return (std::filesystem::path(*options_.out_dir) / options_.output_names[index_]).string();
  }

  const Options& options_;
  size_t index_;
  Report report_;
};

}  // namespace

bool compile(const Options& options) {
  if (options.out_dir) create_folder(*options.out_dir);
  return run_batch(options.files.size(), options.jobs, [&](size_t index) { return Job(options, index).compile(); });
}

bool check(const Options& options) {
  return run_batch(options.files.size(), options.jobs, [&](size_t index) { return Job(options, index).check(); });
}

}  // namespace woad::cli
