// What woad says about a shader, as data and as text. docs/diagnostics.md describes both.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "woad/export.h"

namespace woad {

enum class Severity : uint8_t { kError, kWarning, kInfo };

struct Position {
  uint32_t offset = 0;  // In bytes, from 0.
  uint32_t line = 0;    // From 1.
  uint32_t column = 0;  // From 1, in code points.
};

// The line on which a location begins, in three pieces. A long line is cut, and has `...` there.
struct Excerpt {
  std::string before;
  std::string within;
  std::string after;
};

// The source from `begin` up to, but without, `end`.
struct Location {
  std::string file;
  Position begin;
  Position end;
  Excerpt excerpt;
};

struct Note {
  enum class Kind : uint8_t {
    kNote,  // A fact that explains the diagnostic.
    kHelp,  // What to do about it.
  };
  Kind kind = Kind::kNote;
  std::optional<Location> location;
  std::string message;
};

// An edit that an editor can offer.
struct Fix {
  std::string message;
  Location location;
  std::string replacement;
  bool is_certain = false;  // Otherwise it is a guess at what the author meant.
};

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string_view code;  // Stable, such as "unknown-member". It has static storage.
  std::string file;
  std::optional<Location> location;  // Absent when the cause is not in the source, such as an unknown entry point.
  std::string message;
  std::vector<Note> notes;
  std::vector<Fix> fixes;
};

enum class Color : uint8_t { kNone, kAnsi };

// Lines for people to read. The first is `file:line:column: severity: message [code]`.
WOAD_API std::string render(const Diagnostic& diagnostic, Color color = Color::kNone);

// One line, without its end.
WOAD_API std::string to_json(const Diagnostic& diagnostic);

// "error", "warning" or "info".
WOAD_API std::string_view name_of(Severity severity);

}  // namespace woad
