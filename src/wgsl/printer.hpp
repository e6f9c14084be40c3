// The state of printing a module, and the files that share it.
#pragma once

#include "ir/builtins.hpp"
#include "text/names.hpp"
#include "wgsl/plan.hpp"
#include "wgsl/tidy.hpp"

namespace woad::wgsl {

using ir::ConstId;
using ir::Inst;
using ir::Op;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using text::Text;

// How tightly an expression binds, or must bind to stand somewhere without parentheses. Logical and bitwise operators
// and shifts are the loosest, as WGSL does not let them mix.
enum class Binds : uint8_t { kAny, kComparison, kSum, kProduct, kUnary, kPostfix };

class Printer {
 public:
  explicit Printer(const ir::Module& module);
  std::string print();

 private:
  // An instruction of a function or of an override-expression.
  struct Operation {
    Op op = Op::kNothing;
    TypeId type = TypeId::kVoid;
    uint32_t detail = 0;
    std::span<const ValueId> operands;
  };

  // names.cpp. Views last as long as the Printer.

  static text::Namer::Rules naming_rules();
  // Valid until the next call.
  std::string_view identifier(NameId name, std::string_view fallback);
  void name_module();
  std::string_view name_local(uint32_t at, std::string_view fallback = {});
  std::string_view suggest_name(const Inst& inst);

  // declarations.cpp

  std::string_view type(TypeId id);
  std::string spell_type(TypeId id);
  std::string_view declare_struct(TypeId id);
  void attributes(const ir::Io& io);
  void declare_overrides();
  void declare_global(ir::GlobalId id);
  void stage_attributes(const ir::EntryPoint& entry);
  void signature(ir::FunctionId id, const ir::EntryPoint* entry);
  void function(ir::FunctionId id, const ir::EntryPoint* entry);
  // Moves what has been printed since `start` to the end of `section`.
  void move_to(Text& section, size_t start);

  // constants.cpp

  void constant(ConstId id, Binds context);
  void scalar_constant(ConstId id, Binds context);
  void non_finite(TypeId scalar, double value);
  void composite_constant(ConstId id);

  // expressions.cpp

  [[nodiscard]] ValueId resolve(ValueId value) const;
  // kNothing for a name or a constant.
  [[nodiscard]] Operation inlined(ValueId value) const;
  [[nodiscard]] static Operation operation_of(const ir::Code& code, const Inst& inst) {
    return {inst.op, inst.type, inst.detail, code.operands(inst)};
  }
  void expression(ValueId value, Binds context = Binds::kAny);
  void expression(const Operation& operation, Binds context = Binds::kAny);
  // What a pointer points to.
  void reference(ValueId pointer, Binds context);
  void part(const Operation& operation);
  void arguments(std::span<const ValueId> values);
  void operand_of(Op op, ValueId value, Binds context);
  void infix(const Operation& operation, Binds context);
  void negated(ValueId condition, Binds context);
  [[nodiscard]] bool is_same(ValueId a, ValueId b) const;
  void assignment(ValueId pointer, ValueId value);
  template <typename Print>
  void parenthesize(Binds own, Binds context, Print print) {
    if (own < context) out_ << '(';
    print();
    if (own < context) out_ << ')';
  }

  // statements.cpp

  Text& begin_line();
  // Each prints up to a marker of the construct that it is in, and gives that marker.
  uint32_t sequence(uint32_t at);
  uint32_t block(uint32_t at);
  // Each gives the last instruction that it has dealt with.
  uint32_t statement(uint32_t at);
  uint32_t if_statement(uint32_t at);
  uint32_t switch_statement(uint32_t at);
  uint32_t loop_statement(uint32_t at);
  void loop_head(const Plan::Loop& loop);
  void hoisted_declarations(uint32_t at);
  void simple_statement(uint32_t at, std::string_view fallback_name = {});
  void break_if(ValueId condition);

  const ir::Module& module_;
  ir::Module work_;  // With the constants that folding makes, and the code of one function.
  const ir::Code& code_ = work_.code;
  Folder folder_{work_};
  Conducts conducts_{work_, module_.functions.size()};
  Tidy tidy_{module_, work_, folder_, conducts_};
  Plan plan_{work_, conducts_};

  // Structs and constants are declared when they are first printed, so only what is used appears.
  Text structs_;
  Text constants_;
  Text helpers_;
  Text out_;

  text::Namer names_{naming_rules()};
  Text spelling_;
  std::array<std::string_view, raw(TypeId::kFirstInterned)> predeclared_types_{};
  IdMap<std::string_view> types_;
  IdMap<uint32_t> first_members_;  // In `member_names_`, by struct.
  SmallVector<std::string_view, 32> member_names_;
  IdMap<std::string_view> constant_names_;
  std::array<std::string_view, 2> from_bits_{};  // The helpers for f32 and f16.
  IdVector<ir::GlobalId, std::string_view, 16> global_names_;
  IdVector<ir::FunctionId, std::string_view, 16> function_names_;
  SmallVector<std::string_view, 8> override_names_;  // By instruction; empty for one that is inline.
  Vector<ir::GlobalId> late_globals_;                // Their initializers are no const-expressions.

  SmallVector<std::string_view, 128> locals_;  // By instruction.
  uint32_t depth_ = 0;
  bool is_in_continuing_ = false;
};

}  // namespace woad::wgsl
