// Small tools for arguments and messages.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace woad::cli {

inline std::string ticked(std::string_view text) { return '`' + std::string(text) + '`'; }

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
  return std::ranges::count(split(list, ' '), word) != 0;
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
