#include "syntax/stray.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace woad::syntax {
namespace {

uint32_t end_of_line(std::string_view text, uint32_t at) {
  while (at < text.size() && line_break_size(text.substr(at)) == 0) ++at;
  return at;
}

// Without a byte order mark, UTF-16 shows by the NUL beside each ASCII letter.
bool looks_like_utf16(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return true;
  const auto is_ascii_unit = [&](size_t at, size_t letter) {
    return at + 1 < text.size() && text[at + letter] >= '\t' && text[at + 1 - letter] == '\0';
  };
  const auto is_text = [&](size_t letter) { return is_ascii_unit(0, letter) && is_ascii_unit(2, letter); };
  return is_text(0) || is_text(1);
}

Stray report_preprocessor(std::string_view text, uint32_t begin, Diagnostics& diagnostics) {
  const uint32_t end = end_of_line(text, begin);
  const std::string_view line = text.substr(begin, end - begin);
  const std::string_view word = line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", 1));
  if (word == "#else" || word == "#elif" || word == "#endif") {
    if (diagnostics.has_errors()) return {Stray::Kind::kConditional, end};
  }
  const Report report = diagnostics.error({begin, begin + size32(word)}, Code::kPreprocessor,
                                          "WGSL has no preprocessor, so it cannot read `{:.20}`", word);
  if (word == "#define") {
    report.help("declare a `const` for a value, an `alias` for a type, or a `fn`");
    const std::string_view rest = line.substr(std::min(line.find_first_not_of(" \t", word.size()), line.size()));
    return {Stray::Kind::kBlank, end, rest.substr(0, rest.find_first_of(" \t("))};
  }
  if (word.starts_with("#if")) {
    report.help(
        "branch with `if` on a `const`, or on an `override`, which the host sets; a `.wesl` file also has `@if(NAME)`");
    return {Stray::Kind::kConditional, end};
  }
  if (word == "#version" || word == "#extension" || word == "#pragma") {
    report.fix({begin, end}, "", "remove the line");
    return {Stray::Kind::kBlank, end};
  }
  if (word == "#include" || word == "#import") {
    report.help("WESL, the language of `.wesl` files, has `import package::module::item;`");
  }
  return {Stray::Kind::kInclusion, end};
}

// What word processors, web pages and input methods put in the place of ASCII; 0 for the rest.
char ascii_twin(char32_t value) {
  constexpr char32_t kFullwidthShift = 0xFEE0;
  if (value == 0xA0 || (value >= 0x2000 && value <= 0x200A) || value == 0x202F || value == 0x3000) return ' ';
  if ((value >= 0x2010 && value <= 0x2015) || value == 0x2212) return '-';
  if (value == 0xD7) return '*';
  return value > kFullwidthShift + ' ' && value <= kFullwidthShift + '~' ? static_cast<char>(value - kFullwidthShift)
                                                                         : '\0';
}

}  // namespace

bool check_encoding(std::string_view text, Diagnostics& diagnostics) {
  const auto bad = static_cast<uint32_t>(find_bad_byte(text));
  if (bad == text.size()) return true;
  if (looks_like_utf16(text)) {
    diagnostics.error(Span::at(0), Code::kBadEncoding, "the source is UTF-16, and WGSL must be saved as UTF-8");
  } else if (text.starts_with("\x03\x02\x23\x07")) {
    diagnostics.error(Span::at(0), Code::kBadEncoding, "this is a SPIR-V binary, and not WGSL");
  } else if (text[bad] == '\0') {
    diagnostics.error({bad, bad + 1}, Code::kBadEncoding, "WGSL cannot hold a NUL character; is this a binary file?");
  } else {
    diagnostics
        .error({bad, bad + 1}, Code::kBadEncoding, "the byte {:#x} is not valid UTF-8", static_cast<uint8_t>(text[bad]))
        .help("{}", text.find('\0') != std::string_view::npos ? "this looks like a binary file, and not WGSL"
                                                              : "save the file as UTF-8");
  }
  return false;
}

Stray report_stray(std::string_view text, uint32_t begin, Diagnostics& diagnostics) {
  const auto [value, size] = decode(&text[begin]);
  const Span span = {begin, begin + size};
  const size_t before = text.substr(0, begin).find_last_not_of(" \t");
  if (value == '#' && (before == std::string_view::npos || text[before] == '\n' || text[before] == '\r')) {
    return report_preprocessor(text, begin, diagnostics);
  }
  if (value == '"' || value == '\'') {
    const size_t close = text.find(text[begin], span.end);
    const uint32_t end = end_of_line(text.substr(0, close == std::string_view::npos ? close : close + 1), begin);
    diagnostics.error({begin, end}, Code::kBadCharacter, "WGSL has no strings or characters");
    return {Stray::Kind::kToken, end};
  }
  if (value == 0xFEFF || value == 0x200B) {
    diagnostics
        .error(span, Code::kBadCharacter, "WGSL cannot hold {}",
               value == 0xFEFF ? "a byte order mark (U+FEFF)" : "a zero-width space (U+200B)")
        .fix(span, "", "remove it");
    return {Stray::Kind::kBlank, span.end};
  }
  const std::string name = value > ' ' && value < 0x7F ? woad::format("`{}`", text[begin])
                                                       : woad::format("U+{:04X}", static_cast<uint32_t>(value));
  const Report report = diagnostics.error(span, Code::kBadCharacter, "the character {} has no meaning in WGSL", name);
  const char twin = ascii_twin(value);
  if (twin != '\0') {
    report.fix(span, {&twin, 1}, twin == ' ' ? "use a plain space" : woad::format("it only looks like `{}`", twin));
  }
  return {twin == ' ' ? Stray::Kind::kBlank : Stray::Kind::kToken, span.end};
}

}  // namespace woad::syntax
