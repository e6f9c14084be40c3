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

void restore_names(const link::Text& linked, std::vector<Diagnostic>& diagnostics) {
  if (diagnostics.empty()) return;
  std::unordered_map<std::string_view, std::string_view> authors;
  for (const link::Text::MadeName& made : linked.made_names) authors.emplace(made.text, made.authors);
  // No word of the linked module is one that was made, so a quoted one can mean nothing else.
  const auto restore = [&](std::string& message) {
    for (size_t begin = message.find('`') + 1; begin != 0; begin = message.find('`', begin) + 1) {
      const size_t size = message.find('`', begin) - begin;
      const auto found = authors.find(std::string_view(message).substr(begin, size));
      if (found != authors.end()) message.replace(begin, size, found->second);
    }
  };
  for (Diagnostic& item : diagnostics) {
    restore(item.message);
    for (Note& note : item.notes) restore(note.message);
  }
}

Project::Project(std::shared_ptr<Files> files) : data_(std::make_shared<Data>(std::move(files))) {}

void Project::set(const ModulePath& module, const File& file) { data_->library.set(module, file); }

void Project::forget(const ModulePath& module) { data_->library.forget(module); }

Linked<Module> Project::check(const ModulePath& root, const LinkOptions& link, const CheckOptions& options) const {
  const auto [file, why_not] = data_->library.find(root);
  if (file == nullptr) return without_root<Module>(root, why_not);
  Diagnostics diagnostics;
  const auto module = std::make_shared<Module::Data>(file->source);
  link::Program program =
      data_->link(root, file, link, module->source, module->module.names, diagnostics, link::Purpose::kCheck);
  module->linked = std::make_shared<const link::Text>(std::move(program.text));
  module->check(program.tree, options, diagnostics);
  Linked<Module> result = {module->conclude(diagnostics, Module(module)), std::move(program.files)};
  restore_names(*module->linked, result.diagnostics);
  return result;
}

Linked<std::string> Project::link(const ModulePath& root, const LinkOptions& link) const {
  const auto [file, why_not] = data_->library.find(root);
  if (file == nullptr) return without_root<std::string>(root, why_not);
  Diagnostics diagnostics;
  Source source(file->source);
  Names names;
  link::Program program = data_->link(root, file, link, source, names, diagnostics, link::Purpose::kText);
  return {{diagnostics.has_errors() ? std::nullopt : std::optional(program.text.join()), publish(source, diagnostics)},
          std::move(program.files)};
}

}  // namespace woad
