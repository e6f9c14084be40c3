// A uniformity failure as a chain: the call, the branch, and where the value came to differ between invocations.
#include "analysis/uniformity.hpp"
#include "ir/builtins.hpp"
#include "ir/subgroup_matrix.hpp"

namespace woad::analysis {
namespace {

using ir::Inst;
using ir::Op;

class Explanation {
 public:
  Explanation(const Uniformity& u, const Requirement& requirement)
      : u_(u), context_(u.context), requirement_(requirement), builtin_(ir::info(requirement.builtin->op)) {}

  void run(std::span<const NodeId> path, const Inst& origin) {
    report_ = headline();
    if (!report_.is_kept()) return;
    if (requirement_.call != nullptr) note_call(*requirement_.call);
    note_path(path, origin);
    note_origin(origin);
    advise();
  }

 private:
  [[nodiscard]] std::string_view callee_name(const Inst& call) const {
    return context_.name(ir::FunctionId{call.detail});
  }
  [[nodiscard]] std::string_view invocations() const {
    return requirement_.scope == Scope::kSubgroup ? "the invocations of a subgroup" : "invocations";
  }

  [[nodiscard]] Report headline() const {
    const Code code = builtin_.has(ir::kDerivative)       ? Code::kDerivativeUniformity
                      : builtin_.has(ir::kSubgroup)       ? Code::kSubgroupUniformity
                      : builtin_.has(ir::kSubgroupMatrix) ? Code::kSubgroupMatrixUniformity
                                                          : Code::kBarrierUniformity;
    const Span span = context_.span(*requirement_.builtin, requirement_.operand);
    const bool is_fill = requirement_.builtin->op == Op::kFill;
    const std::string name = is_fill ? "a subgroup matrix" : woad::format("`{}`", builtin_.name);
    if (requirement_.operand != kNoIndex) {
      return context_.diagnostics.report(requirement_.level, span, code,
                                         "this argument of {} must be uniform, but it may differ between {}", name,
                                         invocations());
    }
    return context_.diagnostics.report(requirement_.level, span, code,
                                       "{} must be {} in uniform control flow, but some invocations may not get here",
                                       name, is_fill ? "made" : "called");
  }

  void note_call(const Inst& call) const {
    if (requirement_.branch != nullptr) note_step(*requirement_.branch);
    if (requirement_.callee_input == kCallSite) {
      report_.note(context_.span(call), "it is reached through this call of `{}`", callee_name(call));
    } else {
      report_.note(context_.span(call, parameter_of(requirement_.callee_input)),
                   "that depends on this argument of `{}`", callee_name(call));
    }
  }

  // Of a long chain, the two ends tell the most.
  void note_path(std::span<const NodeId> path, const Inst& origin) const {
    constexpr size_t kShownAtEachEnd = 3;
    std::vector<const Inst*> steps;
    for (const NodeId node : path) {
      const Inst* const inst = u_.graph.inst(node);
      if (inst != nullptr && inst != &origin && (steps.empty() || steps.back() != inst)) steps.push_back(inst);
    }
    for (size_t i = 0; i < steps.size(); ++i) {
      if (i < kShownAtEachEnd || i + kShownAtEachEnd >= steps.size()) note_step(*steps[i]);
    }
  }

  void note_step(const Inst& inst) const {
    const Span span = context_.span(inst);
    switch (inst.op) {
      case Op::kReturn:
      case Op::kBreak:
      case Op::kContinue:
        report_.note(span, "some invocations may `{}` here while others go on", ir::info(inst.op).name);
        break;
      case Op::kWhile:
      case Op::kBreakIf: report_.note(span, "when the loop ends depends on this condition"); break;
      case Op::kIf: report_.note(span, "control flow depends on this condition"); break;
      case Op::kSwitch: report_.note(span, "control flow depends on this selector"); break;
      case Op::kVar:
      case Op::kLet: report_.note(span, "`{}` gets its value here", u_.module.names[NameId{inst.detail}]); break;
      case Op::kStore: {
        const Root root = u_.roots[u_.module.code.operands(inst)[0]];
        report_.note(span, "{}`{}` is assigned here{}", root.is_whole ? "" : "a part of ", context_.name(root.variable),
                     root.is_whole ? "" : ", and a variable is uniform only as a whole");
        break;
      }
      case Op::kCall: report_.note(span, "the value comes out of this call of `{}`", callee_name(inst)); break;
      default: report_.note(span, "the value comes out of this call");
    }
  }

  void note_origin(const Inst& origin) const {
    const Span span = context_.span(origin);
    if (origin.op == Op::kParameter) {
      const bool is_struct = u_.module.types[origin.type].kind == ir::TypeKind::kStruct;
      report_.note(span, "the input `{}` may differ between {}{}", u_.module.names[NameId{origin.detail}],
                   invocations(), is_struct ? "; a struct is uniform only if all its members are" : "");
    } else if (origin.op == Op::kLoad) {
      const ir::Space space = ir::space_of(u_.module.type_of(u_.module.code.operands(origin)[0]));
      report_.note(span, "this reads `{}{}` memory, which may differ between {}", ir::kSpaceNames[raw(space)],
                   space == ir::Space::kStorage ? ", read_write" : "", invocations());
      if (space == ir::Space::kWorkgroup) report_.help("`workgroupUniformLoad` reads it as a uniform value");
    } else {
      report_.note(span, "the result of `{}` may differ between {}", ir::info(origin.op).name, invocations());
    }
  }

  void advise() const {
    const Op op = requirement_.builtin->op;
    if (builtin_.has(ir::kBarrier)) {
      if (requirement_.operand == kNoIndex) {
        report_.help(
            "every invocation of the workgroup must reach it; branch around the work, and not around the barrier");
      }
    } else if (op == Op::kTextureSample || op == Op::kTextureSampleBias || op == Op::kTextureSampleCompare) {
      report_.help("sample before the branch, or use `{}`, which needs no derivatives",
                   op == Op::kTextureSampleCompare ? "textureSampleCompareLevel" : "textureSampleLevel");
    } else if (ir::transfers_matrix(op) && requirement_.operand == 1) {
      report_.help("to give each subgroup its own tile, use `@builtin(subgroup_id)`");
    }
    if (!builtin_.has(ir::kBarrier) && requirement_.level == Level::kError) {
      report_.help("to allow it, put `@diagnostic(off, {}_uniformity)` on the function that holds the call",
                   builtin_.has(ir::kDerivative) ? "derivative"
                   : builtin_.has(ir::kSubgroup) ? "subgroup"
                                                 : "subgroup_matrix");
    }
  }

  const Uniformity& u_;
  const Context& context_;
  const Requirement& requirement_;
  const ir::OpInfo& builtin_;
  Report report_;
};

}  // namespace

void report_failure(const Uniformity& u, const Requirement& requirement, std::span<const NodeId> path,
                    const Inst& origin) {
  Explanation(u, requirement).run(path, origin);
}

}  // namespace woad::analysis
