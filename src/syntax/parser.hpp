// The recursive-descent parser. parse.cpp has declarations; the other parse_*.cpp have what their names say.
#pragma once

#include "base/diagnostics.hpp"
#include "syntax/tree.hpp"

namespace woad::syntax {

// On an error the parser jumps to the last token, so that every rule returns quickly and none needs to check.
// `translation_unit` then resumes at the next declaration.
class Parser {
 public:
  Parser(const Source& source, Tree& tree, Diagnostics& diagnostics);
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
  TokenId identifier() { return peek() == TokenKind::kIdentifier ? advance() : fail_expecting("a name"); }
  TokenId word() { return is_word(peek()) ? advance() : fail_expecting("a name"); }

  // These return the last token.
  [[gnu::cold]] TokenId fail(Span span, std::string_view message);
  [[gnu::cold]] TokenId fail_expecting(std::string_view what);
  [[gnu::cold]] TokenId fail_expecting(TokenKind kind);
  [[gnu::cold]] TokenId fail_too_deep();
  void skip_to_next_declaration(const Token* start);

  // Items with commas between them, and perhaps after them, up to but without `close`.
  template <typename T, typename Item>
  Range<T> comma_list(std::vector<T>& stack, std::vector<T>& pool, TokenKind close, Item item) {
    ScratchList<T> list(stack);
    while (peek() != close) {
      list.add(item());
      if (!accept(TokenKind::kComma)) break;
    }
    return keep(list, pool);
  }
  template <typename T>
  static Range<T> keep(const ScratchList<T>& list, std::vector<T>& pool) {
    const Range<T> range = {size32(pool), list.size()};
    for (const T& item : list.items()) pool.push_back(item);
    return range;
  }

  void directive();
  Range<TokenId> word_list(TokenKind close);
  Range<TokenId> diagnostic_control();
  Range<Attribute> attributes() { return peek() == TokenKind::kAt ? attribute_list() : Range<Attribute>{}; }
  Range<Attribute> attribute_list();
  void refuse(Range<Attribute> attributes);
  DeclId global_declaration();
  DeclId value_declaration(Range<Attribute> attributes);
  DeclId typed_name(DeclKind kind);
  DeclId struct_declaration();
  DeclId function_declaration(Range<Attribute> attributes);
  DeclId finish(Decl decl);

  enum class BlockKind : uint8_t { kPlain, kLoopBody, kContinuing, kSwitchBody };
  StmtId block(Range<Attribute> attributes, BlockKind kind);
  StmtId body(BlockKind kind = BlockKind::kPlain) { return block(attributes(), kind); }
  StmtId statement(BlockKind within);
  StmtId compound_statement(Range<Attribute> attributes);
  StmtId simple_statement();
  StmtId update_statement();
  StmtId last_statement(Stmt stmt, std::string_view what);
  Range<StmtId> branches();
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
  Range<ExprId> template_list();
  Range<ExprId> argument_list();
  ExprId add(Expr expr);

  const Source& source_;
  Tree& tree_;
  Diagnostics& diagnostics_;
  const Token* first_;
  const Token* last_;
  const Token* next_;
  const Token* failed_at_ = nullptr;
  uint32_t expression_depth_ = 0;
  uint32_t block_depth_ = 0;
  std::vector<ExprId> expr_stack_;
  std::vector<StmtId> stmt_stack_;
  std::vector<DeclId> decl_stack_;
};

}  // namespace woad::syntax
