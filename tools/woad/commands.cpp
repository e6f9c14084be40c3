#include "commands.hpp"

#include <filesystem>
#include <stdexcept>
#include <system_error>

#include "batch.hpp"
#include "c_header.hpp"
#include "depfile.hpp"
#include "files.hpp"
#include "spirv.hpp"
#include "text.hpp"
#include "tint_json.hpp"

namespace woad::cli {
namespace {

constexpr uint32_t kJsonIndent = 2;

// The library does not know the options by which its inputs were given.
void name_option(Diagnostic& item, const Options& options) {
  if (item.code == "missing-override") {
    item.notes.push_back({Note::Kind::kHelp, std::nullopt, "give it one with `--override NAME=VALUE`"});
  } else if (item.code == "bad-option" && item.message.starts_with("a GLSL file has one entry point")) {
    item.notes.push_back({Note::Kind::kHelp, std::nullopt, "choose it with `--entry NAME`"});
  } else if (item.code == "unavailable-feature") {
    item.notes.push_back(
        {Note::Kind::kNote, std::nullopt, "`--enables` and `--language-features` say what is allowed"});
  } else if (item.code == "derivative-uniformity" && options.allow_non_uniform_derivatives) {
    item.notes.push_back(
        {Note::Kind::kNote, std::nullopt, "as in Tint, `--allow-non-uniform-derivatives` has no effect on WGSL input"});
  }
}

bool describes_pipeline(const PipelineOptions& pipeline) {
  return pipeline.entry_point || !pipeline.overrides.empty() || !pipeline.remaps.empty() ||
         !pipeline.external_textures.empty() || pipeline.depth_range_offset;
}

// The work on one file. It prints no diagnostics, but gathers them in its report.
class Job {
 public:
  Job(const Options& options, size_t index) : options_(options), index_(index), file_(options.files[index]) {}

  Report run() && {
    if (const std::optional<Module> module = load()) process(*module);
    return report();
  }

 private:
  void process(const Module& module) {
    if (options_.command == Command::kCheck) {
      if (describes_pipeline(options_.pipeline)) add(module.check_pipeline(options_.pipeline));
    } else if (const auto bytes = options_.command == Command::kCompile ? compile(module) : reflect(module)) {
      write(*bytes);
    }
  }

  Report report() {
    Report report;
    for (Diagnostic& item : diagnostics_) {
      name_option(item, options_);
      report.ok &= item.severity != Severity::kError;
      if (options_.diagnostics == DiagnosticsForm::kText) report.for_stderr += render(item, options_.color);
      if (options_.diagnostics == DiagnosticsForm::kJson) report.for_stdout += to_json(item) + '\n';
    }
    if (options_.diagnostics == DiagnosticsForm::kTintJson) report.for_stderr = to_tint_json(diagnostics_, source_);
    return report;
  }

  void add(std::vector<Diagnostic> diagnostics) {
    for (Diagnostic& item : diagnostics) diagnostics_.push_back(std::move(item));
  }

  template <typename T>
  std::optional<T> reported(Result<T> result) {
    add(std::move(result.diagnostics));
    return std::move(result.value);
  }

  std::optional<Module> load() {
    try {
      source_ = read_source(file_, max_source_size());
    } catch (const std::system_error& error) {
      add({{.code = "unreadable-file", .file = file_, .message = error.what()}});
      return std::nullopt;
    }
    return reported(Module::check(source_, file_, options_.check));
  }

  std::optional<std::string> compile(const Module& module) {
    if (options_.format == Format::kCheckedIr) return module.checked_ir();
    if (options_.format == Format::kIr) return reported(module.lowered_ir(options_.pipeline, options_.spirv));
    if (options_.format == Format::kText) {
      std::optional<Translation> translation = translate(module, options_.pipeline);
      return translation ? std::optional(std::move(translation->code)) : std::nullopt;
    }
    auto words = reported(module.to_spirv(options_.pipeline, options_.spirv));
    if (!words) return std::nullopt;
    if (options_.rename_all) words = rename_entry_points(*words);
    if (options_.validate && !validate(*words)) return std::nullopt;
    if (options_.format == Format::kSpvasm) return disassemble(*words);
    if (options_.format == Format::kSpirvC) return c_header(*words, array_name());
    return std::string(reinterpret_cast<const char*>(words->data()), words->size() * sizeof(uint32_t));
  }

  std::optional<Translation> translate(const Module& module, const PipelineOptions& pipeline) {
    if (options_.target == Target::kMsl) return reported(module.to_msl(pipeline, options_.msl));
    if (options_.target == Target::kHlsl) return reported(module.to_hlsl(pipeline, options_.hlsl));
    return reported(module.to_glsl(pipeline, options_.glsl));
  }

  // The codes are the library's.
  bool validate(const std::vector<uint32_t>& words) {
    if (const auto obstacle = why_tools_cannot_validate(words)) {
      const Note reason = {Note::Kind::kNote, std::nullopt, *obstacle};
      const Note help = {Note::Kind::kHelp, std::nullopt,
                         "leave it out and run a current `spirv-val`, or build woad with a current SPIRV-Tools"};
      add({{.code = "bad-option",
            .file = file_,
            .message = "`--validate` cannot check subgroup matrices",
            .notes = {reason, help}}});
      return false;
    }
    const auto complaint = find_invalid(words, options_.spirv.version);
    if (!complaint) return true;
    const Note reason = {Note::Kind::kNote, std::nullopt, *complaint};
    add({{.code = "internal-error", .file = file_, .message = "SPIRV-Tools refuses the result", .notes = {reason}}});
    return false;
  }

  [[nodiscard]] std::string array_name() const {
    if (options_.array_name) return *options_.array_name;
    if (options_.out_dir) return array_name_for(options_.output_names[index_]);
    return array_name_for(std::filesystem::path(options_.output == "-" ? file_ : options_.output).filename().string());
  }

  std::optional<std::string> reflect(const Module& module) {
    const std::optional<Reflection> reflection = reported(module.reflect(pipeline_to_reflect(), options_.spirv));
    if (!reflection) return std::nullopt;
    if (options_.format == Format::kC) return host_structs(*reflection, HostLanguage::kC);
    if (options_.format == Format::kRust) return host_structs(*reflection, HostLanguage::kRust);
    if (options_.format == Format::kTypeScript) return host_structs(*reflection, HostLanguage::kTypeScript);
    std::vector<TargetEntryPoint> targets;
    for (const PipelineOptions& pipeline : pipelines_to_translate(*reflection)) {
      const std::optional<Translation> translation = translate(module, pipeline);
      if (!translation) return std::nullopt;
      targets.insert(targets.end(), translation->entry_points.begin(), translation->entry_points.end());
    }
    return to_json(*reflection, targets, kJsonIndent) + '\n';
  }

  // OpenGL has a table for each kind of resource, so places that are right there may collide in SPIR-V.
  [[nodiscard]] PipelineOptions pipeline_to_reflect() const {
    PipelineOptions pipeline = options_.pipeline;
    if (options_.target == Target::kGlsl && options_.glsl.version != GlslVersion::kVulkan) {
      pipeline.remaps.clear();
      pipeline.external_textures.clear();
    }
    return pipeline;
  }

  // GLSL has a file for each entry point.
  [[nodiscard]] std::vector<PipelineOptions> pipelines_to_translate(const Reflection& reflection) const {
    if (options_.target == Target::kSpirv || reflection.entry_points.empty()) return {};
    if (options_.target != Target::kGlsl) return {options_.pipeline};
    std::vector pipelines(reflection.entry_points.size(), options_.pipeline);
    for (size_t i = 0; i < pipelines.size(); ++i) pipelines[i].entry_point = reflection.entry_points[i].name;
    return pipelines;
  }

  void write(std::string_view bytes) {
    try {
      if (options_.out_dir) {
        write_inside(*options_.out_dir, options_.output_names[index_], bytes);
      } else {
        write_output(options_.output, bytes);
      }
    } catch (const std::runtime_error& error) {
      add({{.code = "unwritable-file", .file = options_.output_path(index_), .message = error.what()}});
    }
  }

  const Options& options_;
  size_t index_;
  const std::string& file_;
  std::string source_;
  std::vector<Diagnostic> diagnostics_;
};

std::string dependencies(const Options& options) {
  std::string rules;
  for (size_t i = 0; i < options.files.size(); ++i) {
    const std::string& file = options.files[i];
    rules += depfile_rule(options.output_path(i), file == "-" ? std::vector<std::string>() : std::vector{file});
  }
  return rules;
}

void write_depfile(const std::string& path, std::string_view rules) {
  try {
    write_output(path, rules);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write the depfile " + ticked(path));
  }
}

}  // namespace

bool run_command(const Options& options) {
  // First, so that a path that it cannot express leaves no result behind.
  const std::string rules = options.depfile ? dependencies(options) : "";
  if (options.out_dir) create_folder(*options.out_dir);
  const bool ok =
      run_batch(options.files.size(), options.jobs, [&](size_t index) { return Job(options, index).run(); });
  if (ok && options.depfile) write_depfile(*options.depfile, rules);
  return ok;
}

}  // namespace woad::cli
