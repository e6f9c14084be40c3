// The uniformity graph of one function. A node is a value or a point of control, and is uniform if all the nodes that
// it has an edge to are.
#pragma once

#include "base/limits.hpp"
#include "ir/module.hpp"

namespace woad::analysis {

// kNone stands for whatever is always uniform, such as a constant.
enum class NodeId : uint32_t { kNone = kNoIndex };

class Graph {
 public:
  void clear() {
    nodes_.truncate(0);
    edges_.clear();
  }
  void reserve(uint32_t count) {
    nodes_.reserve(count / 2);
    edges_.reserve(count / 2);
  }
  // `inst` is for messages to point at; it is null where there is nothing to say.
  NodeId add(const ir::Inst* inst = nullptr) { return nodes_.add({inst}); }
  NodeId add(const ir::Inst* inst, NodeId first, NodeId second = NodeId::kNone) {
    const NodeId node = add(inst);
    connect(node, first);
    connect(node, second);
    return node;
  }
  void connect(NodeId from, NodeId to) {
    constexpr uint32_t kEdgeCost = 4;
    if (to == NodeId::kNone) return;
    edges_.push_back({from, to, nodes_[from].first_out, nodes_[to].first_in});
    nodes_[from].first_out = nodes_[to].first_in = size32(edges_) - 1;
    steps_ += kEdgeCost;
  }
  // A node that depends on both, and is new only if it has to be.
  NodeId merge(NodeId a, NodeId b) {
    if (a == b || b == NodeId::kNone) return a;
    return a == NodeId::kNone ? b : add(nullptr, a, b);
  }

  template <typename Visit>
  void for_each_dependency(NodeId node, Visit visit) {
    for (uint32_t at = nodes_[node].first_out; at != kNoIndex; at = edges_[at].next_out, ++steps_) visit(edges_[at].to);
  }
  template <typename Visit>
  void for_each_dependent(NodeId node, Visit visit) const {
    for (uint32_t at = nodes_[node].first_in; at != kNoIndex; at = edges_[at].next_in) visit(edges_[at].from);
  }
  [[nodiscard]] const ir::Inst* inst(NodeId node) const { return nodes_[node].inst; }
  [[nodiscard]] uint32_t size() const { return nodes_.size(); }

  // The work is linear but for nesting depth and pointer parameters, whose product a module could still abuse.
  void spend(size_t steps) { steps_ += steps; }
  [[nodiscard]] bool is_over_budget() const { return steps_ > limits::kAnalysisSteps; }

 private:
  struct Node {
    const ir::Inst* inst;
    uint32_t first_out = kNoIndex;
    uint32_t first_in = kNoIndex;
  };
  struct Edge {
    NodeId from;
    NodeId to;
    uint32_t next_out;
    uint32_t next_in;
  };

  IdVector<NodeId, Node> nodes_;
  Vector<Edge> edges_;
  uint64_t steps_ = 0;  // Of all functions together.
};

}  // namespace woad::analysis
