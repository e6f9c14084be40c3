#include "c_header.hpp"

#include <cctype>
#include <filesystem>

namespace woad::cli {
namespace {

void append_hex(std::string& text, uint32_t value, int digits) {
  for (int digit = digits - 1; digit >= 0; --digit) text += "0123456789abcdef"[(value >> (4 * digit)) & 0xF];
}

}  // namespace

// An underscore at the start, or two in a row, would make a reserved name. The suffix keeps off keywords and `main`.
std::string array_name_for(std::string_view path) {
  std::string name;
  for (const unsigned char c : std::filesystem::path(path).replace_extension().string() + '_') {
    if (c >= 0x80) {
      append_hex(name, c, 2);
    } else if (std::isalnum(c) != 0) {
      name += static_cast<char>(c);
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.empty() || std::isdigit(name.front()) != 0) name.insert(0, "shader_");
  return name.ends_with("_spv_") ? name.substr(0, name.size() - 1) : name + "spv";
}

std::string c_header(std::span<const uint32_t> words, const std::string& array_name) {
  constexpr size_t kWordsPerLine = 8;
  std::string text = "/* SPIR-V, written by woad. Do not edit. */\n#pragma once\n\n#include <stdint.h>\n\n";
  text += "static const uint32_t " + array_name + "[] = {";
  for (size_t i = 0; i < words.size(); ++i) {
    text += i % kWordsPerLine == 0 ? "\n    0x" : " 0x";
    append_hex(text, words[i], 8);
    text += ',';
  }
  return text + "\n};\n";
}

}  // namespace woad::cli
