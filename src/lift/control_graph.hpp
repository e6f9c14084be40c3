// The blocks of a function as a graph. They are known by their places in `Body::blocks`.
#pragma once

#include "lift/body.hpp"

namespace woad::lift {

class ControlGraph {
 public:
  struct Node {
    Range<uint32_t> successors;  // Each once.
    uint32_t rank = kNoIndex;    // Higher than that of each block that leads to it, but by a back edge.
    uint32_t edges = 0;          // The reachable blocks that branch to it, but by a back edge.
    bool is_loop = false;
    bool is_visited = false;

    [[nodiscard]] bool is_reachable() const { return rank != kNoIndex; }
  };

  explicit ControlGraph(Body& body);

  const Node& operator[](uint32_t block) const { return nodes_[block]; }
  [[nodiscard]] std::span<const uint32_t> successors(uint32_t block) const {
    return nodes_[block].successors.in(successors_);
  }
  // The reachable blocks, by falling rank.
  [[nodiscard]] std::span<const uint32_t> postorder() const { return postorder_; }

 private:
  void visit(uint32_t block);

  Body& body_;
  SmallVector<Node, 16> nodes_;
  SmallVector<uint32_t, 32> successors_;
  SmallVector<uint32_t, 16> postorder_;
};

}  // namespace woad::lift
