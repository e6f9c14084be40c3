// Functions, and their structured control flow as blocks.
#include "ir/purity.hpp"
#include "spirv/debug_info.hpp"

namespace woad::spirv {
namespace {

// The next instruction that has any code.
const ir::Inst& after(const ir::Inst& inst) {
  const ir::Inst* next = &inst + 1;
  while (next->op == Op::kNothing || next->op == Op::kLet) ++next;
  return *next;
}

class FunctionWriter {
 public:
  FunctionWriter(Writer& w, DebugInfo* debug) : w_(w), debug_(debug) {}

  void write(ir::FunctionId id) {
    const ir::Function& function = w_.module.functions[id];
    w_.function = &function;
    insts_ = w_.module.body(function);
    w_.first_inst = function.body.first;
    w_.values.assign(insts_.size(), 0);
    edges_.clear();
    write_header(w_.first_function + raw(id), function);
    write_variables();
    if (debug_ != nullptr) debug_->begin_function(w_.first_function + raw(id));
    for (size_t i = function.parameter_count; i < insts_.size(); ++i) {
      const ir::Inst& inst = insts_[i];
      if (debug_ != nullptr && has_code(inst)) debug_->locate(inst);
      if (ir::is_control(inst.op)) {
        write_control(inst);
      } else if (inst.op == Op::kVar) {
        initialize(inst);
      } else if (inst.op != Op::kNothing && w_.values[i] == 0) {
        w_.values[i] = write_inst(inst);
      }
    }
    w_.body.add(spv::OpFunctionEnd);
  }

 private:
  // A block that several may branch to.
  struct Join {
    Id label = 0;
    uint32_t last_edge = kNoIndex;
    uint32_t reachable_edges = 0;
  };
  struct Edge {
    Id from;
    uint32_t previous;
    bool is_reachable;
  };
  // An open If, Switch or Loop.
  struct Frame {
    const ir::Inst* opener;
    Id header;
    Join merge;
    Join continuing;
    uint32_t break_frame = kNoIndex;
    uint32_t loop_frame = kNoIndex;
    bool has_reached_continuing = false;
    bool is_in_continuing = false;  // Of this loop, or of any around it.
    // Words that are filled in later: an If's false target, a Switch's default and next case, and a Loop's phis.
    size_t other_target = 0;
    size_t next_case = 0;
    size_t first_phi = 0;
  };

  // Phis and what a loop's header has hoisted are written ahead of their turn.
  bool has_code(const ir::Inst& inst) {
    if (inst.op == Op::kNothing || inst.op == Op::kLet || inst.op == Op::kOpen) return false;
    return inst.op == Op::kVar || id_of(inst) == 0;
  }

  void write_header(Id id, const ir::Function& function) {
    const auto parameters = insts_.first(function.parameter_count);
    signature_.assign(1, w_.type(function.result));
    for (const ir::Inst& parameter : parameters) signature_.push_back(w_.type(parameter.type));
    w_.body.add(spv::OpFunction,
                {signature_[0], id, spv::FunctionControlMaskNone, w_.unique_type(spv::OpTypeFunction, signature_)});
    w_.name(id, function.name);
    for (size_t i = 0; i < parameters.size(); ++i) {
      w_.body.add(spv::OpFunctionParameter, {signature_[i + 1], w_.values[i] = w_.fresh_id()});
      w_.name(w_.values[i], NameId{parameters[i].detail});
    }
    w_.body.add(spv::OpLabel, {w_.block = w_.fresh_id()});
    is_reachable_ = true;
  }

  void label(Id id) {
    w_.body.add(spv::OpLabel, {w_.block = id});
    is_reachable_ = true;
  }
  void terminate(spv::Op op, std::initializer_list<uint32_t> operands = {}) {
    w_.body.add(op, operands);
    w_.block = 0;
  }
  void add_edge(Join& join, Id from, bool is_reachable = true) {
    edges_.push_back({from, std::exchange(join.last_edge, size32(edges_)), is_reachable});
    join.reachable_edges += is_reachable ? 1 : 0;
  }
  // Ends the block, unless a jump has.
  void fall_into(Join& join) {
    if (w_.block == 0) return;
    add_edge(join, w_.block, is_reachable_);
    terminate(spv::OpBranch, {join.label});
  }

  // Calls `visit(phi, its operands, its id)` for each phi after a marker.
  template <typename Visit>
  void for_each_phi(const ir::Inst& marker, Visit visit) {
    for (const ir::Inst& inst : std::span(&marker + 1, marker.detail)) {
      if (inst.op != Op::kPhi) continue;
      visit(inst, w_.module.code.operands(inst), id_of(inst));
    }
  }

  void enter(const Join& join, const ir::Inst& marker, bool is_in_continuing) {
    label(join.label);
    is_reachable_ = join.reachable_edges != 0;
    // In a continue construct, every block must lead on to the back edge.
    if (!is_reachable_ && !is_in_continuing) terminate(spv::OpUnreachable);
    for_each_phi(marker, [&](const ir::Inst& phi, std::span<const ValueId> values, Id& id) {
      if (values.size() == 1) return void(id = w_.value(values[0]));
      assert(values.size() == join.reachable_edges);
      w_.name(id = w_.emit(spv::OpPhi, phi.type), NameId{phi.detail});
      size_t left = values.size();
      for (uint32_t at = join.last_edge; at != kNoIndex; at = edges_[at].previous) {
        const ValueId value = edges_[at].is_reachable ? values[--left] : values[0];
        w_.body.push(std::array{w_.value(value), edges_[at].from});
      }
    });
  }

  Frame& open(const ir::Inst& opener) {
    Frame frame = {&opener, w_.block, {w_.fresh_id()}};
    if (!frames_.empty()) {
      frame.break_frame = frames_.back().break_frame;
      frame.loop_frame = frames_.back().loop_frame;
      frame.is_in_continuing = frames_.back().is_in_continuing;
    }
    if (opener.op != Op::kIf) frame.break_frame = size32(frames_);
    if (opener.op == Op::kLoop) frame.loop_frame = size32(frames_);
    return frames_.push_back(frame);
  }
  void close(const ir::Inst& marker) {
    const Join merge = frames_.back().merge;
    frames_.pop_back();
    enter(merge, marker, !frames_.empty() && frames_.back().is_in_continuing);
  }

  // An empty arm is an edge from the header, and has no block.
  void begin_if(const ir::Inst& inst, Id condition) {
    Frame& frame = open(inst);
    const bool has_first_arm = after(inst).op != Op::kElse;
    const Id first_arm = has_first_arm ? w_.fresh_id() : frame.merge.label;
    w_.body.add(spv::OpSelectionMerge, {frame.merge.label, spv::SelectionControlMaskNone});
    terminate(spv::OpBranchConditional, {condition, first_arm, frame.merge.label});
    frame.other_target = w_.body.size() - 1;
    has_first_arm ? label(first_arm) : add_edge(frame.merge, frame.header);
  }

  void begin_else() {
    fall_into(frames_.back().merge);
    label(w_.body[frames_.back().other_target] = w_.fresh_id());
  }

  void end_if(const ir::Inst& inst) {
    Frame& frame = frames_.back();
    fall_into(frame.merge);
    if (w_.body[frame.other_target] == frame.merge.label) add_edge(frame.merge, frame.header);
    close(inst);
  }

  void begin_switch(const ir::Inst& inst, Id selector) {
    Frame& frame = open(inst);
    w_.body.add(spv::OpSelectionMerge, {frame.merge.label, spv::SelectionControlMaskNone});
    terminate(spv::OpSwitch, {selector, frame.merge.label});
    frame.other_target = w_.body.size() - 1;
    frame.next_case = w_.body.size();
    for (uint32_t i = 0; i < 2 * inst.detail; ++i) w_.body.push(0U);
  }

  void begin_case(std::span<const ValueId> constants, bool is_default) {
    Frame& frame = frames_.back();
    fall_into(frame.merge);
    label(w_.fresh_id());
    if (is_default) w_.body[frame.other_target] = w_.block;
    for (const ValueId constant : constants) {
      w_.body[frame.next_case++] = static_cast<uint32_t>(w_.module.constants.as_integer(ir::as_constant(constant)));
      w_.body[frame.next_case++] = w_.block;
    }
  }

  void add_loop_merge(const Frame& frame) {
    const auto control = frame.opener->operand_count != 0 ? spv::LoopControlUnrollMask : spv::LoopControlMaskNone;
    w_.body.add(spv::OpLoopMerge, {frame.merge.label, frame.continuing.label, control});
  }

  Id& id_of(const ir::Inst& inst) { return w_.values[static_cast<size_t>(&inst - insts_.data())]; }

  // NVIDIA's driver unrolls a loop only if its bound is computed before it.
  void write_invariants(std::span<const ir::Inst> header) {
    const auto is_written = [&](ValueId operand) {
      return !ir::is_inst(operand) || id_of(w_.module.code[operand]) != 0;
    };
    for (const ir::Inst& inst : header) {
      if (!ir::depends_only_on_operands(w_.module, inst)) continue;
      if (std::ranges::all_of(w_.module.code.operands(inst), is_written)) id_of(inst) = write_inst(inst);
    }
  }

  // If the loop starts with a test, that goes in its header.
  void begin_loop(const ir::Inst& inst) {
    const ir::Inst* next = &inst + 1;
    while (!ir::is_control(next->op)) ++next;
    const bool starts_with_test = next->op == Op::kWhile || next->op == Op::kBreakIf;
    if (starts_with_test) write_invariants({&inst + 1, next});
    Frame& frame = open(inst);
    const Id entry = w_.block;
    frame.continuing.label = w_.fresh_id();
    terminate(spv::OpBranch, {frame.header = w_.fresh_id()});
    label(frame.header);
    frame.first_phi = w_.body.size();
    for_each_phi(inst, [&](const ir::Inst& phi, std::span<const ValueId> values, Id& id) {
      id = w_.value(values[0]);
      if (values.size() != 1) w_.name(id = w_.emit(spv::OpPhi, phi.type, {id, entry, 0, 0}), NameId{phi.detail});
    });
    if (starts_with_test) return;
    add_loop_merge(frame);
    terminate(spv::OpBranch, {w_.bound});
    label(w_.fresh_id());
  }

  void leave_loop(const ir::Inst& inst, Id condition) {
    Frame& frame = frames_.back();
    const bool is_back_edge = frame.has_reached_continuing;
    if (w_.block == frame.header) add_loop_merge(frame);
    if (is_back_edge) complete_phis(frame);
    add_edge(frame.merge, w_.block);
    std::array targets = {is_back_edge ? frame.header : w_.fresh_id(), frame.merge.label};
    const Id onward = targets[0];
    if (inst.op == Op::kBreakIf) std::swap(targets[0], targets[1]);
    terminate(spv::OpBranchConditional, {condition, targets[0], targets[1]});
    if (!is_back_edge) label(onward);
  }

  void begin_continuing(const ir::Inst& inst) {
    Frame& frame = frames_.back();
    fall_into(frame.continuing);
    frame.has_reached_continuing = frame.is_in_continuing = true;
    enter(frame.continuing, inst, true);
  }

  void complete_phis(const Frame& loop) {
    constexpr size_t kPhiWords = 7;
    size_t end = loop.first_phi;
    for_each_phi(*loop.opener, [&](const ir::Inst& /*phi*/, std::span<const ValueId> values, Id /*id*/) {
      if (values.size() == 1) return;
      end += kPhiWords;
      w_.body[end - 2] = w_.value(values[1]);
      w_.body[end - 1] = w_.block;
    });
  }

  void end_loop(const ir::Inst& inst) {
    if (w_.block != 0) {
      complete_phis(frames_.back());
      terminate(spv::OpBranch, {frames_.back().header});
    }
    close(inst);
  }

  void write_control(const ir::Inst& inst) {
    const auto operands = w_.module.code.operands(inst);
    const Id operand = operands.empty() || inst.op == Op::kCase || inst.op == Op::kLoop ? 0 : w_.value(operands[0]);
    switch (inst.op) {
      case Op::kIf: return begin_if(inst, operand);
      case Op::kElse: return begin_else();
      case Op::kEndIf: return end_if(inst);
      case Op::kSwitch: return begin_switch(inst, operand);
      case Op::kCase: return begin_case(operands, inst.detail != 0);
      case Op::kEndSwitch: fall_into(frames_.back().merge); return close(inst);
      case Op::kLoop: return begin_loop(inst);
      case Op::kWhile:
      case Op::kBreakIf: return leave_loop(inst, operand);
      case Op::kContinuing: return begin_continuing(inst);
      case Op::kEndLoop: return end_loop(inst);
      case Op::kBreak: return fall_into(frames_[frames_.back().break_frame].merge);
      case Op::kContinue: return fall_into(frames_[frames_.back().loop_frame].continuing);
      case Op::kReturn: return operand == 0 ? terminate(spv::OpReturn) : terminate(spv::OpReturnValue, {operand});
      default: assert(inst.op == Op::kKill); return terminate(spv::OpKill);
    }
  }

  // An OpVariable is initialized once for each call, and only with a constant.
  [[nodiscard]] bool needs_store(const ir::Inst& variable, bool is_in_loop) const {
    return variable.operand_count != 0 && (is_in_loop || !ir::is_constant(w_.module.code.operands(variable)[0]));
  }

  // They all go at the start of the first block.
  void write_variables() {
    uint32_t loops = 0;
    for (const ir::Inst& inst : insts_) {
      loops += static_cast<uint32_t>(inst.op == Op::kLoop) - static_cast<uint32_t>(inst.op == Op::kEndLoop);
      if (inst.op != Op::kVar) continue;
      ++w_.function_variables;
      w_.name(id_of(inst) = w_.emit(spv::OpVariable, inst.type, {spv::StorageClassFunction}), NameId{inst.detail});
      if (!needs_store(inst, loops != 0)) w_.push_values(w_.module.code.operands(inst));
    }
  }

  void initialize(const ir::Inst& variable) {
    if (!needs_store(variable, !frames_.empty() && frames_.back().loop_frame != kNoIndex)) return;
    w_.body.add(spv::OpStore, {id_of(variable), w_.value(w_.module.code.operands(variable)[0])});
  }

  Id write_inst(const ir::Inst& inst) {
    switch (inst.op) {
      case Op::kLet: w_.name(w_.value(w_.module.code.operands(inst)[0]), NameId{inst.detail}); return 0;
      case Op::kDescribe: debug_->describe(inst); return 0;
      case Op::kOpen: return w_.open_constant(ir::make_value(ir::ValueKind::kOverride, inst.detail));
      case Op::kLoad:
      case Op::kStore:
      case Op::kAccess:
      case Op::kArrayLength: return write_memory_access(w_, inst);
      case Op::kCall: {
        const Id result = w_.emit(spv::OpFunctionCall, inst.type, {w_.first_function + inst.detail});
        w_.push_values(w_.module.code.operands(inst));
        return result;
      }
      case Op::kDiscard:
        w_.require(spv::CapabilityDemoteToHelperInvocation);
        w_.body.add(spv::OpDemoteToHelperInvocation);
        return 0;
      default: return write_operation(w_, inst);
    }
  }

  Writer& w_;
  DebugInfo* debug_;
  std::span<const ir::Inst> insts_;
  SmallVector<Frame, 8> frames_;
  SmallVector<Edge, 32> edges_;
  SmallVector<Id, 16> signature_;
  bool is_reachable_ = true;
};

}  // namespace

void write_functions(Writer& w, DebugInfo* debug) {
  w.body.reserve(w.module.code.insts.size() * 4);
  FunctionWriter writer(w, debug);
  for (uint32_t i = 0; i < w.module.functions.size(); ++i) writer.write(ir::FunctionId{i});
}

}  // namespace woad::spirv
