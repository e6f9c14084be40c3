// Small tools for arguments and messages.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace woad::cli {

inline std::string ticked(std::string_view text) { return '`' + std::string(text) + '`'; }

inline std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

inline std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

// An empty text has one part.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t begin = 0; begin <= text.size(); begin += parts.back().size() + 1) {
    parts.push_back(text.substr(begin, text.find(separator, begin) - begin));
  }
  return parts;
}

// Whether `word` is in a list with spaces between its words.
inline bool is_among(std::string_view word, std::string_view list) {
  for (size_t begin = 0, end = 0; begin <= list.size(); begin = end + 1) {
    end = std::min(list.find(' ', begin), list.size());
    if (list.substr(begin, end - begin) == word) return true;
  }
  return false;
}

// "a, b or c".
inline std::string alternatives(const std::vector<std::string_view>& items) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i != 0) text += i + 1 == items.size() ? " or " : ", ";
    text += items[i];
  }
  return text;
}

}  // namespace woad::cli
