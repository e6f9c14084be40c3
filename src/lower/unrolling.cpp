// An array of subgroup matrices stays in registers only if each index becomes a constant, and is many times slower in
// memory. Drivers unroll only small loops by themselves, and WGSL has no way to ask. They take the request at its word,
// so it is made only of loops that are known to be short.
#include "ir/purity.hpp"
#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

constexpr int64_t kMostLapsOfSource = 64;
// A loop around those gains a few percent, since the driver can then overlap its laps.
constexpr int64_t kMostLapsAround = 8;
constexpr uint32_t kMostSteps = 16;

bool is_made_of(const Lowerer& l, ValueId value, ValueId source, uint32_t& steps) {
  if (value == source) return true;
  if (!ir::is_inst(value) || steps == 0 || ir::purity_of(l.out.code[value].op) != ir::Purity::kComputed) return false;
  --steps;
  return std::ranges::any_of(l.out.code.operands(l.out.code[value]),
                             [&](ValueId operand) { return is_made_of(l, operand, source, steps); });
}

// The driver will know the bound, which is the host's choice of a tile's size.
bool ends_at_open_override(const Lowerer& l, const OpenLoop& loop) {
  const ir::Code& code = l.source.code;
  if (loop.survey->tests == 0) return false;
  const ValueId condition = code.operands(l.body[loop.survey->last_test])[0];
  return ir::is_inst(condition) && ir::is_ordering(code[condition].op) &&
         std::ranges::any_of(code.operands(code[condition]), [&](ValueId side) { return l.pipeline.is_open(side); });
}

bool is_worth_unrolling(Lowerer& l, const OpenLoop& loop, const Counter& counter, ValueId index) {
  if (counter.at_start == ValueId::kNone || !ir::is_constant(counter.first)) return false;
  uint32_t steps = kMostSteps;
  const bool is_source = is_made_of(l, index, counter.at_start, steps);
  if (is_source && ends_at_open_override(l, loop)) return true;
  const optimize::Interval values = l.range(counter.at_start);
  return values.high - values.low < (is_source ? kMostLapsOfSource : kMostLapsAround) * std::abs(stride_of(l, counter));
}

}  // namespace

void unroll_loops_behind(Lowerer& l, ValueId index) {
  if (ir::is_constant(index)) return;
  size_t end = l.counters.size();
  for (size_t depth = l.loops.size(); depth-- > 0;) {
    const OpenLoop& loop = l.loops[depth];
    for (; end > loop.first_counter; --end) {
      if (is_worth_unrolling(l, loop, l.counters[end - 1], index)) l.unroll(loop.opener);
    }
  }
}

}  // namespace woad::lower
