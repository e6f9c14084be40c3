// Wires the stages together.
#include "woad/woad.hpp"

#include "api/module.hpp"
#include "check/check.hpp"
#include "ir/verify.hpp"
#include "lower/lower.hpp"
#include "resolve/resolve.hpp"
#include "spirv/write.hpp"
#include "syntax/parse.hpp"
#include "syntax/scopes.hpp"

namespace woad {
namespace {

// Builds with assertions verify the IR after each stage.
void verify([[maybe_unused]] const ir::Module& module, [[maybe_unused]] ir::Form form,
            [[maybe_unused]] Diagnostics& diagnostics) {
#ifndef NDEBUG
  if (diagnostics.has_errors()) return;
  if (const std::string fault = ir::verify(module, form); !fault.empty()) {
    diagnostics.error({}, Code::kInternalError, "internal error: {}", fault);
  }
#endif
}

lower::Target target_for(const SpirvOptions& spirv) {
  return {.guards_buffers = !spirv.native_buffer_robustness,
          .guards_texels = !spirv.native_image_robustness,
          .workgroup_init = !spirv.native_workgroup_init,
          .point_size = spirv.point_size,
          .can_demote = spirv::can_demote(spirv),
          .names = !spirv.strip,
          .describes_locals = spirv.debug_info};
}

[[gnu::cold]] spirv::Outline outline_of(const Source& source, const ir::Module& module, const link::Text* linked) {
  spirv::Outline outline = {syntax::find_scopes(source), module.declarations, {}};
  if (linked == nullptr) return outline;
  for (const link::Text::MadeName& made : linked->made_names) outline.authors_names.emplace_back(made.id, made.authors);
  return outline;
}

}  // namespace

void check_options(const SpirvOptions& spirv, Diagnostics& diagnostics) {
  if (spirv.version < SpirvVersion::k1_3 || spirv.version > SpirvVersion::k1_6) {
    diagnostics.error({}, Code::kBadOption, "the version of SPIR-V must be from 1.3 to 1.6");
  }
  if (spirv.strip && spirv.debug_info) {
    diagnostics.error({}, Code::kBadOption,
                      "the options ask both to strip the source's names and for debug information");
  }
}

void Module::Data::check(const syntax::Tree& tree, const CheckOptions& options, Diagnostics& diagnostics) {
  const check::Allowed allowed = check::allow(options.enables, options.language_features, diagnostics);
  if (!tree.can_be_checked) return;
  const resolve::Resolution resolution = resolve::resolve(tree, module.names, diagnostics);
  check::check(source, tree, resolution, allowed, module, diagnostics);
  verify(module, ir::Form::kChecked, diagnostics);
  if (!diagnostics.has_errors()) directory.fill(module);
}

bool Module::Data::lower_for_spirv(const PipelineOptions& options, const SpirvOptions& spirv, ir::Module& out,
                                   Diagnostics& diagnostics) const {
  check_options(spirv, diagnostics);
  return lower(options, target_for(spirv), spirv.spec_constants, out, diagnostics);
}

bool Module::Data::lower(const PipelineOptions& options, lower::Target target, bool leaves_open, ir::Module& out,
                         Diagnostics& diagnostics) const {
  target.robustness = options.robustness;
  target.workgroup_init &= options.workgroup_init;
  lower::Pipeline pipeline(module, directory, options);
  pipeline.leaves_open = leaves_open;
  lower::create_pipeline(module, out, pipeline, diagnostics);
  if (diagnostics.has_errors()) return false;
  if (pipeline.entry_points.empty()) {
    const Report report = diagnostics.error(
        {}, Code::kNoEntryPoint, "there is nothing to compile: no function has `@vertex`, `@fragment` or `@compute`");
    if (linked != nullptr) report.help("the root takes an entry point of another module with `public import`");
    return false;
  }
  lower::lower(module, pipeline, target, out, diagnostics);
  verify(out, ir::Form::kLowered, diagnostics);
  return !diagnostics.has_errors();
}

Result<Module> Module::check(std::string_view source, std::string_view file, const CheckOptions& options) {
  Diagnostics diagnostics;
  const bool fits = syntax::check_size(source, diagnostics);
  const auto data = std::make_shared<Data>(file, fits ? source : "");
  if (fits) data->check(syntax::parse(data->source, data->module.names, diagnostics), options, diagnostics);
  return data->conclude(diagnostics, Module(data));
}

std::vector<Diagnostic> Module::check_pipeline(const PipelineOptions& pipeline) const {
  Diagnostics diagnostics;
  ir::Module scratch(&data_->module);
  lower::Pipeline unused(data_->module, data_->directory, pipeline);
  lower::create_pipeline(data_->module, scratch, unused, diagnostics);
  return publish(data_->source, diagnostics);
}

Result<std::vector<uint32_t>> Module::to_spirv(const PipelineOptions& pipeline, const SpirvOptions& spirv) const {
  Diagnostics diagnostics;
  ir::Module lowered(&data_->module);
  std::vector<uint32_t> words;
  if (data_->lower_for_spirv(pipeline, spirv, lowered, diagnostics)) {
    uint32_t effects = 0;
    for (const ir::EntryPoint& entry : lowered.entry_points) effects |= lowered.functions[entry.function].effects;
    spirv::Options options = {raw(spirv.version), spirv::has_vulkan_memory_model(spirv, effects), !spirv.strip,
                              spirv::zeroes_workgroups(pipeline, spirv)};
    if (spirv.debug_info) options.debug = outline_of(data_->source, data_->module, data_->linked.get());
    words = spirv::write(data_->source, lowered, options, diagnostics);
  }
  return data_->conclude(diagnostics, std::move(words));
}

size_t max_source_size() { return limits::kSourceBytes; }

std::string_view version() { return WOAD_VERSION; }

}  // namespace woad
