#include "link/library.hpp"

#include "syntax/parse.hpp"

namespace woad::link {

ParsedFile::ParsedFile(const File& file)
    : source(file.name, syntax::check_size(file.text, diagnostics, Span::at(0)) ? std::string_view(file.text) : ""),
      tree(syntax::parse(source, names, diagnostics, syntax::Dialect::kWesl)) {
  const bool is_too_large = source.text().empty() && diagnostics.has_errors();
  tree.can_be_checked &= !is_too_large;
}

std::string spell(const ModulePath& path) {
  std::string text = path.package;
  for (const std::string& segment : path.segments) text.append("::").append(segment);
  return text;
}

std::string key_of(const ModulePath& path) {
  std::string key;
  const auto add = [&](const std::string& part) {
    const size_t size = part.size();
    key.append(reinterpret_cast<const char*>(&size), sizeof size).append(part);
  };
  add(path.package);
  for (const std::string& segment : path.segments) add(segment);
  return key;
}

std::shared_ptr<Library::Entry> Library::entry_for(const ModulePath& path) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Entry>& entry = entries_[key_of(path)];
  if (entry == nullptr) {
    auto fresh = std::make_shared<Entry>();
    if (files_ != nullptr) fresh->unparsed = files_->read(path);
    entry = std::move(fresh);
  }
  return entry;
}

Library::Found Library::find(const ModulePath& path) {
  const std::shared_ptr<Entry> entry = entry_for(path);
  const std::scoped_lock lock(entry->mutex);
  if (std::optional<File>& file = entry->unparsed.file) {
    entry->parsed = std::make_shared<const ParsedFile>(*file);
    file.reset();
  }
  return {entry->parsed, entry->unparsed.why_not};
}

std::optional<std::string> Library::find_package(const std::string& from, const std::string& name) {
  if (files_ == nullptr) return name;
  const std::scoped_lock lock(mutex_);
  const std::string key = key_of({from, {name}});
  auto known = packages_.find(key);
  if (known == packages_.end()) known = packages_.emplace(key, files_->find_package(from, name)).first;
  return !known->second && given_packages_.contains(name) ? name : known->second;
}

void Library::set(const ModulePath& path, const File& file) {
  auto entry = std::make_shared<Entry>();
  entry->unparsed.file = file;
  const std::scoped_lock lock(mutex_);
  given_packages_.insert(path.package);
  entries_[key_of(path)] = std::move(entry);
}

void Library::forget(const ModulePath& path) {
  const std::scoped_lock lock(mutex_);
  entries_.erase(key_of(path));
}

}  // namespace woad::link
