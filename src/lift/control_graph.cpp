#include "lift/control_graph.hpp"

namespace woad::lift {

// Depth first, with its own stack, since a function may be one long chain of blocks.
ControlGraph::ControlGraph(Body& body) : body_(body) {
  struct Visit {
    uint32_t block;
    uint32_t next;
  };
  nodes_.resize(body.blocks.size());
  SmallVector<Visit, 16> stack;
  visit(0);
  stack.push_back({0, 0});
  while (!stack.empty()) {
    const auto [block, next] = stack.back();
    if (next == nodes_[block].successors.count) {
      nodes_[block].rank = size32(nodes_) - size32(postorder_);
      postorder_.push_back(block);
      stack.pop_back();
      continue;
    }
    ++stack.back().next;
    const uint32_t target = successors(block)[next];
    Node& node = nodes_[target];
    if (!node.is_visited) {
      visit(target);
      stack.push_back({target, 0});
    } else if (!node.is_reachable()) {
      if (node.is_loop) continue;
      body.locate(body.blocks[block].terminator);
      body.corrupt("a branch goes back to a block that is not the header of a loop");
    }
    ++node.edges;
  }
}

void ControlGraph::visit(uint32_t block) {
  const Instruction end = body_.blocks[block].terminator;
  const uint32_t first = size32(successors_);
  const auto add = [&](uint32_t operand) { successors_.push_back(body_.block_index(end[operand])); };
  body_.locate(end);
  if (end.op() == spv::OpBranch) add(0);
  if (end.op() == spv::OpBranchConditional || end.op() == spv::OpSwitch) add(1);
  if (end.op() == spv::OpBranchConditional) add(2);
  for (uint32_t i = 3; end.op() == spv::OpSwitch && i <= end.size(); i += 2) add(i);
  uint32_t* const own = successors_.begin() + first;
  std::sort(own, successors_.end());
  const auto count = static_cast<uint32_t>(std::unique(own, successors_.end()) - own);
  successors_.truncate(first + count);
  nodes_[block] = {
      .successors = {first, count}, .is_loop = body_.blocks[block].merge.op() == spv::OpLoopMerge, .is_visited = true};
}

}  // namespace woad::lift
