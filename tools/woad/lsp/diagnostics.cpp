#include "diagnostics.hpp"

#include <algorithm>
#include <cctype>

#include "transport.hpp"

namespace woad::lsp {
namespace {

TextRange range_of(const Location& location) { return {location.begin.offset, location.end.offset}; }

// Null where the cause is in no file, as for a constant from the settings.
const Document* document_of(Workspace& workspace, const std::optional<Location>& location) {
  return location ? workspace.find(location->file) : nullptr;
}

// Without a place of its own, a diagnostic goes at the start.
TextRange place_of(Workspace& workspace, const Diagnostic& diagnostic) {
  return diagnostic.location && workspace.find(diagnostic.location->file) != nullptr ? range_of(*diagnostic.location)
                                                                                     : TextRange{};
}

// The library knows nothing of them.
std::string_view advice_on_settings(const Diagnostic& diagnostic) {
  if (diagnostic.code != "unknown-module" || !diagnostic.message.starts_with("there is no package")) return "";
  return diagnostic.message.ends_with("`constants`")
             ? "\nhelp: give each value in woad's setting `constants`"
             : "\nhelp: name its folder in woad's setting `packages`, or list it in `wesl.toml`";
}

Json diagnostic_json(Workspace& workspace, const Client& client, const Diagnostic& diagnostic, const Lines& lines) {
  std::string message = diagnostic.message;
  Json related = Json::array();
  for (const Note& note : diagnostic.notes) {
    const Document* document = client.has_related_information ? document_of(workspace, note.location) : nullptr;
    if (document != nullptr && note.location) {
      related.push(
          Json::object({{"location", location_json(*document, range_of(*note.location))}, {"message", note.message}}));
    } else {
      message += (note.kind == Note::Kind::kHelp ? "\nhelp: " : "\nnote: ") + note.message;
    }
  }
  message += advice_on_settings(diagnostic);
  for (const Fix& fix : diagnostic.fixes) {
    if (const std::string help = "\nhelp: " + fix.message; message.find(help) == std::string::npos) message += help;
  }
  return Json::object({{"range", range_json(lines, place_of(workspace, diagnostic))},
                       {"severity", static_cast<int>(diagnostic.severity) + 1},  // LSP's have the same order.
                       {"code", diagnostic.code},
                       {"source", "woad"},
                       {"message", message},
                       {"relatedInformation", client.has_related_information ? related : Json::absent()}});
}

// Where `word` is first a segment of a path. Empty if it is none.
TextRange first_segment(std::string_view text, std::string_view word) {
  const auto is_in_word = [&](size_t at) {
    return at < text.size() && (std::isalnum(static_cast<uint8_t>(text[at])) != 0 || text[at] == '_');
  };
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    if (is_in_word(at - 1) || is_in_word(end)) continue;
    if (text.substr(0, at).ends_with("::") || text.substr(end).starts_with("::")) {
      return {static_cast<uint32_t>(at), static_cast<uint32_t>(end)};
    }
  }
  return {};
}

// Tells the author of `document` that it does not compile, since the file with the error may not be in sight.
Diagnostic pointer_to(const Diagnostic& cause, const std::filesystem::path& file, const Document& document,
                      TextRange place) {
  const Location location{.file = document.name, .begin = {place.begin}, .end = {place.end}};
  return {.code = cause.code,
          .location = location,
          .message = "in `" + file.filename().string() + "`: " + cause.message,
          .notes = {{.location = cause.location, .message = "the error is in `" + file.string() + '`'}}};
}

Json action_json(const Question& question, const Diagnostic& diagnostic, std::vector<const Fix*> fixes) {
  std::string title = fixes.front()->message;
  const bool is_certain = fixes.front()->is_certain;
  std::ranges::stable_sort(fixes, {}, [](const Fix* fix) { return std::string_view(fix->location.file); });
  Edits edits;
  for (const Fix* fix : fixes) {
    edits.add(*question.workspace.find(fix->location.file), range_of(fix->location), fix->replacement);
  }
  const Json cause = diagnostic_json(question.workspace, question.client, diagnostic, question.document.lines);
  return Json::object({{"title", title},
                       {"kind", "quickfix"},
                       {"diagnostics", Json::array({cause})},
                       {"isPreferred", is_certain},
                       {"edit", edits.to_json(question.client)}});
}

}  // namespace

void Publisher::publish(Workspace& workspace, const Client& client, Document& document) {
  document.is_due = false;
  const Analysis& analysis = workspace.analyze(document);
  Findings findings{{document.uri, {}}};
  bool has_pointer_at_start = false;
  const auto add = [&](const Document& place, const Diagnostic& diagnostic) {
    findings[place.uri].push_back(diagnostic_json(workspace, client, diagnostic, place.lines));
  };
  for (const Diagnostic& diagnostic : document.bad_manifest.empty() ? analysis.diagnostics() : document.bad_manifest) {
    const Document* other = document_of(workspace, diagnostic.location);
    if (other == nullptr || other->real == document.real) {
      add(document, diagnostic);
      continue;
    }
    if (diagnostic.severity == Severity::kError && !findings.contains(other->uri)) {
      // The modules that are not named here share one pointer, at the start.
      const TextRange place = first_segment(document.lines.text(), std::filesystem::path(other->name).stem().native());
      if (place.end != 0 || !std::exchange(has_pointer_at_start, true)) {
        add(document, pointer_to(diagnostic, other->name, document, place));
      }
    }
    add(*other, diagnostic);
  }
  replace(workspace, document.uri, std::move(findings));
}

void Publisher::withdraw(Workspace& workspace, const std::string& uri) {
  replace(workspace, uri, {});
  by_finder_.erase(uri);
  sent_.erase(uri);
}

void Publisher::replace(Workspace& workspace, const std::string& finder, Findings findings) {
  Findings& current = by_finder_[finder];
  current.swap(findings);
  for (const auto& [uri, items] : current) send(workspace, uri);
  for (const auto& [uri, items] : findings) send(workspace, uri);
}

void Publisher::send(Workspace& workspace, const std::string& uri) {
  const Document* document = workspace.opened(uri);
  const bool is_open = document != nullptr && document->uri == uri;
  // Its own check comes soon, and until then its positions may be old.
  if (is_open && document->is_due) return;
  Json items = Json::array();
  for (const auto& [finder, findings] : by_finder_) {
    const auto found = findings.find(uri);
    const Document* source = workspace.opened(finder);
    if (found == findings.end() || source == nullptr || (is_open && source->is_due)) continue;
    for (const Json& item : found->second) {
      if (items.text().find(item.text()) == std::string::npos) items.push(item);
    }
  }
  const Json version = is_open && document->version ? Json(*document->version) : Json::absent();
  const Json params = Json::object({{"uri", uri}, {"version", version}, {"diagnostics", items}});
  if (std::exchange(sent_[uri], params.text()) != params.text()) {
    send_notification("textDocument/publishDiagnostics", params);
  }
}

// The certain fixes of a diagnostic are one action, and each guess is another.
Json code_actions(const Question& question) {
  Json actions = Json::array();
  const Value only = question.params["context"]["only"];
  if (only.is_filled() && !only.holds("quickfix") && !only.holds("")) return actions;
  const Lines& lines = question.document.lines;
  const TextRange asked = question.range();
  for (const Diagnostic& diagnostic : question.analysis().diagnostics()) {
    if (document_of(question.workspace, diagnostic.location) != &question.document) continue;
    // The cursor need only be on its lines.
    const TextRange place = place_of(question.workspace, diagnostic);
    if (lines.point_of(place.end).line < lines.point_of(asked.begin).line) continue;
    if (lines.point_of(place.begin).line > lines.point_of(asked.end).line) continue;
    std::vector<const Fix*> certain;
    std::vector<const Fix*> guesses;
    for (const Fix& fix : diagnostic.fixes) {
      if (question.workspace.find(fix.location.file) != nullptr) (fix.is_certain ? certain : guesses).push_back(&fix);
    }
    if (!certain.empty()) actions.push(action_json(question, diagnostic, certain));
    for (const Fix* guess : guesses) actions.push(action_json(question, diagnostic, {guess}));
  }
  return actions;
}

}  // namespace woad::lsp
