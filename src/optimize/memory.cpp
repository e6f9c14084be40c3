// Variables, loads and stores. A load is shared with an earlier load or store, if nothing that may write to its address
// space has come between: a store, call, atomic or barrier, or the start of a loop.
#include "optimize/builder.hpp"

namespace woad::optimize {

ValueId Builder::variable(TypeId type, ValueId initial, NameId name) {
  const TypeId pointer = ir::pointer_type(Space::kFunction, type, ir::Access::kReadWrite);
  return append({Op::kVar, pointer, {&initial, initial == ValueId::kNone ? 0U : 1U}, raw(name)});
}

ValueId Builder::ssa_variable(ValueId initial, Outlook outlook, NameId name) {
  this->name(initial, name);
  const TypeId type = type_of(initial);
  const ValueId pointer = variable(type, initial, name);
  note(pointer).variable = variables_.add(pointer, initial, type, outlook);
  return pointer;
}

VariableId Builder::ssa_id(ValueId pointer) const {
  if (!ir::is_inst(pointer)) return VariableId::kNone;
  const VariableId id = notes_[ir::index_of(pointer) - first_].variable;
  return id != VariableId::kNone && !variables_[id].is_retired ? id : VariableId::kNone;
}

ValueId Builder::local_root(ValueId pointer) const {
  if (out.code.is(pointer, Op::kAccess)) pointer = out.code.operand(pointer, 0);
  return out.code.is(pointer, Op::kVar) ? pointer : ValueId::kNone;
}

void Builder::note_read(ValueId pointer) {
  if (const ValueId root = local_root(pointer); root != ValueId::kNone) note(root).is_read = true;
}

// For text, a variable is read from memory. One load serves until the next store in the order of the code, so that it
// can be printed as the variable's name wherever it is used.
ValueId Builder::reload(VariableId id) {
  const ValueId value = variables_[id].value;
  const ValueId pointer = variables_[id].pointer;
  note_read(pointer);
  if (ir::is_inst(value) && note(value).variable == id && ir::index_of(value) > variables_[id].last_store) return value;
  const ValueId loaded = append_equal({Op::kLoad, type_of(value), {&pointer, 1}}, value);
  note(loaded).variable = id;
  variables_.assign(id, loaded);
  return loaded;
}

ValueId Builder::load(ValueId pointer) {
  if (const VariableId id = ssa_id(pointer); id != VariableId::kNone) {
    return is_text() ? reload(id) : variables_[id].value;
  }
  const TypeId type = type_of(pointer);
  const uint32_t last_write =
      ir::access_of(type) == ir::Access::kRead ? kNoIndex : last_writes_[raw(ir::space_of(type))];
  if (last_write != kNoIndex && !is_text()) {
    const ir::Inst& write = out.code.insts[last_write];
    const auto operands = out.code.operands(write);
    if (write.op == Op::kStore && operands[0] == pointer && is_available(last_write)) return operands[1];
  }
  note_read(pointer);
  return share({Op::kLoad, ir::store_type(type), {&pointer, 1}, last_write}, range_of_type(ir::store_type(type)));
}

void Builder::describe(ValueId value, NameId name) {
  note_read(value);
  append({Op::kDescribe, TypeId::kVoid, {&value, 1}, raw(name)});
}

ValueId Builder::release(ValueId variable) {
  const ValueId value = load(variable);
  variables_.release(note(variable).variable);
  return value;
}

void Builder::store(ValueId pointer, ValueId value) {
  if (const VariableId id = ssa_id(pointer); id != VariableId::kNone) {
    name(value, NameId{out.code[pointer].detail});
    variables_.assign(id, value);
    variables_.note_store(id, next_index());
  } else {
    last_writes_[raw(ir::space_of(type_of(pointer)))] = next_index();
  }
  append({Op::kStore, TypeId::kVoid, std::array{pointer, value}});
}

}  // namespace woad::optimize
