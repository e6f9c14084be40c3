#include "base/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/format.hpp"
#include "base/unicode.hpp"

namespace woad {

void JsonWriter::break_line() {
  if (indent_ != 0) text_.append(1, '\n').append(size_t{indent_} * depth_, ' ');
}

void JsonWriter::begin_item() {
  if (std::exchange(has_key_, false) || depth_ == 0) return;
  if (std::exchange(has_item_, true)) text_ += ',';
  break_line();
}

void JsonWriter::literal(std::string_view text) {
  begin_item();
  text_ += text;
}

void JsonWriter::begin(char bracket) {
  literal({&bracket, 1});
  ++depth_;
  has_item_ = false;
}

void JsonWriter::end(char bracket) {
  --depth_;
  if (std::exchange(has_item_, true)) break_line();
  text_ += bracket;
}

void JsonWriter::key(std::string_view name) {
  literal("\"");
  text_.append(name).append(indent_ == 0 ? "\":" : "\": ");
  has_key_ = true;
}

void JsonWriter::value(std::string_view text) {
  const auto needs_escape = [](char byte) { return byte == '"' || byte == '\\' || static_cast<uint8_t>(byte) < ' '; };
  literal("\"");
  while (true) {
    const std::string_view plain(text.begin(), std::ranges::find_if(text, needs_escape));
    append_as_utf8(text_, plain);
    if (plain.size() == text.size()) break;
    const char byte = text[plain.size()];
    text_ += byte == '\n' ? "\\n" : byte < ' ' ? woad::format("\\u{:04x}", int{byte}) : std::string{'\\', byte};
    text.remove_prefix(plain.size() + 1);
  }
  text_ += '"';
}

void JsonWriter::value(int64_t number) {
  std::array<char, 20> digits;
  literal({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

void JsonWriter::value(double number) { literal(woad::format("{}", number)); }

}  // namespace woad
