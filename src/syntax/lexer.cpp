#include "syntax/lexer.hpp"

#include <array>

#include "base/bytes.hpp"
#include "base/unicode.hpp"
#include "syntax/number.hpp"
#include "syntax/stray.hpp"

namespace woad::syntax {
namespace {

using enum TokenKind;

enum class ByteClass : uint8_t { kOther, kBlank, kWide, kLetter, kDigit };

constexpr auto kByteClasses = [] {
  std::array<ByteClass, 256> classes{};
  for (size_t byte = 0; byte < classes.size(); ++byte) {
    const size_t lower = byte | 0x20;
    if (byte == ' ' || (byte >= '\t' && byte <= '\r')) classes[byte] = ByteClass::kBlank;
    if (byte == '_' || (lower >= 'a' && lower <= 'z')) classes[byte] = ByteClass::kLetter;
    if (byte >= '0' && byte <= '9') classes[byte] = ByteClass::kDigit;
    if (byte >= 0x80) classes[byte] = ByteClass::kWide;
  }
  return classes;
}();

ByteClass class_of(char byte) { return kByteClasses[static_cast<uint8_t>(byte)]; }

// Words and blanks are short, and measure no faster in vectors. Comments do.
const char* skip_ascii_word(const char* at) {
  while (class_of(*at) >= ByteClass::kLetter) ++at;
  return at;
}

// Each scanning function takes the start of a token, adds the token, and returns its end.
// The text ends in zero bytes, and holds no other.
class Lexer {
 public:
  Lexer(const Source& source, Names& names, Tokens& tokens, Diagnostics& diagnostics, Dialect dialect)
      : text_(source.text()), names_(names), tokens_(tokens), diagnostics_(diagnostics), dialect_(dialect) {}

  Lexed run() {
    const char* at = text_.data();
    lexed_.is_readable = check_encoding(text_, diagnostics_);
    if (lexed_.is_readable) {
      tokens_.reserve(std::min(text_.size(), kStretch) / 3);
      names_.reserve(std::min(size32(text_) / 48, 500U));
    }
    size_t next_estimate = kStretch;
    for (const bool is_text = lexed_.is_readable; is_text && *at != '\0' && tokens_.size() <= limits::kTokens;) {
      // The rest is likely to be as dense as what has been read.
      if (offset(at) >= next_estimate) {
        tokens_.reserve(std::min<size_t>(tokens_.size() * (text_.size() + kStretch / 2) / offset(at), limits::kTokens));
        next_estimate += std::max(kStretch, text_.size() / 8);
      }
      const char* const stop = at + std::min(kStretch, text_.size() - offset(at));
      while (at < stop) at = scan(at);
    }
    if (tokens_.size() > limits::kTokens) {
      diagnostics_.error(tokens_[TokenId{limits::kTokens}].span, Code::kPastLimit,
                         "the source has more tokens than the limit of {}", limits::kTokens);
      lexed_.is_readable = false;
    }
    add(kEnd, at, at);
    return std::move(lexed_);
  }

 private:
  static constexpr size_t kStretch = 16384;

  // A `<` that may yet turn out to start a template list.
  struct Candidate {
    TokenId token;
    uint32_t depth;
  };

  [[nodiscard]] uint32_t offset(const char* at) const { return static_cast<uint32_t>(at - text_.data()); }
  [[nodiscard]] Span span(const char* begin, const char* end) const { return {offset(begin), offset(end)}; }

  [[gnu::always_inline]] const char* add(TokenKind kind, const char* begin, const char* end,
                                         NameId name = NameId::kNone) {
    tokens_.add(Token(kind, span(begin, end), name));
    return end;
  }

  const char* scan(const char* at) {
    while (class_of(*at) == ByteClass::kBlank) ++at;
    switch (class_of(*at)) {
      case ByteClass::kLetter: return word(at);
      case ByteClass::kDigit: return number(at);
      case ByteClass::kWide: return wide(at);
      default: return punctuator(at);
    }
  }

  [[gnu::always_inline]] const char* word(const char* begin) {
    const char* const end = skip_ascii_word(begin);
    const bool is_usual = class_of(*end) != ByteClass::kWide && end - begin <= limits::kNameBytes;
    return is_usual ? add_word(begin, end) : unusual_word(begin);
  }

  [[gnu::cold]] const char* unusual_word(const char* begin) {
    const char* end = skip_ascii_word(begin);
    while (class_of(*end) == ByteClass::kWide && is_xid_continue(decode(end).value)) {
      end = skip_ascii_word(end + decode(end).size);
    }
    if (end - begin <= limits::kNameBytes) return add_word(begin, end);
    diagnostics_.error(span(begin, end), Code::kPastLimit, "this name is longer than the limit of {} bytes",
                       limits::kNameBytes);
    return add(kInvalid, begin, end);
  }

  [[gnu::always_inline]] const char* add_word(const char* begin, const char* end) {
    const NameId name = names_.intern_inline({begin, end});
    while (raw(name) >= word_kinds_.size()) word_kinds_.push_back(classify_word(names_[NameId{size32(word_kinds_)}]));
    return add(word_kinds_[raw(name)], begin, end, name);
  }

  const char* number(const char* begin) {
    const NumberToken token = scan_number(begin);
    if (!token.has_leading_zero) return add(token.is_float ? kFloat : kInteger, begin, token.end);
    diagnostics_.error(span(begin, token.end), Code::kBadLiteral, "a whole number cannot start with 0")
        .help("WGSL has no octal numbers; write it in decimal, or in hexadecimal after `0x`");
    return add(kInvalid, begin, token.end);
  }

  const char* wide(const char* at) {
    const CodePoint next = decode(at);
    if (is_wide_blank(next.value)) return at + next.size;
    return is_xid_start(next.value) ? unusual_word(at) : stray(at);
  }

  const char* stray(const char* at) {
    if (diagnostics_.is_full()) {
      lexed_.is_readable = false;
      return text_.data() + text_.size();
    }
    const auto [kind, end, defined] = report_stray(text_, offset(at), diagnostics_);
    if (kind == Stray::Kind::kToken) add(kInvalid, at, text_.data() + end);
    if (!defined.empty()) lexed_.defined_names.push_back(names_.intern(defined));
    lexed_.includes_text |= kind == Stray::Kind::kInclusion;
    lexed_.is_readable &= kind != Stray::Kind::kConditional;
    return text_.data() + end;
  }

  static const char* line_comment(const char* at) {
    for (;; ++at) {
      at = find_byte(at, [](Bytes bytes) { return bytes <= '\r'; });
      if (*at == '\n' || *at == '\0' || line_break_size({at, 3}) != 0) return at;
    }
  }

  const char* block_comment(const char* begin) {
    const char* at = begin + 2;
    const char* inner = nullptr;
    for (uint32_t depth = 1; depth != 0;) {
      at = find_byte(at, [](Bytes bytes) { return (bytes == '/') | (bytes == '*') | (bytes == 0); });
      if (*at == '\0') {
        const Report report = diagnostics_.error(span(begin, begin + 2), Code::kUnclosedComment,
                                                 "this comment is never closed with `*/`");
        if (inner != nullptr) report.note(span(inner, inner + 2), "comments nest, so this one needs a `*/` of its own");
        lexed_.is_readable = false;
        break;
      }
      const bool opens = at[0] == '/' && at[1] == '*';
      const bool closes = at[0] == '*' && at[1] == '/';
      if (opens && ++depth == 2) inner = at;
      if (closes) --depth;
      at += opens || closes ? 2 : 1;
    }
    return at;
  }

  const char* punctuator(const char* at) {
    switch (*at) {
      case '\0': return at;
      case '(': ++depth_; return add(kLeftParen, at, at + 1);
      case '[': ++depth_; return add(kLeftBracket, at, at + 1);
      case ')': return close(kRightParen, at);
      case ']': return close(kRightBracket, at);
      case '{': ++lexed_.brace_balance; return end_expression(kLeftBrace, at, 1);
      case ';': return end_expression(kSemicolon, at, 1);
      case ':':
        return at[1] == ':' && dialect_ == Dialect::kWesl ? add(kColonColon, at, at + 2)
                                                          : end_expression(kColon, at, 1);
      case '}': --lexed_.brace_balance; return add(kRightBrace, at, at + 1);
      case ',': return add(kComma, at, at + 1);
      case '@': return add(kAt, at, at + 1);
      case '?': return add(kQuestion, at, at + 1);
      case '~': return add(kTilde, at, at + 1);
      case '.': return class_of(at[1]) == ByteClass::kDigit ? number(at) : add(kDot, at, at + 1);
      case '=': return at[1] == '=' ? add(kEqualEqual, at, at + 2) : end_expression(kEqual, at, 1);
      case '!': return at[1] == '=' ? add(kBangEqual, at, at + 2) : add(kBang, at, at + 1);
      case '+': return at[1] == '+' ? add(kPlusPlus, at, at + 2) : arithmetic(kPlus, kPlusEqual, at, 1);
      case '-': return at[1] == '>' ? add(kArrow, at, at + 2) : arithmetic(kMinus, kMinusEqual, at, 1);
      case '*': return arithmetic(kStar, kStarEqual, at, 1);
      case '%': return arithmetic(kPercent, kPercentEqual, at, 1);
      case '^': return arithmetic(kCaret, kCaretEqual, at, 1);
      case '&': return at[1] == '&' ? short_circuit(kAndAnd, at) : arithmetic(kAnd, kAndEqual, at, 1);
      case '|': return at[1] == '|' ? short_circuit(kOrOr, at) : arithmetic(kOr, kOrEqual, at, 1);
      case '<': return less(at);
      case '>': return greater(at);
      case '/':
        if (at[1] == '/') return line_comment(at);
        return at[1] == '*' ? block_comment(at) : arithmetic(kSlash, kSlashEqual, at, 1);
      default: return stray(at);
    }
  }

  const char* arithmetic(TokenKind alone, TokenKind assigning, const char* at, uint32_t size) {
    return at[size] == '=' ? end_expression(assigning, at, size + 1) : add(alone, at, at + size);
  }

  // The rest is WGSL "Template list discovery".

  const char* less(const char* at) {
    if (at[1] == '<') return arithmetic(kShiftLeft, kShiftLeftEqual, at, 2);
    if (at[1] == '=') return add(kLessEqual, at, at + 2);
    const TokenKind before = tokens_.empty() ? kEnd : tokens_[TokenId{tokens_.size() - 1}].kind;
    if (is_word(before) && before != kTrue && before != kFalse) {
      candidates_.push_back({TokenId{tokens_.size()}, depth_});
    }
    return add(kLess, at, at + 1);
  }

  const char* greater(const char* at) {
    if (!candidates_.empty() && candidates_.back().depth == depth_) {
      tokens_[candidates_.back().token].kind = kTemplateStart;
      candidates_.pop_back();
      return add(kTemplateEnd, at, at + 1);
    }
    if (at[1] == '>') return arithmetic(kShiftRight, kShiftRightEqual, at, 2);
    return at[1] == '=' ? add(kGreaterEqual, at, at + 2) : add(kGreater, at, at + 1);
  }

  void drop_candidates_at_this_depth() {
    while (!candidates_.empty() && candidates_.back().depth >= depth_) candidates_.pop_back();
  }

  const char* close(TokenKind kind, const char* at) {
    drop_candidates_at_this_depth();
    if (depth_ != 0) --depth_;
    return add(kind, at, at + 1);
  }

  const char* short_circuit(TokenKind kind, const char* at) {
    drop_candidates_at_this_depth();
    return add(kind, at, at + 2);
  }

  [[gnu::always_inline]] const char* end_expression(TokenKind kind, const char* at, uint32_t size) {
    candidates_.clear();
    depth_ = 0;
    return add(kind, at, at + size);
  }

  std::string_view text_;
  Names& names_;
  Tokens& tokens_;
  Diagnostics& diagnostics_;
  Dialect dialect_;
  Lexed lexed_;
  SmallVector<TokenKind, 256> word_kinds_;  // By NameId, so that each distinct word is classified once.
  SmallVector<Candidate, 16> candidates_;
  uint32_t depth_ = 0;  // Of parentheses and brackets.
};

}  // namespace

Lexed lex(const Source& source, Names& names, Tokens& tokens, Diagnostics& diagnostics, Dialect dialect) {
  return Lexer(source, names, tokens, diagnostics, dialect).run();
}

}  // namespace woad::syntax
