// Loads, stores, atomics and barriers, under either memory model.
#include "spirv/writer.hpp"

namespace woad::spirv {
namespace {

bool is_wrapped(const Writer& w, ValueId pointer) {
  if (ir::kind_of(pointer) != ir::ValueKind::kGlobal) return false;
  const TypeId type = w.type_of(pointer);
  return ir::is_host_visible(ir::space_of(type)) && !is_own_block(w.module.types[ir::store_type(type)]);
}

Id access_chain(Writer& w, TypeId type, std::span<const ValueId> operands) {
  const Id result = w.emit(spv::OpAccessChain, type, {w.value(operands[0])});
  if (is_wrapped(w, operands[0])) w.body.push(w.u32(0));
  w.push_values(operands.subspan(1));
  if (ir::space_of(type) == Space::kHandle && !ir::is_constant(operands[1])) {
    w.decorate(result, spv::DecorationNonUniform);
  }
  return result;
}

Id pointer(Writer& w, ValueId value) {
  return is_wrapped(w, value) ? access_chain(w, w.type_of(value), {&value, 1}) : w.value(value);
}

}  // namespace

// Under the Vulkan model, barriers order only the accesses that are marked as not private.
void push_memory_operands(Writer& w, ValueId pointer) {
  if (!w.options.vulkan_memory_model) return;
  const TypeId type = w.type_of(pointer);
  const Space space = ir::space_of(type);
  if (space == Space::kWorkgroup || (space == Space::kStorage && ir::access_of(type) == ir::Access::kReadWrite)) {
    w.body.push(spv::MemoryAccessNonPrivatePointerMask);
  }
}

Id write_memory_access(Writer& w, const ir::Inst& inst) {
  const auto operands = w.module.code.operands(inst);
  if (inst.op == Op::kAccess) return access_chain(w, inst.type, operands);
  if (inst.op == Op::kArrayLength) {
    const uint32_t member =
        is_wrapped(w, operands[0]) ? 0 : w.module.types[ir::store_type(w.type_of(operands[0]))].count - 1;
    return w.emit(spv::OpArrayLength, inst.type, {w.value(operands[0]), member});
  }
  const Id address = pointer(w, operands[0]);
  Id result = 0;
  if (inst.op == Op::kLoad) {
    result = w.emit(spv::OpLoad, inst.type, {address});
  } else {
    w.body.add(spv::OpStore, {address, w.value(operands[1])});
  }
  push_memory_operands(w, operands[0]);
  return result;
}

// WGSL's atomics are relaxed.
Id write_atomic(Writer& w, const ir::Inst& inst, spv::Op op) {
  const auto operands = w.module.code.operands(inst);
  const Id address = pointer(w, operands[0]);
  const Id scope =
      w.u32(ir::space_of(w.type_of(operands[0])) == Space::kWorkgroup ? spv::ScopeWorkgroup : spv::ScopeDevice);
  const Id relaxed = w.u32(spv::MemorySemanticsMaskNone);
  if (op == spv::OpAtomicStore) {
    w.body.add(op, {address, scope, relaxed, w.value(operands[1])});
    return 0;
  }
  if (ir::is_wide_atomic(inst.op)) {
    // The first component becomes the low word.
    const TypeId wide = ir::store_type(w.type_of(operands[0]));
    w.require(spv::CapabilityInt64Atomics);
    w.emit(op, wide, {address, scope, relaxed, w.emit(spv::OpBitcast, wide, {w.value(operands[1])})});
    return 0;
  }
  if (op != spv::OpAtomicCompareExchange) {
    const Id result = w.emit(op, inst.type, {address, scope, relaxed});
    w.push_values(operands.subspan(1));
    return result;
  }
  const Id expected = w.value(operands[1]);
  const Id desired = w.value(operands[2]);
  const Id old = w.emit(op, w.type_of(operands[1]), {address, scope, relaxed, relaxed, desired, expected});
  const Id exchanged = w.emit(spv::OpIEqual, TypeId::kBool, {old, expected});
  return w.emit(spv::OpCompositeConstruct, inst.type, {old, exchanged});
}

Id write_barrier(Writer& w, Op op) {
  uint32_t semantics = spv::MemorySemanticsAcquireReleaseMask;
  semantics |= op == Op::kWorkgroupBarrier ? spv::MemorySemanticsWorkgroupMemoryMask
               : op == Op::kStorageBarrier ? spv::MemorySemanticsUniformMemoryMask
                                           : spv::MemorySemanticsImageMemoryMask;
  if (w.options.vulkan_memory_model) {
    semantics |= spv::MemorySemanticsMakeAvailableMask | spv::MemorySemanticsMakeVisibleMask;
  }
  w.barrier_semantics |= semantics;
  w.body.add(spv::OpControlBarrier, {w.u32(spv::ScopeWorkgroup), w.u32(spv::ScopeWorkgroup), w.u32(semantics)});
  return 0;
}

}  // namespace woad::spirv
