// Bad input is a value: each stage adds what it finds to a Diagnostics, and goes on.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "base/limits.hpp"
#include "base/source.hpp"

namespace woad {

struct Finding {
  enum class Kind : uint8_t { kError, kWarning, kNote };
  Kind kind;
  Span span;
  std::string message;  // One lower-case sentence without a full stop, with source text in `backticks`.
};

class Diagnostics {
 public:
  template <typename... Args>
  void error(Span span, fmt::format_string<Args...> format, Args&&... args) {
    add(Finding::Kind::kError, span, format, fmt::make_format_args(args...));
  }
  template <typename... Args>
  void warning(Span span, fmt::format_string<Args...> format, Args&&... args) {
    add(Finding::Kind::kWarning, span, format, fmt::make_format_args(args...));
  }
  // Explains the error or warning before it.
  template <typename... Args>
  void note(Span span, fmt::format_string<Args...> format, Args&&... args) {
    add(Finding::Kind::kNote, span, format, fmt::make_format_args(args...));
  }

  [[nodiscard]] bool has_errors() const { return errors_ != 0; }
  // No more errors are kept, so a stage may stop.
  [[nodiscard]] bool is_full() const { return errors_ > limits::kErrors; }
  [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }

 private:
  [[gnu::cold]] void add(Finding::Kind kind, Span span, fmt::string_view format, fmt::format_args args);

  std::vector<Finding> findings_;
  uint32_t errors_ = 0;
  uint32_t warnings_ = 0;
  bool dropped_last_ = false;
};

}  // namespace woad
