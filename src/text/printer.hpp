// Prints a lowered module in a language of the C family. A target derives from it, and spells what is its own.
//
// The output is the target's preamble, then `declarations`, then the functions, callees first. Types, constants,
// variables and helpers are named and declared when they are first printed, so only what is used appears.
#pragma once

#include <string>

#include "ir/builtins.hpp"
#include "ir/reach.hpp"
#include "ir/texture.hpp"
#include "text/input.hpp"
#include "text/names.hpp"
#include "text/plan.hpp"
#include "woad/translation.hpp"

namespace woad::text {

using ir::ConstId;
using ir::FunctionId;
using ir::GlobalId;
using ir::Inst;
using ir::Op;
using ir::Scalar;
using ir::Space;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

// How tightly an expression binds, or must bind to stand somewhere without parentheses.
enum class Binds : uint8_t { kAny, kOr, kAnd, kBitwise, kComparison, kSum, kProduct, kUnary, kPostfix };

class Printer : protected Input {
 public:
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;

  Translation print();

 protected:
  Printer(const Input& input, Namer::Rules rules);
  ~Printer() = default;

  // What a target defines. Those that print do so to `out`.

  // Any type but a pointer; it is asked once for each. It may add to `declarations`, as for a struct, or for an array
  // where the language cannot write `Type name`. A struct's members are named by `member_names`.
  virtual std::string spell_type(TypeId id) = 0;
  // The zero value of a matrix, an array, a struct or a subgroup matrix.
  virtual void zero(TypeId type) = 0;
  // Prints a module-scope constant that is an array or a struct, from `constant_parts`.
  virtual void declare_constant(std::string_view name, ConstId id) = 0;
  // It is asked once for each, at its first use, and may add to `declarations`. The result binds as a postfix
  // expression.
  virtual std::string spell_global(GlobalId id) = 0;
  // Any instruction but for control flow, variables, memory, members, swizzles, indices and calls. For one with
  // kOwnStatements, see `statements`. Most are a `pattern`, an `infix` or a `call`.
  virtual void operation(const Inst& inst, Binds context) = 0;
  // All up to the function's first statement, with its `{` and line break; `signature` prints the usual.
  // The entry point is null for any other function.
  virtual void begin_function(FunctionId id, const ir::EntryPoint* entry) = 0;
  // A parameter that points to a whole variable of the caller.
  virtual void reference_parameter(TypeId store, std::string_view name, bool is_written) = 0;
  // After all functions: what comes before the declarations, and what the host must know. The names, stages and sizes
  // of the entry points are filled in, in the order of the module's.
  virtual std::string finish(std::vector<TargetEntryPoint>& entry_points) = 0;

  // What a target may define.

  // What follows the digits of a number. By default `u`, `f` or `h`.
  [[nodiscard]] virtual std::string_view suffix(Scalar scalar) const;
  // A set of Demand. It is asked of stores, atomics, barriers, and texture, subgroup and other builtin functions.
  [[nodiscard]] virtual uint8_t demands(const Inst& /*inst*/) const { return 0; }
  // Whole lines, each after `begin_line`. `result` is a declared variable, or is empty if nothing uses it.
  virtual void statements(const Inst& /*inst*/, std::string_view /*result*/) {}
  // Whether C's own operator does this, so that the target need not be asked, and `a = a + b` can be `a += b`.
  // `&` and `|` on a `bool` are then `&&` and `||`, and `select` with a scalar condition is `?:`.
  [[nodiscard]] virtual bool is_plain(const Inst& inst) const = 0;
  // These two are not asked of the function's own variables. By default they print `place` and `assign`.
  virtual void load(const Inst& inst, Binds context);
  virtual void store(ValueId pointer, ValueId value);
  // A load from the function's own variable, or through a parameter, as a postfix expression.
  virtual void load_own(const Inst& inst) { place(operands(inst)[0]); }
  // A vector, matrix, array or struct from its parts. By default `Type(parts)`.
  virtual void construct(const Inst& inst);
  // The `pattern` of a vector with equal components.
  [[nodiscard]] virtual std::string_view splat_pattern() const { return "$T($0)"; }
  // How tightly that and `zero` bind.
  [[nodiscard]] virtual Binds filling_binds() const { return Binds::kPostfix; }
  // Whether `declare_constant` declares, for a constant of this type, a function that gives it.
  [[nodiscard]] virtual bool is_made_by_call(TypeId /*id*/) { return false; }
  // The value of a declaration, after its `= `. A language may allow more there than elsewhere.
  virtual void initializer(ValueId value) { expression(value); }
  // What a callee takes beyond its own parameters. Each prints `separator` before its first item, and `, ` before
  // others.
  virtual void more_parameters(FunctionId /*id*/, std::string_view /*separator*/) {}
  virtual void more_arguments(FunctionId /*callee*/, std::string_view /*separator*/) {}
  // What stands before a loop that is to be unrolled.
  virtual std::string_view unroll_hint() { return ""; }
  // Whether a `continue` may pass through two switches. If not, a flag takes it out of the inner one.
  [[nodiscard]] virtual bool continues_through_switches() const { return true; }
  // What an entry point returns; empty if nothing.
  [[nodiscard]] virtual std::string_view entry_result() const { return ""; }

  // expressions.cpp

  void expression(ValueId value, Binds context = Binds::kAny);
  // The instruction's own expression, even if it has a name.
  void expression(const Inst& inst, Binds context = Binds::kAny);
  // `$0` to `$9` are operands, and `#0` to `#9` the same as postfix expressions. `$*` is all of them, with commas.
  // `$T` is the type, and `$S` its component type; `$U`, `$I`, `$F` and `$B` are its shape of `u32`, `i32`, `f32` and
  // `bool`. The text as a whole must bind as a postfix expression, or be in `parenthesize`.
  void pattern(std::string_view text, TypeId result, std::span<const ValueId> values);
  void pattern(std::string_view text, const Inst& inst) { pattern(text, inst.type, operands(inst)); }
  void call(std::string_view name, std::span<const ValueId> arguments);
  // With C's operator for the op.
  void infix(Op op, ValueId left, ValueId right, Binds context);
  // Calls `print`, within parentheses if something that binds as `own` needs them there.
  template <typename Print>
  void parenthesize(Binds own, Binds context, Print print) {
    if (own < context) out << '(';
    print();
    if (own < context) out << ')';
  }
  // What a pointer points to, or a texture or sampler, as a postfix expression.
  void place(ValueId pointer);
  // The steps of a pointer from its variable on, such as `.lights[i].color`, but for the last `left_out`.
  void path(ValueId pointer, size_t left_out = 0);
  // The type that a pointer's last step is into, or kVoid if it has none; and the step's `known_index`.
  [[nodiscard]] std::pair<TypeId, uint32_t> last_step(ValueId pointer) const;
  // Where a pointer is in its variable, in bytes, by WGSL's layout, plus `more`. It is a `u32`.
  void byte_offset(ValueId pointer, uint32_t more = 0);
  // `place = value`, or a shorter form, without its `;`.
  void assign(ValueId pointer, ValueId value);

  // wrapping.cpp

  // Whether it is signed arithmetic that may overflow. `wrapping_operation` prints that through unsigned numbers.
  static bool must_wrap(const Inst& inst);
  void wrapping_operation(const Inst& inst);
  // An integer, or a vector of them, with the same bits and no sign.
  void as_unsigned(ValueId value, Binds context = Binds::kAny);

  // constants.cpp

  void constant(ConstId id, Binds context = Binds::kAny);
  // All its elements or members, with commas.
  void constant_parts(ConstId id);
  void number(Scalar scalar, uint32_t value) { out << value << suffix(scalar); }

  // declarations.cpp. Views last as long as the Printer.

  std::string_view type(TypeId id);
  // Ask for the members' types first, so that no member hides one.
  std::span<const std::string_view> member_names(TypeId id);
  std::string_view member_name(TypeId id, uint32_t index) { return member_names(id)[index]; }
  // `struct Name { ... };` with its members as they are. Gives the name.
  std::string_view declare_struct(TypeId id);
  // Only the first step of that: it takes a free name.
  std::string_view name_struct(TypeId id);
  // Its name from the source, made free. It declares nothing.
  std::string_view global_name(GlobalId id);
  std::string_view global(GlobalId id);
  // Makes the next use of each input and output ask `spell_global` again, as in another entry point.
  void forget_interface(const ir::EntryPoint& entry);
  std::string_view function_name(FunctionId id);
  // `Result name(parameters)`
  void signature(FunctionId id);
  // Declares a function once for each type. `definition` is a `pattern` without operands, and the name in it starts
  // with `woad_`. It is known by its address, so it must be a literal or in a table.
  void helper(std::string_view definition, TypeId type = TypeId::kVoid);
  // The same for any text, which `print()` gives to `out`. It is known by the two numbers.
  template <typename Print>
  void declare_once(uint32_t kind, uint32_t key, Print print) {
    if (!std::exchange(declared_[pair_key(kind, key)], true)) declare(print);
  }
  // Moves what `print()` gives to `out` into `declarations`, after all that it declares on the way.
  template <typename Print>
  void declare(Print print) {
    const size_t start = out.size();
    print();
    move_to_declarations(start);
  }
  // What `print()` gives to `out`, in its place.
  template <typename Print>
  std::string capture(Print print) {
    const size_t start = out.size();
    print();
    std::string text(out.view().substr(start));
    out.truncate(start);
    return text;
  }
  // With its callees, in the order of their ids: those in the spaces from `private` to `input`.
  Vector<GlobalId> globals_of(FunctionId id);
  // All but the target's own `target_name`, `kind` and `slot`, which starts as the binding after any remapping.
  [[nodiscard]] TargetResource describe_resource(GlobalId id) const;
  // Reports "`what` cannot be expressed in `language`" at the instruction that is being printed, or at `position`.
  Report unsupported(std::string_view what, std::string_view language, uint32_t position = kNoIndex);
  // Whether the output has grown too large, which it reports.
  [[nodiscard]] bool is_past_limit();

  // statements.cpp

  Text& begin_line() {
    out.repeat(' ', size_t{kIndent} * std::min(depth_, kDeepestIndent));
    return out;
  }

  [[nodiscard]] std::span<const ValueId> operands(const Inst& inst) const { return module.code.operands(inst); }
  [[nodiscard]] TypeId type_of(ValueId value) const { return module.type_of(value); }
  [[nodiscard]] ValueId root(ValueId pointer) const { return root_of(module.code, pointer); }
  const ir::Type& operator[](TypeId id) const { return module.types[id]; }
  // The instruction that will be printed for a value; null for a name or a constant.
  [[nodiscard]] const Inst* inlined(ValueId value) const {
    return ir::is_inst(value) && name_of(value).empty() ? &module.code[value] : nullptr;
  }

  Text out;
  Text declarations;
  Namer names;
  const ir::EntryPoint* entry_point = nullptr;  // That is being printed.

 private:
  static constexpr uint32_t kIndent = 4;
  static constexpr uint32_t kDeepestIndent = 32;

  [[nodiscard]] std::string_view name_of(ValueId value) const { return locals_[ir::index_of(value) - first_]; }
  void step(TypeId whole, ValueId index);
  void plain_operation(const Inst& inst, Binds context);
  void splat(TypeId vector, ValueId component, Binds context);
  void unsigned_operation(const Inst& inst, Binds context);
  [[nodiscard]] bool is_one(ValueId value) const;
  // 0 if it is not a constant, since all elements have one type.
  [[nodiscard]] uint32_t known_index(ValueId index) const;
  void negated(ValueId condition);
  void scalar_constant(ConstId id, Binds context);
  std::string_view constant_name(ConstId id);
  void move_to_declarations(size_t start);

  void function(FunctionId id, const ir::EntryPoint* entry);
  // Each prints up to a marker of the construct that it is in, and gives that marker.
  uint32_t block(uint32_t at);
  uint32_t scope(uint32_t at);
  // Each gives the last instruction that it has dealt with.
  uint32_t statement(uint32_t at);
  uint32_t if_statement(uint32_t at);
  uint32_t switch_statement(uint32_t at);
  uint32_t switch_cases(uint32_t at);
  uint32_t loop_statement(uint32_t at);
  void continue_statement();
  [[nodiscard]] bool has_continue(uint32_t start) const;
  void loop_head(const Plan::Loop& loop);
  void gated_loop(const Plan::Loop& loop);
  void simple_statement(const Inst& inst);
  void declaration(uint32_t at);
  void definition(uint32_t at);
  std::string_view suggest_name(const Inst& inst);
  [[nodiscard]] uint32_t next_statement(uint32_t at) const;

  Calls calls_{module};
  Plan plan_{module, calls_};
  ir::GlobalUses global_uses_{module, Space::kPrivate, Space::kInput};
  std::array<std::string_view, raw(TypeId::kFirstInterned)> predeclared_types_{};
  IdMap<std::string_view> types_;
  IdMap<std::span<const std::string_view>> members_;
  std::vector<std::vector<std::string_view>> member_lists_;
  IdMap<std::string_view> constants_;
  IdMap<NameId> constant_names_;
  bool has_constant_names_ = false;
  bool is_abandoned_ = false;  // A limit has been reported.
  IdMap<bool> declared_;
  IdMap<bool> helpers_;
  IdMap<bool> reported_;
  struct GlobalText {
    std::string_view name;
    std::string_view reference;
  };
  IdVector<GlobalId, GlobalText, 32> globals_;
  IdVector<FunctionId, std::string_view, 16> functions_;

  // The function that is being printed.
  FunctionId function_ = FunctionId::kNone;
  std::span<const Inst> body_;
  uint32_t first_ = 0;
  SmallVector<std::string_view, 128> locals_;  // By instruction; empty for one that is inline.
  // The innermost switch, if no loop is nearer; and its flag for `continue`, if it has one.
  std::optional<std::string_view> switch_;
  uint32_t depth_ = 0;
  uint32_t position_ = 0;
};

}  // namespace woad::text
