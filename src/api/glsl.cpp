#include "api/module.hpp"
#include "glsl/print.hpp"
#include "ir/builtins.hpp"
#include "reflect/uses.hpp"

namespace woad {
namespace {

// A compute shader is a program by itself. Any vertex stage may be linked with any fragment stage.
void add_stages(const ir::Module& module, const ir::EntryPoint& compiled, glsl::Bindings& bindings,
                Diagnostics& diagnostics) {
  reflect::Uses uses(module);
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (&entry != &compiled && (entry.stage == ir::Stage::kCompute || compiled.stage == ir::Stage::kCompute)) continue;
    const std::optional<reflect::Reached> reached = uses.of(entry.function);
    if (!reached) return ir::report_too_many_uses(module, entry.function, diagnostics);
    SmallVector<glsl::TextureUse, 16> textures;
    for (const reflect::ResourceUse& use : reached->resource_uses) {
      if (!ir::info(use.op).has(ir::kTexture)) continue;
      const bool is_sampled = use.sampler != ir::ValueId::kNone;
      textures.push_back({ir::as_global(use.resource), is_sampled ? ir::as_global(use.sampler) : ir::GlobalId::kNone});
    }
    bindings.add_stage(reached->globals, textures, &entry == &compiled);
  }
}

bool is_bound(const ir::Global& global) { return global.is_resource() || global.space() == ir::Space::kImmediate; }

}  // namespace

Result<Translation> Module::to_glsl(const PipelineOptions& pipeline, const GlslOptions& glsl) const {
  const ir::Module& module = data_->module;
  Diagnostics diagnostics;
  if (glsl.version > GlslVersion::kVulkan) diagnostics.error({}, Code::kBadOption, "there is no such version of GLSL");
  if (!pipeline.entry_point && module.entry_points.size() > 1) {
    diagnostics.error({}, Code::kBadOption, "a GLSL file has one entry point, so name one of the module's {}",
                      module.entry_points.size());
  }
  if (diagnostics.has_errors()) return data_->conclude(diagnostics, Translation{});

  // In OpenGL the options give numbers in its own tables, and lowering is to leave them alone.
  const bool is_opengl = glsl.version != GlslVersion::kVulkan;
  std::optional<PipelineOptions> unplaced;
  if (is_opengl && !(pipeline.remaps.empty() && pipeline.external_textures.empty())) {
    unplaced.emplace(pipeline).remaps.clear();
    unplaced->external_textures.clear();
  }
  return data_->translate(unplaced ? *unplaced : pipeline, glsl::target_for(glsl), [&](const text::Input& input) {
    glsl::Bindings bindings(module, pipeline);
    if (is_opengl && std::ranges::any_of(input.module.globals, is_bound)) {
      const ir::EntryPoint& compiled =
          pipeline.entry_point ? *data_->directory.entry_point(*pipeline.entry_point) : module.entry_points.front();
      add_stages(module, compiled, bindings, input.diagnostics);
      bindings.assign_numbers(input.diagnostics);
    }
    return input.diagnostics.has_errors() ? Translation{} : glsl::print(input, glsl.version, bindings);
  });
}

}  // namespace woad
