// What the code does with each variable and parameter, which decides its type in WGSL. Only the functions that an entry
// point reaches are read, callees first.
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

// Where a pointer or a handle comes from.
struct Trace {
  Id root = 0;     // A variable or a parameter.
  Id sampler = 0;  // The sampler's, if this is made by OpSampledImage.
  Id holder = 0;   // The innermost struct on the way, and its member. Only if the module has atomics.
  uint32_t member = 0;
  bool is_part = false;
};

// Finds glslang's temporaries: variables that are stored once, and then passed to a call in the same block.
struct Carrier {
  enum class State : uint8_t { kFresh, kStored, kPassed, kOther };
  State state = State::kFresh;
  Id block = 0;  // Of the store.
};

class Surveyor {
 public:
  explicit Surveyor(Reader& r) : r_(r), binary_(r.binary) {
    traces_.resize(binary_.nodes.size());
    carriers_.resize(binary_.nodes.size());
  }

  void run() {
    for (const Instruction variable : binary_.variables) trace(variable.result()).root = variable.result();
    for (const Instruction entry : binary_.entry_points) {
      r_.at = entry;
      if (!order_from(entry[1])) return;
      function_of(entry[1]).is_in_vertex_stage |= entry[0] == spv::ExecutionModelVertex;
    }
    for (size_t i = order_.size(); i-- > 0;) {
      const Function& caller = function_of(order_[i]);
      for (const Id callee : caller.callees.in(binary_.callees)) {
        function_of(callee).is_in_vertex_stage |= caller.is_in_vertex_stage;
      }
    }
    for (const Id id : order_) read_function(id);
    for (const auto& [variable, parameter] : arguments_) {
      if (is_passed_by_value(r_, parameter)) r_[variable].uses |= kIsTemporary;
    }
  }

 private:
  struct Argument {
    Id variable;
    Id parameter;
  };
  static constexpr uint32_t kIsOpen = kNoIndex;  // As a rank.

  Trace& trace(Id id) { return traces_[binary_.slot(id)]; }
  Carrier& carrier(Id id) { return carriers_[binary_.slot(id)]; }
  Function& function_of(Id id) { return binary_.functions[r_[id].index]; }

  // Depth first, with its own stack, since chains of calls may be long.
  bool order_from(Id entry) {
    struct Visit {
      Id id;
      uint32_t next_callee;
    };
    SmallVector<Visit, 16> stack;
    const auto enter = [&](Id id) {
      if (r_[id].definition == Instruction()) {
        return void(corrupt(r_, "a function is missing, as if it were cut short"));
      }
      if (r_[id].kind != Kind::kFunction) return void(wrong_id(r_, id, "a function"));
      Function& function = function_of(id);
      if (function.rank == kIsOpen) return void(corrupt(r_, "a function calls itself"));
      if (function.blocks.empty()) return void(unsupported(r_, "a function that is to be linked from another module"));
      if (function.rank != 0) return;
      function.rank = kIsOpen;
      stack.push_back({id, 0});
    };
    for (enter(entry); !stack.empty() && !r_.has_failed;) {
      Function& function = function_of(stack.back().id);
      if (stack.back().next_callee < function.callees.count) {
        const Id callee = binary_.callees[function.callees.first + stack.back().next_callee++];
        r_[callee].uses |= kIsShared;
        enter(callee);
      } else {
        order_.push_back(stack.back().id);
        function.rank = size32(order_);
        stack.pop_back();
      }
    }
    return !r_.has_failed;
  }

  void read_function(Id id) {
    function_ = &function_of(id);
    function_->resources.first = size32(r_.resource_uses);
    place_uses_ = kIsUsed | (r_[id].uses & kIsShared);
    if (function_->is_in_vertex_stage) place_uses_ |= kIsInVertexStage;
    for (const Instruction parameter : function_->parameters.in(binary_.parameters)) {
      trace(parameter.result()).root = parameter.result();
    }
    const size_t first_argument = arguments_.size();
    bool has_kill = false;
    for (const Block& block : function_->blocks.in(binary_.blocks)) {
      block_ = block.label;
      for (Instruction next = block.plain; next != block.terminator; next = next.next()) read(next);
      function_->loops |= block.merge.op() == spv::OpLoopMerge;
      has_kill |= is_kill(block.terminator.op());
    }
    if (function_->loops && function_->kills && r_.is_killed == ValueId::kNone) {
      r_.is_killed = add_private(r_, TypeId::kBool, intern_name(r_, "is_discarded"), ValueId::kNone);
    }
    function_->kills |= has_kill;
    function_->has_side_effects |= has_kill;
    for (size_t i = first_argument; i < arguments_.size(); ++i) {
      const auto [variable, parameter] = arguments_[i];
      if (carrier(variable).state != Carrier::State::kPassed) r_[parameter].uses |= kTakesPointer;
    }
    function_->resources.count = size32(r_.resource_uses) - function_->resources.first;
  }

  void mark(Id root, uint32_t uses) {
    Node& node = r_[root];
    node.uses |= static_cast<uint16_t>(uses | place_uses_);
    if (node.definition.op() != spv::OpVariable) return;
    const uint32_t storage = node.definition[2];
    if (storage == spv::StorageClassInput) return mark_input(root);
    if (storage != spv::StorageClassUniformConstant && storage != spv::StorageClassUniform &&
        storage != spv::StorageClassStorageBuffer) {
      return;
    }
    if (r_.resource_uses.size() == function_->resources.first || r_.resource_uses.back() != root) {
      r_.resource_uses.push_back(root);
    }
    function_->has_side_effects |= (uses & kIsWritten) != 0;
  }

  void mark_input(Id variable) {
    const auto builtin = binary_.decoration(variable, spv::DecorationBuiltIn);
    if (!builtin) return;
    if (is_passed_input(builtin_value(*builtin))) function_->passed_inputs |= 1U << raw(builtin_value(*builtin));
    function_->passed_inputs |= inputs_for_subgroup_mask(*builtin);
  }

  void derive(Id id, Trace from) {
    trace(id) = from;
    if (from.root == 0) return;
    carrier(from.root).state = Carrier::State::kOther;
    mark(from.root, 0);
  }

  void use(Id id, uint32_t uses) {
    const Trace& from = trace(id);
    if (from.root == 0) return;
    carrier(from.root).state = Carrier::State::kOther;
    if (!from.is_part) r_[from.root].used_members = UINT32_MAX;
    if ((uses & kIsAtomic) != 0 && binary_.storage_class(id) != spv::StorageClassWorkgroup) ++r_.signals.atomics;
    if ((uses & kIsAtomic) != 0 && from.holder != 0) {
      r_.atomic_members[pair_key(from.holder, from.member)] = true;
      uses = (uses & ~kIsAtomic) | kHoldsAtomic;
    }
    mark(from.root, uses);
    if (from.sampler != 0) mark(from.sampler, uses & kIsCompared);
  }

  void read(Instruction inst) {
    const spv::Op op = inst.op();
    switch (op) {
      case spv::OpVariable:
        trace(inst.result()).root = inst.result();
        if (inst.size() > 3) carrier(inst.result()).state = Carrier::State::kOther;
        break;
      case spv::OpAccessChain:
      case spv::OpInBoundsAccessChain: return read_access_chain(inst);
      case spv::OpLoad:
        use(inst[2], 0);
        if (r_[inst.type()].kind == Kind::kHandleType) trace(inst.result()) = trace(inst[2]);
        break;
      case spv::OpCopyObject:
      case spv::OpImage: return derive(inst.result(), trace(inst[2]));
      case spv::OpSampledImage: trace(inst.result()) = {trace(inst[2]).root, trace(inst[3]).root}; break;
      case spv::OpStore: return read_store(inst[0]);
      case spv::OpCopyMemory: use(inst[1], 0); [[fallthrough]];
      case spv::OpImageWrite: return use(inst[0], kIsWritten);
      case spv::OpImageRead:
        if (binary_.is_input_attachment(inst[2])) function_->passed_inputs |= 1U << raw(ir::BuiltinValue::kPosition);
        return use(inst[2], kIsRead);
      case spv::OpAtomicStore: return use(inst[0], kIsAtomic | kIsWritten);
      case spv::OpArrayLength: return use(inst[2], 0);
      case spv::OpFunctionCall: return read_call(inst);
      // Only Modf and Frexp have a pointer here.
      case spv::OpExtInst: return r_[inst[2]].kind == Kind::kGlslSet ? use(inst[5], kIsWritten) : void();
      case spv::OpDemoteToHelperInvocation: function_->has_side_effects = true; break;
      default:
        if (is_atomic(op)) return use(inst[2], op == spv::OpAtomicLoad ? kIsAtomic : kIsAtomic | kIsWritten);
        if (op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageDrefGather) return read_sampling(inst);
        function_->passed_inputs |= inputs_for_subgroup_operation(op);
    }
  }

  void read_access_chain(Instruction chain) {
    Trace result = trace(chain[2]);
    if (result.root == 0) return;
    if (!result.is_part && chain.size() > 3) {
      r_[result.root].used_members |= 1U << (known_integer(r_, chain[3]).value_or(0) % 32);
      result.is_part = true;
    }
    Id type = binary_.pointee(chain[2]);
    for (uint32_t i = 3; i < chain.size() && binary_.has_atomics; ++i) {
      const Instruction whole = binary_.definition(type);
      const uint32_t index = whole.op() == spv::OpTypeStruct ? known_integer(r_, chain[i]).value_or(0) : 0;
      if (whole.op() == spv::OpTypeStruct) result = {result.root, 0, type, index, true};
      type = whole[index + 1];
    }
    derive(chain.result(), result);
  }

  void read_store(Id pointer) {
    const bool is_first = carrier(pointer).state == Carrier::State::kFresh;
    use(pointer, kIsWritten);
    const Instruction variable = binary_.definition(pointer);
    if (is_first && variable.op() == spv::OpVariable && variable[2] == spv::StorageClassFunction) {
      carrier(pointer) = {Carrier::State::kStored, block_};
    }
  }

  void read_call(Instruction call) {
    const Function& callee = function_of(call[2]);
    function_->passed_inputs |= callee.passed_inputs;
    function_->kills |= callee.kills;
    function_->loops |= callee.loops;
    function_->looping_calls += callee.loops ? 1 : 0;
    function_->has_side_effects |= callee.has_side_effects;
    const auto parameters = callee.parameters.in(binary_.parameters);
    for (uint32_t i = 0; i < parameters.size() && i + 3 < call.size(); ++i) {
      const Id argument = call[i + 3];
      const Id parameter = parameters[i].result();
      const Carrier before = carrier(argument);
      use(argument, r_[parameter].uses & kCalleeUses);
      if (r_[parameters[i].type()].kind != Kind::kPointerType) continue;
      if (before.state == Carrier::State::kStored && before.block == block_) {
        carrier(argument).state = Carrier::State::kPassed;
      }
      arguments_.push_back({argument, parameter});
    }
  }

  void read_sampling(Instruction inst) {
    const spv::Op op = inst.op();
    if (compares_depth(op)) return use(inst[2], kIsCompared);
    const bool needs_color = op == spv::OpImageGather
                                 ? known_integer(r_, inst[4]) != 0
                                 : (inst[4] & (spv::ImageOperandsBiasMask | spv::ImageOperandsGradMask)) != 0;
    use(inst[2], needs_color ? kNeedsColor : 0);
  }

  Reader& r_;
  Binary& binary_;
  SmallVector<Trace, 64> traces_;  // These two are by slot.
  SmallVector<Carrier, 64> carriers_;
  SmallVector<Id, 8> order_;
  SmallVector<Argument, 8> arguments_;  // For pointer parameters.
  Function* function_ = nullptr;
  Id block_ = 0;
  uint32_t place_uses_ = 0;  // What any use in this function implies.
};

}  // namespace

void survey(Reader& r) { Surveyor(r).run(); }

bool is_passed_by_value(const Reader& r, Id parameter) {
  const Binary& binary = r.binary;
  return (binary[parameter].uses & kTakesPointer) == 0 && binary[binary.pointee(parameter)].kind == Kind::kType;
}

}  // namespace woad::lift
