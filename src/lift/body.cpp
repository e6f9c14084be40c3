#include "lift/body.hpp"

#include "lift/reader.hpp"

namespace woad::lift {

Body::Body(Reader& reader)
    : module(reader.module),
      blocks(reader.source->blocks.in(reader.binary.blocks)),
      kill_state(reader.kill_state),
      reader_(reader) {
  kill_state = {.loops_left = reader.source->looping_calls};
}

uint32_t Body::block_index(Id label) {
  const Node& node = reader_[label];
  const uint32_t index = node.index - reader_.source->blocks.first;
  if (node.kind == Kind::kLabel && index < blocks.size()) return index;
  wrong_id(reader_, label, "a label");
  return 0;
}

void Body::add_plain(const Block& block) {
  reader_.block_start = size32(module.code.insts);
  reader_.block_has_uniform_loads = has_uniform_loads(reader_, block);
  for (Instruction next = block.plain; next != block.terminator; next = next.next()) {
    reader_.at = next;
    if (!take_step(reader_, 1 + next.size() / 8)) return;
    lift_instruction(reader_, next);
  }
}

void Body::add_kill() {
  Reader& r = reader_;
  add(Op::kDiscard);
  if (r.is_killed == ValueId::kNone || (r[r.source->definition.result()].uses & kIsShared) == 0) return;
  add(Op::kStore, TypeId::kVoid, {r.is_killed, ir::make_value(module.constants.boolean(true))});
}

ValueId Body::or_killed(ValueId condition) {
  if (!kill_state.is_pending) return condition;
  const ValueId is_killed = add_load(reader_, reader_.is_killed);
  const bool is_false = condition == ir::make_value(module.constants.boolean(false));
  return is_false ? is_killed : add(Op::kOr, TypeId::kBool, {condition, is_killed});
}

void Body::settle_kill() {
  if (kill_state.open_continuings != 0 || !std::exchange(kill_state.is_pending, false)) return;
  if (kill_state.loops_left != 0) add_return_if_killed(reader_);
}

void Body::add_exit(Instruction terminator) {
  Reader& r = reader_;
  const spv::Op op = terminator.op();
  if (terminator != Instruction()) r.at = terminator;
  if (is_kill(op)) add_kill();
  const bool has_result = r.result != TypeId::kVoid;
  if (has_result && r.outputs.empty() ? op == spv::OpReturn : op == spv::OpReturnValue) wrong_types(r);
  if (!has_result || (op != spv::OpReturn && op != spv::OpReturnValue)) return add_zero_return(r);
  add(Op::kReturn, TypeId::kVoid, {op == spv::OpReturn ? gather_outputs(r) : value(terminator[0], r.result)});
}

ValueId Body::add(Op op, TypeId type, std::span<const ValueId> operands, uint32_t detail) {
  take_step(reader_);
  return ir::make_value(ir::ValueKind::kInst,
                        module.code.add(op, type, operands, detail, reader_.binary.offset(reader_.at)));
}

TypeId Body::value_type(Id type) { return lift::value_type(reader_, type); }
ValueId Body::value(Id id, TypeId type) { return lift::value(reader_, id, type); }

ValueId Body::selector(Id id) {
  const ValueId found = lift::value(reader_, id);
  return is_index(reader_, found) ? found : wrong_types(reader_);
}

bool Body::is_undefined(Id id) const { return reader_.binary.definition(id).op() == spv::OpUndef; }
void Body::define(Id id, ValueId value) { reader_.bind(id, Kind::kValue, raw(value)); }
NameId Body::name_of(Id id) { return lift::name_of(reader_, id); }

void Body::locate(Instruction instruction) {
  if (instruction != Instruction()) reader_.at = instruction;
}
void Body::corrupt(std::string_view why) { lift::corrupt(reader_, why); }
void Body::past_limit(std::string_view what) { lift::past_limit(reader_, what); }
bool Body::has_failed() const { return reader_.has_failed; }

}  // namespace woad::lift
