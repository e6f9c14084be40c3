#include "lower/pipeline.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "ir/builtins.hpp"
#include "ir/reach.hpp"
#include "lower/overrides.hpp"

namespace woad::lower {
namespace {

using ir::ConstId;
using ir::TypeId;
using ir::ValueId;

void select_entry_points(const ir::Module& module, Pipeline& pipeline, Diagnostics& diagnostics) {
  const std::optional<std::string>& wanted = pipeline.options.entry_point;
  if (!wanted) {
    for (const ir::EntryPoint& entry : module.entry_points) pipeline.entry_points.push_back(&entry);
  } else if (const ir::EntryPoint* const found = pipeline.directory.entry_point(*wanted)) {
    pipeline.entry_points.push_back(found);
  } else {
    std::vector<std::string_view> names;
    for (const ir::EntryPoint& entry : module.entry_points) {
      names.push_back(module.names[module.functions[entry.function].name]);
    }
    const Report report = diagnostics.error({}, Code::kUnknownEntryPoint, "there is no entry point `{}`", *wanted);
    report.note({}, "{}", names.empty() ? "the module has none" : "the module's entry points are " + quote_list(names));
    if (const std::string meant = closest_name(*wanted, names); !meant.empty()) {
      report.help("did you mean `{}`?", meant);
    }
  }
}

// Evaluates every override-expression that the entry points reach, in dead code too, and applies the rules on them.
class PipelineChecker {
 public:
  PipelineChecker(const ir::Module& source, ir::Module& out, Pipeline& pipeline, Overrides& overrides,
                  Diagnostics& diagnostics)
      : source_(source),
        out_(out),
        pipeline_(pipeline),
        overrides_(overrides),
        diagnostics_(diagnostics),
        evaluator_(out) {}

  void run() {
    for (const ir::EntryPoint* entry : pipeline_.entry_points) check_sizes(*entry);
    if (source_.overrides.empty()) return;
    SmallVector<ir::FunctionId, 4> roots;
    for (const ir::EntryPoint* entry : pipeline_.entry_points) roots.push_back(entry->function);
    const ir::Reach reach = ir::reach(source_, roots);
    for (const ir::GlobalId id : reach.globals) check_global(source_.globals[id]);
    sizes_are_known_ = !diagnostics_.has_errors();
    for (const ir::FunctionId id : reach.functions) {
      for (const ir::Inst& inst : source_.body(source_.functions[id])) check_inst(inst);
    }
  }

 private:
  // 0 if there is no such size, or it is wrong.
  template <typename Named>
  int64_t positive(ValueId value, std::string_view what, const Named& owner) {
    const ConstId size = overrides_.evaluate(value);
    if (size == ConstId::kNone) return 0;
    const int64_t number = out_.constants.as_integer(size);
    if (number > 0) return number;
    diagnostics_.error(source_.span(owner), Code::kOverrideSize,
                       "with these overrides, the {} of `{}` is {}, and must be at least 1", what,
                       source_.names[owner.name], number);
    return 0;
  }

  void check_sizes(const ir::EntryPoint& entry) {
    const ir::Function& function = source_.functions[entry.function];
    std::array<int64_t, 3> sizes{};
    for (size_t i = 0; i < sizes.size(); ++i) {
      sizes[i] = positive(entry.workgroup_size[i], "workgroup size", function);
    }
    const int64_t lanes = positive(entry.subgroup_size, "subgroup size", function);
    if (lanes != 0 && (!std::has_single_bit(static_cast<uint64_t>(lanes)) || sizes[0] % lanes != 0)) {
      diagnostics_.error(source_.span(function), Code::kOverrideSize,
                         "the subgroup size, {}, must be a power of two that divides the workgroup's width, {}", lanes,
                         sizes[0]);
    }
  }

  void check_global(const ir::Global& global) {
    overrides_.evaluate(global.initializer);
    const ir::Type& type = source_.types[ir::store_type(global.type)];
    if (!type.has(ir::kOverrideSized)) return;
    const int64_t size = positive(ir::extent_of(type), "size", global);
    const bool enables_f16 = (source_.enables >> raw(ir::Extension::kF16) & 1) != 0;
    const int64_t unit = type.kind != ir::TypeKind::kBuffer ? 1 : enables_f16 ? 2 : 4;
    if (size % unit != 0) {
      diagnostics_.error(source_.span(global), Code::kOverrideSize,
                         "with these overrides, the size of `{}` is {}, and must be a multiple of {}",
                         source_.names[global.name], size, unit);
    } else if (size != 0 && pipeline_.fix(out_, ir::store_type(global.type)) == TypeId::kError) {
      diagnostics_.error(source_.span(global), Code::kPastLimit,
                         "with these overrides, `{}` is larger than the limit of {} bytes", source_.names[global.name],
                         limits::kTypeBytes);
    }
  }

  void check_inst(const ir::Inst& inst) {
    const auto operands = source_.code.operands(inst);
    bool has_override = false;
    for (const ValueId operand : operands) {
      if (ir::kind_of(operand) != ir::ValueKind::kOverride) continue;
      has_override = true;
      overrides_.evaluate(operand);
    }
    if (!sizes_are_known_ || (inst.op != ir::Op::kIndex && !ir::info(inst.op).has(ir::kChecksOperands))) return;
    const TypeId first_type = source_.type_of(operands[0]);
    const ir::Type& first = source_.types[ir::store_type(first_type)];
    if (!has_override && !first.has(ir::kOverrideSized)) return;

    std::array<ConstId, ir::kMostOverloadParameters> known{};
    std::transform(operands.begin(), operands.end(), known.begin(),
                   [&](ValueId operand) { return overrides_.evaluate(operand); });
    if (!evaluator_.check_operands({inst.op, inst.type, inst.detail, {known.data(), operands.size()}},
                                   pipeline_.fix(out_, first_type))) {
      diagnostics_.error(Span::at(inst.position), Code::kOverrideEvaluation, "with these overrides, {}",
                         evaluator_.error());
    }
  }

  const ir::Module& source_;
  ir::Module& out_;
  Pipeline& pipeline_;
  Overrides& overrides_;
  Diagnostics& diagnostics_;
  eval::Evaluator evaluator_;
  bool sizes_are_known_ = false;
};

}  // namespace

TypeId Pipeline::fix(ir::Module& out, TypeId type) const {
  const ir::Type& store = out.types[ir::store_type(type)];
  if (!store.has(ir::kOverrideSized) || is_open(ir::extent_of(store))) return type;
  const int64_t count = out.constants.as_integer(ir::as_constant(fix(ir::extent_of(store))));
  const auto extent = ir::Extent::fixed(static_cast<uint32_t>(count));
  return ir::with_store_type(
      type, store.kind == ir::TypeKind::kBuffer ? out.types.buffer(extent) : out.types.array(store.element, extent));
}

void apply_options(const ir::Module& source, Pipeline& pipeline, Overrides& overrides, Diagnostics& diagnostics) {
  select_entry_points(source, pipeline, diagnostics);
  for (const ir::EntryPoint* entry : pipeline.entry_points) {
    pipeline.effects |= source.functions[entry->function].effects;
  }
  overrides.supply(pipeline.directory, pipeline.options.overrides);
  pipeline.layout.fit(pipeline.entry_points, diagnostics);
}

void create_pipeline(const ir::Module& source, ir::Module& out, Pipeline& pipeline, Diagnostics& diagnostics) {
  Overrides overrides(source, out, pipeline, diagnostics);
  create_pipeline(source, out, pipeline, overrides, diagnostics);
}

void create_pipeline(const ir::Module& source, ir::Module& out, Pipeline& pipeline, Overrides& overrides,
                     Diagnostics& diagnostics) {
  apply_options(source, pipeline, overrides, diagnostics);
  if (!diagnostics.has_errors()) PipelineChecker(source, out, pipeline, overrides, diagnostics).run();
}

}  // namespace woad::lower
