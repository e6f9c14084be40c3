// WGSL "Aliasing": a function must not write memory through one name, and use it through another.
#include <algorithm>
#include <utility>

#include "analysis/analysis.hpp"
#include "analysis/roots.hpp"
#include "analysis/shared_sets.hpp"
#include "ir/builtins.hpp"

namespace woad::analysis {
namespace {

using ir::FunctionId;
using ir::Inst;
using ir::Op;
using ir::ValueId;
using ir::ValueKind;

constexpr std::string_view kAliasAdvice =
    "memory that a function writes may have only one name in it; pass a value, or a pointer to a copy";

// A write conflicts with all that a read does, so only the stronger of the two is kept.
enum class Use : uint8_t { kNone, kRead, kWrite };

struct Access {
  Use use = Use::kNone;
  const Inst* inst = nullptr;
};

bool conflict(Use a, Use b) { return std::min(a, b) != Use::kNone && std::max(a, b) == Use::kWrite; }
std::string_view verb(Use use) { return use == Use::kWrite ? "writes" : "reads"; }

// What an instruction other than a call does with the pointer that is its first operand.
Use use_of(Op op) {
  const ir::OpInfo& info = ir::info(op);
  if (op == Op::kStore || (info.has(ir::kWrites) && !info.has(ir::kTexture))) return Use::kWrite;
  const bool reads =
      op == Op::kLoad || op == Op::kAtomicLoad || op == Op::kWorkgroupUniformLoad || op == Op::kSubgroupMatrixLoad;
  return reads ? Use::kRead : Use::kNone;
}

class AliasChecker {
 public:
  explicit AliasChecker(const Context& context) : context_(context), module_(context.module) {}

  void run() {
    for (uint32_t id = 0; id < module_.functions.size(); ++id) {
      if ((module_.functions[FunctionId{id}].effects & ir::kSharesPointers) != 0) check_parameters(FunctionId{id});
    }
    if (!loans_.empty()) check_globals();
  }

 private:
  // Where a root was last passed.
  struct Passed {
    const Inst* call = nullptr;
    uint32_t argument = 0;
  };
  // A call that passes a pointer to a module-scope variable.
  struct Loan {
    const Inst* call;
    uint32_t argument;
    ValueId global;
    uint32_t number;  // Of the global, among those that are lent.
    Use use;          // By the callee, through the pointer.
  };
  // The lent globals that each function reads and writes by name, with its callees.
  struct GlobalUses {
    SharedSets sets;
    IdVector<FunctionId, SetId> by_function;

    static uint32_t element(uint32_t number, Use use) { return 2 * number + (use == Use::kWrite ? 1 : 0); }
    [[nodiscard]] Use strongest(FunctionId id, uint32_t number) const {
      for (const Use use : {Use::kWrite, Use::kRead}) {
        if (sets.contains(by_function[id], element(number, use))) return use;
      }
      return Use::kNone;
    }
  };

  [[nodiscard]] Access parameter_access(const Inst& call, uint32_t argument) const {
    return parameters_[first_parameter_.find(call.detail).value_or(0) + argument];
  }

  // Calls `visit(root, access, argument)` for each use of a pointer in the function.
  template <typename Visit>
  void for_each_access(const ir::Function& function, Visit visit) {
    if ((function.effects & ir::kIsIncomplete) != 0) return;
    roots_.find(module_, function);
    for (const Inst& inst : module_.body(function)) {
      const auto operands = module_.code.operands(inst);
      const uint32_t count = inst.op == Op::kCall ? size32(operands) : use_of(inst.op) != Use::kNone ? 1 : 0;
      for (uint32_t i = 0; i < count; ++i) {
        const Root root = roots_[operands[i]];
        if (root.variable == ValueId::kNone) continue;
        visit(root, Access{inst.op == Op::kCall ? parameter_access(inst, i).use : use_of(inst.op), &inst}, i);
      }
    }
  }

  void check_parameters(FunctionId id) {
    const ir::Function& function = module_.functions[id];
    const uint32_t first = first_parameter_.insert(raw(id), size32(parameters_));
    parameters_.resize(first + function.parameter_count);
    for_each_access(function, [&](Root root, Access access, uint32_t argument) {
      const uint32_t index = ir::index_of(root.variable) - function.body.first;
      if (ir::kind_of(root.variable) == ValueKind::kInst && index < function.parameter_count &&
          access.use > parameters_[first + index].use) {
        parameters_[first + index] = access;
      }
      if (access.inst->op == Op::kCall) check_argument(root.variable, access, argument);
    });
  }

  void check_argument(ValueId root, Access access, uint32_t argument) {
    const Inst& call = *access.inst;
    if (access.use == Use::kNone) return;
    if (ir::kind_of(root) == ValueKind::kGlobal) {
      const uint32_t number = numbers_.memoize(raw(root), [&] { return lent_count_++; });
      loans_.push_back({&call, argument, root, number, access.use});
    }
    const uint32_t index = passed_indices_.memoize(raw(root), [&] {
      passed_.emplace_back();
      return size32(passed_) - 1;
    });
    // Until there is a conflict, all the arguments with this root are reads, so one stands for them.
    const Passed earlier = std::exchange(passed_[index], {&call, argument});
    if (earlier.call != &call || reported_ == &call ||
        !conflict(parameter_access(call, earlier.argument).use, access.use)) {
      return;
    }
    const Report report = report_alias(call, argument, root, "which another argument points to as well");
    if (report.is_kept()) note_parameter(report, call, earlier.argument).help("{}", kAliasAdvice);
  }

  template <typename Visit>
  void for_each_callee(FunctionId id, Visit visit) const {
    for (const Inst& inst : module_.body(module_.functions[id])) {
      if (inst.op == Op::kCall) visit(FunctionId{inst.detail});
    }
  }

  // The functions that run while a global is lent, callees first.
  [[nodiscard]] std::vector<FunctionId> find_borrowers() const {
    std::vector<bool> is_reached(module_.functions.size());
    for (const Loan& loan : loans_) is_reached[loan.call->detail] = true;
    std::vector<FunctionId> borrowers;
    for (uint32_t id = module_.functions.size(); id-- > 0;) {
      if (!is_reached[id]) continue;
      borrowers.push_back(FunctionId{id});
      for_each_callee(FunctionId{id}, [&](FunctionId callee) { is_reached[raw(callee)] = true; });
    }
    std::reverse(borrowers.begin(), borrowers.end());
    return borrowers;
  }

  // Absent past the limit.
  std::optional<GlobalUses> find_global_uses() {
    GlobalUses uses = {SharedSets(GlobalUses::element(lent_count_ - 1, Use::kWrite)),
                       IdVector<FunctionId, SetId>(module_.functions.size())};
    const auto is_within_limit = [&] { return uses.sets.steps() <= limits::kAnalysisSteps; };
    for (const FunctionId id : find_borrowers()) {
      SetId& set = uses.by_function[id];
      for_each_callee(id, [&](FunctionId callee) {
        if (is_within_limit()) set = uses.sets.unite(set, uses.by_function[callee]);
      });
      for_each_access(module_.functions[id], [&](Root root, Access access, uint32_t /*argument*/) {
        const std::optional<uint32_t> number = numbers_.find(raw(root.variable));
        if (number && access.use != Use::kNone) set = uses.sets.with(set, GlobalUses::element(*number, access.use));
      });
      if (!is_within_limit()) return std::nullopt;
    }
    return uses;
  }

  void check_globals() {
    const std::optional<GlobalUses> uses = find_global_uses();
    if (!uses) {
      context_.diagnostics.error(context_.span(*loans_[0].call), Code::kPastLimit,
                                 "the alias analysis needs more than the limit of {} steps", limits::kAnalysisSteps);
      return;
    }
    for (const Loan& loan : loans_) {
      if (reported_ == loan.call || !conflict(loan.use, uses->strongest(FunctionId{loan.call->detail}, loan.number))) {
        continue;
      }
      const Report report = report_alias(*loan.call, loan.argument, loan.global, "which the callee also uses by name");
      if (!report.is_kept()) return;
      note_use_by_name(report, loan, *uses).help("{}", kAliasAdvice);
    }
  }

  // Follows the calls that conflict with the loan, down to a function with an access of its own.
  Report note_use_by_name(const Report& report, const Loan& loan, const GlobalUses& uses) {
    FunctionId culprit = FunctionId::kNone;
    for (FunctionId next{loan.call->detail}; next != culprit;) {
      culprit = next;
      for_each_callee(culprit, [&](FunctionId callee) {
        if (conflict(loan.use, uses.strongest(callee, loan.number))) next = callee;
      });
    }
    Access found;
    for_each_access(module_.functions[culprit], [&](Root root, Access access, uint32_t /*argument*/) {
      if (found.inst == nullptr && root.variable == loan.global && conflict(loan.use, access.use)) found = access;
    });
    return report.note(context_.span(*found.inst), "`{}` {} `{}` here", context_.name(culprit), verb(found.use),
                       context_.name(loan.global));
  }

  Report report_alias(const Inst& call, uint32_t argument, ValueId variable, std::string_view how) {
    reported_ = &call;
    if (context_.diagnostics.is_full()) return {};
    const Report report = context_.diagnostics.error(context_.span(call, argument), Code::kAliasedPointer,
                                                     "this argument points to `{}`, {}", context_.name(variable), how);
    return note_parameter(report, call, argument);
  }

  [[nodiscard]] Report note_parameter(const Report& report, const Inst& call, uint32_t argument) const {
    const FunctionId callee{call.detail};
    const Access access = parameter_access(call, argument);
    const ValueId parameter = ir::make_value(ValueKind::kInst, module_.functions[callee].body.first + argument);
    return report.note(context_.span(*access.inst), "`{}` {} it through `{}` here", context_.name(callee),
                       verb(access.use), context_.name(parameter));
  }

  const Context& context_;
  const ir::Module& module_;
  Roots roots_;
  IdMap<uint32_t> first_parameter_;  // By function.
  std::vector<Access> parameters_;
  IdMap<uint32_t> passed_indices_;  // By root.
  std::vector<Passed> passed_;
  std::vector<Loan> loans_;
  IdMap<uint32_t> numbers_;  // By global.
  uint32_t lent_count_ = 0;
  const Inst* reported_ = nullptr;
};

}  // namespace

void check_aliasing(const Context& context) { AliasChecker(context).run(); }

}  // namespace woad::analysis
