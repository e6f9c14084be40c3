#include "report.hpp"

#include <algorithm>

#include "options.hpp"
#include "tint_json.hpp"

namespace woad::cli {
namespace {

// The library does not know the options by which its inputs were given.
void name_option(Diagnostic& item, const Options& options) {
  if (item.code == "missing-override") {
    item.notes.push_back({Note::Kind::kHelp, std::nullopt, "give it one with `--override NAME=VALUE`"});
  } else if (item.code == "bad-option" && item.message.starts_with("a GLSL file has one entry point")) {
    item.notes.push_back({Note::Kind::kHelp, std::nullopt, "choose it with `--entry NAME`"});
  } else if (item.code == "missing-feature") {
    item.notes.push_back({Note::Kind::kHelp, std::nullopt,
                          "give values with `--feature NAME[=false]`, or the rest one with `--other-features false`"});
  } else if (item.code == "unknown-module" && item.message.starts_with("there is no package")) {
    item.notes.push_back({Note::Kind::kHelp, std::nullopt,
                          item.message.ends_with("`constants`")
                              ? "give each with `--constant NAME=VALUE`"
                              : "name its folder with `--package NAME=DIR`, or list it in `wesl.toml`"});
  } else if (item.code == "foreign-syntax" && item.message.ends_with("`::`")) {
    item.notes.push_back({Note::Kind::kHelp, std::nullopt, "`--input-format wesl` reads any file as that"});
  } else if (item.code == "unavailable-feature") {
    item.notes.push_back(
        {Note::Kind::kNote, std::nullopt, "`--enables` and `--language-features` say what is allowed"});
  } else if (item.code == "derivative-uniformity" && options.allow_non_uniform_derivatives) {
    item.notes.push_back(
        {Note::Kind::kNote, std::nullopt, "as in Tint, `--allow-non-uniform-derivatives` has no effect on WGSL input"});
  }
}

size_t line_start(std::string_view text, size_t offset) { return text.substr(0, offset).rfind('\n') + 1; }

Position position_in(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return {static_cast<uint32_t>(offset), static_cast<uint32_t>(std::ranges::count(before, '\n') + 1),
          static_cast<uint32_t>(printable(before.substr(line_start(text, offset))).size() + 1)};
}

}  // namespace

Report report_of(std::vector<Diagnostic> diagnostics, const Options& options, std::string_view source) {
  Report report;
  for (Diagnostic& item : diagnostics) {
    name_option(item, options);
    report.ok &= item.severity != Severity::kError;
    if (options.diagnostics == DiagnosticsForm::kText) report.for_stderr += render(item, options.color);
    if (options.diagnostics == DiagnosticsForm::kJson) report.for_stdout += to_json(item) + '\n';
  }
  if (options.diagnostics == DiagnosticsForm::kTintJson) report.for_stderr = to_tint_json(diagnostics, source);
  return report;
}

Diagnostic unreadable_file(const std::string& file, const std::exception& cause) {
  return {.code = "unreadable-file", .file = file, .message = cause.what()};
}

Diagnostic unwritable_file(const std::string& file, const std::exception& cause) {
  return {.code = "unwritable-file", .file = file, .message = cause.what()};
}

Location location_in(const std::string& file, std::string_view text, size_t begin, size_t end) {
  constexpr size_t kMostShown = 80;  // Of each of the three pieces.
  begin = std::min(begin, text.size());
  end = std::clamp(end, begin, text.size());
  const size_t line_end = std::min(text.find_first_of("\r\n", begin), text.size());
  const auto piece = [&](size_t from, size_t to) { return printable(text.substr(from, to - from)); };
  Excerpt line = {piece(line_start(text, begin), begin), piece(begin, std::min(end, line_end)),
                  piece(std::min(end, line_end), line_end)};
  if (line.before.size() > kMostShown) line.before.replace(0, line.before.size() - kMostShown, "...");
  for (std::string* rest : {&line.within, &line.after}) {
    if (rest->size() > kMostShown) rest->replace(kMostShown, std::string::npos, "...");
  }
  return {file, position_in(text, begin), position_in(text, end), line};
}

std::string printable(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    const char other = c == '\t' ? ' ' : '?';
    if ((c & 0xC0) != 0x80) plain += c >= ' ' && c <= '~' ? c : other;
  }
  return plain;
}

}  // namespace woad::cli
