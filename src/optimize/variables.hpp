// Keeps a function's variables in SSA values, while its code is being made.
//
// Each store still goes to memory as well, and dead-code removal drops those that nothing reads. So a variable can
// *retire* to memory at any point, which it does when its phis would take more words than its loads and stores. That
// also keeps the work linear, where thousands of variables meet thousands of branches.
#pragma once

#include "optimize/facts.hpp"

namespace woad::optimize {

enum class VariableId : uint32_t { kNone = kNoIndex };

// What a look ahead has found out about a variable.
struct Outlook {
  uint32_t memory_words = UINT32_MAX;  // Of SPIR-V, for it and its loads and stores.
  uint32_t last_read = UINT32_MAX;     // A time, as in `Variables::now`. A read in a loop lasts until its end.
};

class Variables {
 public:
  struct Variable {
    ValueId pointer;
    ValueId value;
    Outlook outlook;
    bool has_range;
    bool is_retired = false;
    uint32_t last_change = kNoIndex;  // In the log.
    uint32_t last_edge = 0;           // That has its value.
    uint32_t meeting = kNoIndex;      // While a join is being closed.
    uint32_t last_store = 0;          // An instruction. Only for text.
  };
  // The values that a variable has on the edges into a join.
  struct Meeting {
    VariableId variable;
    ValueId common;  // kNone if they differ.
    Interval range;
    uint32_t known_edges = 0;
    Range<ValueId> values;  // Only if they differ.
  };
  using JoinId = uint32_t;

  explicit Variables(const Facts& facts) : facts_(facts) {}

  void begin_function();
  VariableId add(ValueId pointer, ValueId value, TypeId type, Outlook outlook);
  const Variable& operator[](VariableId id) const { return variables_[id]; }
  void assign(VariableId id, ValueId value);
  void note_store(VariableId id, uint32_t inst) { variables_[id].last_store = inst; }
  // It is never read again.
  void release(VariableId id) { variables_[id].outlook.last_read = 0; }
  [[nodiscard]] bool has_retired_any() const { return std::ranges::any_of(variables_, &Variable::is_retired); }
  // Whether the variable is yet to be read, and can afford a phi here. It retires if it cannot.
  bool pay_for_phi(VariableId id, uint32_t edges);

  // Joins nest. Each stands for the point where the branches that start here will meet.
  JoinId open_join();
  // Control goes from here to the join.
  void add_edge(JoinId id);
  [[nodiscard]] uint32_t edges(JoinId id) const { return joins_[id].edges; }
  // Puts the variables back as they were when the innermost join was opened.
  void roll_back();
  // Ends the innermost join, whose only edge is the way that control goes on anyway.
  void drop_join() { joins_.pop_back(); }
  // Ends the innermost join, and gives the variables that now need a new value.
  std::span<const Meeting> close_join();
  [[nodiscard]] std::span<const ValueId> values(const Meeting& meeting) const { return meeting.values.in(incoming_); }

  uint32_t now = 0;  // Any number that grows as the code does.

 private:
  struct Change {
    VariableId variable;
    ValueId old_value;
    uint32_t previous;
  };
  // A variable's value on an edge. Where it has no record, it is as it was when the join was opened.
  struct Record {
    VariableId variable;
    ValueId value;
    uint32_t edge;
    uint32_t previous;
    Interval range;
  };
  struct Join {
    uint32_t first_change;
    uint32_t edges = 0;
    uint32_t last_record = kNoIndex;
  };

  [[nodiscard]] bool is_wanted(const Variable& variable) const {
    return !variable.is_retired && variable.outlook.last_read > now;
  }
  [[nodiscard]] Interval range(const Variable& variable) const;
  void record(Join& join, VariableId id);
  void retire_changed(JoinId id);
  void gather(const Join& join);
  bool settle(Meeting& meeting, uint32_t edges);

  const Facts& facts_;
  IdVector<VariableId, Variable, 16> variables_;
  SmallVector<Change, 32> log_;  // A variable is there once for each open join that it has changed in.
  SmallVector<Join, 16> joins_;
  SmallVector<Record, 32> records_;
  SmallVector<Meeting, 8> meetings_;
  SmallVector<ValueId, 32> incoming_;
  uint32_t edge_count_ = 0;
};

}  // namespace woad::optimize
