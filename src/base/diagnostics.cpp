#include "base/diagnostics.hpp"

namespace woad {

void Diagnostics::add(Finding::Kind kind, Span span, fmt::string_view format, fmt::format_args args) {
  if (kind != Finding::Kind::kNote) {
    const bool is_error = kind == Finding::Kind::kError;
    const uint32_t count = is_error ? ++errors_ : ++warnings_;
    dropped_last_ = count > limits::kErrors;
    if (count == limits::kErrors + 1) {
      findings_.push_back(
          {Finding::Kind::kNote, span,
           fmt::format("only the first {} {} are shown", limits::kErrors, is_error ? "errors" : "warnings")});
    }
  }
  if (!dropped_last_) findings_.push_back({kind, span, fmt::vformat(format, args)});
}

}  // namespace woad
