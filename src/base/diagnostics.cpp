#include "base/diagnostics.hpp"

#include <array>

namespace woad {

std::string_view name_of(Code code) {
  static constexpr std::array kNames = {
#define WOAD_CODE(code, name) name,
#include "base/codes.def"
#undef WOAD_CODE
  };
  return kNames[raw(code)];
}

Report Report::add_note(bool is_help, Span span, fmt::string_view format, fmt::format_args args) const {
  if (is_kept()) (*findings_)[index_].notes.push_back({is_help, span, woad::vformat(format, args)});
  return *this;
}

Report Report::fix(Span span, std::string_view replacement, std::string_view message) const {
  if (is_kept()) (*findings_)[index_].fixes.push_back({true, span, std::string(replacement), std::string(message)});
  return *this;
}

Report Report::guess(Span span, std::string_view replacement, std::string_view message) const {
  if (fix(span, replacement, message).is_kept()) (*findings_)[index_].fixes.back().is_certain = false;
  return *this;
}

Report Report::did_you_mean(Span span, std::string_view name) const {
  return name.empty() ? *this : guess(span, name, woad::format("did you mean `{}`?", name));
}

Report Diagnostics::add(Level level, Span span, Code code, fmt::string_view format, fmt::format_args args) {
  const uint32_t count = level == Level::kError ? ++errors_ : ++warnings_;
  if (count == limits::kErrors + 1) {
    const std::string_view what = level == Level::kError ? "errors" : "warnings";
    findings_.push_back({Level::kInfo,
                         Code::kTooManyDiagnostics,
                         {},
                         woad::format("only the first {} {} are shown", limits::kErrors, what)});
  }
  if (count > limits::kErrors) return {};
  findings_.push_back({level, code, span, woad::vformat(format, args)});
  return {findings_, findings_.size() - 1};
}

}  // namespace woad
