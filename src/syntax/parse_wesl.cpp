// What WESL adds to the grammar: imports, paths, visibility, module attributes and conditions.
#include "syntax/parser.hpp"

namespace woad::syntax {

using enum TokenKind;

Extent Parser::extent_since(const Start& from) const {
  return {{static_cast<uint32_t>(from.token - first_), from.exprs, from.stmts, from.decls},
          {raw(here()), tree_.exprs.size(), tree_.stmts.size(), tree_.decls.size()}};
}

void Parser::wesl_translation_unit() {
  while (peek() != kEnd && !diagnostics_.is_full()) {
    if (accept(kSemicolon)) continue;
    if (peek() == kRightBrace && !open_groups_.empty()) {
      advance();
      close_conditions(open_groups_.back());
      open_groups_.pop_back();
      continue;
    }
    const Start from = start();
    phrase_ = next_;
    const bool is_whole = wesl_phrase(from);
    if (has_failed()) {
      skip_declaration(from);
    } else if (is_whole) {
      close_conditions(from);
    }
    // Directives follow imports.
    if (first_declaration_ == nullptr && open_groups_.empty() && tree_.directives.empty()) {
      tree_.top = next_->span.begin;
    }
  }
  if (open_groups_.empty()) return;
  complain(open_groups_.back().token->span, Code::kUnbalancedBrace, "the `{` of this condition is never closed");
  for (; !open_groups_.empty(); open_groups_.pop_back()) close_conditions(open_groups_.back());
}

// False if it only opens a group.
bool Parser::wesl_phrase(const Start& from) {
  if (peek() == kAt && next_[1].kind == kBang) {
    module_attribute(from);
    return true;
  }
  const Range<Attribute> attributes = this->attributes();
  const bool has_condition = is_condition_open(from);
  if (has_condition) wesl_->conditions[open_conditions_.back()].is_global = true;
  const Token* const keyword = phrase_ = next_;
  if (has_condition && attributes.empty() && accept(kLeftBrace)) {
    open_groups_.push_back(from);
    return false;
  }
  const TokenId visibility = text(*next_) == "public" || text(*next_) == "private" ? advance() : TokenId::kNone;
  wesl_->says_visibility |= visibility != TokenId::kNone;
  const bool is_import = text(*next_) == "import";
  const bool is_directive = peek() == kEnable || peek() == kRequires || peek() == kDiagnostic;
  if (visibility != TokenId::kNone &&
      (is_directive || peek() == kConstAssert || (is_import && text(*keyword) == "private"))) {
    complain(keyword->span, Code::kVisibility, woad::format("`{}` cannot be `{}`", text(*next_), text(*keyword)));
  }
  Vector<Phrase>* phrases = &wesl_->globals;
  if (is_import || is_directive) {
    phrases = is_import ? &wesl_->import_statements : &wesl_->directives;
    is_import ? import_statement() : directive();
    refuse(attributes, keyword);
  } else {
    if (first_declaration_ == nullptr) first_declaration_ = from.token;
    add_global(from, attributes);
  }
  if (!has_failed()) phrases->push_back({extent_since(from), visibility});
  return true;
}

void Parser::module_attribute(const Start& from) {
  check_not_late();
  next_ += 2;
  if (const TokenId name = word(); !has_failed() && text(tree_[name]) != "wildcardable") {
    fail(tree_[name].span, Code::kUnknownAttribute, "the only attribute of a module is `@!wildcardable`");
  }
  end_statement();
  if (!has_failed()) wesl_->module_attributes.push_back({extent_since(from)});
}

// WESL allows reserved words here, but for those that it has made keywords.
TokenId Parser::path_segment() {
  const std::string_view word = text(*next_);
  if (word == "package" || word == "super") {
    fail(next_->span, Code::kBadPath, woad::format("`{}` can only start a path, and `::` must follow it", word));
  } else if (word == "as" || word == "import" || word == "public" || word == "self") {
    fail(next_->span, Code::kBadPath, woad::format("`{}` is a keyword of WESL, so it cannot be in a path", word));
  }
  return peek() == kIdentifier || peek() == kReservedWord ? advance() : fail_expecting(Want::kName);
}

// `package::`, or any number of `super::`. Gives how many segments there are.
uint32_t Parser::path_anchor() {
  const auto accept_word = [&](std::string_view word) {
    const bool is_there = peek() == kReservedWord && next_[1].kind == kColonColon && text(*next_) == word;
    if (is_there) next_ += 2;
    return is_there;
  };
  if (accept_word("package")) return 1;
  uint32_t count = 0;
  while (accept_word("super")) ++count;
  return count;
}

TokenId Parser::path() {
  if (peek() == kEnd || next_[1].kind != kColonColon) return identifier();
  for (uint32_t length = path_anchor();; ++length) {
    if (length >= limits::kPathSegments) return fail_too_deep("this path is", limits::kPathSegments);
    const TokenId last = path_segment();
    if (!accept(kColonColon)) return last;
  }
}

void Parser::import_statement() {
  check_not_late();
  const size_t earlier = wesl_->imports.size();
  const uint32_t first = raw(advance()) + 1;
  const uint32_t length = path_anchor();
  uint32_t parent = kNoIndex;
  for (uint32_t i = 0; i < length; ++i) parent = add_segment(TokenId{first + 2 * i}, parent);
  import_tree(parent, length, true);
  end_statement();
  if (has_failed()) wesl_->imports.truncate(earlier);
}

uint32_t Parser::add_segment(TokenId token, uint32_t parent) {
  wesl_->segments.push_back({token, parent});
  return size32(wesl_->segments) - 1;
}

void Parser::import_tree(uint32_t parent, uint32_t length, bool may_be_list) {
  if (length >= limits::kPathSegments) return void(fail_too_deep("this path is", limits::kPathSegments));
  const uint32_t statement = size32(wesl_->import_statements);
  if (may_be_list && accept(kLeftBrace)) {
    do {
      import_tree(parent, length, false);
    } while (accept(kComma) && peek() != kRightBrace);
    if (!accept(kRightBrace)) fail_expecting(Want::kCommaOrToken, kRightBrace);
  } else if (peek() == kStar) {
    if (parent == kNoIndex) return void(fail(next_->span, Code::kBadPath, "`*` must follow the path of a module"));
    wesl_->imports.push_back({parent, advance(), statement});
  } else {
    TokenId name = path_segment();
    const uint32_t last = add_segment(name, parent);
    if (accept(kColonColon)) return import_tree(last, length + 1, true);
    if (text(*next_) == "as") {
      advance();
      name = path_segment();
    }
    wesl_->imports.push_back({last, name, statement});
  }
}

bool Parser::is_condition_open(const Start& subject) const {
  return !open_conditions_.empty() &&
         &tree_[wesl_->conditions[open_conditions_.back()].subject.first_token()] == subject.token;
}

// At an `@`, in a run of attributes that began at `subject`. False if it is one of WGSL's.
bool Parser::wesl_attribute(const Start& subject) {
  const Start from = start();
  const std::string_view name = text(next_[1]);
  const bool may_filter = name == "diagnostic" && block_depth_ == 0 && last_ - next_ > 5;
  if (const auto rule = may_filter ? find_wesl_rule(text(next_[5])) : std::nullopt) {
    next_ += 2;
    const std::span<const TokenId> words = tree_[diagnostic_control()];
    if (has_failed()) return true;
    add_filter({extent_since(subject).first_token(), words[0], *rule, extent_since(from)});
    return true;
  }
  const std::optional<Condition::Kind> kind = condition_kind(name);
  if (!kind) return false;
  const Span span = {next_->span.begin, next_[1].span.end};
  if (is_condition_open(subject)) {
    fail(span, Code::kBadCondition, "this already has a condition").help("join the two with `&&`");
    return true;
  }
  next_ += 2;
  using Kind = Condition::Kind;
  Condition condition = {.kind = *kind};
  condition.value = condition.kind == Kind::kElse ? ExprId::kNone : feature_test();
  condition.attribute = extent_since(from);
  condition.subject = extent_since(subject);
  if (condition.kind != Kind::kIf) condition.previous = condition_before(subject, span);
  open_conditions_.push_back(size32(wesl_->conditions));
  wesl_->conditions.push_back(condition);
  return true;
}

void Parser::add_filter(const RuleFilter& filter) {
  const Vector<RuleFilter>& earlier = wesl_->filters;
  for (size_t i = earlier.size(); i-- > 0 && earlier[i].subject == filter.subject;) {
    if (earlier[i].rule != filter.rule) continue;
    fail(tree_[filter.severity].span, Code::kConflictingFilter,
         woad::format("this already has a filter for `{}`", kWeslRules[raw(filter.rule)]));
    return;
  }
  wesl_->filters.push_back(filter);
}

// WESL "Translate-time expression".
ExprId Parser::feature_test() {
  expect(kLeftParen);
  const Token* const first = next_;
  const ExprId value = expression();
  for (const Token* at = first; at < next_ && !has_failed(); ++at) {
    const TokenKind kind = at->kind;
    const bool is_operand = kind == kIdentifier || kind == kTrue || kind == kFalse;
    const bool is_call = kind == kLeftParen && at[-1].kind == kIdentifier && at != first;
    const bool is_logic =
        kind == kBang || kind == kAndAnd || kind == kOrOr || kind == kLeftParen || kind == kRightParen;
    if (is_call || (!is_operand && !is_logic)) {
      fail(at->span, Code::kBadCondition, "a condition has only features, `true`, `false`, `!`, `&&`, `||` and `()`");
    }
  }
  accept(kComma);
  expect(kRightParen);
  return value;
}

uint32_t Parser::condition_before(const Start& subject, Span at) {
  const Token* sibling_end = subject.token;
  if (last_condition_ < wesl_->conditions.size()) {
    const Condition& last = wesl_->conditions[last_condition_];
    const Token* const end = &tree_[last.subject.last_token()] + 1;
    while (sibling_end > end && sibling_end[-1].kind == kSemicolon) --sibling_end;
    if (sibling_end == end && last.kind != Condition::Kind::kElse) return last_condition_;
  }
  // After an error, the one before may have been dropped.
  if (!diagnostics_.has_errors()) {
    complain(at, Code::kBadCondition,
             woad::format("`{}` must come right after what has `@if` or `@elif`", source_.text(at)));
  }
  return kNoIndex;
}

// After a phrase that may have a condition. Any other that is still open within it is misplaced.
void Parser::close_conditions(const Start& subject) {
  for (; !open_conditions_.empty() && !has_failed(); open_conditions_.pop_back()) {
    Condition& condition = wesl_->conditions[open_conditions_.back()];
    const Token* const first = &tree_[condition.subject.first_token()];
    if (first < subject.token) return;
    if (first == subject.token) {
      condition.subject = extent_since(subject);
      last_condition_ = open_conditions_.back();
    } else {
      const Token* const at = &tree_[condition.attribute.first_token()];
      complain({at->span.begin, at[1].span.end}, Code::kBadCondition,
               "this cannot be left out, so it takes no condition")
          .help("put the condition before the whole statement or declaration");
      condition.subject = condition.attribute;
    }
  }
}

// Of text that is dropped after an error.
void Parser::forget_attributes(const Start& from) {
  const auto forget = [&](auto& list) {
    while (!list.empty() && &tree_[list.back().attribute.first_token()] >= from.token) list.pop_back();
  };
  forget(wesl_->conditions);
  forget(wesl_->filters);
  while (!open_conditions_.empty() && open_conditions_.back() >= wesl_->conditions.size()) open_conditions_.pop_back();
  if (last_condition_ >= wesl_->conditions.size()) last_condition_ = kNoIndex;
}

}  // namespace woad::syntax
