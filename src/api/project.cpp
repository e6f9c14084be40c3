#include "api/project.hpp"

#include "api/module.hpp"
#include "base/unicode.hpp"

namespace woad {
namespace {

template <typename T>
Linked<T> without_root(const ModulePath& root, const std::string& why_not) {
  const std::string path = printable(link::spell(root));
  Diagnostics diagnostics;
  const Report report = diagnostics.error({}, Code::kUnknownModule, "there is no module `{}`", path);
  if (!why_not.empty()) report.note({}, "{}", printable(why_not));
  return {{std::nullopt, publish(Source(path, ""), diagnostics)}};
}

}  // namespace

Project::Project(std::shared_ptr<Files> files) : data_(std::make_shared<Data>(std::move(files))) {}

void Project::set(const ModulePath& module, const File& file) { data_->library.set(module, file); }

void Project::forget(const ModulePath& module) { data_->library.forget(module); }

Linked<Module> Project::check(const ModulePath& root, const LinkOptions& link, const CheckOptions& options) const {
  const auto [file, why_not] = data_->library.find(root);
  if (file == nullptr) return without_root<Module>(root, why_not);
  Diagnostics diagnostics;
  const auto module = std::make_shared<Module::Data>(file->source);
  link::Program program = data_->link(root, file, link, module->source, module->module.names, diagnostics);
  module->linked = std::make_shared<const link::Text>(std::move(program.text));
  module->check(program.tree, options, diagnostics);
  return {module->conclude(diagnostics, Module(module)), std::move(program.files)};
}

Linked<std::string> Project::link(const ModulePath& root, const LinkOptions& link) const {
  const auto [file, why_not] = data_->library.find(root);
  if (file == nullptr) return without_root<std::string>(root, why_not);
  Diagnostics diagnostics;
  Source source(file->source);
  Names names;
  link::Program program = data_->link(root, file, link, source, names, diagnostics);
  return {{diagnostics.has_errors() ? std::nullopt : std::optional(program.text.join()), publish(source, diagnostics)},
          std::move(program.files)};
}

}  // namespace woad
