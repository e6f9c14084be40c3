#include "analysis/variables.hpp"

#include <algorithm>
#include <utility>

namespace woad::analysis {

void Variables::start_function(uint32_t size) {
  slots_.assign(size, {});
  log_.clear();
  loops_.clear();
  pinned_ = 0;
}

void Variables::add_loop_heads(Variable variable) {
  Slot& slot = slots_[variable];
  const auto first = std::partition_point(loops_.begin(), loops_.end(),
                                          [&](const Loop& loop) { return loop.start <= slot.last_loop; });
  for (auto loop = first; loop != loops_.end(); ++loop) {
    loop->heads.push_back({variable, graph_.add(nullptr, slot.node), slot.node});
    slot.node = loop->heads.back().node;
    graph_.spend(4);
  }
  slot.last_loop = loops_.back().start;
}

void Variables::find_changes(uint32_t from, uint32_t start) {
  changes_.clear();
  ++stamp_;
  graph_.spend(log_.size() - from);
  for (const Change& change : std::span(log_).subspan(from)) {
    Slot& slot = slots_[change.variable];
    const bool is_first = std::exchange(slot.stamp, stamp_) != stamp_;
    if (is_first && change.variable < start && change.old != slot.node) changes_.push_back(change);
  }
}

void Variables::open(Join& join, uint32_t start) const {
  join.start = start;
  join.mark = join.cursor = join.rewound = size32(log_);
  join.is_reached = false;
  join.values.clear();
}

// A variable that has not changed since the last arrival has nothing new to bring.
void Variables::arrive(Join& join) {
  find_changes(join.cursor, join.start);
  for (const Change& change : changes_) {
    if (join.is_reached) join.values.push_back({change.variable, change.old});
    join.values.push_back({change.variable, slots_[change.variable].node});
  }
  join.cursor = size32(log_);
  join.is_reached = true;
}

void Variables::rewind(Join& join) {
  find_changes(join.rewound, join.start);
  for (const Change& change : changes_) set(change.variable, change.old);
  join.rewound = size32(log_);
}

void Variables::close(Join& join) {
  rewind(join);
  ++stamp_;
  for (const auto [variable, node] : join.values) {
    if (std::exchange(slots_[variable].stamp, stamp_) != stamp_) set(variable, graph_.add());
    graph_.connect(slots_[variable].node, node);
  }
  // The constructs around this one need only its net effect.
  const uint32_t from = std::max(join.mark, pinned_);
  find_changes(from, join.start);
  log_.resize(from);
  log_.append(changes_);
}

void Variables::iterate() {
  for (Head& head : loops_.back().heads) {
    head.varies = slots_[head.variable].node != head.node;
    if (head.varies) graph_.connect(head.node, slots_[head.variable].node);
  }
}

// No jump leaves two loops, so the log of this one can be replaced by what it did to the values before it.
void Variables::leave_loop(Join& exit) {
  close(exit);
  log_.resize(exit.mark);
  pinned_ = std::min(pinned_, exit.mark);
  for (const Head& head : loops_.back().heads) {
    const NodeId after = std::exchange(slots_[head.variable].node, head.before);
    if (head.varies || after != head.node) set(head.variable, after);
  }
  loops_.pop_back();
}

}  // namespace woad::analysis
