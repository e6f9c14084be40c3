#include "ir/verify.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "ir/builtins.hpp"

namespace woad::ir {
namespace {

// Each check gives the invariant that is broken, or an empty text.
using Fault = std::string_view;

class Verifier {
 public:
  Verifier(const Module& module, Form form, const Function& function)
      : module_(module), is_lowered_(form == Form::kLowered), function_(function), in_scope_(function.body.count) {}

  std::string run() {
    const auto body = module_.body(function_);
    for (uint32_t i = 0; i < body.size(); ++i) {
      if (body[i].op == Op::kNothing) continue;
      // A phi takes values from blocks that are closed, or yet to come.
      Fault fault = body[i].op == Op::kPhi ? "" : check_operands(body[i]);
      if (fault.empty()) fault = check_nesting(body[i], i);
      if (fault.empty()) fault = check_types(body[i]);
      if (!fault.empty()) {
        return woad::format("`{}`, %{} ({}): {}", module_.names[function_.name], i, info(body[i].op).name, fault);
      }
      in_scope_[i] = true;
      if (i >= loop_header_end_) defined_.push_back(i);
    }
    return blocks_.empty() ? "" : woad::format("`{}`: a block is never closed", module_.names[function_.name]);
  }

 private:
  struct Block {
    Op opener;
    size_t outer_values;
  };

  static Fault unless(bool holds, Fault fault) { return holds ? "" : fault; }

  [[nodiscard]] Fault check_operands(const Inst& inst) const {
    for (const ValueId operand : module_.code.operands(inst)) {
      const uint32_t local = index_of(operand) - function_.body.first;
      if (operand == ValueId::kNone) return "an operand is missing";
      if (kind_of(operand) == ValueKind::kInst && (local >= in_scope_.size() || !in_scope_[local])) {
        return "an operand is not in scope";
      }
      if (kind_of(operand) == ValueKind::kOverride && is_lowered_) return "an override is left";
      const TypeId type = module_.type_of(operand);
      if (type == TypeId::kError || type == TypeId::kVoid || module_.types[type].has(kAbstract)) {
        return "an operand has no concrete type";
      }
    }
    return "";
  }

  Fault leave_block(Op opener, bool closes) {
    if (blocks_.empty() || blocks_.back().opener != opener) return "it is not in its construct";
    for (; defined_.size() > blocks_.back().outer_values; defined_.pop_back()) in_scope_[defined_.back()] = false;
    if (closes) blocks_.pop_back();
    return "";
  }

  [[nodiscard]] bool is_within(Op opener) const {
    return std::any_of(blocks_.rbegin(), blocks_.rend(), [&](const Block& block) { return block.opener == opener; });
  }

  Fault check_nesting(const Inst& inst, uint32_t index) {
    const Op op = inst.op;
    if ((op == Op::kParameter) != (index < function_.parameter_count)) return "the parameters are not first";
    const bool ends_block = divides_construct(op) || closes_construct(op);
    if (std::exchange(after_jump_, is_jump(op)) && is_lowered_ && !ends_block) return "it is unreachable";
    if (op == Op::kLoop) loop_header_end_ = index + 1 + inst.detail;
    switch (op) {
      case Op::kIf:
      case Op::kSwitch:
      case Op::kLoop: blocks_.push_back({op, defined_.size()}); return "";
      case Op::kElse:
      case Op::kEndIf: return leave_block(Op::kIf, op == Op::kEndIf);
      case Op::kCase:
      case Op::kEndSwitch: return leave_block(Op::kSwitch, op == Op::kEndSwitch);
      case Op::kEndLoop: return leave_block(Op::kLoop, true);
      case Op::kWhile:
      case Op::kContinuing:
      case Op::kBreakIf:
        return unless(!blocks_.empty() && blocks_.back().opener == Op::kLoop, "it is not directly in a loop");
      case Op::kBreak: return unless(is_within(Op::kLoop) || is_within(Op::kSwitch), "there is nothing to leave");
      case Op::kContinue: return unless(is_within(Op::kLoop), "it is not in a loop");
      default: return "";
    }
  }

  [[nodiscard]] Fault check_call(const Inst& inst, std::span<const TypeId> types) const {
    const Function& callee = module_.functions[FunctionId{inst.detail}];
    if (callee.parameter_count != types.size() || callee.result != inst.type) return "it does not match the callee";
    for (size_t i = 0; i < types.size(); ++i) {
      const bool is_buffer = module_.types[store_type(types[i])].kind == TypeKind::kBuffer;
      if (!is_buffer && module_.body(callee)[i].type != types[i]) return "an argument has the wrong type";
      if (is_lowered_ && is_pointer(types[i]) && space_of(types[i]) != Space::kFunction) {
        return "a global is passed by pointer";
      }
    }
    return "";
  }

  [[nodiscard]] Fault check_part(const Inst& inst, TypeId whole) const {
    const TypeId part = module_.types.part(store_type(whole), inst.op == Op::kMember ? inst.detail : 0);
    if (is_lowered_ && is_pointer(whole)) return "it should be an access";
    return unless(inst.type == with_store_type(whole, part), "it does not have the type of the part");
  }

  [[nodiscard]] Fault check_types(const Inst& inst) const {
    std::vector<TypeId> types;
    for (const ValueId operand : module_.code.operands(inst)) types.push_back(module_.type_of(operand));
    const TypeId first = types.empty() ? TypeId::kVoid : types[0];
    switch (inst.op) {
      case Op::kIf:
      case Op::kWhile:
      case Op::kBreakIf: return unless(first == TypeId::kBool, "the condition is not a bool");
      case Op::kPhi:
        return unless(std::ranges::count(types, inst.type) == inst.operand_count, "its values differ in type");
      case Op::kInsert:
        return unless(first == inst.type && types[1] == module_.types.part(first, inst.detail),
                      "the part does not fit");
      case Op::kEndIf:
      case Op::kCopy:
      case Op::kLet: return unless(first == inst.type, "it does not have its operand's type");
      case Op::kReturn: return unless(first == function_.result, "it does not have the function's type");
      case Op::kVar:
        return unless(types.empty() || first == store_type(inst.type), "the initial value has the wrong type");
      case Op::kLoad:
        return unless(is_pointer(first) && store_type(first) == inst.type, "it does not match its pointer");
      case Op::kStore:
        return unless(is_pointer(first) && store_type(first) == types[1] && access_of(first) != Access::kRead,
                      "it does not match its pointer");
      case Op::kCall: return check_call(inst, types);
      case Op::kIndex:
      case Op::kMember: return check_part(inst, first);
      default: break;
    }
    if (info(inst.op).overloads.empty()) return "";
    const auto signature = resolve_overload(module_.types, inst.op, types, false);
    return unless(
        signature && (signature->returns >= Pattern::Component::kFrexpResult || signature->result == inst.type),
        "it has no such overload");
  }

  const Module& module_;
  bool is_lowered_;
  const Function& function_;
  std::vector<bool> in_scope_;
  std::vector<uint32_t> defined_;
  std::vector<Block> blocks_;
  uint32_t loop_header_end_ = 0;  // The values in a loop's header outlast the loop.
  bool after_jump_ = false;
};

}  // namespace

std::string verify(const Module& module, Form form) {
  for (const Function& function : module.functions) {
    if (std::string fault = Verifier(module, form, function).run(); !fault.empty()) return fault;
  }
  return "";
}

}  // namespace woad::ir
