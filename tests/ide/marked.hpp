// Shaders with a `$` where the cursor is, and answers as text that a test can compare.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "woad/editor.hpp"

namespace woad::test {

class Marked {
 public:
  explicit Marked(const std::string& text) : analysis(unmark("main", text), "main") {}
  // The other modules are of the same package, but for those whose names start with `lib/`. Features are off unless
  // listed.
  Marked(const std::string& text, const std::map<std::string, std::string>& others, std::vector<Feature> features = {})
      : analysis(fill(text, others), {"app", {"main"}}, {std::move(features), false, {{"LIMIT", "4u"}}}) {}

  // The code, the facts and the documentation, with `|` between them.
  [[nodiscard]] std::string hover() const {
    const auto found = analysis.hover(cursor_);
    return found ? found->code + '|' + found->facts + '|' + found->documentation : "nothing";
  }

  [[nodiscard]] Completions completions() const { return analysis.complete(cursor_, modules_); }
  // With a space before each, and after the last.
  [[nodiscard]] std::string labels() const {
    std::string text = " ";
    for (const Completion& item : completions().items) text += item.label + ' ';
    return text;
  }
  [[nodiscard]] bool offers(const std::string& label) const {
    return labels().find(' ' + label + ' ') != std::string::npos;
  }

  // The active one, with its active parameter in square brackets.
  [[nodiscard]] std::string signature() const {
    const auto help = analysis.signature_help(cursor_);
    if (!help) return "nothing";
    auto [label, parameters, documentation] = help->signatures.at(help->active_signature);
    if (help->active_parameter >= parameters.size()) return label;
    return label.insert(parameters[help->active_parameter].end, "]")
        .insert(parameters[help->active_parameter].begin, "[");
  }

  [[nodiscard]] std::string definitions() const { return show(analysis.definitions(cursor_), std::nullopt); }
  [[nodiscard]] std::vector<Reference> uses() const { return analysis.references(cursor_, modules_); }
  [[nodiscard]] std::string references() const {
    std::vector<FileRange> places;
    for (const Reference& use : uses()) places.push_back(use.place);
    return show(places, std::nullopt);
  }
  [[nodiscard]] std::string rename(const std::string& name) const {
    const Renaming renaming = analysis.rename(cursor_, name, modules_);
    return renaming.refusal + show(renaming.places, name);
  }
  [[nodiscard]] std::string text(TextRange range) const {
    return files_.at("main").substr(range.begin, range.end - range.begin);
  }

 private:
  std::string unmark(const std::string& file, std::string text) {
    if (const size_t mark = text.find('$'); mark != std::string::npos) {
      cursor_ = static_cast<uint32_t>(mark);
      text.erase(mark, 1);
    }
    return files_[file] = text;
  }

  Project fill(const std::string& text, std::map<std::string, std::string> files) {
    Project project;
    files["main"] = text;
    for (const auto& [name, content] : files) {
      modules_.push_back(name.starts_with("lib/") ? ModulePath{"lib", {name.substr(4)}} : ModulePath{"app", {name}});
      std::erase(modules_.back().segments, "");
      project.set(modules_.back(), {name, unmark(name, content)});
    }
    return project;
  }

  // The files that have places, each replaced or else in square brackets; with ` | ` between the files.
  [[nodiscard]] std::string show(std::vector<FileRange> places, const std::optional<std::string>& replacement) const {
    std::sort(places.begin(), places.end(), [](const auto& a, const auto& b) { return a.range.begin > b.range.begin; });
    std::string shown;
    for (const auto& [name, original] : files_) {
      std::string text = original;
      bool has_place = false;
      for (const auto& [file, range] : places) {
        if (file != name) continue;
        const uint32_t size = range.end - range.begin;
        text.replace(range.begin, size, replacement.value_or('[' + text.substr(range.begin, size) + ']'));
        has_place = true;
      }
      if (has_place) shown += (shown.empty() ? "" : " | ") + text;
    }
    return shown;
  }

  uint32_t cursor_ = 0;
  std::map<std::string, std::string> files_;
  std::vector<ModulePath> modules_;

 public:
  const Analysis analysis;
};

}  // namespace woad::test
