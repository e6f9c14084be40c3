#include "msl/needs.hpp"

#include "text/calls.hpp"

namespace woad::msl {
namespace {

constexpr uint32_t kGlobalBits = 24;

constexpr uint32_t item_for(Need::Kind kind, uint32_t global = 0) { return raw(kind) << kGlobalBits | global; }

}  // namespace

std::span<const Need> Needs::of(ir::FunctionId id) {
  const Range<Need> range = known_.memoize(raw(id), [&] {
    const uint32_t first = size32(needs_);
    if (const auto items = gather(id)) {
      for (const uint32_t item : *items) {
        needs_.push_back({static_cast<Need::Kind>(item >> kGlobalBits), ir::GlobalId{item % (1U << kGlobalBits)}});
      }
    } else if (!diagnostics_.has_errors()) {
      ir::report_too_many_uses(module_, id, diagnostics_);
    }
    return Range<Need>{first, size32(needs_) - first};
  });
  return range.in(needs_);
}

void Needs::collect(ir::FunctionId id, Vector<uint32_t>& items) {
  using enum Need::Kind;
  for (const ir::Inst& inst : module_.body(module_.functions[id])) {
    const auto operands = module_.code.operands(inst);
    switch (inst.op) {
      case ir::Op::kArrayLength:
        items.push_back(item_for(kLength, ir::index_of(text::root_of(module_.code, operands[0]))));
        break;
      case ir::Op::kSubgroupBallot: items.push_back(item_for(kSubgroupSize)); break;
      case ir::Op::kAtomicStoreMax:
      case ir::Op::kAtomicStoreMin: items.push_back(item_for(kWideAtomics)); break;
      case ir::Op::kPrint: items.push_back(item_for(kLogging)); break;
      default:
        if (inst.op >= ir::Op::kSubgroupMatrixLoad) items.push_back(item_for(kSubgroupMatrices));
    }
    for (const ir::ValueId operand : operands) {
      if (ir::kind_of(operand) != ir::ValueKind::kGlobal) continue;
      const ir::Global& global = module_.globals[ir::as_global(operand)];
      if (global.space() == ir::Space::kOutput) continue;
      const bool is_size = global.io.builtin == ir::BuiltinValue::kSubgroupSize;
      items.push_back(is_size ? item_for(kSubgroupSize) : item_for(kVariable, ir::index_of(operand)));
    }
  }
}

}  // namespace woad::msl
