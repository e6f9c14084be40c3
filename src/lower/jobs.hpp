// The functions that are yet to be made. There is one for each distinct key.
#pragma once

#include "ir/module.hpp"
#include "optimize/interval.hpp"

namespace woad::lower {

// The first word of a key. That of an entry point or function goes on with its index.
enum class Job : uint32_t { kEntryPoint, kFunction, kLoad, kStore, kCountLap, kLoadExternal, kSampleExternal };

// A function of the source is made after all that call it, so the ranges of all its arguments are known by then.
class Jobs {
 public:
  ir::FunctionId add(std::span<const uint32_t> key, uint32_t parameters) {
    const auto [index, is_new] = keys_.intern(key);
    if (!is_new) return ir::FunctionId{index};
    const auto job = static_cast<Job>(key[0]);
    // In the source, each function is after those that it calls. Helpers call only each other, in any order.
    const uint32_t rank = job == Job::kEntryPoint ? UINT32_MAX : job == Job::kFunction ? key[1] + 1 : 0;
    waiting_.push_back(pair_key(rank, ~index));
    std::ranges::push_heap(waiting_);
    first_ranges_.push_back(size32(ranges_));
    ranges_.resize(ranges_.size() + parameters, kNoArguments);
    return ir::FunctionId{index};
  }
  [[nodiscard]] bool are_done() const { return waiting_.empty(); }
  ir::FunctionId take() {
    std::ranges::pop_heap(waiting_);
    const ir::FunctionId id{~static_cast<uint32_t>(waiting_.back())};
    waiting_.pop_back();
    return id;
  }
  // Valid until the next `add`.
  [[nodiscard]] std::span<const uint32_t> key(ir::FunctionId id) const { return keys_[raw(id)]; }

  void widen_parameter(ir::FunctionId id, uint32_t index, optimize::Interval argument) {
    optimize::Interval& range = ranges_[first_ranges_[raw(id)] + index];
    range = hull(range, argument);
  }
  // What all its arguments are within.
  [[nodiscard]] optimize::Interval parameter(ir::FunctionId id, uint32_t index) const {
    const optimize::Interval range = ranges_[first_ranges_[raw(id)] + index];
    return static_cast<Job>(key(id)[0]) == Job::kFunction && range != kNoArguments ? range : optimize::kAnyNumber;
  }

 private:
  static constexpr optimize::Interval kNoArguments = {INT64_MAX, INT64_MIN};

  SequenceTable keys_;  // By lowered FunctionId.
  SmallVector<uint64_t, 16> waiting_;
  SmallVector<uint32_t, 16> first_ranges_;
  SmallVector<optimize::Interval, 16> ranges_;
};

}  // namespace woad::lower
