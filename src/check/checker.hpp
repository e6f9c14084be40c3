// The checker's state, and the rules that its files share. One walk over the tree checks it and emits its IR.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>

#include "base/diagnostics.hpp"
#include "check/features.hpp"
#include "check/predeclared.hpp"
#include "check/records.hpp"
#include "eval/eval.hpp"
#include "ir/builtins.hpp"
#include "ir/module.hpp"
#include "resolve/resolve.hpp"
#include "syntax/tree.hpp"

namespace woad::check {

using ir::kComputeStage;
using ir::kFragmentStage;
using ir::kVertexStage;
using ir::Op;
using ir::Scalar;
using ir::Space;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using syntax::Decl;
using syntax::DeclId;
using syntax::DeclKind;
using syntax::Expr;
using syntax::ExprId;
using syntax::ExprKind;
using syntax::Stmt;
using syntax::StmtId;
using syntax::StmtKind;
using syntax::TokenId;
using syntax::TokenKind;

// A checked expression. The kind of its ValueId says whether it is a const-, override- or runtime expression.
// The default is an expression whose error has been reported: rules pass it on in silence.
struct Operand {
  enum class Form : uint8_t {
    kValue,
    // For these, `value` and `type` are those of a pointer.
    kReference,
    kComponent,  // A reference to a component of a vector, which has no address.
    kSwizzle,    // A "swizzle view" of a vector.
  };
  ValueId value = ValueId::kNone;
  TypeId type = TypeId::kError;
  ExprId expr = ExprId::kNone;
  Form form = Form::kValue;
  uint8_t swizzle = 0;  // As the detail of Op::kSwizzle.
  uint8_t swizzle_size = 0;

  [[nodiscard]] bool ok() const { return type != TypeId::kError; }
};
static_assert(sizeof(Operand) == 16);

// Of what a reference refers to.
inline TypeId stored_type(const Operand& reference) {
  const TypeId type = ir::store_type(reference.type);
  return reference.form == Operand::Form::kSwizzle ? ir::basic_type(ir::scalar_of(type), reference.swizzle_size) : type;
}

// Something that a stage does not allow: a variable, a builtin function or `discard`.
struct Restriction {
  TokenId cause = TokenId::kNone;
  bool is_variable = false;
  TokenId call = TokenId::kNone;  // The one that leads to it, if it is in a callee.
};

// What callers need to know of a function, beyond its IR.
struct FunctionFacts {
  // For each stage, something that the function reaches and the stage does not allow.
  std::array<Restriction, 3> forbidden;
  bool must_use = false;
  bool is_entry_point = false;
  bool may_be_entry_point = false;  // It is one, or an error that was reported may be why it is not.
};

// Which statements may leave the block that is being checked.
struct Jumps {
  bool can_break = false;
  bool can_continue = false;
  bool in_continuing = false;
};

// The severities of the filterable rules at a place in the source; absent for `off`.
struct Filters {
  std::optional<Level> derivative_uniformity = Level::kError;
  std::optional<Level> subgroup_uniformity = Level::kError;
  std::optional<Level> subgroup_matrix_uniformity = Level::kError;
};

}  // namespace woad::check

template <>
struct woad::AfterError<woad::check::Operand> {
  static constexpr check::Operand kValue = {};
};
template <>
struct woad::AfterError<woad::ir::TypeId> {
  static constexpr ir::TypeId kValue = ir::TypeId::kError;
};

namespace woad::check {

struct Inputs {
  const Source& source;
  const syntax::Tree& tree;
  const resolve::Resolution& resolution;
  ir::Module& module;
  Diagnostics& diagnostics;
  Allowed allowed;
  Records* records;  // May be null.
};

struct Checker : Inputs {
  explicit Checker(const Inputs& inputs) : Inputs(inputs) {}

  eval::Evaluator evaluator{module};

  IdVector<DeclId, Entity, 128> entities{tree.decls.size()};
  IdVector<NameId, Predeclared, 256> predeclared{module.names.size()};  // Filled in as names are met.
  IdVector<ir::FunctionId, FunctionFacts, 32> function_facts;
  IdMap<uint32_t> member_indices;  // By struct and name, for structs too wide to search.
  IdMap<TypeId> result_structs;
  IdMap<TokenId> override_ids;
  IdMap<DeclId> struct_decls;
  IdMap<bool> uniform_structs;                 // Those whose layout has been checked.
  IdMap<std::optional<Level>> filtered_calls;  // As `analysis::UniformityOptions::filters`.
  uint32_t extensions = 0;                     // Those that are enabled, or whose lack has been reported.
  uint64_t stage_variables = 0;                // Of all entry points so far.

  // What has been reported, so that one mistake gives one error.
  IdMap<bool> faulty_structs;        // Their attributes have errors, so nothing is said of them as inputs or outputs.
  IdMap<bool> unflat_integers;       // By token.
  IdMap<bool> undeclared_variables;  // By function and name.
  uint32_t missing_extras = 0;       // A bit for each Extra.
  bool is_exhaustion_reported = false;

  DeclId global = DeclId::kNone;  // The module-scope declaration that is being checked.
  Filters filters;

  // The function that is being checked.
  ir::Function function;
  FunctionFacts facts;
  Jumps jumps;
  uint32_t branch_depth = 0;
  bool is_damaged = false;      // A syntax error has taken some of it, so its paths are not known.
  bool is_unevaluated = false;  // On the right of a constant `&&` or `||` that the left has decided.

  SmallVector<Operand, 32> operand_stack;
  SmallVector<ValueId, 32> value_stack;
  SmallVector<ir::ConstId, 32> constant_stack;
  SmallVector<ExprId, 32> expr_stack;

  const ir::Type& operator[](TypeId type) const { return module.types[type]; }

  [[nodiscard]] static Span span(Span span) { return span; }
  [[nodiscard]] Span span(TokenId token) const { return tree[token].span; }
  [[nodiscard]] Span span(ExprId expr) const { return tree.span(expr); }
  [[nodiscard]] std::string_view text(TokenId token) const { return source.text(span(token)); }
  [[nodiscard]] uint32_t position(TokenId token) const { return span(token).begin; }
  [[nodiscard]] uint32_t position(ExprId expr) const { return position(tree.main_token(expr)); }

  // Reports an error at a token, an expression or a span. A rule that gives an Operand or a TypeId can return the
  // result.
  template <typename Where, typename... Args>
  [[gnu::cold]] Report error(Where where, Code code, fmt::format_string<Args...> format, Args&&... args) {
    return diagnostics.is_full() ? Report() : diagnostics.error(span(where), code, format, std::forward<Args>(args)...);
  }

  // Adds an instruction to the function.
  template <typename Where>
  ValueId emit(Where where, Op op, TypeId type, std::initializer_list<ValueId> operands = {}, uint32_t detail = 0) {
    return ir::make_value(ir::ValueKind::kInst, module.code.add(op, type, operands, detail, position(where)));
  }

  [[nodiscard]] bool enables(ir::Extension extension) const { return (extensions >> raw(extension) & 1) != 0; }
  // These report the first use of what is not enabled, and each use of what is not allowed. `what` is by default the
  // text at `use`.
  void require(ir::Extension extension, TokenId use) {
    if (!enables(extension)) report_missing(extension, use);
  }
  template <typename Where>
  Report require(ir::Feature feature, Where use, std::string_view what = "") {
    return allowed.has(feature) || diagnostics.is_full() ? Report() : report_missing(feature, span(use), what);
  }
  [[gnu::cold]] void report_missing(ir::Extension extension, TokenId use);
  [[gnu::cold]] Report report_missing(ir::Feature feature, Span use, std::string_view what);
  [[nodiscard]] bool has(Extra extra) const;
  [[gnu::cold]] Report report_missing(Extra extra, TokenId use, std::string_view what);
  // Notes that the function cannot be part of these stages.
  void forbid(uint32_t stages, Restriction restriction);

  const Predeclared& look_up(NameId name) {
    Predeclared& entry = predeclared[name];
    if (entry.kind == Predeclared::Kind::kNotLookedUp) entry = find_visible(module.names[name]);
    return entry;
  }
  [[nodiscard]] Predeclared find_visible(std::string_view name) const {
    const Predeclared found = find_predeclared(name);
    return found.extra == Extra::kNone || has(found.extra) ? found : Predeclared{Predeclared::Kind::kUnknown};
  }
};

// records.cpp: only for a checker that has `records`. The first two give back what they are given.

[[gnu::cold]] Operand record(Checker& c, ExprId id, Operand operand);
[[gnu::cold]] TypeId record_type(Checker& c, ExprId id, TypeId type);
[[gnu::cold]] void record_conversion(Checker& c, const Operand& from, const Operand& to);
[[gnu::cold]] void record_member(Checker& c, ExprId id, TypeId whole);
[[gnu::cold]] void record_declarations(Checker& c);

// values.cpp: operations on operands, at whichever time their values are known.

// Evaluates now, at pipeline creation or at run time, whichever is the earliest that the operands allow.
Operand apply(Checker& c, ExprId at, Op op, TypeId type, std::span<const Operand> operands, uint32_t detail = 0);
inline Operand constant(const Checker& c, ExprId at, ir::ConstId id) {
  return {ir::make_value(id), c.module.constants.type(id), at};
}
inline bool all_ok(std::span<const Operand> operands) {
  return std::ranges::all_of(operands, [](const Operand& operand) { return operand.ok(); });
}
inline bool all_constant(std::span<const Operand> operands) {
  return std::ranges::all_of(operands, [](const Operand& operand) { return ir::is_constant(operand.value); });
}
bool converts_automatically(Checker& c, TypeId from, TypeId to);
Operand convert_abstract(Checker& c, Operand operand, TypeId type, ExprId written);
// WGSL's automatic conversion. If there is none, the error says that `type` was expected, which `written` may name.
inline Operand convert(Checker& c, Operand operand, TypeId type, ExprId written = ExprId::kNone) {
  return operand.type == type ? operand : convert_abstract(c, operand, type, written);
}
TypeId concretization(Checker& c, TypeId type);
inline Operand concretize(Checker& c, Operand operand) { return convert(c, operand, concretization(c, operand.type)); }
// Converts to i32 or u32.
Operand require_integer(Checker& c, Operand operand, std::string_view what);
// Refuses an operand whose value is known later than an operand of the kind `latest`.
Operand require_early(Checker& c, Operand operand, ir::ValueKind latest, std::string_view what);
Report report_too_late(Checker& c, const Operand& operand, ir::ValueKind latest, std::string_view what);
// The struct that `frexp`, `modf` or `atomicCompareExchangeWeak` returns.
TypeId result_struct(Checker& c, ir::Pattern::Component which, TypeId first_member);

// type.cpp

TypeId check_type(Checker& c, ExprId id);
// Also takes `i8` and `u8`.
TypeId check_type_or_component(Checker& c, ExprId id);
// A positive const-expression in a type.
std::optional<uint32_t> check_constant_count(Checker& c, ExprId id);
inline bool is_numeric_scalar_or_vector(TypeId type) {
  return ir::is_basic(type) && !ir::is_matrix(type) && ir::scalar_of(type) != Scalar::kBool;
}
std::optional<uint32_t> check_enumerant(Checker& c, ExprId id, Predeclared::Kind kind);
// The address space and access mode of a variable or pointer type, as a pointer to void. `access` may be kNone.
TypeId check_memory_view(Checker& c, ExprId space, ExprId access);
// Reports a type that passed a limit, for which ir::Types gave kError.
Report report_oversized_type(Checker& c, TokenId at);

// layout.cpp

// WGSL "var Declarations": what each address space may hold. A pointer may also be the result of a buffer view.
bool check_store_type(Checker& c, TypeId pointer, ExprId at, bool is_variable);
// WGSL "Address Space Layout Constraints", and its RequiredAlignOf.
void check_layout(Checker& c, TypeId pointer, ExprId at);
uint32_t required_alignment(const Checker& c, TypeId type, Space space);

// expression.cpp

Operand check_expr(Checker& c, ExprId id);
Operand load_reference(Checker& c, Operand reference);
// WGSL "Load Rule".
inline Operand load(Checker& c, Operand operand) {
  return operand.form == Operand::Form::kValue ? operand : load_reference(c, operand);
}
inline Operand check_value(Checker& c, ExprId id) { return load(c, check_expr(c, id)); }
Op binary_op(TokenKind token);

// access.cpp

Operand check_index(Checker& c, ExprId id);
Operand check_member(Checker& c, ExprId id);
void index_members(Checker& c, TypeId type);
// kNoIndex if the struct has no such member.
uint32_t find_member(const Checker& c, TypeId type, NameId name);

// call.cpp, constructor.cpp, builtin_call.cpp

Operand check_call(Checker& c, ExprId id, bool is_statement);
Operand check_constructor(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments);
// `vec3(...)` and the like, without a template list. `shape` is a vector or matrix type, or kVoid for `array`.
Operand check_inferred_constructor(Checker& c, ExprId call, TypeId shape, std::span<Operand> arguments);
Operand check_builtin_call(Checker& c, ExprId call, Op op, TypeId template_argument, std::span<Operand> arguments);
// Resolves an operator or function in the builtin table, converts the arguments, and applies it.
Operand apply_overload(Checker& c, ExprId at, Op op, std::span<Operand> arguments);
// What a call of a function that is not `kConst` says of its caller.
void note_builtin_use(Checker& c, TokenId name, Op op, std::span<const Operand> arguments);

// subgroup_matrix.cpp

TypeId subgroup_matrix_type(Checker& c, ir::MatrixUse use, std::span<const ExprId> arguments);
// A subgroup matrix is never a constant, since a whole subgroup makes it.
ValueId zero_with_matrices(Checker& c, TokenId at, TypeId type);
inline ValueId zero_value(Checker& c, TokenId at, TypeId type) {
  if (c[type].has(ir::kHasSubgroupMatrix)) return zero_with_matrices(c, at, type);
  return ir::make_value(c.module.constants.zero(c.module.types, type));
}
Operand construct_subgroup_matrix(Checker& c, ExprId call, TypeId type, std::span<Operand> arguments);
Operand check_subgroup_matrix_call(Checker& c, ExprId call, Op op, std::span<Operand> arguments);

// statement.cpp, assignment.cpp

// WGSL "Statements Behavior Analysis": the ways in which a statement may end.
enum Behavior : uint8_t { kNext = 1, kReturns = 2, kBreaks = 4, kContinues = 8 };
using Behaviors = uint32_t;
Behaviors check_block(Checker& c, StmtId id);
// Counts levels of control flow, which SPIR-V limits.
void open_branch(Checker& c, TokenId at);
Operand check_condition(Checker& c, Operand operand);
void check_assignment(Checker& c, const Stmt& stmt);

// features.cpp, declaration.cpp, function.cpp, interface.cpp

void check_directives(Checker& c);
void check_declaration(Checker& c, DeclId id, bool at_module_scope);
void check_function(Checker& c, DeclId id);
// `entry` has the attributes of the function that has just been checked.
void check_inputs_and_outputs(Checker& c, const Decl& decl, const ir::EntryPoint& entry);
void check_stage_restrictions(Checker& c, const Decl& decl, ir::Stage stage);
// The rules that hold wherever the attribute stands: its type and its extension.
void check_builtin_value(Checker& c, TokenId name, ir::BuiltinValue builtin, TypeId type);
// `are_sound` says that no member has an error.
void check_struct_locations(Checker& c, const Decl& decl, std::span<const ir::Member> members, bool are_sound);
void check_resource_interfaces(Checker& c);

}  // namespace woad::check
