// The streaming copy of a function's instructions, which hands each to the concerns that it has.
#include <algorithm>

#include "ir/builtins.hpp"
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

// A function is specialised for the variable behind each texture and sampler, and for the shape of each pointer.
ValueId lower_call(Lowerer& l, const ir::Inst& inst) {
  const ir::Function& function = l.source.functions[ir::FunctionId{inst.detail}];
  Callee callee(l, Job::kFunction);
  callee.key.add(inst.detail);
  callee.key.add(l.guards_writes && (function.effects & ir::kWritesResources) != 0 ? 1 : 0);
  const ir::Inst* parameter = l.source.body(function).data();
  for (const ValueId argument : l.source.code.operands(inst)) {
    const TypeId type = parameter++->type;
    if (ir::is_pointer(type)) {
      PlaceId place = l.place(argument);
      if (l[ir::store_type(type)].kind == TypeKind::kBuffer && !l[ir::store_type(type)].has(ir::kOverrideSized)) {
        Place converted = l[place];
        converted.type = type;
        if (l[ir::store_type(type)].has(ir::kRuntimeSized)) converted.length = buffer_length(l, place);
        place = l.add_place(converted);
      }
      pass_place(l, place, callee);
    } else if (l[type].is_handle()) {
      pass_handle(l, l.value(argument), callee);
    } else {
      callee.arguments.add(l.value(argument));
    }
  }
  return l.call(callee, inst.type);
}

template <typename Write>
ValueId write_to(Lowerer& l, PlaceId place, TypeId result, Write write) {
  if (ir::space_of(l[place].type) != Space::kStorage) return write();
  return unless_discarded(l, result, write);
}

ValueId lower_atomic(Lowerer& l, const ir::Inst& inst, std::span<const ValueId> operands) {
  const PlaceId place = l.place(operands[0]);
  const auto atomic = [&] {
    std::array<ValueId, 3> values = {pointer_to(l, place)};
    for (size_t i = 1; i < operands.size(); ++i) values[i] = l.value(operands[i]);
    return l.emit(inst.op, inst.type, std::span(values.data(), operands.size()));
  };
  return ir::info(inst.op).has(ir::kWrites) ? write_to(l, place, inst.type, atomic) : atomic();
}

ValueId lower_uniform_load(Lowerer& l, TypeId type, PlaceId place) {
  l.emit(Op::kWorkgroupBarrier, TypeId::kVoid);
  const bool is_atomic = l[l.type_at(place)].kind == TypeKind::kAtomic;
  const ValueId value = is_atomic ? l.emit(Op::kAtomicLoad, type, {pointer_to(l, place)}) : load_place(l, place);
  l.emit(Op::kWorkgroupBarrier, TypeId::kVoid);
  return value;
}

// Only numbers of 32 bits can be printed.
ValueId lower_print(Lowerer& l, ValueId value) {
  const Scalar scalar = ir::scalar_of(l.type_of(value));
  value = l.convert(value, scalar == Scalar::kBool ? Scalar::kU32 : scalar == Scalar::kF16 ? Scalar::kF32 : scalar);
  return unless_discarded(l, TypeId::kVoid, [&] { return l.emit(Op::kPrint, TypeId::kVoid, {value}); });
}

Lowered lower_let(Lowerer& l, const ir::Inst& inst, ValueId operand) {
  if (ir::is_pointer(inst.type)) return {.place = l.place(operand)};
  if (l.is_text() && !l[inst.type].is_handle()) {
    const ValueId value = l.value(operand);
    // The guards make more of a constant integer than of its range.
    return {ir::is_constant(value) && optimize::has_range(inst.type) ? value : l.copy(value, NameId{inst.detail})};
  }
  const Lowered lowered = ir::is_inst(operand) ? l.lowered_form(operand) : Lowered{l.value(operand)};
  l.name(lowered.value, NameId{inst.detail});
  return lowered;
}

PlaceId lower_variable(Lowerer& l, uint32_t at, ValueId initial) {
  const Survey::Variable& variable = l.survey.variable_at(at);
  const NameId name{l.body[at].detail};
  const TypeId type = l.type_of(initial);
  const bool is_in_ssa = variable.fits_ssa && (!l.is_text() || type == TypeId::kI32 || type == TypeId::kU32);
  return root_place(l, is_in_ssa ? l.ssa_variable(initial, variable.outlook, name) : l.variable(type, initial, name));
}

Lowered lower_inst(Lowerer& l, uint32_t at) {
  const ir::Inst& inst = l.body[at];
  const auto operands = l.source.code.operands(inst);
  switch (inst.op) {
    case Op::kLoad: return {load_place(l, l.place(operands[0]))};
    case Op::kStore: {
      const PlaceId place = l.place(operands[0]);
      return {write_to(l, place, TypeId::kVoid, [&] {
        store_place(l, place, l.value(operands[1]));
        return ValueId::kNone;
      })};
    }
    case Op::kParameter: return l.lowered_insts[at];
    case Op::kVar: return {.place = lower_variable(l, at, l.value(operands[0]))};
    case Op::kLet: return lower_let(l, inst, operands[0]);
    case Op::kPhony: return {};
    case Op::kIndex: return lower_index(l, inst);
    case Op::kMember: return lower_member(l, inst);
    case Op::kCall: return {lower_call(l, inst)};
    case Op::kDiscard: lower_discard(l); return {};
    case Op::kArrayLength: return {array_length(l, l.place(operands[0]))};
    case Op::kBufferLength: return {buffer_length(l, l.place(operands[0]))};
    case Op::kBufferView:
    case Op::kBufferArrayView:
      return {.place = view_buffer(l, l.place(operands[0]), inst, l.value(operands[1]),
                                   operands.size() == 3 ? l.value(operands[2]) : ValueId::kNone)};
    case Op::kWorkgroupUniformLoad: return {lower_uniform_load(l, inst.type, l.place(operands[0]))};
    case Op::kPrint: return {lower_print(l, l.value(operands[0]))};
    default:
      if (ir::info(inst.op).has(ir::kSubgroupMatrix)) return {lower_subgroup_matrix_call(l, inst)};
      if (ir::info(inst.op).has(ir::kTexture)) return {lower_texture_call(l, inst)};
      if (ir::info(inst.op).has(ir::kAtomic)) return {lower_atomic(l, inst, operands)};
  }
  return {lower_plain(l, inst, operands)};
}

// A handle has no value to show, and a pointer has one only if it is to a whole variable of a function.
void describe_local(Lowerer& l, uint32_t at) {
  const ir::Inst& inst = l.body[at];
  if ((inst.op != Op::kParameter && inst.op != Op::kVar && inst.op != Op::kLet) || l[inst.type].is_handle()) return;
  const NameId name{inst.detail};
  const Lowered lowered = l.lowered_insts[at];
  if (!ir::is_pointer(inst.type)) {
    l.describe(lowered.value != ValueId::kNone ? lowered.value : load_place(l, lowered.place), name);
  } else if (ir::space_of(inst.type) == Space::kFunction && l[lowered.place].parent == PlaceId::kNone) {
    l.describe(l[lowered.place].root, name);
  }
}

// The index of the marker that ends the unreachable code at `index`, or the end of the function.
uint32_t skip_unreachable(std::span<const ir::Inst> body, uint32_t index) {
  for (uint32_t depth = 0; index < body.size(); ++index) {
    const Op op = body[index].op;
    const bool closes = ir::closes_construct(op);
    if (depth == 0 && (closes || ir::divides_construct(op))) break;
    if (ir::opens_construct(op)) ++depth;
    if (closes) --depth;
  }
  return index;
}

}  // namespace

ValueId lower_plain(Lowerer& l, const ir::Inst& inst, std::span<const ValueId> operands) {
  if (inst.op == Op::kConstruct || inst.op == Op::kSwizzle) {
    ScratchList<ValueId> parts(l.value_stack);
    for (const ValueId operand : operands) parts.add(l.value(operand));
    return l.emit(inst.op, inst.type, parts.items(), inst.detail);
  }
  std::array<ValueId, ir::kMostOverloadParameters> values;
  for (size_t i = 0; i < operands.size(); ++i) values[i] = l.value(operands[i]);
  return lower_operation(l, inst, {values.data(), operands.size()});
}

void begin_copy(Lowerer& l, ir::FunctionId id) {
  const ir::Function& function = l.source.functions[id];
  l.spend(function.body.count);
  l.source_function = &function;
  l.function.name = function.name;
  l.function.effects = function.effects;
  l.function.is_helper = false;
  l.position = l.function.position = function.position;
  l.body = l.source.body(function);
  l.lowered_insts.clear();
  l.lowered_insts.extend(function.body.count);
  l.expect(function.body.count);
  l.survey.run(l.source, l.pipeline, function);
}

void copy_body(Lowerer& l) {
  if (l.open) compute_open_operands(l);
  for (uint32_t at = 0; at < l.body.size(); ++at) {
    if (!l.is_reachable()) at = skip_unreachable(l.body, at);
    if (at == l.body.size() || l.is_over_budget()) break;
    l.position = l.body[at].position;
    if (ir::is_control(l.body[at].op)) {
      l.set_time(at);
      at = lower_control(l, at);
      continue;
    }
    l.lowered_insts[at] = lower_inst(l, at);
    if (l.target.describes_locals) describe_local(l, at);
    if (l.survey.has(at, Survey::kNeedsSpill) && !l.is_text()) spill(l, l.lowered_insts[at]);
  }
  if (!l.is_reachable() || l.is_over_budget()) return;
  // The source of a function with a result never gets here, but an exit that lowering gave a loop may.
  const TypeId type = l.source_function->result;
  leave_function(l, type == TypeId::kVoid ? ValueId::kNone : l.zero(type));
}

void make_function(Lowerer& l, KeyReader key) {
  begin_copy(l, key.next<ir::FunctionId>());
  l.guards_writes = key.next<bool>();
  l.function.result = l.source_function->result;
  for (uint32_t i = 0; i < l.source_function->parameter_count; ++i) {
    const ir::Inst& parameter = l.body[i];
    const NameId name{parameter.detail};
    if (ir::is_pointer(parameter.type)) {
      l.lowered_insts[i] = {.place = receive_place(l, key, name)};
    } else {
      l.lowered_insts[i] =
          l[parameter.type].is_handle() ? receive_handle(l, key) : Lowered{l.parameter(parameter.type, name)};
    }
  }
  const bool merges = !l.is_text() && (l.source_function->effects & ir::kReturnsEarly) != 0 &&
                      (l.pipeline.effects & ir::kIsCollective) != 0;
  if (merges) begin_merged_returns(l);
  copy_body(l);
  if (merges && !l.is_over_budget()) end_merged_returns(l);
}

}  // namespace woad::lower
