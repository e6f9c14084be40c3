// WGSL "statically accessed": the functions and variables that entry points reach.
#pragma once

#include <optional>
#include <span>

#include "base/diagnostics.hpp"
#include "ir/module.hpp"

namespace woad::ir {

struct Reach {
  SmallVector<FunctionId, 16> functions;  // The roots first.
  SmallVector<GlobalId, 16> globals;
};

// What all the roots reach together. It costs only what it finds.
Reach reach(const Module& module, std::span<const FunctionId> roots);

// The globals that each of many entry points reaches, without walking the code that they share again for each.
class GlobalUses {
 public:
  // Only those in the address spaces from `first` to `last`.
  GlobalUses(const Module& module, Space first, Space last) : module_(module), first_(first), last_(last) {}

  // In the order of their ids. Absent once all calls together are past `limits::kVariableUses`.
  std::optional<Vector<GlobalId>> of(FunctionId root);

 private:
  [[nodiscard]] bool is_past_limit() const { return uses_ > limits::kVariableUses; }
  void summarize(FunctionId root);
  // Adds the callees that have no summary yet to `waiting`; if there are none, makes the function's.
  bool try_summary(FunctionId id, Vector<FunctionId>& waiting);

  const Module& module_;
  Space first_;
  Space last_;
  // A summary lists globals, and marked callees whose own summaries were too long to copy into it.
  IdMap<Range<uint32_t>> summaries_;
  SmallVector<uint32_t, 32> items_;
  uint64_t uses_ = 0;
};

// For when `GlobalUses::of` gives nothing.
void report_too_many_uses(const Module& module, FunctionId entry_point, Diagnostics& diagnostics);

}  // namespace woad::ir
