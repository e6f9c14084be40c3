#include "job.hpp"

#include <filesystem>
#include <stdexcept>
#include <system_error>
#include <unordered_map>
#include <utility>

#include "c_header.hpp"
#include "files.hpp"
#include "name_map.hpp"
#include "report.hpp"
#include "spirv.hpp"
#include "text.hpp"
#include "woad/lift.hpp"
#include "words.hpp"

namespace woad::cli {
namespace {

constexpr uint32_t kJsonIndent = 2;

Note note_on_sets(const std::string& file, const std::vector<std::string>& sets) {
  constexpr size_t kMostNamed = 4;
  std::string text = "in " + ticked(file) + " with the feature set" + (sets.size() == 1 ? " " : "s ");
  for (size_t i = 0; i < std::min(sets.size(), kMostNamed); ++i) text += (i == 0 ? "" : ", ") + ticked(sets[i]);
  if (sets.size() > kMostNamed) text += " and " + std::to_string(sets.size() - kMostNamed) + " more";
  return {Note::Kind::kNote, std::nullopt, text};
}

}  // namespace

void Job::add(std::vector<Diagnostic> diagnostics) {
  for (Diagnostic& item : diagnostics) diagnostics_.push_back(std::move(item));
}

template <typename T>
std::optional<T> Job::reported(Result<T> result) {
  add(std::move(result.diagnostics));
  return std::move(result.value);
}

template <typename T>
std::optional<T> Job::reported(Linked<T> linked) {
  files_read_ = std::move(linked.files);
  return reported(static_cast<Result<T>&&>(linked));
}

void Job::make() {
  if (options_.link_only) {
    result_ = reported(linker_.link(input_));
  } else if (const std::optional<Module> module = load(); module && options_.command != Command::kCheck) {
    result_ = options_.command == Command::kCompile ? compile(*module) : reflect(*module);
  } else if (module && options_.describes_pipeline()) {
    add(module->check_pipeline(options_.pipeline));
  }
}

std::optional<Module> Job::load() {
  if (input_.format == InputFormat::kWesl) return reported(linker_.check(input_));
  files_read_ = {input_.file};
  std::string source;
  try {
    source = read_source(input_.file, max_source_size());
  } catch (const std::system_error& error) {
    add({unreadable_file(input_.file, error)});
    return std::nullopt;
  }
  const bool is_wgsl =
      input_.format == InputFormat::kWgsl || (input_.format == InputFormat::kUnknown && !is_spirv(source));
  if (!is_wgsl) return lift(source);
  wgsl_ = std::move(source);
  return reported(Module::check(wgsl_, input_.file, options_.check));
}

std::optional<Module> Job::lift(const std::string& source) {
  // Reading has stopped there, and what it gave might pass for a whole module.
  if (source.size() > max_source_size()) {
    const std::string limit = std::to_string(max_source_size() >> 20) + " MiB";
    add({unreadable_file(input_.file, std::runtime_error("the file is larger than " + limit))});
    return std::nullopt;
  }
  if (input_.format != InputFormat::kSpvasm) return reported(lift_spirv(source, input_.file, options_.check));
  const std::optional<std::string> binary = reported(assemble(source, input_.file));
  return binary ? reported(lift_spirv(*binary, input_.file, options_.check)) : std::nullopt;
}

std::optional<std::string> Job::compile(const Module& module) {
  if (options_.format == Format::kCheckedIr) return module.checked_ir();
  if (options_.format == Format::kIr) return reported(module.lowered_ir(options_.pipeline, options_.spirv));
  if (options_.format == Format::kWgsl) {
    std::optional<Wgsl> wgsl = reported(module.to_wgsl(options_.pipeline, options_.wgsl));
    if (!wgsl) return std::nullopt;
    renamed_ = std::move(wgsl->renamed);
    return std::move(wgsl->code);
  }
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
  return bytes_of(*words);
}

std::optional<Translation> Job::translate(const Module& module, const PipelineOptions& pipeline) {
  if (options_.target == Target::kMsl) return reported(module.to_msl(pipeline, options_.msl));
  if (options_.target == Target::kHlsl) return reported(module.to_hlsl(pipeline, options_.hlsl));
  return reported(module.to_glsl(pipeline, options_.glsl));
}

// The codes are the library's.
bool Job::validate(const std::vector<uint32_t>& words) {
  if (const auto obstacle = why_tools_cannot_validate(words)) {
    const Note reason = {Note::Kind::kNote, std::nullopt, *obstacle};
    const Note help = {Note::Kind::kHelp, std::nullopt,
                       "leave it out and run a current `spirv-val`, or build woad with a current SPIRV-Tools"};
    add({{.code = "bad-option",
          .file = input_.file,
          .message = "`--validate` cannot check subgroup matrices",
          .notes = {reason, help}}});
    return false;
  }
  const auto complaint = find_invalid(words, options_.spirv.version);
  if (!complaint) return true;
  const Note reason = {Note::Kind::kNote, std::nullopt, *complaint};
  add({{.code = "internal-error",
        .file = input_.file,
        .message = "SPIRV-Tools refuses the result",
        .notes = {reason}}});
  return false;
}

std::string Job::array_name() const {
  if (options_.array_name) return *options_.array_name;
  if (options_.out_dir) return array_name_for(input_.output_name);
  return array_name_for(
      std::filesystem::path(options_.output == "-" ? input_.file : options_.output).filename().string());
}

std::optional<std::string> Job::reflect(const Module& module) {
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
PipelineOptions Job::pipeline_to_reflect() const {
  PipelineOptions pipeline = options_.pipeline;
  if (options_.target == Target::kGlsl && options_.glsl.version != GlslVersion::kVulkan) {
    pipeline.remaps.clear();
    pipeline.external_textures.clear();
  }
  return pipeline;
}

// GLSL has a file for each entry point.
std::vector<PipelineOptions> Job::pipelines_to_translate(const Reflection& reflection) const {
  if (options_.target == Target::kSpirv || reflection.entry_points.empty()) return {};
  if (options_.target != Target::kGlsl) return {options_.pipeline};
  std::vector pipelines(reflection.entry_points.size(), options_.pipeline);
  for (size_t i = 0; i < pipelines.size(); ++i) pipelines[i].entry_point = reflection.entry_points[i].name;
  return pipelines;
}

void Job::write() {
  if (!result_) return;
  std::string path = options_.output_path(input_);
  try {
    if (options_.out_dir) {
      write_inside(*options_.out_dir, input_.output_name, *result_);
    } else {
      write_output(path, *result_);
    }
    if (!options_.name_map) return;
    path = *options_.name_map;
    write_output(path, to_name_map(renamed_));
  } catch (const std::runtime_error& error) {
    add({unwritable_file(path, error)});
  }
}

void Job::refuse_to_replace(const std::string& path) {
  if (result_) {
    add({unwritable_file(path, std::runtime_error("this file was read as a source, so it is not replaced"))});
  }
}

Report Job::take_report(std::span<Job> jobs) {
  Job& first = jobs.front();
  const Options& options = first.options_;
  if (!first.input_.feature_set) return report_of(std::exchange(first.diagnostics_, {}), options, first.wgsl_);

  std::vector<Diagnostic> distinct;
  std::vector<std::vector<std::string>> sets;  // For each of those.
  std::unordered_map<std::string, size_t> by_text;
  for (Job& job : jobs) {
    if (options.diagnostics != DiagnosticsForm::kText) by_text.clear();
    for (Diagnostic& item : std::exchange(job.diagnostics_, {})) {
      const auto [known, is_new] = by_text.emplace(render(item), distinct.size());
      if (is_new) {
        distinct.push_back(std::move(item));
        sets.emplace_back();
      }
      sets[known->second].push_back(options.feature_sets[*job.input_.feature_set].name);
    }
  }
  for (size_t i = 0; i < distinct.size(); ++i) distinct[i].notes.push_back(note_on_sets(first.input_.file, sets[i]));
  return report_of(std::move(distinct), options);
}

}  // namespace woad::cli
