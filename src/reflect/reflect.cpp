#include "reflect/reflector.hpp"

namespace woad::reflect {
namespace {

void reflect_module(Reflector& r) {
  reflect_declarations(r);
  std::vector<ir::GlobalId> globals(r.module.globals.size());
  for (uint32_t i = 0; i < globals.size(); ++i) globals[i] = ir::GlobalId{i};
  Diagnostics left_to_their_users;
  Bindings bindings = declare_bindings(r, globals, left_to_their_users);
  reflect_functions(r, bindings);
  Uses uses(r.module);
  for (const ir::EntryPoint* entry : r.pipeline.entry_points) {
    if (r.is_over_budget()) return;
    const std::optional<Reached> reached = uses.of(entry->function);
    if (!reached) return ir::report_too_many_uses(r.module, entry->function, r.diagnostics);
    r.out.entry_points.push_back(reflect_entry_point(r, *entry, *reached));
    add_uses(r, *reached, r.out.entry_points.back().stage, bindings);
  }
  r.out.bindings = std::move(bindings.list);
}

}  // namespace

Reflection reflect(const Source& source, const ir::Module& module, const lower::Directory& directory,
                   const PipelineOptions& options, const SpirvOptions& spirv, Diagnostics& diagnostics) {
  ir::Module scratch(&module);
  lower::Pipeline pipeline(module, directory, options);
  Diagnostics of_options;
  lower::Overrides overrides(module, scratch, pipeline, of_options);
  lower::apply_options(module, pipeline, overrides, of_options);
  // Later errors there are those of evaluating overrides, which the host may yet give other values.
  diagnostics = of_options;
  if (diagnostics.has_errors()) return {};

  Reflector r = {source, module, scratch, pipeline, overrides, spirv, diagnostics, LineTable(source)};
  reflect_module(r);
  if (r.is_over_budget()) {
    diagnostics.error({}, Code::kPastLimit, "the reflection is larger than the limit of {} MiB",
                      limits::kReflectionBytes >> 20);
  }
  return std::move(r.out);
}

}  // namespace woad::reflect
