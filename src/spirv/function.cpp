// Functions, and their structured control flow as blocks.
#include "spirv/writer.hpp"

namespace woad::spirv {
namespace {

class FunctionWriter {
 public:
  explicit FunctionWriter(Writer& w) : w_(w) { frames_.reserve(16); }

  void write(ir::FunctionId id) {
    const ir::Function& function = w_.module.functions[id];
    const auto insts = w_.module.body(function);
    w_.first_inst = function.body.first;
    w_.body.clear();
    write_header(w_.first_function + raw(id), function);
    for (size_t i = function.parameter_count; i < insts.size(); ++i) w_.values[i] = write_inst(insts[i]);
    if (block_ != 0) w_.body.add(spv::OpUnreachable);
    w_.functions.append(w_.body);
    w_.functions.add(spv::OpFunctionEnd);
  }

 private:
  // An open If, Switch or Loop.
  struct Frame {
    Id merge = 0;
    Id break_target = 0;
    Id continue_target = 0;  // Of the innermost loop; 0 outside all loops.
    Id header = 0;
    // Targets that are filled in later: an If's false target, or a Switch's default and next case.
    size_t other_target = 0;
    size_t next_case = 0;
    // What the first arm of an If yields, and from which block.
    Id first_value = 0;
    Id first_block = 0;
  };

  void write_header(Id id, const ir::Function& function) {
    const auto parameters = w_.module.body(function).first(function.parameter_count);
    signature_.assign(1, w_.type(function.result));
    for (const ir::Inst& parameter : parameters) signature_.push_back(w_.type(parameter.type));
    w_.functions.add(spv::OpFunction, {signature_[0], id, spv::FunctionControlMaskNone,
                                       w_.unique_type(spv::OpTypeFunction, signature_)});
    w_.name(id, function.name);
    for (size_t i = 0; i < parameters.size(); ++i) {
      w_.functions.add(spv::OpFunctionParameter, {signature_[i + 1], w_.values[i] = w_.fresh_id()});
      w_.name(w_.values[i], NameId{parameters[i].detail});
    }
    w_.functions.add(spv::OpLabel, {block_ = w_.fresh_id()});
  }

  void label(Id id) { w_.body.add(spv::OpLabel, {block_ = id}); }
  void terminate(spv::Op op, std::initializer_list<uint32_t> operands = {}) {
    w_.body.add(op, operands);
    block_ = 0;
  }
  // Ends the block, unless a jump has.
  void fall_into(Id target) {
    if (block_ != 0) terminate(spv::OpBranch, {target});
  }

  Frame& open() {
    const Frame outer = frames_.empty() ? Frame{} : frames_.back();
    return frames_.emplace_back(Frame{w_.fresh_id(), outer.break_target, outer.continue_target, block_});
  }
  void close(Id target) {
    fall_into(target);
    label(frames_.back().merge);
    frames_.pop_back();
  }

  void begin_if(Id condition, bool first_arm_is_empty) {
    Frame& frame = open();
    const Id first_arm = first_arm_is_empty ? frame.merge : w_.fresh_id();
    w_.body.add(spv::OpSelectionMerge, {frame.merge, spv::SelectionControlMaskNone});
    terminate(spv::OpBranchConditional, {condition, first_arm, frame.merge});
    frame.other_target = w_.body.size() - 1;
    if (!first_arm_is_empty) label(first_arm);
  }

  void begin_else(Id yielded) {
    Frame& frame = frames_.back();
    frame.first_value = yielded;
    frame.first_block = block_ != 0 ? block_ : frame.header;
    fall_into(frame.merge);
    label(w_.body[frame.other_target] = w_.fresh_id());
  }

  Id end_if(TypeId type, Id yielded) {
    const Frame frame = frames_.back();
    const Id last_block = block_;
    close(frame.merge);
    return yielded == 0 ? 0 : w_.emit(spv::OpPhi, type, {frame.first_value, frame.first_block, yielded, last_block});
  }

  void begin_switch(Id selector, uint32_t cases) {
    Frame& frame = open();
    frame.break_target = frame.merge;
    w_.body.add(spv::OpSelectionMerge, {frame.merge, spv::SelectionControlMaskNone});
    terminate(spv::OpSwitch, {selector, frame.merge});
    frame.other_target = w_.body.size() - 1;
    frame.next_case = w_.body.size();
    for (uint32_t i = 0; i < 2 * cases; ++i) w_.body.push(0U);
  }

  void begin_case(std::span<const ValueId> constants, bool is_default) {
    Frame& frame = frames_.back();
    fall_into(frame.merge);
    label(w_.fresh_id());
    if (is_default) w_.body[frame.other_target] = block_;
    for (const ValueId constant : constants) {
      w_.body[frame.next_case++] = static_cast<uint32_t>(w_.module.constants.as_integer(ir::as_constant(constant)));
      w_.body[frame.next_case++] = block_;
    }
  }

  void begin_loop() {
    Frame& frame = open();
    frame.break_target = frame.merge;
    frame.continue_target = w_.fresh_id();
    frame.header = w_.fresh_id();
    const Id first_block = w_.fresh_id();
    fall_into(frame.header);
    label(frame.header);
    w_.body.add(spv::OpLoopMerge, {frame.merge, frame.continue_target, spv::LoopControlMaskNone});
    fall_into(first_block);
    label(first_block);
  }

  Id write_control(const ir::Inst& inst) {
    const auto operands = w_.module.code.operands(inst);
    const Id operand = operands.empty() || inst.op == Op::kCase ? 0 : w_.value(operands[0]);
    switch (inst.op) {
      case Op::kIf: begin_if(operand, (&inst)[1].op == Op::kElse); break;
      case Op::kElse: begin_else(operand); break;
      case Op::kEndIf: return end_if(inst.type, operand);
      case Op::kSwitch: begin_switch(operand, inst.detail); break;
      case Op::kCase: begin_case(operands, inst.detail != 0); break;
      case Op::kEndSwitch: close(frames_.back().merge); break;
      case Op::kLoop: begin_loop(); break;
      case Op::kWhile:
        terminate(spv::OpBranchConditional, {operand, w_.bound, frames_.back().merge});
        label(w_.fresh_id());
        break;
      case Op::kContinuing:
        fall_into(frames_.back().continue_target);
        label(frames_.back().continue_target);
        break;
      case Op::kBreakIf:
        terminate(spv::OpBranchConditional, {operand, frames_.back().merge, frames_.back().header});
        break;
      case Op::kEndLoop: close(frames_.back().header); break;
      case Op::kBreak: fall_into(frames_.back().break_target); break;
      case Op::kContinue: fall_into(frames_.back().continue_target); break;
      case Op::kReturn: operand == 0 ? terminate(spv::OpReturn) : terminate(spv::OpReturnValue, {operand}); break;
      default: assert(inst.op == Op::kKill); terminate(spv::OpKill);
    }
    return 0;
  }

  // An OpVariable is initialized once for each call, so one in a loop needs a store.
  Id write_variable(const ir::Inst& inst) {
    const auto operands = w_.module.code.operands(inst);
    const Id initial = operands.empty() ? 0 : w_.value(operands[0]);
    const Id id = w_.fresh_id();
    ++w_.function_variables;
    w_.functions.add(spv::OpVariable, {w_.type(inst.type), id, spv::StorageClassFunction});
    w_.name(id, NameId{inst.detail});
    if (initial == 0) return id;
    if (ir::is_constant(operands[0]) && (frames_.empty() || frames_.back().continue_target == 0)) {
      w_.functions.push(initial);
    } else {
      w_.body.add(spv::OpStore, {id, initial});
    }
    return id;
  }

  Id write_inst(const ir::Inst& inst) {
    if (ir::is_control(inst.op)) return write_control(inst);
    switch (inst.op) {
      case Op::kVar: return write_variable(inst);
      case Op::kLet: w_.name(w_.value(w_.module.code.operands(inst)[0]), NameId{inst.detail}); return 0;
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
  std::vector<Frame> frames_;
  std::vector<Id> signature_;
  Id block_ = 0;  // The block that is being filled; 0 after its terminator.
};

}  // namespace

void write_functions(Writer& w) {
  uint32_t longest = 0;
  for (const ir::Function& function : w.module.functions) longest = std::max(longest, function.body.count);
  w.values.resize(longest);
  w.body.reserve(size_t{longest} * 5 + 16);
  FunctionWriter writer(w);
  for (uint32_t i = 0; i < w.module.functions.size(); ++i) writer.write(ir::FunctionId{i});
}

}  // namespace woad::spirv
