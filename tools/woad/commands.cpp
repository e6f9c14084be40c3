#include "commands.hpp"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <set>
#include <system_error>

#include "depfile.hpp"
#include "files.hpp"
#include "job.hpp"
#include "text.hpp"

namespace woad::cli {
namespace {

using Paths = std::set<std::string>;

bool names_file(const std::string& name) {
  std::error_code missing;
  return name != "-" && std::filesystem::exists(name, missing);
}

void write_depfile(const std::string& path, std::string_view rules) {
  try {
    write_output(path, rules);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write the depfile " + ticked(path));
  }
}

// Each shader is all that its result depends on, so the result can be written as soon as it is made.
bool run_apart(const Options& options, const Linker& linker) {
  std::string rules;  // First, so that a path that it cannot express leaves no result behind.
  for (const Input& input : options.inputs) {
    if (!options.depfile) break;
    rules += depfile_rule(options.output_path(input), std::vector(input.file == "-" ? 0 : 1, input.file));
  }
  if (options.out_dir) create_folder(*options.out_dir);
  const bool ok = run_batch(options.inputs.size(), options.jobs, [&](size_t index) {
    Job job(options, linker, options.inputs[index]);
    job.make();
    job.write();
    return Job::take_report({&job, 1});
  });
  if (ok && options.depfile) write_depfile(*options.depfile, rules);
  return ok;
}

// As with `gcc -MP`, a file that was found gets an empty rule, so that Make goes on once it is deleted.
std::string rules_with_imports(const Options& options, const std::vector<Job>& jobs, const Paths& read) {
  std::string rules;
  Paths found;
  for (size_t i = 0; i < jobs.size(); ++i) {
    const Input& input = options.inputs[i];
    std::vector<std::string> sources = jobs[i].files_read();
    if (input.feature_set) sources.insert(sources.end(), options.feature_files.begin(), options.feature_files.end());
    Paths listed;
    std::erase_if(sources,
                  [&](const std::string& name) { return !listed.insert(name).second || !read.contains(name); });
    rules += depfile_rule(options.output_path(input), sources);
    found.insert(sources.begin(), sources.end());
  }
  for (const Input& input : options.inputs) found.erase(input.file);
  for (const std::string& name : found) rules += depfile_rule(name, {});
  return rules;
}

Paths files_read(const Options& options, const std::vector<Job>& jobs) {
  Paths names(options.feature_files.begin(), options.feature_files.end());
  for (const GivenModule& given : options.modules) names.insert(given.file);
  for (const Job& job : jobs) names.insert(job.files_read().begin(), job.files_read().end());
  std::erase_if(names, [](const std::string& name) { return !names_file(name); });
  return names;
}

// The sets of a shader are neighbours, and whichever ends last reports for all.
bool run_step(const Options& options, std::span<Job> jobs, const std::function<void(size_t)>& step) {
  std::vector<std::atomic<size_t>> ended(jobs.size());
  return run_batch(jobs.size(), options.jobs, [&](size_t index) {
    step(index);
    const std::optional<size_t> set = options.inputs[index].feature_set;
    const size_t first = index - set.value_or(0);
    const size_t count = set ? options.feature_sets.size() : 1;
    return ++ended[first] == count ? Job::take_report(jobs.subspan(first, count)) : Report();
  });
}

// Which files are sources is known only when all shaders are linked, and nothing is written until then.
bool run_together(const Options& options, const Linker& linker) {
  std::vector<Job> jobs;
  jobs.reserve(options.inputs.size());
  for (const Input& input : options.inputs) jobs.emplace_back(options, linker, input);
  const bool all_made = run_step(options, jobs, [&](size_t index) { jobs[index].make(); });
  if (options.command == Command::kCheck) return all_made;

  const Paths read = files_read(options, jobs);
  Paths sources;
  for (const std::string& name : read) sources.insert(real_path(name).string());
  const auto is_source = [&](const std::string& path) {
    return names_file(path) && sources.contains(real_path(path).string());
  };
  for (const auto& [option, path] : {std::pair("--depfile: ", options.depfile), {"--name-map: ", options.name_map}}) {
    if (path && is_source(*path)) throw UsageError(option + ticked(*path) + " was read as a source");
  }
  const std::string rules = all_made && options.depfile ? rules_with_imports(options, jobs, read) : "";
  if (options.out_dir) create_folder(*options.out_dir);
  const bool all_written = run_step(options, jobs, [&](size_t index) {
    if (const std::string path = options.output_path(options.inputs[index]); is_source(path)) {
      jobs[index].refuse_to_replace(path);
    } else {
      jobs[index].write();
    }
  });
  if (all_made && all_written && options.depfile) write_depfile(*options.depfile, rules);
  return all_made && all_written;
}

}  // namespace

bool run_command(const Options& options) {
  const Linker linker(options);
  const bool links = std::ranges::count(options.inputs, InputFormat::kWesl, &Input::format) != 0;
  return links ? run_together(options, linker) : run_apart(options, linker);
}

}  // namespace woad::cli
