// WGSL "Aliasing": a function must not write memory through one name, and use it through another.
#include <algorithm>
#include <utility>

#include "analysis/analysis.hpp"
#include "analysis/roots.hpp"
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
  if (op == Op::kStore || (info.has(ir::kAtomic) && info.has(ir::kWrites))) return Use::kWrite;
  return op == Op::kLoad || op == Op::kAtomicLoad || op == Op::kWorkgroupUniformLoad ? Use::kRead : Use::kNone;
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
  };
  // A function's own access to a lent global, or one through a pointer that it passes on.
  struct GlobalAccess {
    uint32_t number;
    FunctionId function;
    Access access;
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
      loans_.push_back({&call, argument, root, number});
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

  // The functions are walked once for each 64 lent globals, with a bit for each.
  void check_globals() {
    std::vector<GlobalAccess> accesses;
    std::vector<std::pair<FunctionId, FunctionId>> calls;
    for (uint32_t id = 0; id < module_.functions.size(); ++id) {
      const ir::Function& function = module_.functions[FunctionId{id}];
      for (const Inst& inst : module_.body(function)) {
        if (inst.op == Op::kCall) calls.emplace_back(FunctionId{id}, FunctionId{inst.detail});
      }
      for_each_access(function, [&](Root root, Access access, uint32_t /*argument*/) {
        const std::optional<uint32_t> number = numbers_.find(raw(root.variable));
        if (number && access.use != Use::kNone) accesses.push_back({*number, FunctionId{id}, access});
      });
    }
    const std::vector<uint32_t> batches = find_doubtful_batches(accesses);
    const uint64_t steps = calls.size() + accesses.size() + loans_.size() + module_.functions.size();
    if (steps * batches.size() > limits::kAnalysisSteps) {
      context_.diagnostics.error(context_.span(*loans_[0].call), Code::kPastLimit,
                                 "the alias analysis needs more than the limit of {} steps", limits::kAnalysisSteps);
      return;
    }
    for (const uint32_t batch : batches) check_batch(batch, accesses, calls);
  }

  // A callee reaches only functions before it, and most lent globals are used in none of those.
  [[nodiscard]] std::vector<uint32_t> find_doubtful_batches(std::span<const GlobalAccess> accesses) const {
    std::vector<FunctionId> first_users(lent_count_, FunctionId::kNone);
    for (const GlobalAccess& item : accesses) {
      first_users[item.number] = std::min(first_users[item.number], item.function);
    }
    std::vector<uint32_t> batches;
    for (const Loan& loan : loans_) {
      if (first_users[loan.number] <= FunctionId{loan.call->detail}) batches.push_back(loan.number / 64);
    }
    sort_distinct(batches);
    return batches;
  }

  void check_batch(uint32_t batch, std::span<const GlobalAccess> accesses,
                   std::span<const std::pair<FunctionId, FunctionId>> calls) {
    struct Sets {
      uint64_t used = 0;
      uint64_t written = 0;
    };
    const auto bit = [&](uint32_t number) { return number / 64 == batch ? uint64_t{1} << (number % 64) : 0; };
    IdVector<FunctionId, Sets> sets(module_.functions.size());
    for (const GlobalAccess& item : accesses) {
      sets[item.function].used |= bit(item.number);
      if (item.access.use == Use::kWrite) sets[item.function].written |= bit(item.number);
    }
    for (const auto& [caller, callee] : calls) {
      sets[caller].used |= sets[callee].used;
      sets[caller].written |= sets[callee].written;
    }
    for (const Loan& loan : loans_) {
      const bool is_written = parameter_access(*loan.call, loan.argument).use == Use::kWrite;
      const auto conflicts = [&](FunctionId id) {
        return ((is_written ? sets[id].used : sets[id].written) & bit(loan.number)) != 0;
      };
      FunctionId culprit{loan.call->detail};
      if (!conflicts(culprit) || reported_ == loan.call) continue;
      const Report report = report_alias(*loan.call, loan.argument, loan.global, "which the callee also uses by name");
      if (!report.is_kept()) return;
      // Callers come after their callees, so one walk backward leads to a function with an access of its own.
      for (size_t i = calls.size(); i-- > 0;) {
        if (calls[i].first == culprit && conflicts(calls[i].second)) culprit = calls[i].second;
      }
      const Access found = std::find_if(accesses.begin(), accesses.end(), [&](const GlobalAccess& item) {
                             return item.function == culprit && item.number == loan.number &&
                                    (is_written || item.access.use == Use::kWrite);
                           })->access;
      report
          .note(context_.span(*found.inst), "`{}` {} `{}` here", context_.name(culprit), verb(found.use),
                context_.name(loan.global))
          .help("{}", kAliasAdvice);
    }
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
