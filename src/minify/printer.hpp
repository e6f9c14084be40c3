// Prints a program in the fewest tokens. Its parts are in the files that are named below.
#pragma once

#include "minify/draft.hpp"
#include "minify/numbers.hpp"

namespace woad::minify {

// What the context of a const-expression lets it leave unsaid about its type.
enum class Typing : uint8_t {
  kOwn,         // Nothing. If it is abstract, its context converts it, or keeps it so.
  kExact,       // It must have the type that the source converts it to. See `can_be_exact`.
  kDefault,     // As kExact, but an abstract number becomes an i32 or f32.
  kImplied,     // Its context converts any abstract number.
  kAnyInteger,  // An i32 serves as well as a u32.
};

// Where an expression stands, which decides whether it needs parentheses.
struct Slot {
  enum class Kind : uint8_t { kFree, kLeft, kRight, kTemplate, kUnary, kBase };
  Kind kind = Kind::kFree;
  TokenKind op = TokenKind::kEnd;  // Of which it is the left or right operand.
};

class Printer {
 public:
  Printer(const Program& program, const Plan& plan, Draft& out) : p_(program), plan_(plan), out_(out) {}

  // declarations.cpp
  void directives();
  void declaration(DeclId id);

 private:
  [[nodiscard]] ExprId shown(ExprId id) const { return minify::shown(p_, plan_, id); }

  // constants.cpp
  [[nodiscard]] bool can_fold(ExprId id) const;
  [[nodiscard]] bool can_be_exact(ExprId id) const;
  [[nodiscard]] Shows what_to_show(ExprId id, Typing typing) const;
  bool fold(ExprId id, Typing typing);
  void constant(ExprId id, Typing typing, Slot slot);
  void literal(ExprId id, Typing typing);
  [[nodiscard]] std::array<Typing, 4> operand_typings(Op op, std::span<const ExprId> operands) const;

  // expressions.cpp
  void whole_expression(ExprId id, Typing typing = Typing::kOwn);
  void expression(ExprId id, Typing typing, Slot slot = {});
  void operation(ExprId id, Typing typing, Slot slot);
  template <typename Inside>
  void enclose(std::string_view brackets, Inside inside);
  void type(ExprId id);
  void name(ExprId id);
  void unary(ExprId id, Slot slot);
  [[nodiscard]] std::array<Typing, 4> operand_typings(ExprId binary) const;
  void chain(ExprId id, Slot slot);
  void base(ExprId id);
  void member(ExprId id, Slot slot);
  void swizzle(std::span<const ExprId> parts, Slot slot);
  void index(ExprId id);
  template <typename Choose>
  void arguments(ExprId call, Choose choose_typing);
  void builtin_call(ExprId id, Op op);
  [[nodiscard]] uint32_t find_anchor(std::span<const ExprId> arguments) const;
  void constructor(ExprId id, Slot slot);

  // declarations.cpp
  void words(Range<TokenId> list, bool is_diagnostic);
  void attributes(Range<syntax::Attribute> list);
  void declared_name(DeclId id);
  void typed_names(Range<DeclId> list);
  void qualifiers(DeclId id);
  void type_and_value(DeclId id);
  void function(DeclId id);

  // statements.cpp
  [[nodiscard]] bool is_printed(StmtId id) const;
  [[nodiscard]] StmtId only_statement(StmtId block) const;
  [[nodiscard]] bool is_empty(StmtId block) const;
  void statements(StmtId block, bool ends_function = false);
  void block(StmtId id);
  void inner_block(StmtId id, bool is_last);
  void negation(ExprId id);
  void branches(const Stmt& stmt, bool is_last);
  void switch_statement(const Stmt& stmt);
  void for_statement(const Stmt& stmt);
  void assignment(StmtId id);
  void simple_statement(StmtId id);
  void statement(StmtId id, bool is_last);

  const Program& p_;
  const Plan& plan_;
  Draft& out_;
  SmallVector<ExprId, 32> links_;
  // WGSL "Template list discovery" would take a `>` here for the end of a list that an earlier `<` starts.
  bool follows_less_ = false;
};

}  // namespace woad::minify
