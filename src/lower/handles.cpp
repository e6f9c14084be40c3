// A texture or sampler is a pointer: to its variable, or to an element of a binding array. It is loaded where it is
// used.
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

// In a callee's key, in place of a constant index.
constexpr ValueId kWhole = ValueId::kNone;
constexpr ValueId kIndexIsArgument = ir::make_value(ir::ValueKind::kInst, 0);

}  // namespace

// A constant index stays one in the callee, since any other needs a feature of the device.
void pass_handle(Lowerer& l, ValueId handle, Callee& callee) {
  const bool is_element = ir::is_inst(handle);
  const ValueId index = is_element ? l.out.code.operand(handle, 1) : kWhole;
  callee.key.add(raw(is_element ? l.out.code.operand(handle, 0) : handle));
  callee.key.add(raw(ir::is_inst(index) ? kIndexIsArgument : index));
  if (ir::is_inst(index)) callee.arguments.add(l.as_unsigned(index));
}

Lowered receive_handle(Lowerer& l, KeyReader& key) {
  const auto variable = key.next<ValueId>();
  const auto index = key.next<ValueId>();
  if (index == kWhole) return {variable};
  // Its access cannot be made among the parameters.
  const ValueId element = index == kIndexIsArgument ? l.parameter(TypeId::kU32) : index;
  return {.place = element_place(l, root_place(l, variable), element)};
}

}  // namespace woad::lower
