// WGSL "statically accessed": the functions and variables that entry points reach.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/diagnostics.hpp"
#include "ir/module.hpp"

namespace woad::ir {

struct Reach {
  std::vector<FunctionId> functions;  // The roots first.
  std::vector<GlobalId> globals;
};

// What all the roots reach together. It costs only what it finds.
Reach reach(const Module& module, std::span<const FunctionId> roots);

// The globals that each of many entry points reaches, without walking the code that they share again for each.
class GlobalUses {
 public:
  using Filter = std::function<bool(const Global&)>;
  GlobalUses(const Module& module, Filter is_wanted) : module_(module), is_wanted_(std::move(is_wanted)) {}

  // In the order of their ids. Absent once all calls together are past `limits::kVariableUses`.
  std::optional<std::vector<GlobalId>> of(FunctionId root);

 private:
  [[nodiscard]] bool is_past_limit() const { return uses_ > limits::kVariableUses; }
  void summarize(FunctionId root);
  // Adds the callees that have no summary yet to `waiting`; if there are none, makes the function's.
  bool try_summary(FunctionId id, std::vector<FunctionId>& waiting);

  const Module& module_;
  Filter is_wanted_;
  // A summary lists globals, and marked callees whose own summaries were too long to copy into it.
  IdMap<Range<uint32_t>> summaries_;
  std::vector<uint32_t> items_;
  uint64_t uses_ = 0;
};

// For when `GlobalUses::of` gives nothing.
void report_too_many_uses(const Module& module, FunctionId entry_point, Diagnostics& diagnostics);

}  // namespace woad::ir
