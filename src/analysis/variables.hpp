// WGSL "Function-scope Variable Value Analysis": the node that each variable holds at the current point of a walk.
//
// The specification joins every variable wherever paths meet. Here a log of assignments lets a join look only at those
// that changed, so that many variables and many branches cost their sum, and not their product.
#pragma once

#include "analysis/graph.hpp"

namespace woad::analysis {

// A variable is the index of its instruction in the function, so those declared before a construct are below its start.
using Variable = uint32_t;

// A point where paths meet, and what they have brought to it so far.
struct Join {
  struct Value {
    Variable variable;
    NodeId node;
  };
  uint32_t start = 0;    // Only variables below this live on.
  uint32_t mark = 0;     // The size of the log where the paths part.
  uint32_t cursor = 0;   // Its size when the last path arrived.
  uint32_t rewound = 0;  // Its size when the variables last were as at `mark`.
  bool is_reached = false;
  std::vector<Value> values;
};

class Variables {
 public:
  explicit Variables(Graph& graph) : graph_(graph) {}
  void start_function(uint32_t size);

  void declare(Variable variable, NodeId node) { slots_[variable] = {.node = node, .last_loop = variable}; }
  NodeId read(Variable variable) {
    if (!loops_.empty() && loops_.back().start > slots_[variable].last_loop) add_loop_heads(variable);
    return slots_[variable].node;
  }
  void write(Variable variable, NodeId node) {
    read(variable);
    set(variable, node);
  }

  void open(Join& join, uint32_t start) const;
  // The current path leads to the join.
  void arrive(Join& join);
  // The same by `break` or `continue`, from within other constructs.
  void jump(Join& join) {
    arrive(join);
    pinned_ = join.cursor;
  }
  // Goes back to where the paths part.
  void rewind(Join& join);
  // Goes on from the join.
  void close(Join& join);

  void enter_loop(uint32_t start) { loops_.push_back({start}); }
  // The current path leads to the start of the loop.
  void iterate();
  void leave_loop(Join& exit);

 private:
  struct Slot {
    NodeId node = NodeId::kNone;
    uint32_t last_loop = 0;  // It needs no head in the loops that start at or before this.
    uint32_t stamp = 0;
  };
  struct Change {
    Variable variable;
    NodeId old;
  };
  // A variable's value at the start of an iteration. It is made on first use, as if it had been there all along.
  struct Head {
    Variable variable;
    NodeId node;
    NodeId before;
    bool varies = false;
  };
  struct Loop {
    uint32_t start;
    std::vector<Head> heads;
  };

  void set(Variable variable, NodeId node) {
    log_.push_back({variable, slots_[variable].node});
    slots_[variable].node = node;
  }
  void add_loop_heads(Variable variable);
  // Fills `changes_` with the net effect of the log from `from` on the variables below `start`.
  void find_changes(uint32_t from, uint32_t start);

  Graph& graph_;
  Vector<Slot> slots_;
  SmallVector<Change, 64> log_;
  SmallVector<Change, 16> changes_;
  std::vector<Loop> loops_;
  uint32_t pinned_ = 0;  // A join may have its cursor here, so the log before it must stay as it is.
  uint32_t stamp_ = 0;
};

}  // namespace woad::analysis
