#include "ir/reach.hpp"

#include <algorithm>

namespace woad::ir {
namespace {

constexpr uint32_t kCalleeMark = 1U << 31;
constexpr uint32_t kLongestCopiedSummary = 64;

template <typename Id>
void add_once(Vector<Id>& found, HashIndex& index, Id id) {
  const uint32_t hash = hash_mix(0, raw(id));
  if (index.find(hash, [&](uint32_t at) { return found[at] == id; }) != kNoIndex) return;
  index.insert(hash, size32(found));
  found.push_back(id);
}

}  // namespace

Reach reach(const Module& module, std::span<const FunctionId> roots) {
  Reach found;
  HashIndex functions;
  HashIndex globals;
  for (const FunctionId root : roots) add_once(found.functions, functions, root);
  for (size_t next = 0; next < found.functions.size(); ++next) {
    for (const Inst& inst : module.body(module.functions[found.functions[next]])) {
      if (inst.op == Op::kCall) add_once(found.functions, functions, FunctionId{inst.detail});
      for (const ValueId operand : module.code.operands(inst)) {
        if (kind_of(operand) == ValueKind::kGlobal) add_once(found.globals, globals, as_global(operand));
      }
    }
  }
  return found;
}

bool Summaries::try_summary(FunctionId id, Vector<FunctionId>& waiting) {
  const size_t already_waiting = waiting.size();
  SmallVector<uint32_t, 32> found;
  SmallVector<uint32_t, 32> callees;
  for (const Inst& inst : module_.body(module_.functions[id])) {
    if (inst.op == Op::kCall) callees.push_back(inst.detail);
  }
  sort_distinct(callees);
  for (const uint32_t callee : callees) {
    const auto summary = summaries_.find(callee);
    if (!summary) {
      waiting.push_back(FunctionId{callee});
    } else if (summary->count > kLongestCopiedSummary) {
      found.push_back(callee | kCalleeMark);
    } else if (spend(summary->count)) {
      found.append(summary->in(items_));
    }
  }
  if (waiting.size() != already_waiting) return false;
  collect(id, found);
  sort_distinct(found);
  const uint32_t first = size32(items_);
  items_.append(found);
  summaries_.insert(raw(id), {first, size32(items_) - first});
  return true;
}

void Summaries::summarize(FunctionId root) {
  SmallVector<FunctionId, 16> waiting;
  waiting.push_back(root);
  while (!waiting.empty()) {
    if (summaries_.find(raw(waiting.back())) || try_summary(waiting.back(), waiting)) waiting.pop_back();
  }
}

std::optional<Vector<uint32_t>> Summaries::gather(FunctionId root) {
  summarize(root);
  SmallVector<uint32_t, 32> found;
  HashIndex index;
  add_once(found, index, raw(root) | kCalleeMark);
  Vector<uint32_t> items;
  for (size_t next = 0; next < found.size(); ++next) {
    if ((found[next] & kCalleeMark) == 0) {
      items.push_back(found[next]);
    } else if (const auto summary = summaries_.find(found[next] & ~kCalleeMark)) {
      if (!spend(summary->count)) return std::nullopt;
      for (const uint32_t item : summary->in(items_)) add_once(found, index, item);
    }
  }
  std::sort(items.begin(), items.end());
  return items;
}

void GlobalUses::collect(FunctionId id, Vector<uint32_t>& items) {
  for (const Inst& inst : module_.body(module_.functions[id])) {
    for (const ValueId operand : module_.code.operands(inst)) {
      if (kind_of(operand) != ValueKind::kGlobal) continue;
      const Space space = module_.globals[as_global(operand)].space();
      if (space >= first_ && space <= last_) items.push_back(index_of(operand));
    }
  }
}

std::optional<Vector<GlobalId>> GlobalUses::of(FunctionId root) {
  const std::optional<Vector<uint32_t>> items = gather(root);
  if (!items) return std::nullopt;
  Vector<GlobalId> globals;
  for (const uint32_t item : *items) globals.push_back(GlobalId{item});
  return globals;
}

void report_too_many_uses(const Module& module, FunctionId entry_point, Diagnostics& diagnostics) {
  diagnostics.error(Span::at(module.functions[entry_point].position), woad::Code::kPastLimit,
                    "the entry points together use variables more often than the limit of {}", limits::kVariableUses);
}

}  // namespace woad::ir
