// WGSL "Uniformity Rules for Statements", "for Function Calls" and "for Expressions", as one walk over a function.
//
// The specification makes every expression depend on the control flow. Control flow within a scope only gains
// dependencies, so it is enough that conditions, stores and returns do.
#include <algorithm>

#include "analysis/uniformity.hpp"
#include "ir/builtin_values.hpp"
#include "ir/builtins.hpp"

namespace woad::analysis {
namespace {

using ir::Inst;
using ir::Op;
using ir::ValueId;

// WGSL "Statements Behavior Analysis", but for Next.
enum Exit : uint8_t { kByReturn = 1, kByBreak = 2, kByContinue = 4 };

// What the walk must know of an `if` when it opens.
struct IfForm {
  bool has_else = false;
  bool ends_outer_if = false;  // As an `else if` does.
};

// By the index of the `if` in the function.
std::vector<IfForm> find_if_forms(std::span<const Inst> body) {
  std::vector<IfForm> forms(body.size());
  SmallVector<uint32_t, 16> open;
  for (uint32_t i = 0; i < body.size(); ++i) {
    if (body[i].op == Op::kIf) open.push_back(i);
    if (body[i].op == Op::kElse) forms[open.back()].has_else = true;
    if (body[i].op != Op::kEndIf) continue;
    forms[open.back()].ends_outer_if = i + 1 < body.size() && body[i + 1].op == Op::kEndIf;
    open.pop_back();
  }
  return forms;
}

struct Construct {
  Op op;
  uint8_t exits;
  bool iterates;
  NodeId outer;    // The control flow before it.
  NodeId inner;    // That at the start of each arm or iteration.
  NodeId after;    // That at the ends of its arms, where it differs from `inner`.
  NodeId yielded;  // By `&&` and `||`.
  uint32_t break_target;
  uint32_t continue_target;
  // Where its arms lead. Branches that end together share the outermost's join, and so join each variable once.
  uint32_t end_target;
  Join end;
  Join continuing;
};

class FlowWalker {
 public:
  FlowWalker(Uniformity& u, const ir::Function& function, const ir::EntryPoint* entry)
      : u_(u), graph_(u.graph), variables_(u.variables), function_(function), entry_(entry) {}

  void run() {
    values_.assign(function_.body.count, NodeId::kNone);
    for (uint32_t i = 0; i < raw(parameter_node(function_.parameter_count)); ++i) graph_.add();
    if (function_.result != ir::TypeId::kVoid) u_.outputs.push_back({kNoIndex, graph_.add()});
    // Its outputs then depend on nothing.
    const bool is_incomplete = (function_.effects & ir::kIsIncomplete) != 0;
    uint32_t skipped_depth = 0;
    for (const Inst& inst : u_.module.body(function_)) {
      if (graph_.is_over_budget() || (is_incomplete && inst.op != Op::kParameter)) return;
      // Unreachable statements do not count.
      const bool ends_arm = skipped_depth == 0 && (ir::divides_construct(inst.op) || ir::closes_construct(inst.op));
      if (is_reachable_ || ends_arm) {
        values_[index_] = ir::is_control(inst.op) ? control(inst) : compute(inst);
      } else if (ir::opens_construct(inst.op)) {
        ++skipped_depth;
      } else if (ir::closes_construct(inst.op)) {
        --skipped_depth;
      }
      ++index_;
    }
    if (is_reachable_ && !is_incomplete) leave_function(NodeId::kNone);
  }

 private:
  [[nodiscard]] ValueId operand(const Inst& inst, uint32_t index) const {
    return index < inst.operand_count ? u_.module.code.operands(inst)[index] : ValueId::kNone;
  }
  [[nodiscard]] NodeId node_of(ValueId value) const {
    return ir::kind_of(value) == ir::ValueKind::kInst ? values_[ir::index_of(value) - function_.body.first]
                                                      : NodeId::kNone;
  }
  // The variable that a pointer in the `function` address space points into, or kNoIndex.
  [[nodiscard]] Variable variable_of(ValueId pointer) const {
    const ValueId root = u_.roots[pointer].variable;
    const bool is_local =
        ir::kind_of(root) == ir::ValueKind::kInst && ir::space_of(u_.module.code[root].type) == ir::Space::kFunction;
    return is_local ? ir::index_of(root) - function_.body.first : kNoIndex;
  }

  NodeId diverge(const Inst& inst, NodeId dependency, bool also_in_subgroup = true) {
    const NodeId node = graph_.add(&inst, dependency);
    u_.divergences.push_back({node, Scope::kWorkgroupOrDraw, &inst});
    if (also_in_subgroup) u_.divergences.push_back({node, Scope::kSubgroup, &inst});
    return node;
  }

  NodeId compute(const Inst& inst) {
    switch (inst.op) {
      case Op::kParameter: return parameter(inst);
      case Op::kVar: variables_.declare(index_, graph_.add(&inst, flow_, node_of(operand(inst, 0)))); break;
      case Op::kLet: {
        const NodeId value = node_of(operand(inst, 0));
        return value == NodeId::kNone ? value : graph_.add(&inst, value);
      }
      case Op::kLoad: return load(inst, operand(inst, 0));
      case Op::kStore: store(inst, operand(inst, 0), node_of(operand(inst, 1))); break;
      case Op::kCall: return call(inst);
      default: return operation(inst);
    }
    return NodeId::kNone;
  }

  NodeId parameter(const Inst& inst) {
    if (entry_ != nullptr) return stage_input(inst);
    if (ir::is_pointer(inst.type) && ir::space_of(inst.type) == ir::Space::kFunction) {
      variables_.declare(index_, contents_node(index_));
      u_.outputs.push_back({index_, graph_.add()});
    }
    return parameter_node(index_);
  }

  // A struct is only as uniform as its least uniform member.
  NodeId stage_input(const Inst& inst) {
    const auto uniformity_of = [&](const ir::Io& io) { return ir::uniformity_of(io.builtin, entry_->stage); };
    ir::Uniform uniform = uniformity_of(entry_->parameters[index_]);
    if (u_.module.types[inst.type].kind == ir::TypeKind::kStruct) {
      uniform = ir::Uniform::kInWorkgroup;
      for (const ir::Member& member : u_.module.types.members(inst.type)) {
        uniform = std::min(uniform, uniformity_of(member.io));
        if (uniform == ir::Uniform::kNowhere) break;
        graph_.spend(1);
      }
    }
    if (uniform == ir::Uniform::kInWorkgroup) return NodeId::kNone;
    return diverge(inst, NodeId::kNone, uniform == ir::Uniform::kNowhere);
  }

  NodeId load(const Inst& inst, ValueId pointer) {
    const Variable variable = variable_of(pointer);
    if (variable != kNoIndex) return graph_.merge(variables_.read(variable), node_of(pointer));
    const bool is_shared =
        u_.roots[pointer].variable != ValueId::kNone && ir::access_of(u_.module.type_of(pointer)) != ir::Access::kRead;
    return is_shared ? diverge(inst, node_of(pointer)) : node_of(pointer);
  }

  void store(const Inst& inst, ValueId pointer, NodeId value) {
    const Variable variable = variable_of(pointer);
    if (variable == kNoIndex) return;
    const NodeId node = graph_.add(&inst, flow_, value);
    graph_.connect(node, node_of(pointer));
    if (!u_.roots[pointer].is_whole) graph_.connect(node, variables_.read(variable));
    variables_.write(variable, node);
  }

  NodeId operation(const Inst& inst) {
    NodeId node = NodeId::kNone;
    for (const ValueId value : u_.module.code.operands(inst)) node = graph_.merge(node, node_of(value));
    const ir::OpInfo& info = ir::info(inst.op);
    if (!info.has(ir::kCollective | ir::kAtomic | ir::kTexture)) return node;

    if (std::optional<Requirement> requirement = builtin_requirement(u_, inst)) {
      requirement->node = flow_;
      require(*requirement);
      for (uint32_t rest = uniform_operands(inst); rest != 0; rest &= rest - 1) {
        requirement->operand = static_cast<uint32_t>(std::countr_zero(rest));
        requirement->node = node_of(operand(inst, requirement->operand));
        require(*requirement);
      }
    }
    if (info.has(ir::kSubgroup)) return diverge(inst, node, !info.has(ir::kSameInSubgroup));
    const bool reads_writable_texture =
        inst.op == Op::kTextureLoad && operand(inst, 0) != ValueId::kNone &&
        u_.module.types[u_.module.type_of(operand(inst, 0))].texture.access == ir::Access::kReadWrite;
    return info.has(ir::kDerivative | ir::kAtomic) || reads_writable_texture ? diverge(inst, node) : node;
  }

  void require(const Requirement& requirement) {
    graph_.spend(8);
    if (requirement.node != NodeId::kNone) u_.requirements.push_back(requirement);
  }

  NodeId call(const Inst& inst) {
    inputs_.assign(1, flow_);
    for (const ValueId argument : u_.module.code.operands(inst)) {
      inputs_.push_back(node_of(argument));
      inputs_.push_back(variable_of(argument) == kNoIndex ? NodeId::kNone : load(inst, argument));
    }
    const Summary& summary = u_.summaries[ir::FunctionId{inst.detail}];
    for (Requirement requirement : summary.requirements.in(u_.requirement_pool)) {
      requirement.call = &inst;
      requirement.callee_input = requirement.node;
      requirement.node = inputs_[raw(requirement.node)];
      require(requirement);
    }
    NodeId result = NodeId::kNone;
    for (const Output& output : summary.outputs.in(u_.output_pool)) {
      const NodeId node = graph_.add(&inst);
      graph_.spend(output.inputs.count);
      for (const NodeId input : output.inputs.in(u_.input_pool)) graph_.connect(node, inputs_[raw(input)]);
      for (const Scope scope : kScopes) {
        if (output.origins[raw(scope)] != nullptr) u_.divergences.push_back({node, scope, output.origins[raw(scope)]});
      }
      if (output.parameter == kNoIndex) {
        result = node;
      } else {
        store(inst, operand(inst, output.parameter), node);
      }
    }
    return result;
  }

  NodeId control(const Inst& inst) {
    const NodeId value = node_of(operand(inst, 0));
    switch (inst.op) {
      case Op::kIf:
      case Op::kSwitch: open(inst, value); break;
      case Op::kLoop: open(inst, NodeId::kNone); break;
      case Op::kElse:
      case Op::kCase: next_arm(value); break;
      case Op::kEndIf:
      case Op::kEndSwitch: return close_branch(value);
      case Op::kContinuing: start_continuing(); break;
      case Op::kEndLoop: close_loop(); break;
      case Op::kWhile:
      case Op::kBreakIf:
        flow_ = graph_.add(&inst, flow_, value);
        variables_.jump(top().end);
        break;
      default: jump(inst, value);
    }
    return NodeId::kNone;
  }

  Construct& top() { return constructs_[depth_ - 1]; }

  void open(const Inst& inst, NodeId condition) {
    const auto [outer_break, outer_continue] =
        depth_ == 0 ? std::pair(0U, 0U) : std::pair(top().break_target, top().continue_target);
    // Constructs are kept for their joins' storage.
    if (depth_ == constructs_.size()) constructs_.emplace_back();
    Construct& construct = constructs_[depth_];
    construct.op = inst.op;
    construct.exits = 0;
    construct.iterates = false;
    construct.outer = flow_;
    construct.inner = flow_ = graph_.add(inst.op == Op::kLoop ? nullptr : &inst, flow_, condition);
    construct.after = construct.yielded = NodeId::kNone;
    construct.break_target = inst.op == Op::kIf ? outer_break : depth_;
    construct.continue_target = inst.op == Op::kLoop ? depth_ : outer_continue;
    construct.end_target = if_forms_[index_].ends_outer_if ? top().end_target : depth_;
    ++depth_;
    variables_.open(construct.end, index_);
    if (inst.op == Op::kIf && !if_forms_[index_].has_else) variables_.arrive(constructs_[construct.end_target].end);
    if (inst.op == Op::kSwitch) is_reachable_ = false;
    if (inst.op != Op::kLoop) return;
    variables_.open(construct.continuing, kNoIndex);
    variables_.enter_loop(index_);
  }

  void end_arm(NodeId yielded) {
    Construct& construct = top();
    if (is_reachable_) variables_.arrive(constructs_[construct.end_target].end);
    if (flow_ != construct.inner) construct.after = graph_.merge(construct.after, flow_);
    construct.yielded = graph_.merge(construct.yielded, yielded);
  }

  void next_arm(NodeId yielded) {
    end_arm(yielded);
    variables_.rewind(top().end);
    flow_ = top().inner;
    is_reachable_ = true;
  }

  // Invocations come together again after a construct that can only be left at its end.
  void close(uint32_t escaping, NodeId diverged) {
    const Construct& construct = constructs_[--depth_];
    const auto exits = static_cast<uint8_t>(construct.exits & escaping);
    flow_ = exits == 0 ? construct.outer : diverged;
    is_reachable_ = construct.end.is_reached;
    if (depth_ != 0) top().exits |= exits;
  }

  NodeId close_branch(NodeId yielded) {
    Construct& construct = top();
    end_arm(yielded);
    if (construct.end_target == depth_ - 1) variables_.close(construct.end);
    close(construct.op == Op::kIf ? kByReturn | kByBreak | kByContinue : kByReturn | kByContinue, construct.after);
    return graph_.merge(construct.yielded, construct.inner);
  }

  void start_continuing() {
    Construct& loop = top();
    if (loop.continuing.is_reached) {
      if (is_reachable_) variables_.arrive(loop.continuing);
      variables_.close(loop.continuing);
      is_reachable_ = true;
    }
    loop.iterates = is_reachable_;
  }

  void close_loop() {
    Construct& loop = top();
    if (loop.iterates) {
      graph_.connect(loop.inner, flow_);
      variables_.iterate();
    }
    variables_.leave_loop(loop.end);
    close(kByReturn, flow_);
  }

  void jump(const Inst& inst, NodeId value) {
    if (inst.op == Op::kBreak) {
      variables_.jump(constructs_[top().break_target].end);
    } else if (inst.op == Op::kContinue) {
      variables_.jump(constructs_[top().continue_target].continuing);
    } else {
      leave_function(value);
    }
    if (depth_ != 0) {
      top().exits |= inst.op == Op::kBreak ? kByBreak : inst.op == Op::kContinue ? kByContinue : kByReturn;
    }
    flow_ = graph_.add(&inst, flow_);
    is_reachable_ = false;
  }

  void leave_function(NodeId value) {
    for (const Output& output : u_.outputs) {
      if (output.parameter == kNoIndex) graph_.connect(output.node, flow_);
      graph_.connect(output.node, output.parameter == kNoIndex ? value : variables_.read(output.parameter));
    }
  }

  Uniformity& u_;
  Graph& graph_;
  Variables& variables_;
  const ir::Function& function_;
  const ir::EntryPoint* entry_;
  const std::vector<IfForm> if_forms_ = find_if_forms(u_.module.body(function_));
  uint32_t index_ = 0;          // Of the current instruction, within the function.
  std::vector<NodeId> values_;  // By such an index.
  std::vector<NodeId> inputs_;  // Of a callee.
  std::vector<Construct> constructs_;
  uint32_t depth_ = 0;
  NodeId flow_ = kCallSite;
  bool is_reachable_ = true;
};

}  // namespace

std::optional<Requirement> builtin_requirement(const Uniformity& u, const Inst& inst) {
  const ir::OpInfo& info = ir::info(inst.op);
  if (!info.has(ir::kCollective)) return std::nullopt;
  const Filtered level = u.options.filters.find(inst.position).value_or(Level::kError);
  if (!level) return std::nullopt;
  const bool is_in_subgroup = info.has(ir::kSubgroup | ir::kSubgroupMatrix) && u.options.has_subgroup_scope;
  return Requirement{kCallSite, *level, is_in_subgroup ? Scope::kSubgroup : Scope::kWorkgroupOrDraw, &inst};
}

uint32_t uniform_operands(const Inst& inst) {
  const Op op = inst.op;
  if (ir::info(op).has(ir::kSubgroupMatrix)) return (1U << inst.operand_count) - 1;
  if (op == Op::kWorkgroupUniformLoad) return 0b01;
  return op == Op::kSubgroupShuffleUp || op == Op::kSubgroupShuffleDown || op == Op::kSubgroupShuffleXor ? 0b10 : 0;
}

void build_graph(Uniformity& u, const ir::Function& function, const ir::EntryPoint* entry) {
  u.graph.clear();
  u.graph.reserve(function.body.count + 2 * function.parameter_count);
  u.requirements.clear();
  u.divergences.clear();
  u.outputs.clear();
  u.roots.find(u.module, function);
  u.variables.start_function(function.body.count);
  FlowWalker(u, function, entry).run();
}

}  // namespace woad::analysis
