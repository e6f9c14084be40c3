// Makes functions from a work list, so that the depth of calls costs no stack.
#include "lower/lower.hpp"

#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

constexpr uint32_t kFunctionCost = 16;  // In instructions that take as long.

void make(Lowerer& l, KeyReader key) {
  switch (const auto job = key.next<Job>()) {
    case Job::kEntryPoint: return make_entry_point(l, key);
    case Job::kFunction: return make_function(l, key);
    case Job::kLoad: return make_load_helper(l, key);
    case Job::kStore: return make_store_helper(l, key);
    case Job::kCountLap: return make_lap_counter(l);
    case Job::kLoadExternal:
    case Job::kSampleExternal: return make_external_helper(l, job, key);
  }
}

optimize::Style style_for(const Target& target) {
  return target.is_text ? optimize::Style::kText : target.names ? optimize::Style::kNamed : optimize::Style::kLean;
}

bool check_limits(const Lowerer& l) {
  const Span at = Span::at(l.function.position);
  if (l.is_over_budget()) {
    l.diagnostics.error(at, Code::kPastLimit, "the shader expands to more than the limit of {} instructions",
                        limits::kLoweredInstructions);
  } else if (l.function.parameter_count > limits::kParameters) {
    l.diagnostics.error(at, Code::kPastLimit,
                        "with the indices in its pointer arguments, `{}` has more parameters than the limit of {}",
                        l.out.names[l.function.name], limits::kParameters);
  }
  return !l.diagnostics.has_errors();
}

}  // namespace

Lowerer::Lowerer(const ir::Module& checked, const Pipeline& fixed, const Target& wanted, ir::Module& lowered,
                 Diagnostics& errors)
    : Builder(lowered, style_for(wanted)), source(checked), pipeline(fixed), target(wanted), diagnostics(errors) {
  builtin_inputs.fill(ValueId::kNone);
}

Callee::Callee(Lowerer& l, Job job) : key(l.key_stack), arguments(l.value_stack) { key.add(raw(job)); }

ValueId Lowerer::call(const Callee& callee, TypeId result) {
  spend(callee.key.size() / 8);
  const auto arguments = callee.arguments.items();
  const ir::FunctionId id = jobs.add(callee.key.items(), size32(arguments));
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    if (optimize::has_range(type_of(arguments[i]))) jobs.widen_parameter(id, i, range(arguments[i]));
  }
  return emit(Op::kCall, result, arguments, raw(id));
}

ValueId Lowerer::parameter(TypeId type, NameId name) {
  const optimize::Interval arguments = jobs.parameter(function_id, function.parameter_count++);
  return assume(emit(Op::kParameter, type, {}, raw(name)), arguments);
}

PlaceId Lowerer::place(ValueId operand) {
  if (ir::is_inst(operand)) return lowered_form(operand).place;
  return root_place(*this, lower_global(*this, ir::as_global(operand)));
}

ValueId Lowerer::value_at_place(ValueId operand) { return load_place(*this, lowered_form(operand).place); }

ValueId Lowerer::override_value(ValueId operand) {
  const ValueId fixed = pipeline.fix(operand);
  return fixed != ValueId::kNone ? fixed : open->values[raw(operand)];
}

void lower(const ir::Module& source, const Pipeline& pipeline, const Target& target, ir::Module& out,
           Diagnostics& diagnostics) {
  Lowerer l(source, pipeline, target, out, diagnostics);
  if (pipeline.leaves_open && !source.overrides.empty()) lower_open_sizes(l);
  for (uint32_t i = 0; i < pipeline.entry_points.size(); ++i) l.jobs.add(std::array{raw(Job::kEntryPoint), i}, 0);
  SmallVector<uint32_t, 16> key;
  while (!l.jobs.are_done()) {
    l.function_id = l.jobs.take();
    key.clear();
    key.append(l.jobs.key(l.function_id));
    l.function = {.body = {size32(out.code.insts)}, .is_helper = true, .position = l.position};
    l.source_entry = nullptr;
    l.guards_writes = false;
    l.places.clear();
    l.spend(kFunctionCost);
    l.begin_function();
    make(l, KeyReader(key));
    if (!check_limits(l)) return;
    l.end_function();
    l.function.body.count = size32(out.code.insts) - l.function.body.first;
    while (out.functions.size() <= raw(l.function_id)) out.functions.add({});
    out.functions[l.function_id] = l.function;
  }
}

}  // namespace woad::lower
