#include "optimize/variables.hpp"

#include "base/limits.hpp"

namespace woad::optimize {
namespace {

// Each edge looks at every change since its join was opened, so there cannot be many of both.
constexpr uint32_t kManyEdges = 8;
constexpr uint32_t kManyChanges = 16;

// A SPIR-V phi has room for 32,766, and may also have to list the end of each case that cannot be reached.
constexpr uint32_t kMostEdges = 32'766 - limits::kCaseSelectors - 1;

}  // namespace

void Variables::begin_function() {
  variables_.truncate(0);
  log_.clear();
  joins_.clear();
  records_.clear();
  now = 0;
}

VariableId Variables::add(ValueId pointer, ValueId value, TypeId type, Outlook outlook) {
  return variables_.add({pointer, value, outlook, has_range(type)});
}

void Variables::assign(VariableId id, ValueId value) {
  Variable& variable = variables_[id];
  if (!joins_.empty() && (variable.last_change == kNoIndex || variable.last_change < joins_.back().first_change)) {
    log_.push_back({id, variable.value, std::exchange(variable.last_change, size32(log_))});
  }
  variable.value = value;
}

bool Variables::pay_for_phi(VariableId id, uint32_t edges) {
  Variable& variable = variables_[id];
  if (!is_wanted(variable)) return false;
  // A value that all edges share takes no words, but it does take time.
  const uint32_t words = edges == 1 ? 1 : 3 + 2 * edges;
  variable.is_retired = words > variable.outlook.memory_words || edges > kMostEdges;
  variable.outlook.memory_words -= words;
  return !variable.is_retired;
}

Variables::JoinId Variables::open_join() {
  if (joins_.empty()) records_.clear();
  joins_.push_back({size32(log_)});
  return size32(joins_) - 1;
}

Interval Variables::range(const Variable& variable) const {
  return variable.has_range ? facts_.range(variable.value) : Interval{};
}

void Variables::record(Join& join, VariableId id) {
  Variable& variable = variables_[id];
  if (!is_wanted(variable) || std::exchange(variable.last_edge, edge_count_) == edge_count_) return;
  const uint32_t previous = std::exchange(join.last_record, size32(records_));
  records_.push_back({id, variable.value, join.edges, previous, range(variable)});
}

void Variables::retire_changed(JoinId id) {
  const uint32_t first = joins_[id].first_change;
  for (; log_.size() > first; log_.pop_back()) variables_[log_.back().variable].is_retired = true;
  for (; id < joins_.size(); ++id) joins_[id].first_change = first;
}

void Variables::add_edge(JoinId id) {
  Join& join = joins_[id];
  ++edge_count_;
  if (join.edges >= kManyEdges && log_.size() - join.first_change > kManyChanges) retire_changed(id);
  // After `if i > 9 { i = 9; }`, what is known of `i` on the second edge matters, though it has not changed there.
  for (uint32_t at = join.edges == 1 ? join.last_record : kNoIndex; at != kNoIndex; at = records_[at].previous) {
    record(join, records_[at].variable);
  }
  for (uint32_t at = join.first_change; at < log_.size(); ++at) record(join, log_[at].variable);
  ++join.edges;
}

void Variables::roll_back() {
  for (; log_.size() > joins_.back().first_change; log_.pop_back()) {
    Variable& variable = variables_[log_.back().variable];
    variable.value = log_.back().old_value;
    variable.last_change = log_.back().previous;
  }
}

void Variables::gather(const Join& join) {
  meetings_.clear();
  for (uint32_t at = join.last_record; at != kNoIndex; at = records_[at].previous) {
    const Record& record = records_[at];
    uint32_t& index = variables_[record.variable].meeting;
    if (index == kNoIndex) {
      index = size32(meetings_);
      meetings_.push_back({record.variable, record.value, record.range});
    }
    Meeting& meeting = meetings_[index];
    if (meeting.common != record.value) meeting.common = ValueId::kNone;
    meeting.range = hull(meeting.range, record.range);
    ++meeting.known_edges;
  }
}

// Whether the variable needs a new value.
bool Variables::settle(Meeting& meeting, uint32_t edges) {
  const Variable& variable = variables_[meeting.variable];
  if (meeting.known_edges != edges) {
    if (meeting.common != variable.value) meeting.common = ValueId::kNone;
    meeting.range = hull(meeting.range, range(variable));
  }
  const bool differs = meeting.common == ValueId::kNone;
  if (meeting.common == variable.value || !pay_for_phi(meeting.variable, differs ? edges : 1)) return false;
  if (differs) {
    meeting.values = {size32(incoming_), edges};
    incoming_.resize(meeting.values.end(), variable.value);
  }
  return true;
}

std::span<const Variables::Meeting> Variables::close_join() {
  roll_back();
  const Join join = joins_.back();
  joins_.pop_back();
  if (join.last_record == kNoIndex) return {};
  gather(join);

  incoming_.clear();
  uint32_t kept = 0;
  for (Meeting& meeting : meetings_) {
    const bool is_kept = settle(meeting, join.edges);
    variables_[meeting.variable].meeting = is_kept && !meeting.values.empty() ? kept : kNoIndex;
    if (is_kept) meetings_[kept++] = meeting;
  }
  meetings_.truncate(kept);
  for (uint32_t at = join.last_record; at != kNoIndex; at = records_[at].previous) {
    const Record& record = records_[at];
    const uint32_t index = variables_[record.variable].meeting;
    if (index != kNoIndex) incoming_[meetings_[index].values.first + record.edge] = record.value;
  }
  for (const Meeting& meeting : meetings_) variables_[meeting.variable].meeting = kNoIndex;
  return meetings_;
}

}  // namespace woad::optimize
