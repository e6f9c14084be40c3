#include "base/unicode.hpp"

#include <utf8/core.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <array>
#include <span>

#include "base/bytes.hpp"

namespace woad {
namespace {

#include "base/unicode_ranges.inc"

constexpr std::string_view kReplacement = "\xEF\xBF\xBD";

bool is_within(std::span<const char32_t> bounds, char32_t code_point) {
  return (std::upper_bound(bounds.begin(), bounds.end(), code_point) - bounds.begin()) % 2 == 1;
}

bool is_ascii(char byte) { return static_cast<uint8_t>(byte) < 0x80; }

}  // namespace

CodePoint decode(const char* bytes) {
  const char* next = bytes;
  const char32_t value = utf8::unchecked::next(next);
  return {value, static_cast<uint32_t>(next - bytes)};
}

size_t find_bad_byte(std::string_view text) {
  const char* at = text.data();
  const char* const end = at + text.size();
  while (at != end && *at != '\0') {
    if (is_ascii(*at)) {
      while (end - at > 2 * kBytes && !is_any((load_bytes(at + 1) <= 0) | (load_bytes(at + 1 + kBytes) <= 0))) {
        at += 2 * kBytes;
      }
      at = std::find_if(at + 1, end, [](char byte) { return byte == '\0' || !is_ascii(byte); });
    } else {
      const char* const run_end = std::find_if(at, end, is_ascii);
      at = utf8::find_invalid(at, run_end);
      if (at != run_end) break;
    }
  }
  return static_cast<size_t>(at - text.data());
}

bool is_xid_start(char32_t code_point) { return is_within(kXidStartBounds, code_point); }
bool is_xid_continue(char32_t code_point) { return is_within(kXidContinueBounds, code_point); }

uint32_t display_width(char32_t code_point) {
  if (code_point < 0x80) return 1;
  if (is_within(kCombiningBounds, code_point)) return 0;
  return is_within(kWideBounds, code_point) ? 2 : 1;
}

std::string as_utf8(std::string_view text) {
  for (std::string mended;;) {
    const auto valid = static_cast<size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
    mended += text.substr(0, valid);
    if (valid == text.size()) return mended;
    mended += kReplacement;
    text.remove_prefix(valid + 1);
  }
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char* at = text.data(); at != text.data() + text.size();) {
    if (*at >= ' ' && *at <= '~') {
      shown += *at++;
      continue;
    }
    const char* const limit = at + std::min<ptrdiff_t>(4, text.data() + text.size() - at);
    const bool is_valid = utf8::find_invalid(at, limit) != at;
    const auto [value, size] = is_valid ? decode(at) : CodePoint{0, 1};
    const bool is_control = (value < ' ' && value != '\t') || (value >= 0x7F && value < 0xA0);
    const bool is_invisible = is_within(kIgnorableBounds, value) && !is_within(kCombiningBounds, value);
    shown += is_control || is_invisible || is_wide_blank(value) ? kReplacement : std::string_view(at, size);
    at += size;
  }
  return shown;
}

}  // namespace woad
