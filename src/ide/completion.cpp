// Works out from the tokens before a place what may be typed there.
#include "check/attribute_names.hpp"
#include "ide/answers.hpp"
#include "ide/candidates.hpp"

namespace woad::ide {

using enum TokenKind;

namespace {

class Completer {
 public:
  // `last` is the token before the word that is being typed.
  Completer(const Snapshot& snapshot, TokenId last, Analysis::Modules modules, Candidates& out)
      : document_(snapshot.document()), text_(document_.text), last_(last), modules_(modules), out_(out) {}

  void run() {
    const TokenKind kind = text_.kind(last_);
    if (kind == kDot) return out_.add_members(last_);
    if (kind == kAt) return attributes();
    if (kind == kBang && text_.kind(last_ - 1) == kAt) return out_.add("wildcardable", NameKind::kAttribute);
    if (kind == kColonColon) return out_.add_path_segments(last_, modules_);
    if (document_[last_].is_in_condition) return out_.add_features(last_ + 1);
    if (place() == Place::kImport) return in_import();
    if (document_.lead({.name = last_ + 1}) != last_ + 1 || in_directive()) return;
    const Text::List list = text_.list_around(last_);
    if (in_attribute(list) || in_template_list(list)) return;
    if (expects_type()) return names(true);
    const TokenId start = text_.attributes_start(last_ + 1);
    const bool starts_phrase = ends_phrase(start - 1);
    const bool is_in_expression = list.open != TokenId::kNone && text_.kind(list.open - 2) != kFn;
    if (!is_in_expression && (place() == Place::kStruct || place() == Place::kSignature)) return;
    if (place() == Place::kModule && starts_phrase) return module_keywords(start == last_ + 1);
    if (place() == Place::kBody && starts_phrase && !is_in_expression) return statement();
    if (kind == kElse) return out_.add_keywords("if");
    if (ends_operand(last_)) return;
    names(false);
    out_.add_keywords(kind == kLeftParen && text_.kind(last_ - 1) == kFor ? "var let" : "true false");
  }

 private:
  using Place = Word::Place;
  using Kind = check::Predeclared::Kind;

  [[nodiscard]] Place place() const { return last_ == TokenId::kNone ? Place::kModule : document_[last_].place; }
  [[nodiscard]] bool is_wesl() const { return document_.tree.wesl != nullptr; }

  [[nodiscard]] bool ends_operand(TokenId token) const {
    const TokenKind kind = text_.kind(token);
    return (kind >= kInteger && kind <= kReservedWord) || kind == kTrue || kind == kFalse || kind == kRightParen ||
           kind == kRightBracket || kind == kTemplateEnd;
  }

  // It may also be the last of a line that lacks its `;`.
  [[nodiscard]] bool ends_phrase(TokenId token) const {
    const TokenKind kind = text_.kind(token);
    if (bounds_expression(kind)) return !syntax::is_keyword(kind);
    return (ends_operand(token) || kind == kPlusPlus) && text_.ends_line(token);
  }

  void names(bool only_types) {
    out_.add_names_in_scope(last_, only_types);
    out_.add_path_starts(modules_);
  }

  void attributes() {
    for (const std::string_view name : check::kAttrNames) {
      const bool fits = name != "const" && (place() != Place::kBody || name == "diagnostic");
      if (fits) out_.add(name, NameKind::kAttribute);
    }
    if (is_wesl()) out_.add(std::array<std::string_view, 3>{"if", "elif", "else"}, NameKind::kAttribute);
  }

  void in_import() {
    if (text_[last_] == "as") return;
    if (text_[last_] != "import" && syntax::is_word(text_.kind(last_))) return out_.add_keywords("as");
    if (document_[last_].link == kNoIndex) return out_.add_path_starts(modules_);
    if (text_.kind(last_) == kLeftBrace || text_.kind(last_) == kComma) out_.add_path_segments(last_, modules_);
  }

  bool in_directive() {
    TokenId token = last_;
    while (!bounds_expression(text_.kind(token))) --token;
    const TokenKind kind = text_.kind(token);
    if (kind == kEnable) out_.add(ir::kExtensionNames, NameKind::kEnumerant);
    if (kind == kRequires) out_.add(ir::kFeatureNames, NameKind::kEnumerant);
    return kind == kEnable || kind == kRequires;
  }

  // For those whose arguments are no expressions.
  bool in_attribute(Text::List list) {
    const auto add = [&](std::span<const std::string_view> words) { out_.add(words, NameKind::kEnumerant); };
    const std::string_view name = text_[list.open - 1];
    if (name == "diagnostic") {
      add(list.commas == 0 ? std::span<const std::string_view>(syntax::kSeverities)
                           : std::span(check::kRuleNames).first(2));
    } else if (text_.kind(list.open - 2) == kAt && name == "builtin") {
      add(list.commas == 0 ? std::span(ir::kBuiltinValueNames).first(raw(ir::BuiltinValue::kPointSize))
                           : ir::kDepthModeNames);
    } else if (text_.kind(list.open - 2) == kAt && name == "interpolate") {
      const size_t first_of_flat = raw(ir::Sampling::kFirst);
      const std::span<const std::string_view> samplings = ir::kSamplingNames;
      add(list.commas == 0                 ? ir::kInterpolationNames
          : text_[list.open + 1] == "flat" ? samplings.subspan(first_of_flat)
                                           : samplings.first(first_of_flat));
    } else {
      return false;
    }
    return true;
  }

  // False where the argument is a value.
  bool in_template_list(Text::List list) {
    if (text_.kind(list.open) != kTemplateStart && text_.kind(list.open) != kLess) return false;
    const std::string_view name = text_[list.open - 1];
    const check::Predeclared found = check::find_predeclared(name);
    if (name == "var" || (found.kind == Kind::kPointer && list.commas != 1)) {
      out_.add_enumerants(list.commas == 0 ? Kind::kSpace : Kind::kAccess);
    } else if (found.kind == Kind::kTexture && found.texture.kind == ir::TextureKind::kStorage) {
      out_.add_enumerants(list.commas == 0 ? Kind::kFormat : Kind::kAccess);
    } else if (name == "subgroupMatrixStore" || (name == "subgroupMatrixLoad" && list.commas != 0)) {
      out_.add_enumerants(Kind::kMajorness);
    } else if (found.kind == Kind::kPointer || (list.commas == 0 && found.kind != Kind::kBuffer)) {
      names(true);
    } else {
      return false;
    }
    return true;
  }

  [[nodiscard]] bool expects_type() const {
    if (text_.kind(last_) == kColon) return document_[last_ - 1].role == Word::Role::kDeclaration;
    return text_.kind(text_.attributes_start(last_ + 1) - 1) == kArrow ||
           (text_.kind(last_) == kEqual && text_.kind(last_ - 2) == kAlias);
  }

  void module_keywords(bool is_first_word) {
    out_.add_keywords("fn struct var const override alias");
    if (is_first_word) out_.add_keywords("const_assert enable requires diagnostic");
    if (is_wesl()) out_.add_keywords("import public private");
  }

  void statement() {
    names(false);
    out_.add_keywords("let var const if for while loop switch return break continue discard const_assert continuing");
    if (text_.kind(last_) == kRightBrace) out_.add_keywords("else");
    if (text_.kind(last_) == kRightBrace || text_.kind(last_) == kLeftBrace) out_.add_keywords("case default");
  }

  const Document& document_;
  const Text& text_;
  TokenId last_;
  Analysis::Modules modules_;
  Candidates& out_;
};

}  // namespace

Completions complete(const Snapshot& snapshot, uint32_t position, Analysis::Modules modules) {
  const Text& text = snapshot.document().text;
  TokenId last = text.before(position);
  Span word = Span::at(position);
  const bool touches = last != TokenId::kNone && text.span(last).end >= position;
  const bool is_word = touches && (syntax::is_word(text.kind(last)) || text.kind(last) == kUnderscore);
  if (is_word) {
    word = text.span(last);
    --last;
  }
  Candidates candidates(snapshot, text.all().substr(word.begin, position - word.begin));
  const bool is_within_token = touches && !is_word && text.span(last).end > position;
  if (!is_within_token && !text.is_in_comment(position)) Completer(snapshot, last, modules, candidates).run();
  Completions completions = candidates.finish();
  completions.range = text.range(word);
  return completions;
}

}  // namespace woad::ide
