// WGSL "Analyzing the Uniformity Requirements of a Function": which functions need a graph, and what it says.
#include "analysis/uniformity.hpp"

#include <algorithm>
#include <utility>

#include "ir/builtins.hpp"

namespace woad::analysis {
namespace {

using ir::FunctionId;

class Solver {
 public:
  explicit Solver(Uniformity& u) : u_(u), graph_(u.graph) {
    for (const ir::EntryPoint& entry : u.module.entry_points) entries_.insert(raw(entry.function), &entry);
  }

  void run() {
    for (uint32_t index = 0; index < u_.module.functions.size(); ++index) {
      const FunctionId id{index};
      const uint32_t effects = u_.module.functions[id].effects;
      if ((effects & ir::kIsCollective) == 0 || (effects & ir::kIsIncomplete) != 0 || summarize_straight_line(id)) {
        continue;
      }
      analyze_with_callees(id);
      if (!graph_.is_over_budget()) continue;
      u_.context.diagnostics.error(u_.module.span(u_.module.functions[id]), Code::kPastLimit,
                                   "the uniformity analysis needs more than the limit of {} steps",
                                   limits::kAnalysisSteps);
      return;
    }
  }

 private:
  // Most functions make all their collective calls before any path can part. They need no graph to say so.
  bool summarize_straight_line(FunctionId id) {
    std::array<std::optional<Requirement>, kScopes.size()> strongest;
    uint32_t depth = 0;
    bool has_returned = false;
    const auto add = [&](const Requirement& requirement) {
      std::optional<Requirement>& kept = strongest[raw(requirement.scope)];
      if (!kept || requirement.level < kept->level) kept = requirement;
      return depth == 0 && !has_returned && requirement.node == kCallSite;
    };
    for (const ir::Inst& inst : u_.module.body(u_.module.functions[id])) {
      if (ir::is_control(inst.op)) {
        if (ir::opens_construct(inst.op)) ++depth;
        if (ir::closes_construct(inst.op)) --depth;
        has_returned |= inst.op == ir::Op::kReturn;
      } else if (inst.op == ir::Op::kCall) {
        const auto inherited = u_.summaries[FunctionId{inst.detail}].requirements.in(u_.requirement_pool);
        if (!std::all_of(inherited.begin(), inherited.end(), add)) return false;
      } else if (ir::info(inst.op).has(ir::kCollective)) {
        const std::optional<Requirement> own = builtin_requirement(u_, inst);
        if (own && (!add(*own) || uniform_operands(inst) != 0)) return false;
      }
    }
    const uint32_t first = size32(u_.requirement_pool);
    for (const std::optional<Requirement>& requirement : strongest) {
      if (requirement) u_.requirement_pool.push_back(*requirement);
    }
    u_.summaries[id].requirements = {first, size32(u_.requirement_pool) - first};
    return true;
  }

  // With its own stack, since chains of calls may be long.
  void analyze_with_callees(FunctionId root) {
    for (waiting_.assign(1, root); !waiting_.empty() && !graph_.is_over_budget();) {
      const FunctionId id = waiting_.back();
      const size_t size = waiting_.size();
      if (!u_.summaries[id].has_outputs) {
        for (const ir::Inst& inst : u_.module.body(u_.module.functions[id])) {
          if (inst.op == ir::Op::kCall && lacks_outputs(FunctionId{inst.detail})) {
            waiting_.push_back(FunctionId{inst.detail});
          }
        }
        if (waiting_.size() != size) continue;
        analyze(id);
      }
      waiting_.pop_back();
    }
  }

  [[nodiscard]] bool lacks_outputs(FunctionId id) const {
    const ir::Function& function = u_.module.functions[id];
    return !u_.summaries[id].has_outputs &&
           (function.result != ir::TypeId::kVoid || (function.effects & ir::kSharesPointers) != 0);
  }

  void analyze(FunctionId id) {
    const ir::Function& function = u_.module.functions[id];
    const ir::EntryPoint* const entry = entries_.find(raw(id)).value_or(nullptr);
    build_graph(u_, function, entry);
    if (graph_.is_over_budget()) return;
    input_count_ = raw(parameter_node(function.parameter_count));
    marks_ = IdVector<NodeId, Mark>(graph_.size());
    const uint32_t first = size32(u_.requirement_pool);
    for (const Scope scope : kScopes) {
      if (scope == Scope::kSubgroup && !u_.options.has_subgroup_scope) break;
      spread_divergence(scope);
      for (Output& output : u_.outputs) output.origins[raw(scope)] = marks_[output.node].origin;
      ++visit_;
      for (const Level level : {Level::kError, Level::kWarning, Level::kInfo}) {
        for (const Requirement& requirement : u_.requirements) {
          if (requirement.scope == scope && requirement.level == level) settle(requirement, entry != nullptr);
        }
      }
    }
    u_.summaries[id] = {{first, size32(u_.requirement_pool) - first}, summarize_outputs(entry != nullptr), true};
  }

  // Breadth first, so that each node that may differ knows the shortest way to a reason.
  void spread_divergence(Scope scope) {
    for (const NodeId node : diverged_) {
      if (raw(node) < marks_.size()) marks_[node] = {.visit = marks_[node].visit};
    }
    diverged_.clear();
    const auto reach = [&](NodeId node, NodeId cause, const ir::Inst* origin) {
      if (marks_[node].origin != nullptr) return;
      marks_[node].origin = origin;
      marks_[node].cause = cause;
      diverged_.push_back(node);
    };
    for (const Divergence& divergence : u_.divergences) {
      if (divergence.scope == scope) reach(divergence.node, NodeId::kNone, divergence.origin);
    }
    for (size_t next = 0; next < diverged_.size();) {
      const NodeId cause = diverged_[next++];
      graph_.for_each_dependent(cause, [&](NodeId node) { reach(node, cause, marks_[cause].origin); });
    }
  }

  // A requirement fails here, or passes on to the callers for each input that no stronger one has claimed.
  void settle(const Requirement& requirement, bool is_entry_point) {
    if (marks_[requirement.node].origin != nullptr) return fail(requirement);
    if (is_entry_point) return;
    find_inputs(requirement.node, [&](NodeId input, const ir::Inst* branch) {
      Requirement& passed = u_.requirement_pool.emplace_back(requirement);
      passed.node = input;
      if (passed.branch == nullptr && input != kCallSite) passed.branch = branch;
    });
  }

  void fail(const Requirement& requirement) {
    const uint64_t key =
        pair_key(requirement.builtin->position, requirement.call != nullptr ? requirement.call->position : 0);
    if (u_.context.diagnostics.is_full(requirement.level) || failed_.find(key)) return;
    failed_.insert(key, true);
    std::vector<NodeId> path;
    for (NodeId node = requirement.node; node != NodeId::kNone; node = marks_[node].cause) {
      path.push_back(node);
      if (std::exchange(marks_[node].is_explained, true) && is_branch(node)) break;
    }
    graph_.spend(path.size());
    report_failure(u_, requirement, path, *marks_[requirement.node].origin);
  }

  [[nodiscard]] bool is_branch(NodeId node) const {
    return graph_.inst(node) != nullptr && ir::has_condition(graph_.inst(node)->op);
  }

  // Calls `found(input, branch)` for each input that `from` depends on, with the first branch on the way to it.
  // It passes over what has been seen since `visit_` last changed.
  template <typename Found>
  void find_inputs(NodeId from, Found found) {
    const auto push = [&](NodeId node, const ir::Inst* branch) {
      if (std::exchange(marks_[node].visit, visit_) != visit_) pending_.emplace_back(node, branch);
    };
    for (push(from, nullptr); !pending_.empty();) {
      const NodeId node = pending_.back().first;
      const ir::Inst* branch = pending_.back().second;
      pending_.pop_back();
      if (raw(node) < input_count_) found(node, branch);
      if (branch == nullptr && is_branch(node)) branch = graph_.inst(node);
      graph_.for_each_dependency(node, [&](NodeId next) { push(next, branch); });
    }
  }

  Range<Output> summarize_outputs(bool is_entry_point) {
    if (is_entry_point) return {};
    for (Output& output : u_.outputs) {
      if (graph_.is_over_budget()) break;
      ++visit_;
      output.inputs.first = size32(u_.input_pool);
      find_inputs(output.node, [&](NodeId input, const ir::Inst* /*branch*/) { u_.input_pool.push_back(input); });
      output.inputs.count = size32(u_.input_pool) - output.inputs.first;
    }
    u_.output_pool.insert(u_.output_pool.end(), u_.outputs.begin(), u_.outputs.end());
    return {size32(u_.output_pool) - size32(u_.outputs), size32(u_.outputs)};
  }

  struct Mark {
    const ir::Inst* origin = nullptr;  // Null if the node is as uniform as the inputs are.
    NodeId cause = NodeId::kNone;      // The next node on the way to it.
    uint32_t visit = 0;
    bool is_explained = false;
  };

  Uniformity& u_;
  Graph& graph_;
  IdMap<const ir::EntryPoint*> entries_;
  IdMap<bool> failed_;  // By the builtin, and the call that leads to it.
  std::vector<FunctionId> waiting_;
  IdVector<NodeId, Mark> marks_;
  std::vector<NodeId> diverged_;
  std::vector<std::pair<NodeId, const ir::Inst*>> pending_;
  uint32_t input_count_ = 0;
  uint32_t visit_ = 0;
};

}  // namespace

void check_uniformity(const Context& context, const UniformityOptions& options) {
  Uniformity u = {context, options};
  Solver(u).run();
}

}  // namespace woad::analysis
