// Phis become variables, which each edge stores to, and each block loads as it starts.
//
// Since those loads are values, any phis of different blocks may share a variable. Phis that feed each other do, so
// what was one variable in the source mostly is one again. The printer drops the `x = x` that this leaves.
#pragma once

#include "lift/control_graph.hpp"

namespace woad::lift {

class Phis {
 public:
  Phis(Body& body, const ControlGraph& graph);

  [[nodiscard]] bool has_any(uint32_t block) const { return !of_block_[block].empty(); }
  void add_stores(uint32_t from, uint32_t to);
  void add_loads(uint32_t block);

 private:
  struct Phi {
    Instruction instruction;
    ir::TypeId type;
    uint32_t block;
    ir::ValueId variable = ir::ValueId::kNone;  // It needs none where one edge leads to its block.
    bool is_carried = false;                    // Its variable holds a value from one lap of a loop to the next.
  };
  struct Move {
    uint64_t edge;
    uint32_t phi;
    Id value;

    bool operator<(const Move& other) const { return edge != other.edge ? edge < other.edge : phi < other.phi; }
  };

  void read(uint32_t block);
  [[nodiscard]] bool needs_variable(const Phi& phi) const;
  void spread_variable(uint32_t first);

  Body& body_;
  const ControlGraph& graph_;
  SmallVector<Phi, 8> phis_;
  SmallVector<Move, 16> moves_;
  SmallVector<Range<Phi>, 16> of_block_;
  IdMap<uint32_t> by_id_;
  IdMap<bool> is_taken_;  // By variable and block.
};

}  // namespace woad::lift
