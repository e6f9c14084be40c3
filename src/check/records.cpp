#include "check/checker.hpp"

namespace woad::check {

Operand record(Checker& c, ExprId id, Operand operand) {
  const bool is_reference = operand.form != Operand::Form::kValue;
  ExprRecord& entry = c.records->exprs[id];
  entry.type = entry.converted_type = is_reference ? stored_type(operand) : operand.type;
  entry.value = entry.converted_value = c.is_unevaluated ? ValueId::kNone : operand.value;
  entry.is_reference = is_reference;
  return operand;
}

TypeId record_type(Checker& c, ExprId id, TypeId type) {
  c.records->exprs[id] = {.type = type, .converted_type = type, .is_type = true};
  return type;
}

void record_conversion(Checker& c, const Operand& from, const Operand& to) {
  ExprRecord& entry = c.records->exprs[from.expr];
  // A value that the source only implies, such as the 1 of `i++`, borrows another's expression.
  if (entry.type != from.type || (entry.value != from.value && entry.value != ValueId::kNone)) return;
  entry.converted_type = to.type;
  if (entry.value != ValueId::kNone) entry.converted_value = to.value;
}

void record_member(Checker& c, ExprId id, TypeId whole) {
  ExprRecord& entry = c.records->exprs[id];
  entry.whole = whole;
  if (c[whole].kind == TypeKind::kStruct) entry.member = find_member(c, whole, c.tree[c.tree[id].token].name());
}

void record_declarations(Checker& c) {
  c.records->decls.reserve(c.entities.size());
  for (const Entity& entity : c.entities) c.records->decls.add(entity);
  c.records->struct_decls = std::move(c.struct_decls);
}

}  // namespace woad::check
