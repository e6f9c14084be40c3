// Copies of arrays and structs, written so that DXC keeps them.
//
// DXC 1.9 replaces a copy with its source if nothing else reads the source, even when that is written afterwards. It
// also replaces a `static` variable that is assigned once with what is assigned, even where that comes later.
#include "hlsl/printer.hpp"

namespace woad::hlsl {

// A write anywhere in a loop may come after a load in it.
void Printer::find_last_writes() {
  const ir::Function& function = module.functions[current_];
  SmallVector<ValueId, 16> in_loop;
  uint32_t depth = 0;
  for (uint32_t at = function.body.first; const Inst& inst : module.body(function)) {
    if (inst.op == Op::kStore || inst.op == Op::kCall) {
      for (const ValueId operand : operands(inst)) {
        if (ir::is_pointer(type_of(operand))) in_loop.push_back(root(operand));
      }
    }
    if (inst.op == Op::kLoop) ++depth;
    if (inst.op == Op::kEndLoop) --depth;
    for (; depth == 0 && !in_loop.empty(); in_loop.pop_back()) last_writes_[raw(in_loop.back())] = at;
    ++at;
  }
}

bool Printer::may_change_after(const Inst& load) {
  const ValueId variable = root(operands(load)[0]);
  if (!module.code.is(variable, Op::kVar)) {
    return ir::is_inst(variable) || ir::space_of(type_of(variable)) == Space::kPrivate;
  }
  if (std::exchange(surveyed_, current_) != current_) find_last_writes();
  return last_writes_.find(raw(variable)).value_or(0) > static_cast<uint32_t>(&load - module.code.insts.data());
}

// Prints the name of a function that copies part by part.
void Printer::copier(TypeId id) {
  const std::string_view name = type(id);
  declare_once(kCopier, raw(id), [&] {
    const ir::Type& whole = (*this)[id];
    const auto copy_part = [&](TypeId part, std::string_view dot, std::string_view step) {
      out << "_copy" << dot << step << " = ";
      if (!ir::is_basic(part)) copier(part);
      out << (ir::is_basic(part) ? "_from" : "(_from") << dot << step << (ir::is_basic(part) ? ";\n" : ");\n");
    };
    out << name << " woad_copy_" << name << '(' << name << " _from) {\n    " << name << " _copy;\n";
    if (whole.kind == TypeKind::kArray) {
      out << "    for (uint i = 0u; i < " << whole.count << "u; i++) ";
      copy_part(whole.element, "", "[i]");
    }
    for (uint32_t i = 0; whole.kind == TypeKind::kStruct && i < whole.count; ++i) {
      out << "    ";
      copy_part(module.types.part(id, i), ".", member_name(id, i));
    }
    out << "    return _copy;\n}\n";
  });
  out << "woad_copy_" << name;
}

void Printer::load_own(const Inst& inst) {
  const ValueId pointer = operands(inst)[0];
  if (ir::is_basic(inst.type) || !may_change_after(inst)) return place(pointer);
  copier(inst.type);
  out << '(';
  place(pointer);
  out << ')';
}

// An assignment here makes any other the second.
void Printer::initialize_private_aggregates() {
  for (const GlobalId id : globals_of(current_)) {
    const ir::Global& variable = module.globals[id];
    if (variable.space() != Space::kPrivate || ir::is_basic(ir::store_type(variable.type))) continue;
    begin_line() << global(id) << " = ";
    initializer(variable.initializer);
    out << ";\n";
  }
}

}  // namespace woad::hlsl
