#include "base/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/format.hpp"
#include "base/unicode.hpp"

namespace woad {

namespace {

bool is_plain(char byte) { return static_cast<signed char>(byte) >= ' ' && byte != '"' && byte != '\\'; }

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char byte : as_utf8(text)) {
    if (is_plain(byte) || static_cast<signed char>(byte) < 0) {
      escaped += byte;
    } else {
      escaped += byte == '\n' ? "\\n" : byte < ' ' ? woad::format("\\u{:04x}", int{byte}) : std::string{'\\', byte};
    }
  }
  return escaped;
}

// Gives the end of what it has written.
char* put_quoted(char* to, std::string_view text) {
  *to++ = '"';
  for (const char byte : text) *to++ = byte;
  *to++ = '"';
  return to;
}

}  // namespace

void JsonWriter::break_line() {
  text_.push_back('\n');
  text_.resize(text_.size() + size_t{indent_} * depth_, ' ');
}

// Gives room for the item.
char* JsonWriter::begin_item(size_t size) {
  if (!has_key_ && depth_ != 0) {
    if (has_item_) text_.push_back(',');
    if (indent_ != 0) break_line();
  }
  has_key_ = false;
  has_item_ = true;
  return text_.extend(size);
}

void JsonWriter::literal(std::string_view text) { text.copy(begin_item(text.size()), text.size()); }

void JsonWriter::begin(char bracket) {
  *begin_item(1) = bracket;
  ++depth_;
  has_item_ = false;
}

void JsonWriter::end(char bracket) {
  --depth_;
  if (has_item_ && indent_ != 0) break_line();
  has_item_ = true;
  text_.push_back(bracket);
}

void JsonWriter::key(std::string_view name) {
  *put_quoted(begin_item(name.size() + 3), name) = ':';
  if (indent_ != 0) text_.push_back(' ');
  has_key_ = true;
}

void JsonWriter::value(std::string_view text) {
  std::string escaped;
  if (!std::all_of(text.begin(), text.end(), is_plain)) text = escaped = escape(text);
  put_quoted(begin_item(text.size() + 2), text);
}

void JsonWriter::value(int64_t number) {
  std::array<char, 20> digits;
  literal({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

void JsonWriter::value(double number) { literal(woad::format("{}", number)); }

}  // namespace woad
