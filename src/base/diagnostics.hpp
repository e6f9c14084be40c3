// Bad input is a value: each stage adds what it finds to a Diagnostics, and goes on.
#pragma once

#include <string>
#include <vector>

#include "base/format.hpp"
#include "base/limits.hpp"
#include "base/source.hpp"

namespace woad {

enum class Code : uint8_t {
#define WOAD_CODE(code, name) k##code,
#include "base/codes.def"
#undef WOAD_CODE
};
std::string_view name_of(Code code);

enum class Level : uint8_t { kError, kWarning, kInfo };

// Each message is lower-case and has no full stop, with source text in `backticks`.
struct Finding {
  struct Note {
    bool is_help;
    Span span;
    std::string message;
  };
  struct Fix {
    bool is_certain;
    Span span;
    std::string replacement;
    std::string message;
  };
  Level level;
  Code code;
  Span span;
  std::string message;
  std::vector<Note> notes;
  std::vector<Fix> fixes;
};

// A stage specialises this with the `kValue` that its rules return after an error, and can then return a Report.
template <typename T>
struct AfterError;

// Adds to one finding. Past the limit findings are dropped, and it does nothing.
// NOLINTBEGIN(modernize-use-nodiscard): a result is only for chaining.
class Report {
 public:
  Report() = default;
  Report(std::vector<Finding>& findings, size_t index) : findings_(&findings), index_(index) {}

  // Work that only serves the report, such as a search for a similar name, waits for this.
  [[nodiscard]] bool is_kept() const { return findings_ != nullptr; }

  // A fact that explains it. `span` may be empty braces.
  template <typename... Args>
  Report note(Span span, fmt::format_string<Args...> format, Args&&... args) const {
    return add_note(false, span, text_of(format), fmt::make_format_args(args...));
  }
  // What to do about it, where no edit can be given.
  template <typename... Args>
  Report help(fmt::format_string<Args...> format, Args&&... args) const {
    return add_note(true, {}, text_of(format), fmt::make_format_args(args...));
  }
  // An edit that is sure to remove the error, and to keep what the author meant.
  Report fix(Span span, std::string_view replacement, std::string_view message) const;
  // An edit that is likely to.
  Report guess(Span span, std::string_view replacement, std::string_view message) const;
  // Does nothing if `name` is empty.
  Report did_you_mean(Span span, std::string_view name) const;

  template <typename T, typename = decltype(AfterError<T>::kValue)>
  operator T() const {
    return AfterError<T>::kValue;
  }

 private:
  Report add_note(bool is_help, Span span, fmt::string_view format, fmt::format_args args) const;

  std::vector<Finding>* findings_ = nullptr;
  size_t index_ = 0;
};
// NOLINTEND(modernize-use-nodiscard)

class Diagnostics {
 public:
  template <typename... Args>
  Report report(Level level, Span span, Code code, fmt::format_string<Args...> format, Args&&... args) {
    return add(level, span, code, text_of(format), fmt::make_format_args(args...));
  }
  template <typename... Args>
  Report error(Span span, Code code, fmt::format_string<Args...> format, Args&&... args) {
    return add(Level::kError, span, code, text_of(format), fmt::make_format_args(args...));
  }

  [[nodiscard]] bool has_errors() const { return errors_ != 0; }
  [[nodiscard]] uint32_t error_count() const { return errors_; }
  // No more of this level are kept. For errors, a stage may then stop.
  [[nodiscard]] bool is_full(Level level = Level::kError) const {
    return (level == Level::kError ? errors_ : warnings_) > limits::kErrors;
  }
  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

 private:
  [[gnu::cold]] Report add(Level level, Span span, Code code, fmt::string_view format, fmt::format_args args);

  std::vector<Finding> findings_;
  uint32_t errors_ = 0;
  uint32_t warnings_ = 0;  // With the infos.
};

}  // namespace woad
