#include "c/result.hpp"

#include <algorithm>

namespace woad::c {
namespace {

static_assert(WOAD_SEVERITY_WARNING == int(Severity::kWarning) && WOAD_SEVERITY_INFO == int(Severity::kInfo));

// What a result that could not be made says.
constexpr woad_diagnostic kOutOfMemory = {WOAD_SEVERITY_ERROR, "out-of-memory", {"woad"}, "there is not enough memory"};
constexpr const char* kOutOfMemoryText = "woad: error: there is not enough memory [out-of-memory]\n";
constexpr const char* kOutOfMemoryJson =
    R"({"file":"woad","severity":"error","code":"out-of-memory","message":"there is not enough memory",)"
    R"("line":0,"column":0,"end_line":0,"end_column":0,"notes":[],"fixes":[]})"
    "\n";

woad_position convert(Position position) { return {position.offset, position.line, position.column}; }
woad_location convert(const Location& location) {
  return {location.file.c_str(), convert(location.begin), convert(location.end)};
}

woad_diagnostic convert(const Diagnostic& item, Arena& arena) {
  const auto locate = [&](const std::optional<Location>& location) {
    return location ? convert(*location) : woad_location{item.file.c_str()};
  };
  const auto convert_note = [&](const Note& note) {
    return woad_note{locate(note.location), note.message.c_str(), note.kind == Note::Kind::kHelp};
  };
  const auto convert_fix = [](const Fix& fix) {
    return woad_fix{convert(fix.location), fix.message.c_str(), fix.replacement.c_str(), fix.is_certain};
  };
  // A code is a view of a whole literal.
  return {static_cast<woad_severity>(item.severity),
          item.code.data(),
          locate(item.location),
          item.message.c_str(),
          arena.pointers(item.notes, convert_note),
          item.notes.size(),
          arena.pointers(item.fixes, convert_fix),
          item.fixes.size()};
}

std::string render_all(const std::vector<Diagnostic>& diagnostics, woad_style style) {
  std::string text;
  for (const Diagnostic& item : diagnostics) {
    text += style == WOAD_STYLE_JSON ? to_json(item) + '\n'
                                     : render(item, style == WOAD_STYLE_COLOR ? Color::kAnsi : Color::kNone);
  }
  return text;
}

}  // namespace

void conclude(woad_result& result, std::vector<Diagnostic> diagnostics) {
  result.diagnostics = std::move(diagnostics);
  result.ok = std::ranges::count(result.diagnostics, Severity::kError, &Diagnostic::severity) == 0;
  result.c_diagnostics =
      result.arena.values(result.diagnostics, [&](const Diagnostic& item) { return convert(item, result.arena); });
}

void take_module(Result<Module> from, woad_result& result, woad_module** module) {
  std::optional<Module> checked = take(std::move(from), result);
  if (checked && module != nullptr) *module = new woad_module{std::move(*checked)};
}

}  // namespace woad::c

void woad_result_free(woad_result* result) { delete result; }

bool woad_result_ok(const woad_result* result) { return result != nullptr && result->ok; }

const void* woad_result_data(const woad_result* result) {
  if (result == nullptr) return nullptr;
  if (result->text) return result->text->c_str();
  return result->words.empty() ? nullptr : result->words.data();
}

size_t woad_result_size(const woad_result* result) {
  if (result == nullptr) return 0;
  return result->text ? result->text->size() : result->words.size() * sizeof(uint32_t);
}

const woad_reflection* woad_result_reflection(const woad_result* result) {
  return result != nullptr ? result->c_reflection : nullptr;
}

const woad_translation* woad_result_translation(const woad_result* result) {
  return result != nullptr ? result->c_translation : nullptr;
}

const char* woad_result_messages(const woad_result* result, woad_style style) {
  const char* const failure = style == WOAD_STYLE_JSON ? woad::c::kOutOfMemoryJson : woad::c::kOutOfMemoryText;
  if (result == nullptr) return failure;
  if (style != WOAD_STYLE_JSON && style != WOAD_STYLE_COLOR) style = WOAD_STYLE_TEXT;
  try {
    const std::lock_guard lock(result->mutex);
    std::optional<std::string>& text = result->messages[style];
    if (!text) text = woad::c::render_all(result->diagnostics, style);
    return text->c_str();
  } catch (...) {
    return failure;
  }
}

size_t woad_result_diagnostic_count(const woad_result* result) {
  return result != nullptr ? result->diagnostics.size() : 1;
}

const woad_diagnostic* woad_result_diagnostic(const woad_result* result, size_t index) {
  if (index >= woad_result_diagnostic_count(result)) return nullptr;
  return result != nullptr ? &result->c_diagnostics[index] : &woad::c::kOutOfMemory;
}
