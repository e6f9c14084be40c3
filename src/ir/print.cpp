#include "ir/print.hpp"

#include <utility>

#include "base/format.hpp"
#include "ir/builtins.hpp"
#include "ir/subgroup_matrix.hpp"

namespace woad::ir {
namespace {

class Printer {
 public:
  explicit Printer(const Module& module) : module_(module) {}

  std::string run() {
    for (uint32_t i = 0; i < module_.override_code.insts.size(); ++i) {
      inst(module_.override_code, make_value(ValueKind::kOverride, i));
    }
    for (uint32_t i = 0; i < module_.globals.size(); ++i) global(GlobalId{i});
    for (const EntryPoint& entry : module_.entry_points) entry_point(entry);
    for (uint32_t i = 0; i < module_.functions.size(); ++i) function(FunctionId{i});
    return constants_ + text_;
  }

 private:
  // Lowering may make several things of one name, so each has its index too.
  [[nodiscard]] std::string label(NameId name, uint32_t index) const {
    return woad::format("@{}.{}", module_.names[name], index);
  }
  [[nodiscard]] std::string label(FunctionId id) const { return label(module_.functions[id].name, raw(id)); }

  [[nodiscard]] std::string scalar(ConstId id) const {
    const Constants& constants = module_.constants;
    const TypeId type = constants.type(id);
    if (type == TypeId::kBool) return constants.as_bool(id) ? "true" : "false";
    if (is_integer(scalar_of(type))) {
      return woad::format("{}{}", constants.as_integer(id), type == TypeId::kU32 ? 'u' : 'i');
    }
    return woad::format("{}{}", static_cast<float>(constants.as_float(id)), type == TypeId::kF16 ? 'h' : 'f');
  }

  // An array or struct is printed once, at the top, since it may share its parts to any depth.
  std::string constant(ConstId id) {
    const Constant& info = module_.constants[id];
    if (info.form == Constant::Form::kScalar) return scalar(id);
    if (const auto number = aggregates_.find(raw(id))) return woad::format("#{}", *number);
    const uint32_t count = info.is_zero ? 0 : info.form == Constant::Form::kSplat ? 1 : module_.types[info.type].count;
    std::string spelled = module_.spell(info.type) + '(';
    for (uint32_t i = 0; i < count; ++i) spelled += (i == 0 ? "" : ", ") + constant(module_.constants.element(id, i));
    spelled += ')';
    if (is_basic(info.type) || info.is_zero) return spelled;
    constants_ += woad::format("#{} = {}\n", aggregate_count_, spelled);
    return woad::format("#{}", aggregates_.insert(raw(id), aggregate_count_++));
  }

  std::string value(ValueId id) {
    switch (kind_of(id)) {
      case ValueKind::kInst: return woad::format("%{}", numbers_[index_of(id) - first_inst_]);
      case ValueKind::kGlobal: return label(module_.globals[as_global(id)].name, index_of(id));
      case ValueKind::kOverride: return woad::format("${}", index_of(id));
      case ValueKind::kConstant: break;
    }
    return constant(as_constant(id));
  }

  std::string detail(const Inst& inst) {
    switch (inst.op) {
      case Op::kCall: return ' ' + label(FunctionId{inst.detail});
      case Op::kCase: return inst.detail != 0 ? " default" : "";
      case Op::kOpen: return ' ' + value(make_value(ValueKind::kOverride, inst.detail));
      case Op::kInsert:
      case Op::kMember: return woad::format(" .{}", inst.detail);
      case Op::kCopy:
      case Op::kDescribe:
      case Op::kParameter:
      case Op::kPhi:
      case Op::kVar:
      case Op::kLet: return inst.detail == kNoIndex ? "" : woad::format(" `{}`", module_.names[NameId{inst.detail}]);
      case Op::kOverride: {
        const Override& item = module_.overrides[OverrideId{inst.detail}];
        return woad::format(" `{}`{}", item.name == NameId::kNone ? "" : module_.names[item.name],
                            item.initializer == ValueId::kNone ? "" : ' ' + value(item.initializer));
      }
      case Op::kSubgroupMatrixLoad:
      case Op::kSubgroupMatrixStore: return woad::format(" {}", kMajornessNames[raw(majorness_of(inst.detail))]);
      case Op::kSwizzle: {
        std::string letters = " .";
        for (uint32_t i = 0; i < rows_of(inst.type); ++i) letters += "xyzw"[swizzle_component(inst.detail, i)];
        return letters;
      }
      default: return "";
    }
  }

  void inst(const Code& code, ValueId id) {
    const Inst& inst = code[id];
    const Op op = inst.op;
    if (op == Op::kNothing) return;
    if (closes_construct(op)) --depth_;
    text_.append(size_t{2} * (divides_construct(op) ? depth_ - 1 : depth_), ' ');
    if (opens_construct(op)) ++depth_;
    if (inst.type != TypeId::kVoid) text_ += woad::format("{}: {} = ", value(id), module_.spell(inst.type));
    text_.append(info(op).name).append(detail(inst));
    std::string_view separator = " ";
    for (const ValueId operand : code.operands(inst)) {
      text_.append(std::exchange(separator, ", ")).append(value(operand));
    }
    text_ += '\n';
  }

  void global(GlobalId id) {
    const Global& global = module_.globals[id];
    text_ += woad::format("{}: {} = var", value(make_value(id)), module_.spell(global.type));
    if (global.initializer != ValueId::kNone) text_ += ' ' + value(global.initializer);
    if (global.is_resource()) {
      text_ += woad::format(" group({}) binding({})", global.binding.group, global.binding.binding);
    }
    if (global.io.has_location) text_ += woad::format(" location({})", global.io.location);
    if (global.io.is_builtin()) text_ += woad::format(" builtin({})", kBuiltinValueNames[raw(global.io.builtin)]);
    text_ += '\n';
  }

  void entry_point(const EntryPoint& entry) {
    text_ += woad::format("{} {}", kStageNames[raw(entry.stage)], label(entry.function));
    for (const ValueId size : entry.workgroup_size) text_ += size == ValueId::kNone ? "" : ' ' + value(size);
    text_ += '\n';
  }

  void function(FunctionId id) {
    const Function& function = module_.functions[id];
    text_ += woad::format("{}fn {} -> {}\n", text_.empty() ? "" : "\n", label(id), module_.spell(function.result));
    first_inst_ = function.body.first;
    depth_ = 1;
    numbers_.clear();
    for (uint32_t count = 0; const Inst& inst : module_.body(function)) {
      numbers_.push_back(inst.op == Op::kNothing ? count : count++);
    }
    for (uint32_t i = first_inst_; i < function.body.end(); ++i) inst(module_.code, make_value(ValueKind::kInst, i));
  }

  const Module& module_;
  std::string constants_;
  std::string text_;
  IdMap<uint32_t> aggregates_;
  Vector<uint32_t> numbers_;  // By instruction of the function. Dead code has none.
  uint32_t aggregate_count_ = 0;
  uint32_t first_inst_ = 0;
  uint32_t depth_ = 0;
};

}  // namespace

std::string print(const Module& module) { return Printer(module).run(); }

}  // namespace woad::ir
