// Atomics and barriers. WGSL's atomics are relaxed, and its barriers reach no further than the workgroup.
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

constexpr uint32_t kOrdering = uint32_t{spv::MemorySemanticsAcquireMask} | spv::MemorySemanticsReleaseMask |
                               spv::MemorySemanticsAcquireReleaseMask | spv::MemorySemanticsSequentiallyConsistentMask;

constexpr std::array<std::pair<uint32_t, Op>, 3> kBarriers = {{
    {spv::MemorySemanticsWorkgroupMemoryMask, Op::kWorkgroupBarrier},
    {spv::MemorySemanticsUniformMemoryMask, Op::kStorageBarrier},
    {spv::MemorySemanticsImageMemoryMask, Op::kTextureBarrier},
}};

uint32_t constant_operand(Reader& r, Id id) {
  const auto known = known_integer(r, id);
  if (!known) wrong_id(r, id, "an integer constant");
  return known.value_or(0);
}

// WGSL's exchange may fail although the values are equal, and SPIR-V's may not.
ValueId compare_exchange(Reader& r, PlaceId target, ValueId expected, ValueId desired) {
  const ValueId found = add_variable(r, r.type_of(expected));
  add(r, Op::kLoop);
  const ValueId result = apply(r, Op::kAtomicCompareExchangeWeak, {address_of(r, target).pointer, expected, desired});
  const ValueId old = member(r, result, 0);
  const ValueId is_done = apply(r, Op::kOr, {member(r, result, 1), apply(r, Op::kNotEqual, {old, expected})});
  add(r, Op::kStore, TypeId::kVoid, {found, old});
  add_break_if(r, is_done);
  add(r, Op::kContinuing);
  add(r, Op::kEndLoop);
  return add_load(r, found);
}

// A minimum or maximum whose signedness is not that of its memory.
ValueId exchange_extreme(Reader& r, PlaceId target, Meaning meaning, ValueId argument) {
  const TypeId type = r.type_of(argument);
  const ValueId found = add_variable(r, type);
  add(r, Op::kLoop);
  const ValueId old = load(r, target);
  const Scalar sign = meaning.sign.value_or(Scalar::kU32);
  const ValueId extreme =
      apply(r, meaning.op == Op::kAtomicMin ? Op::kMin : Op::kMax, {convert(r, old, sign), convert(r, argument, sign)});
  const ValueId result =
      apply(r, Op::kAtomicCompareExchangeWeak, {address_of(r, target).pointer, old, retype(r, extreme, type)});
  add(r, Op::kStore, TypeId::kVoid, {found, old});
  add_break_if(r, member(r, result, 1));
  add(r, Op::kContinuing);
  add(r, Op::kEndLoop);
  return add_load(r, found);
}

// Compilers write a barrier for memory next to one that waits, and both become the same.
bool ends_with_barrier(const Reader& r, Op wanted) {
  const auto& insts = r.module.code.insts;
  for (size_t i = insts.size(); i > r.block_start && i + kBarriers.size() > insts.size(); --i) {
    if (insts[i - 1].op == wanted) return true;
    if (!ir::info(insts[i - 1].op).has(ir::kBarrier)) break;
  }
  return false;
}

}  // namespace

void lift_atomic(Reader& r, Instruction instruction) {
  const spv::Op op = instruction.op();
  const auto operand = [&](uint32_t index) { return instruction[index + (op == spv::OpAtomicStore ? 0 : 2)]; };
  if ((constant_operand(r, operand(2)) & kOrdering) != 0) {
    warn(r, "WGSL's atomics are relaxed, so one that acquires or releases no longer orders other accesses");
  }
  const PlaceId target = place(r, operand(0));
  const Address address = address_of(r, target);
  if (address.shape != ShapeId::kAtomic) {
    return void(unsupported(r, "an atomic that is not an integer in a storage buffer or in workgroup memory"));
  }
  const TypeId type = r[ir::store_type(r.type_of(address.pointer))].element;
  if (op == spv::OpAtomicStore) return void(apply(r, Op::kAtomicStore, {address.pointer, value(r, operand(3), type)}));
  if (op == spv::OpAtomicLoad) return define(r, instruction, apply(r, Op::kAtomicLoad, {address.pointer}));
  if (op == spv::OpAtomicCompareExchange || op == spv::OpAtomicCompareExchangeWeak) {
    const ValueId desired = value(r, operand(4), type);
    return define(r, instruction, compare_exchange(r, target, value(r, operand(5), type), desired));
  }
  const bool counts = op == spv::OpAtomicIIncrement || op == spv::OpAtomicIDecrement;
  const Meaning meaning = core_meaning(!counts                         ? op
                                       : op == spv::OpAtomicIIncrement ? spv::OpAtomicIAdd
                                                                       : spv::OpAtomicISub);
  const ValueId argument = counts ? number(r, type, 1) : value(r, operand(3), type);
  const bool has_other_sign = meaning.sign && meaning.sign != ir::scalar_of(type);
  define(r, instruction,
         has_other_sign ? exchange_extreme(r, target, meaning, argument)
                        : apply(r, meaning.op, {address.pointer, argument}));
}

bool has_uniform_loads(const Reader& r, const Block& block) {
  if (r.uniform_loads == UniformLoads::kNone) return false;
  const spv::Op last = block.terminator.op();
  if (r.uniform_loads == UniformLoads::kBeforeBranches && (last == spv::OpBranchConditional || last == spv::OpSwitch)) {
    return true;
  }
  for (Instruction next = block.plain; next != block.terminator; next = next.next()) {
    if (next.op() == spv::OpControlBarrier) return true;
  }
  return false;
}

void make_load_uniform(Reader& r, ValueId load) {
  const Origin origin = origin_of(r, load);
  if (origin.op != Op::kLoad && origin.op != Op::kAtomicLoad) return;
  ValueId pointer = origin.operands[0];
  if (ir::space_of(r.type_of(pointer)) != Space::kWorkgroup) return;
  while (ir::is_inst(pointer)) {
    const Origin step = origin_of(r, pointer);
    if (step.op == Op::kIndex ? ir::is_runtime(step.operands[1]) : step.op != Op::kMember) return;
    pointer = step.operands[0];
    // WGSL has no pointer to a vector's component.
    if (ir::is_vector(ir::store_type(r.type_of(pointer)))) return;
  }
  r.module.code.insts[ir::index_of(load)].op = Op::kWorkgroupUniformLoad;
}

void warn_of_coherence(Reader& r) {
  warn(r,
       "WGSL has no `Coherent` or `Volatile`: a write that is not atomic shows only within its workgroup, after a "
       "barrier");
}

// WGSL has no barrier for memory alone, or for a subgroup, so those also wait for the workgroup. The checker refuses
// one that some invocations may not reach.
void lift_barrier(Reader& r, Instruction instruction) {
  const bool waits = instruction.op() == spv::OpControlBarrier;
  const uint32_t scope = constant_operand(r, instruction[waits ? 1 : 0]);
  uint32_t semantics = constant_operand(r, instruction[waits ? 2 : 1]);
  // A barrier for all memory should not need a language feature that the shader has no use for.
  if (!r.has_read_write_image) semantics &= ~uint32_t{spv::MemorySemanticsImageMemoryMask};
  const bool has_resources = (semantics & (kBarriers[1].first | kBarriers[2].first)) != 0;
  if (has_resources && reaches_past_workgroup(scope)) {
    warn(r, "WGSL's barriers order memory only within a workgroup, and this one did so for the whole device");
  }
  if (waits && !has_resources) semantics = spv::MemorySemanticsWorkgroupMemoryMask;
  for (const auto& [memory, op] : kBarriers) {
    if ((semantics & memory) != 0 && !ends_with_barrier(r, op)) add(r, op);
  }
}

}  // namespace woad::lift
