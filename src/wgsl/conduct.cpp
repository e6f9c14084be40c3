#include "wgsl/conduct.hpp"

#include "ir/builtins.hpp"

namespace woad::wgsl {
namespace {

// All that other invocations can see is one region, since bindings may overlap. It includes whether this invocation
// still takes part. The next are for private variables, and the rest for those of the function.
constexpr Regions kShared = 1;
constexpr uint32_t kPrivateCount = 8;
constexpr uint32_t kLocalCount = 23;
constexpr Regions kPrivates = ((1U << kPrivateCount) - 1) << 1;
static_assert(1 + kPrivateCount + kLocalCount == kRegionCount);

}  // namespace

bool Conduct::is_repeatable() const { return !is_ordered() && (reads & kShared) == 0; }

Conducts::Conducts(const ir::Module& work, uint32_t function_count)
    : work_(work), functions_(function_count, {kShared | kPrivates, kShared | kPrivates, true, true}) {}

void Conducts::summarize(ir::FunctionId id, Conduct all) {
  all.reads &= kShared | kPrivates;
  all.writes &= kShared | kPrivates;
  functions_[id] = all;
}

Regions Conducts::regions_of(ir::ValueId pointer) const {
  const ir::TypeId type = work_.type_of(pointer);
  if (!ir::is_pointer(type) || ir::access_of(type) == ir::Access::kRead) return 0;
  const ir::Space space = ir::space_of(type);
  if (space > ir::Space::kPrivate) return space == ir::Space::kHandle ? 0 : kShared;
  const ir::ValueId root = root_of(work_.code, pointer);
  if (space == ir::Space::kFunction) return 1U << (1 + kPrivateCount + ir::index_of(root) % kLocalCount);
  return ir::is_inst(root) ? kPrivates : 1U << (1 + ir::index_of(root) % kPrivateCount);
}

Conduct Conducts::of_builtin(const ir::Inst& inst) const {
  const ir::OpInfo& row = ir::info(inst.op);
  const bool is_collective = row.has(ir::kCollective);
  // Atomic loads keep their order too.
  if (row.has(ir::kWrites | ir::kAtomic | ir::kBarrier)) return {kShared, kShared, is_collective};
  const bool reads_texels =
      inst.op == ir::Op::kTextureLoad &&
      work_.types[work_.type_of(work_.code.operands(inst)[0])].texture.access != ir::Access::kRead;
  return {is_collective || reads_texels ? kShared : 0, 0, is_collective};
}

Conduct Conducts::of(const ir::Inst& inst) const {
  using ir::Op;
  switch (inst.op) {
    case Op::kLoad: return {.reads = regions_of(work_.code.operands(inst)[0])};
    case Op::kStore: return {.writes = regions_of(work_.code.operands(inst)[0])};
    case Op::kDiscard: return {.writes = kShared};
    case Op::kLoop: return {.may_loop = true};
    case Op::kCall: {
      Conduct conduct = functions_[ir::FunctionId{inst.detail}];
      for (const ir::ValueId argument : work_.code.operands(inst)) {
        const Regions regions = regions_of(argument);
        conduct |= {regions, regions};
      }
      return conduct;
    }
    default: return inst.op >= Op::kDpdx ? of_builtin(inst) : Conduct{};
  }
}

}  // namespace woad::wgsl
