// woad's half of the benchmark. cpu/meter.py describes the input and output.
#include <algorithm>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>

#include "woad/format.hpp"
#include "woad/lift.hpp"
#include "woad/project.hpp"
#include "woad/reflection.h"
#include "woad/woad.hpp"

namespace {

using Nanoseconds = std::chrono::duration<double, std::nano>;

constexpr int kLeastSamples = 3;
constexpr auto kLeastTime = std::chrono::milliseconds(2);
constexpr auto kShortestSample = std::chrono::microseconds(20);

// Gives the size of its output, or nothing if the shader is refused.
using Job = std::function<std::optional<size_t>()>;

struct Request {
  std::string mode;
  std::string job;
  std::string path;
  std::string source;
  woad::PipelineOptions pipeline;
};

// In one allocation, which leaves no peak of its own.
std::string read_file(const std::string& path) {
  std::string text(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text));
  return text;
}

Request parse_request(const std::string& line) {
  std::istringstream fields(line);
  const auto next = [&] {
    std::string field;
    std::getline(fields, field, '\t');
    return field;
  };
  Request request = {next(), next(), next()};
  if (!std::filesystem::is_directory(request.path)) request.source = read_file(request.path);
  if (const std::string entry_point = next(); !entry_point.empty()) request.pipeline.entry_point = entry_point;
  for (std::string key = next(); !key.empty(); key = next()) request.pipeline.overrides.push_back({key, 1});
  return request;
}

std::optional<woad::Module> check(const Request& request) { return woad::Module::check(request.source, "").value; }

std::optional<size_t> write_spirv(const std::optional<woad::Module>& module, const Request& request) {
  if (!module) return std::nullopt;
  const auto words = module->to_spirv(request.pipeline, {.strip = true});
  return words.value ? std::optional(words.value->size()) : std::nullopt;
}

std::optional<size_t> size_of(const woad::Result<woad::Translation>& result) {
  return result.value ? std::optional(result.value->code.size()) : std::nullopt;
}

Job prepare_msl_or_hlsl(const Request& request) {
  return [&, is_msl = request.job == "msl"]() -> std::optional<size_t> {
    const std::optional<woad::Module> module = check(request);
    if (!module) return std::nullopt;
    return size_of(is_msl ? module->to_msl(request.pipeline) : module->to_hlsl(request.pipeline));
  };
}

// A file for each entry point. A host knows their names, so finding them is not timed.
Job prepare_glsl(const Request& request) {
  std::vector<woad::PipelineOptions> pipelines;
  if (const std::optional<woad::Module> module = check(request)) {
    const woad::Reflection reflection = module->reflect(request.pipeline).value.value_or(woad::Reflection());
    for (const woad::EntryPoint& entry : reflection.entry_points) {
      pipelines.emplace_back(request.pipeline).entry_point = entry.name;
    }
  }
  return [&, pipelines]() -> std::optional<size_t> {
    const std::optional<woad::Module> module = check(request);
    if (!module || pipelines.empty()) return std::nullopt;
    size_t total = 0;
    for (const woad::PipelineOptions& pipeline : pipelines) {
      const std::optional<size_t> size = size_of(module->to_glsl(pipeline));
      if (!size) return std::nullopt;
      total += *size;
    }
    return total;
  };
}

std::optional<size_t> reflect(const Request& request, bool as_json) {
  const std::optional<woad::Module> module = check(request);
  if (!module) return std::nullopt;
  const auto reflection = module->reflect(request.pipeline, {.strip = true});
  if (!reflection.value) return std::nullopt;
  return as_json ? woad::to_json(*reflection.value).size() : reflection.value->types.size();
}

std::optional<size_t> format(const Request& request) {
  const std::optional<std::string> text = woad::format_source(request.source, "").value;
  return text ? std::optional(text->size()) : std::nullopt;
}

std::optional<size_t> minify(const Request& request) {
  const std::optional<woad::Module> module = check(request);
  const std::optional<woad::Wgsl> wgsl = module ? module->to_wgsl({}, {.minify = true}).value : std::nullopt;
  return wgsl ? std::optional(wgsl->code.size()) : std::nullopt;
}

// With the check of the WGSL that reading includes.
std::optional<size_t> lift(const Request& request) {
  const std::optional<woad::Module> module = woad::lift_spirv(request.source, "").value;
  const std::optional<woad::Wgsl> wgsl = module ? module->to_wgsl().value : std::nullopt;
  return wgsl ? std::optional(wgsl->code.size()) : std::nullopt;
}

// The job that `name` names in C++, through the C interface.
Job prepare_in_c(std::string_view name, const Request& request) {
  using Result = std::unique_ptr<woad_result, decltype(&woad_result_free)>;
  std::vector<woad_override> overrides;
  for (const woad::Override& item : request.pipeline.overrides) overrides.push_back({item.key.c_str(), item.value});
  const auto& entry_point = request.pipeline.entry_point;
  return [&, name, overrides]() -> std::optional<size_t> {
    if (name == "format") {
      const Result text(woad_format_source(request.source.data(), request.source.size(), nullptr), woad_result_free);
      return woad_result_ok(text.get()) ? std::optional(woad_result_size(text.get())) : std::nullopt;
    }
    const woad_check_options labelled = {.struct_size = sizeof labelled, .file = ""};
    woad_module* made = nullptr;
    woad_result_free(woad_check(request.source.data(), request.source.size(), &labelled, &made));
    const std::unique_ptr<woad_module, decltype(&woad_module_free)> module(made, woad_module_free);
    if (name == "check") return module ? std::optional<size_t>(0) : std::nullopt;

    const woad_pipeline_options options = {.struct_size = sizeof options,
                                           .entry_point = entry_point ? entry_point->c_str() : nullptr,
                                           .overrides = overrides.data(),
                                           .override_count = overrides.size(),
                                           .flags = WOAD_STRIP};
    const woad_pipeline_options minified = {.struct_size = sizeof minified, .flags = WOAD_MINIFY};
    const Result result(name == "reflect"  ? woad_reflect(made, &options)
                        : name == "json"   ? woad_reflect_as(made, WOAD_FORMAT_JSON, &options)
                        : name == "minify" ? woad_to_wgsl(made, &minified)
                                           : woad_to_spirv(made, &options),
                        woad_result_free);
    if (!woad_result_ok(result.get())) return std::nullopt;
    if (name == "reflect") return woad_result_reflection(result.get())->type_count;
    return woad_result_size(result.get()) / (name == "compile" ? sizeof(uint32_t) : 1);
  };
}

woad::ModulePath module_path(std::string text) {
  std::ranges::replace(text, ':', ' ');
  std::istringstream words(text);
  woad::ModulePath path;
  words >> path.package;
  for (std::string segment; words >> segment;) path.segments.push_back(segment);
  return path;
}

// In memory, so that no time goes to the disk. cpu/linking.py describes the folder.
class Sources : public woad::Files {
 public:
  explicit Sources(const std::string& folder) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const std::string name = entry.path().filename();
      const woad::ModulePath path = module_path(name);
      files_[{path.package, path.segments}] = {name, read_file(entry.path())};
    }
  }

  Found read(const woad::ModulePath& module) override {
    const auto found = files_.find({module.package, module.segments});
    return found == files_.end() ? Found() : Found{found->second};
  }

 private:
  std::map<std::pair<std::string, std::vector<std::string>>, woad::File> files_;
};

Job prepare_link(const Request& request) {
  const auto sources = std::make_shared<Sources>(request.path);
  const woad::ModulePath root = module_path(request.pipeline.entry_point.value_or(""));
  woad::LinkOptions options = {.other_features = false};
  for (const woad::Override& feature : request.pipeline.overrides) options.features.push_back({feature.key});
  return [=, kept = woad::Project(sources), keeps_trees = request.job == "relink"]() -> std::optional<size_t> {
    const woad::Linked<std::string> linked = (keeps_trees ? kept : woad::Project(sources)).link(root, options);
    return linked.value ? std::optional(linked.value->size()) : std::nullopt;
  };
}

Job prepare(const Request& request) {
  if (request.job == "link" || request.job == "relink") return prepare_link(request);
  if (request.job.starts_with("c-")) return prepare_in_c(std::string_view(request.job).substr(2), request);
  if (request.job == "reflect") return [&] { return reflect(request, false); };
  if (request.job == "json") return [&] { return reflect(request, true); };
  if (request.job == "format") return [&] { return format(request); };
  if (request.job == "minify") return [&] { return minify(request); };
  if (request.job == "read") return [] { return 0; };
  if (request.job == "check") return [&] { return check(request) ? std::optional<size_t>(0) : std::nullopt; };
  if (request.job == "compile") return [&] { return write_spirv(check(request), request); };
  if (request.job == "msl" || request.job == "hlsl") return prepare_msl_or_hlsl(request);
  if (request.job == "lift") return [&] { return lift(request); };
  if (request.job == "glsl") return prepare_glsl(request);
  if (request.job == "pipeline") return [&, module = check(request)] { return write_spirv(module, request); };
  return [] { return std::nullopt; };
}

Nanoseconds wall_time() { return std::chrono::steady_clock::now().time_since_epoch(); }

Nanoseconds processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Nanoseconds best_time(const Job& job, Nanoseconds (*now)()) {
  const Nanoseconds begin = now();
  Nanoseconds best = Nanoseconds::max();
  for (int samples = 0, runs = 1; samples < kLeastSamples || now() - begin < kLeastTime;) {
    const Nanoseconds start = now();
    for (int run = 0; run < runs; ++run) job();
    const Nanoseconds sample = now() - start;
    if (sample < kShortestSample) {
      runs *= 2;
    } else {
      best = std::min(best, sample / runs);
      ++samples;
    }
  }
  return best;
}

}  // namespace

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    const Request request = parse_request(line);
    const Job job = prepare(request);
    const Nanoseconds start = wall_time();
    if (const std::optional<size_t> size = job()) {
      const Nanoseconds first_run = wall_time() - start;
      std::cout << *size;
      if (request.mode == "first-run") std::cout << ' ' << first_run.count();
      if (request.mode == "time") std::cout << ' ' << best_time(job, wall_time).count();
      if (request.mode == "processor-time") std::cout << ' ' << best_time(job, processor_time).count();
    }
    std::cout << '\n' << std::flush;
  }
}
