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

constexpr uint32_t kResources = kBarriers[1].first | kBarriers[2].first;
constexpr uint32_t kAnyMemory = kBarriers[0].first | kResources;

// In the header. It gives WGSL's own `storageBarrier` the scope of the device.
constexpr uint32_t kNagaAsGenerator = 28;

bool reaches_past_workgroup(uint32_t scope) { return scope < spv::ScopeWorkgroup || scope == spv::ScopeQueueFamily; }

// A workgroup passes data to another by writing it, a barrier, and a signal. The data is coherent and the signal is
// atomic; or the signal is volatile; or it takes three atomics, to write the data, to signal and to read the data.
// With less than that, a barrier for the device and `Coherent` mean no more than what WGSL has.
void check_signals(Reader& r) {
  const Signals& signals = r.signals;
  if (signals.has_barrier && (signals.is_volatile || signals.atomics >= (signals.is_coherent ? 1U : 3U))) {
    unsupported(r, "a barrier that orders memory between workgroups",
                "if only the workgroup needs the order, write `groupMemoryBarrier()` in GLSL, or leave out "
                "`globallycoherent` in HLSL; otherwise split the work into two dispatches");
  }
}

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
  const uint32_t semantics = constant_operand(r, operand(2));
  if ((semantics & kOrdering) != 0 && (semantics & kAnyMemory) != 0) {
    unsupported(r, "an atomic that acquires or releases");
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
  const bool takes_any_index =
      r.uniform_loads == UniformLoads::kAtAnyIndex && r.at.next().op() == spv::OpControlBarrier;
  while (ir::is_inst(pointer)) {
    const Origin step = origin_of(r, pointer);
    if (step.op == Op::kIndex ? !takes_any_index && ir::is_runtime(step.operands[1]) : step.op != Op::kMember) return;
    pointer = step.operands[0];
    // WGSL has no pointer to a vector's component.
    if (ir::is_vector(ir::store_type(r.type_of(pointer)))) return;
  }
  r.module.code.insts[ir::index_of(load)].op = Op::kWorkgroupUniformLoad;
}

void note_memory_operands(Reader& r, Instruction instruction, Id pointer, uint32_t at) {
  const uint32_t mask = instruction[at];
  if (mask == 0) return;
  const uint32_t storage = r.binary.storage_class(pointer);
  if (storage != spv::StorageClassStorageBuffer && storage != spv::StorageClassUniform) return;
  const bool has_scope =
      (mask & (spv::MemoryAccessMakePointerAvailableMask | spv::MemoryAccessMakePointerVisibleMask)) != 0;
  const Id scope = instruction[at + ((mask & spv::MemoryAccessAlignedMask) != 0 ? 2 : 1)];
  r.signals.is_coherent |= has_scope && reaches_past_workgroup(constant_operand(r, scope));
  r.signals.is_volatile |= (mask & spv::MemoryAccessVolatileMask) != 0;
  check_signals(r);
}

// WGSL has no barrier for memory alone, or for a subgroup, so those also wait for the workgroup. The checker refuses
// one that some invocations may not reach.
void lift_barrier(Reader& r, Instruction instruction) {
  const bool waits = instruction.op() == spv::OpControlBarrier;
  const uint32_t scope = constant_operand(r, instruction[waits ? 1 : 0]);
  uint32_t semantics = constant_operand(r, instruction[waits ? 2 : 1]);
  // A barrier for all memory should not need a language feature that the shader has no use for.
  if (!r.has_read_write_image) semantics &= ~uint32_t{spv::MemorySemanticsImageMemoryMask};
  const bool has_resources = (semantics & kResources) != 0;
  r.signals.has_barrier |= has_resources && reaches_past_workgroup(scope) && r.binary.words[2] != kNagaAsGenerator;
  check_signals(r);
  if (waits && !has_resources) semantics = spv::MemorySemanticsWorkgroupMemoryMask;
  for (const auto& [memory, op] : kBarriers) {
    if ((semantics & memory) != 0 && !ends_with_barrier(r, op)) add(r, op);
  }
}

}  // namespace woad::lift
