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
    case Job::kLoadExternal:
    case Job::kSampleExternal: return make_external_helper(l, job, key);
  }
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
    : Builder(lowered),
      source(checked),
      pipeline(fixed),
      target(wanted),
      diagnostics(errors),
      lowered_globals(checked.globals.size(), ValueId::kNone) {
  for (const ir::EntryPoint* entry : pipeline.entry_points) {
    pipeline_effects |= source.functions[entry->function].effects;
  }
  builtin_inputs.fill(ValueId::kNone);
  // Memory that is reserved and never touched costs nothing, should the pipeline reach little of the module.
  out.code.insts.reserve(source.code.insts.size() * 5 / 4 + 32);
  out.code.operand_pool.reserve(source.code.operand_pool.size() * 3 / 2 + 64);
  out.functions.reserve(source.functions.size() + 2);
  out.globals.reserve(source.globals.size() + 16);
  global_views.reserve(source.globals.size() + 16);
  out.constants.reserve(16);
  key_stack.reserve(32);
  value_stack.reserve(32);
}

Callee::Callee(Lowerer& l, Job job) : key(l.key_stack), arguments(l.value_stack) { key.add(raw(job)); }

ValueId Lowerer::call(const Callee& callee, TypeId result) {
  spend(callee.key.size() / 8);
  return emit(Op::kCall, result, callee.arguments.items(), jobs.intern(callee.key.items()).index);
}

ValueId Lowerer::parameter(TypeId type, NameId name) {
  ++function.parameter_count;
  return emit(Op::kParameter, type, {}, raw(name));
}

PlaceId Lowerer::place(ValueId operand) {
  if (ir::kind_of(operand) == ir::ValueKind::kInst) return lowered_form(operand).place;
  return root_place(*this, lower_global(*this, ir::as_global(operand)));
}

ValueId Lowerer::load_spilled(ValueId operand) { return load_place(*this, lowered_form(operand).place); }

void lower(const ir::Module& source, const Pipeline& pipeline, const Target& target, ir::Module& out,
           Diagnostics& diagnostics) {
  Lowerer l(source, pipeline, target, out, diagnostics);
  for (uint32_t i = 0; i < pipeline.entry_points.size(); ++i) l.jobs.intern(std::array{raw(Job::kEntryPoint), i});
  std::vector<uint32_t> key;
  for (uint32_t job = 0; job < l.jobs.size(); ++job) {
    key.assign(l.jobs[job].begin(), l.jobs[job].end());
    l.function = {.body = {size32(out.code.insts)}, .position = l.position};
    l.source_entry = nullptr;
    l.guards_writes = false;
    l.places.clear();
    l.spend(kFunctionCost);
    l.start_function();
    make(l, KeyReader(key));
    if (!check_limits(l)) return;
    l.function.body.count = size32(out.code.insts) - l.function.body.first;
    out.functions.add(l.function);
  }
}

}  // namespace woad::lower
