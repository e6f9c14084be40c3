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

// What each of many entry points reaches, without walking the code that they share again for each.
// An item is any number below 2^31.
class Summaries {
 public:
  Summaries(const Summaries&) = delete;
  Summaries& operator=(const Summaries&) = delete;

 protected:
  explicit Summaries(const Module& module) : module_(module) {}
  ~Summaries() = default;

  // Adds a function's own items, in any order.
  virtual void collect(FunctionId id, Vector<uint32_t>& items) = 0;
  // Sorted. Absent once all calls together are past `limits::kVariableUses`.
  std::optional<Vector<uint32_t>> gather(FunctionId root);
  // Whether the limit has room for that.
  bool spend(uint64_t uses) { return (uses_ += uses) <= limits::kVariableUses; }

  const Module& module_;

 private:
  void summarize(FunctionId root);
  // Adds the callees that have no summary yet to `waiting`; if there are none, makes the function's.
  bool try_summary(FunctionId id, Vector<FunctionId>& waiting);

  // A summary lists items, and marked callees whose own summaries were too long to copy into it.
  IdMap<Range<uint32_t>> summaries_;
  SmallVector<uint32_t, 32> items_;
  uint64_t uses_ = 0;
};

class GlobalUses final : private Summaries {
 public:
  // Only those in the address spaces from `first` to `last`.
  GlobalUses(const Module& module, Space first, Space last) : Summaries(module), first_(first), last_(last) {}

  // In the order of their ids. Absent past the limit.
  std::optional<Vector<GlobalId>> of(FunctionId root);

 private:
  void collect(FunctionId id, Vector<uint32_t>& items) override;

  Space first_;
  Space last_;
};

// For when `GlobalUses::of` gives nothing.
void report_too_many_uses(const Module& module, FunctionId entry_point, Diagnostics& diagnostics);

}  // namespace woad::ir
