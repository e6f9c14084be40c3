// The work on one shader. It prints nothing, but gathers diagnostics for its reports.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch.hpp"
#include "linker.hpp"
#include "options.hpp"

namespace woad::cli {

class Job {
 public:
  Job(const Options& options, const Linker& linker, const Input& input)
      : options_(options), linker_(linker), input_(input) {}

  // Makes the result, if the command has one, and keeps it.
  void make();
  // Does nothing if there is no result.
  void write();
  // In place of `write`.
  void refuse_to_replace(const std::string& path);

  // Of all that has happened to the jobs of one shader since the last report. As text, what several of its feature sets
  // have in common is said once.
  static Report take_report(std::span<Job> jobs);
  // The shader comes first. Some names may be no file, such as `-`.
  [[nodiscard]] const std::vector<std::string>& files_read() const { return files_read_; }

 private:
  void add(std::vector<Diagnostic> diagnostics);
  template <typename T>
  std::optional<T> reported(Result<T> result);
  template <typename T>
  std::optional<T> reported(Linked<T> linked);

  std::optional<Module> load();
  std::optional<Module> lift(const std::string& source);
  std::optional<std::string> compile(const Module& module);
  std::optional<Translation> translate(const Module& module, const PipelineOptions& pipeline);
  bool validate(const std::vector<uint32_t>& words);
  [[nodiscard]] std::string array_name() const;
  std::optional<std::string> reflect(const Module& module);
  [[nodiscard]] PipelineOptions pipeline_to_reflect() const;
  [[nodiscard]] std::vector<PipelineOptions> pipelines_to_translate(const Reflection& reflection) const;

  const Options& options_;
  const Linker& linker_;
  const Input& input_;
  std::string wgsl_;  // The source, if it is plain WGSL.
  std::vector<std::string> files_read_;
  std::vector<Diagnostic> diagnostics_;
  std::optional<std::string> result_;
  std::vector<RenamedItem> renamed_;
};

}  // namespace woad::cli
