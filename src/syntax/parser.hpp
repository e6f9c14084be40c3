// The recursive-descent parser. parse.cpp has declarations; the other parse_*.cpp have what their names say.
// recovery.cpp finds where to go on after an error, and repairs.cpp reads slips as they were meant.
#pragma once

#include "base/diagnostics.hpp"
#include "syntax/mistakes.hpp"
#include "syntax/tree.hpp"

namespace woad::syntax {

// A slip whose meaning is plain, such as a missing `;`, is reported and read as it was meant. On any other error the
// parser fails: it jumps to the last token, so that every rule returns quickly and none needs to check. The innermost
// statement, condition, signature or declaration then drops what was read of it, and resumes after it.
class Parser {
 public:
  Parser(const Source& source, Tree& tree, int32_t brace_balance, Diagnostics& diagnostics);
  void translation_unit();

 private:
  // Counts a level of nesting for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(uint32_t& depth) : depth_(depth), outer_(depth) {}
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { depth_ = outer_; }

   private:
    uint32_t& depth_;
    uint32_t outer_;
  };

  enum class BlockKind : uint8_t { kPlain, kLoopBody, kContinuing, kSwitchBody };

  [[nodiscard]] TokenKind peek() const { return next_->kind; }
  [[nodiscard]] TokenId here() const { return TokenId{static_cast<uint32_t>(next_ - first_)}; }
  // The next token must not be kEnd.
  TokenId advance() { return TokenId{static_cast<uint32_t>(next_++ - first_)}; }
  bool accept(TokenKind kind) {
    if (peek() != kind) return false;
    ++next_;
    return true;
  }
  TokenId expect(TokenKind kind) { return peek() == kind ? advance() : fail_expecting(kind); }
  TokenId identifier() { return peek() == TokenKind::kIdentifier ? advance() : reserved_as_name(); }
  TokenId word() { return is_word(peek()) ? advance() : fail_expecting(Want::kName); }
  void end_statement() {
    if (!accept(TokenKind::kSemicolon)) missing_semicolon();
  }
  [[nodiscard]] std::string_view text(const Token& token) const { return source_.text(token.span); }

  // recovery.cpp

  // What to drop, should the text from here on have an error.
  struct Start {
    const Token* token;
    uint32_t exprs;
    uint32_t stmts;
    uint32_t decls;
  };
  [[nodiscard]] Start start() const { return {next_, tree_.exprs.size(), tree_.stmts.size(), tree_.decls.size()}; }
  [[nodiscard]] bool has_failed() const { return failed_at_ != nullptr; }
  // Reports an error, and does not fail.
  [[gnu::cold]] Report complain(Span span, Code code, std::string_view message);
  [[gnu::cold]] Report fail(Span span, Code code, std::string_view message);
  // These return the last token.
  [[gnu::cold]] TokenId fail_expecting(Want want, TokenKind token = TokenKind::kEnd);
  TokenId fail_expecting(TokenKind token) { return fail_expecting(Want::kToken, token); }
  [[gnu::cold]] TokenId fail_too_deep(std::string_view what, uint32_t limit);
  [[gnu::cold]] void skip_statement(const Start& start, bool is_in_switch);
  [[gnu::cold]] void skip_declaration(const Start& start);
  // Whether there is a body to go on with.
  [[gnu::cold]] bool skip_header(const Start& start);
  void resume(const Start& start, const Token* at);
  [[gnu::cold]] void report_unclosed(const Token* open);
  [[gnu::cold]] void skip_surplus_braces(const Token* open);
  [[nodiscard]] const Token* find_misaligned_brace(const Token* open, const Token* end, bool wants_opener) const;
  // Where a `}` is missing: the next token cannot be in the block.
  [[nodiscard]] bool is_past_block(BlockKind kind) const;
  [[nodiscard]] std::string_view gap_before(const Token* token) const;
  [[nodiscard]] size_t indentation(const Token* token) const;
  [[nodiscard]] bool starts_line(const Token* token) const;
  [[nodiscard]] bool starts_module_declaration(const Token* token) const;

  // repairs.cpp

  [[gnu::cold]] TokenId reserved_as_name();
  [[gnu::cold]] void missing_semicolon();
  // Whether the list of members or parameters goes on.
  [[gnu::cold]] bool missing_comma();
  [[gnu::cold]] StmtId body_without_braces(BlockKind kind);
  [[gnu::cold]] ExprId conditional_operator(ExprId condition);
  [[gnu::cold]] ExprId mixed_operators(ExprId left);
  ExprId error_expression(ExprId left);

  template <typename T>
  static Range<T> keep(const ScratchList<T>& list, Vector<T>& pool) {
    const Range<T> range = {size32(pool), list.size()};
    for (T* next = pool.extend(list.size()); const T& item : list.items()) *next++ = item;
    return range;
  }

  // parse_wesl.cpp

  void wesl_translation_unit();
  bool wesl_phrase(const Start& from);
  void module_attribute(const Start& from);
  void import_statement();
  void import_tree(uint32_t parent, uint32_t length, bool may_be_list);
  uint32_t add_segment(TokenId token, uint32_t parent);
  // Gives the last segment.
  TokenId path();
  uint32_t path_anchor();
  TokenId path_segment();
  bool wesl_attribute(const Start& subject);
  void add_filter(const RuleFilter& filter);
  ExprId feature_test();
  uint32_t condition_before(const Start& subject, Span at);
  [[nodiscard]] bool is_condition_open(const Start& subject) const;
  void close_conditions(const Start& subject);
  void forget_attributes(const Start& from);
  [[nodiscard]] Extent extent_since(const Start& from) const;
  // Where only WESL has attributes.
  Range<Attribute> wesl_attributes() { return wesl_ != nullptr ? attributes() : Range<Attribute>{}; }
  // After whatever may have a condition.
  void end_subject(const Start& subject) {
    if (!open_conditions_.empty()) close_conditions(subject);
  }

  void add_global(const Start& from, Range<Attribute> attributes);
  void check_not_late();
  void directive();
  Range<TokenId> word_list(TokenKind close);
  Range<TokenId> diagnostic_control();
  Range<Attribute> attributes() { return peek() == TokenKind::kAt ? attribute_list() : Range<Attribute>{}; }
  Range<Attribute> attribute_list();
  void refuse(Range<Attribute> attributes, const Token* phrase);
  Range<DeclId> typed_names(DeclKind kind, TokenKind close);
  void signature(Decl& function);
  DeclId global_declaration(Range<Attribute> attributes);
  DeclId value_declaration(Range<Attribute> attributes);
  DeclId typed_name(DeclKind kind);
  DeclId struct_declaration();
  DeclId function_declaration(Range<Attribute> attributes);
  DeclId finish(Decl decl);

  StmtId block(Range<Attribute> attributes, BlockKind kind);
  StmtId block_after(TokenId open, Range<Attribute> attributes, BlockKind kind);
  StmtId body(BlockKind kind = BlockKind::kPlain) { return block(attributes(), kind); }
  ExprId condition();
  StmtId statement(BlockKind within);
  StmtId compound_statement(Range<Attribute> attributes, BlockKind within);
  StmtId simple_statement();
  StmtId update_statement();
  StmtId last_statement(Stmt stmt, std::string_view what);
  Range<StmtId> branches();
  StmtId header_statement(bool may_declare);
  void for_header(Stmt& loop);
  StmtId switch_clause();

  ExprId expression();
  ExprId relational(ExprId left);
  ExprId shift_or_sum(ExprId left);
  ExprId product(ExprId left);
  ExprId binary(ExprId left, TokenId op, ExprId right);
  ExprId unary();
  ExprId primary();
  ExprId name();
  ExprId type();
  Range<ExprId> template_list();
  // With commas between them, and perhaps after them, up to but without `close`.
  Range<ExprId> expression_list(TokenKind close);
  struct ExprParts {
    ExprKind kind;
    TokenId token;
    ExprId left = ExprId::kNone;
    ExprId right = ExprId::kNone;
    Range<ExprId> arguments;
  };
  [[gnu::always_inline]] inline ExprId add(const ExprParts& parts);
  ExprId error_expression(ExprId left, TokenId last);

  const Source& source_;
  Tree& tree_;
  Wesl* const wesl_;
  Diagnostics& diagnostics_;
  const Token* const first_;
  const Token* const last_;
  const Token* next_;
  const Token* failed_at_ = nullptr;
  const Token* first_declaration_ = nullptr;
  const Token* phrase_ = nullptr;      // The first token of the statement, declaration or member that is being read.
  const Token* unclosed_ = nullptr;    // Where a missing `}` was last reported.
  const Token* body_ = nullptr;        // The `{` of the function that is being read.
  const Token* resumed_at_ = nullptr;  // Where the last skipped declaration ended, if in the midst of a phrase.
  int32_t brace_balance_;              // Less the braces that have been reported.
  ptrdiff_t skipped_tokens_ = 0;
  bool is_damaged_ = false;  // The function that is being read.
  uint32_t expression_depth_ = 0;
  uint32_t block_depth_ = 0;
  SmallVector<ExprId, 64> expr_stack_;
  SmallVector<StmtId, 64> stmt_stack_;
  SmallVector<DeclId, 64> decl_stack_;
  Vector<uint32_t> open_conditions_;  // Those whose subject is being read.
  Vector<Start> open_groups_;
  uint32_t last_condition_ = kNoIndex;  // The one whose subject ended last.
};

}  // namespace woad::syntax
