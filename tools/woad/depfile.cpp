#include "depfile.hpp"

#include <cctype>

#include "options.hpp"
#include "text.hpp"

namespace woad::cli {
namespace {

[[noreturn]] void refuse_path(std::string_view path, const std::string& what) {
  throw UsageError("--depfile: " + ticked(path) + " has " + what + ", which a depfile cannot express");
}

std::string escape_path(std::string_view path) {
  std::string text;
  size_t backslashes = 0;  // Just before `c`.
  for (const char c : path) {
    if (std::iscntrl(static_cast<unsigned char>(c)) != 0) refuse_path(path, "a control character");
    // Make reads these as syntax, and Ninja would keep a backslash before them.
    if (c == ';' || c == '=' || c == '|') refuse_path(path, ticked({&c, 1}));
    // The two differ on what such a backslash means.
    if (backslashes != 0 && (c == '#' || c == ':' || c == '$')) {
      refuse_path(path, "a backslash before " + ticked({&c, 1}));
    }
    if (c == ' ') text.append(backslashes, '\\');
    if (c == ' ' || c == '#' || c == ':') text += '\\';
    if (c == '$') text += '$';
    text += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  if (path.ends_with('\\') || path.ends_with(':')) {
    refuse_path(path, ticked(path.substr(path.size() - 1)) + " at its end");
  }
  return text;
}

}  // namespace

std::string depfile_rule(const std::string& target, const std::vector<std::string>& sources) {
  std::string rule = escape_path(target) + ':';
  for (const std::string& source : sources) rule += ' ' + escape_path(source);
  return rule + '\n';
}

}  // namespace woad::cli
