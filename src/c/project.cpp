// Linking WESL from C.
#include "woad/project.h"

#include "c/options.hpp"
#include "woad/project.hpp"

// NOLINTBEGIN(readability-identifier-naming): C's names.
struct woad_project {
  woad::Project project;
};

struct woad_reply {
  woad::Files::Found found;
  std::optional<std::string> package;
  // No exception may pass through the host's function, so these wait until it has returned.
  std::optional<woad::c::BadArgument> bad_argument;
  bool is_out_of_memory = false;
};
// NOLINTEND(readability-identifier-naming)

namespace woad::c {
namespace {

constexpr std::string_view kPackageModule = "package";

ModulePath read_path(const char* package, const char* path) {
  ModulePath module = {required(package, "the package is NULL")};
  const std::string_view text = required(path, "the path is NULL");
  if (text == kPackageModule) return module;
  for (size_t begin = 0, end = 0; begin <= text.size(); begin = end + 1) {
    end = std::min(text.find('/', begin), text.size());
    if (begin == end) throw BadArgument{"a path must be names with one `/` between them, such as `lights/point`"};
    module.segments.emplace_back(text.substr(begin, end - begin));
  }
  return module;
}

std::string write_path(const ModulePath& module) {
  std::string path;
  for (const std::string& segment : module.segments) path.append(path.empty() ? "" : "/").append(segment);
  return path.empty() ? std::string(kPackageModule) : path;
}

File read_file(const char* name, const char* text, size_t size) {
  return {required(name, "the name of a file is NULL"), std::string(read_source(text, size))};
}

LinkOptions read_link(const woad_link_options* given) {
  const auto options = copy_of(given, offsetof(woad_link_options, constant_count) + sizeof(size_t));
  if (options.other_features > WOAD_OTHER_FEATURES_ENABLED) {
    throw BadArgument{"`other_features` is none that this version of woad has"};
  }
  LinkOptions link = {.strict_visibility = options.strict_visibility};
  if (options.other_features != WOAD_OTHER_FEATURES_ERROR) {
    link.other_features = options.other_features == WOAD_OTHER_FEATURES_ENABLED;
  }
  for (const woad_feature& item : items_of(options.features, options.feature_count)) {
    link.features.push_back({required(item.name, "the name of a feature is NULL"), item.is_enabled});
  }
  for (const woad_host_constant& item : items_of(options.constants, options.constant_count)) {
    link.constants.push_back({required(item.name, "the name of a constant is NULL"),
                              required(item.value, "the value of a constant is NULL")});
  }
  return link;
}

class HostFiles final : public Files {
 public:
  explicit HostFiles(const woad_files& files) : files_(files) {}

  Found read(const ModulePath& module) override {
    if (files_.read == nullptr) return {};
    return ask(files_.read, module.package, write_path(module)).found;
  }

  std::optional<std::string> find_package(const std::string& from, const std::string& name) override {
    if (files_.find_package == nullptr) return Files::find_package(from, name);
    return ask(files_.find_package, from, name).package;
  }

 private:
  woad_reply ask(decltype(woad_files::read) host, const std::string& first, const std::string& second) const {
    woad_reply reply;
    host(files_.context, first.c_str(), second.c_str(), &reply);
    if (reply.is_out_of_memory) throw std::bad_alloc();
    if (reply.bad_argument) throw BadArgument{reply.bad_argument->message};
    return reply;
  }

  woad_files files_;
};

template <typename Work>
void fill_reply(woad_reply& reply, Work work) noexcept {
  try {
    work();
  } catch (const BadArgument& error) {
    reply.bad_argument = error;
  } catch (...) {
    reply.is_out_of_memory = true;
  }
}

// `work` takes the module's path and the result.
template <typename Work>
woad_result* call_project(const woad_project* project, const char* package, const char* path, Work work) noexcept {
  return make_result([&](woad_result& result) {
    required(project, "the project is NULL, as it is after `woad_project_create` has failed");
    work(read_path(package, path), result);
  });
}

template <typename T>
Result<T> take_files(Linked<T> linked, woad_result& result) {
  result.files = std::move(linked.files);
  return {std::move(linked.value), std::move(linked.diagnostics)};
}

}  // namespace
}  // namespace woad::c

void woad_reply_file(woad_reply* reply, const char* name, const char* text, size_t size) {
  woad::c::fill_reply(*reply, [&] { reply->found.file = woad::c::read_file(name, text, size); });
}

void woad_reply_why_not(woad_reply* reply, const char* note) {
  woad::c::fill_reply(*reply, [&] { reply->found.why_not = woad::c::required(note, "the note is NULL"); });
}

void woad_reply_package(woad_reply* reply, const char* name) {
  woad::c::fill_reply(*reply, [&] { reply->package = woad::c::required(name, "the package is NULL"); });
}

woad_result* woad_project_create(const woad_files* files, woad_project** project) {
  if (project != nullptr) *project = nullptr;
  return woad::c::make_result([&](woad_result& result) {
    woad::c::required(project, "there is no place for the project: `project` is NULL");
    const auto given = woad::c::copy_of(files, offsetof(woad_files, find_package) + sizeof(woad_files::find_package));
    *project = new woad_project{woad::Project(std::make_shared<woad::c::HostFiles>(given))};
    result.ok = true;
  });
}

woad_result* woad_project_set(woad_project* project, const char* package, const char* path, const char* name,
                              const char* text, size_t size) {
  return woad::c::call_project(project, package, path, [&](const woad::ModulePath& module, woad_result& result) {
    project->project.set(module, woad::c::read_file(name, text, size));
    result.ok = true;
  });
}

woad_result* woad_project_forget(woad_project* project, const char* package, const char* path) {
  return woad::c::call_project(project, package, path, [&](const woad::ModulePath& module, woad_result& result) {
    project->project.forget(module);
    result.ok = true;
  });
}

woad_result* woad_project_check(const woad_project* project, const char* package, const char* path,
                                const woad_link_options* link, const woad_check_options* options,
                                woad_module** module) {
  if (module != nullptr) *module = nullptr;
  return woad::c::call_project(project, package, path, [&](const woad::ModulePath& root, woad_result& result) {
    const woad::LinkOptions linking = woad::c::read_link(link);
    auto checked = project->project.check(root, linking, woad::c::read_options(options).options);
    woad::c::take_module(woad::c::take_files(std::move(checked), result), result, module);
  });
}

woad_result* woad_project_link(const woad_project* project, const char* package, const char* path,
                               const woad_link_options* link) {
  return woad::c::call_project(project, package, path, [&](const woad::ModulePath& root, woad_result& result) {
    auto linked = project->project.link(root, woad::c::read_link(link));
    result.text = woad::c::take(woad::c::take_files(std::move(linked), result), result);
  });
}

void woad_project_free(woad_project* project) { delete project; }

size_t woad_result_file_count(const woad_result* result) { return result != nullptr ? result->files.size() : 0; }

const char* woad_result_file(const woad_result* result, size_t index) {
  return index < woad_result_file_count(result) ? result->files[index].c_str() : nullptr;
}
