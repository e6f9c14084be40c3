// What the parts of the uniformity analysis share. flow.cpp builds a function's graph, uniformity.cpp searches it, and
// explain.cpp turns a path in it into a diagnostic.
#pragma once

#include <array>

#include "analysis/analysis.hpp"
#include "analysis/graph.hpp"
#include "analysis/roots.hpp"
#include "analysis/variables.hpp"

namespace woad::analysis {

// The scopes differ only in what starts out not uniform and in what has to be, so one graph serves both.
enum class Scope : uint8_t { kWorkgroupOrDraw, kSubgroup };
inline constexpr std::array kScopes = {Scope::kWorkgroupOrDraw, Scope::kSubgroup};

// The first nodes of a graph are the function's inputs.
inline constexpr NodeId kCallSite{0};
constexpr NodeId parameter_node(uint32_t index) { return NodeId{1 + 2 * index}; }
constexpr NodeId contents_node(uint32_t index) { return NodeId{2 + 2 * index}; }  // What a pointer points to.
constexpr uint32_t parameter_of(NodeId input) { return (raw(input) - 1) / 2; }

// That `node` be uniform, for the sake of a call of a builtin function here or in a callee.
struct Requirement {
  NodeId node;
  Level level;
  Scope scope;
  const ir::Inst* builtin;
  uint32_t operand = kNoIndex;       // Which of the builtin's operands must be uniform, if it is not the control flow.
  const ir::Inst* branch = nullptr;  // In a callee, the one through which the builtin depends on a parameter.
  const ir::Inst* call = nullptr;    // Here, the one that leads to the builtin.
  NodeId callee_input = kCallSite;
};

// A node that may differ between invocations, because of `origin`, which may be in a callee.
struct Divergence {
  NodeId node;
  Scope scope;
  const ir::Inst* origin;
};

// The result of a function, or what it leaves behind a pointer parameter.
struct Output {
  uint32_t parameter;  // kNoIndex for the result.
  NodeId node;
  Range<NodeId> inputs;                      // Those that it depends on.
  std::array<const ir::Inst*, 2> origins{};  // By Scope: why it may differ even if the inputs do not.
};

// The specification's tags.
struct Summary {
  Range<Requirement> requirements;  // On inputs.
  Range<Output> outputs;
  bool has_outputs = false;  // They are worked out only if a caller needs them.
};

struct Uniformity {
  const Context& context;
  const UniformityOptions& options;
  const ir::Module& module = context.module;

  IdVector<ir::FunctionId, Summary> summaries{module.functions.size()};
  std::vector<Requirement> requirement_pool;
  std::vector<Output> output_pool;
  std::vector<NodeId> input_pool;

  // The function that is being analysed.
  Graph graph;
  Roots roots;
  Variables variables{graph};
  std::vector<Requirement> requirements;
  std::vector<Divergence> divergences;
  std::vector<Output> outputs;
};

// flow.cpp

// What a call of a builtin function asks of the control flow, if anything, with kCallSite for its node.
std::optional<Requirement> builtin_requirement(const Uniformity& u, const ir::Inst& inst);
// A bit for each operand that must be uniform as well.
uint32_t uniform_operands(const ir::Inst& inst);
// Fills in the graph, requirements, divergences and outputs. The callees that have outputs must have them summarised.
void build_graph(Uniformity& u, const ir::Function& function, const ir::EntryPoint* entry);

// explain.cpp

// `path` leads from the requirement's node toward `origin`. It is cut short where an earlier report goes on.
void report_failure(const Uniformity& u, const Requirement& requirement, std::span<const NodeId> path,
                    const ir::Inst& origin);

}  // namespace woad::analysis
