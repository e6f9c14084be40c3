// Wires the stages together.
#include "woad/woad.hpp"

#include "api/publish.hpp"
#include "check/check.hpp"
#include "ir/print.hpp"
#include "ir/verify.hpp"
#include "lower/lower.hpp"
#include "reflect/reflect.hpp"
#include "resolve/resolve.hpp"
#include "spirv/write.hpp"
#include "syntax/parse.hpp"

namespace woad {
namespace {

template <typename T>
Result<T> conclude(const Source& source, const Diagnostics& diagnostics, T value) {
  return {diagnostics.has_errors() ? std::nullopt : std::optional(std::move(value)), publish(source, diagnostics)};
}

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

void check_source(const Source& source, const CheckOptions& options, ir::Module& module, Diagnostics& diagnostics) {
  const check::Allowed allowed = check::allow(options.enables, options.language_features, diagnostics);
  const syntax::Tree tree = syntax::parse(source, module.names, diagnostics);
  if (!tree.can_be_checked) return;
  const resolve::Resolution resolution = resolve::resolve(tree, module.names, diagnostics);
  check::check(source, tree, resolution, allowed, module, diagnostics);
  verify(module, ir::Form::kChecked, diagnostics);
}

lower::Target target_for(const PipelineOptions& pipeline, const SpirvOptions& spirv) {
  return {.robustness = pipeline.robustness,
          .guards_buffers = !spirv.native_buffer_robustness,
          .guards_texels = !spirv.native_image_robustness,
          .workgroup_init = pipeline.workgroup_init && !spirv.native_workgroup_init,
          .point_size = spirv.point_size,
          .can_demote = spirv::can_demote(spirv),
          .names = !spirv.strip};
}

void check_version(SpirvVersion version, Diagnostics& diagnostics) {
  if (version >= SpirvVersion::k1_3 && version <= SpirvVersion::k1_6) return;
  diagnostics.error({}, Code::kBadOption, "the version of SPIR-V must be from 1.3 to 1.6");
}

// Whether `out` now holds the pipeline.
bool lower_for_spirv(const ir::Module& module, const lower::Directory& directory, const PipelineOptions& options,
                     const SpirvOptions& spirv, ir::Module& out, Diagnostics& diagnostics) {
  check_version(spirv.version, diagnostics);
  lower::Pipeline pipeline(module, directory, options);
  lower::create_pipeline(module, out, pipeline, diagnostics);
  if (diagnostics.has_errors()) return false;
  if (pipeline.entry_points.empty()) {
    diagnostics.error({}, Code::kNoEntryPoint,
                      "there is nothing to compile: no function has `@vertex`, `@fragment` or `@compute`");
    return false;
  }
  lower::lower(module, pipeline, target_for(options, spirv), out, diagnostics);
  verify(out, ir::Form::kLowered, diagnostics);
  return !diagnostics.has_errors();
}

}  // namespace

struct Module::Data {
  Data(std::string_view file, std::string_view text) : source(file, text) {}
  Source source;
  ir::Module module;
  lower::Directory directory;
};

Result<Module> Module::check(std::string_view source, std::string_view file, const CheckOptions& options) {
  Diagnostics diagnostics;
  const bool fits = source.size() <= limits::kSourceBytes;
  const auto data = std::make_shared<Data>(file, fits ? source : "");
  if (fits) {
    check_source(data->source, options, data->module, diagnostics);
  } else {
    diagnostics.error({}, Code::kPastLimit, "the source is larger than the limit of {} MiB",
                      limits::kSourceBytes >> 20);
  }
  if (!diagnostics.has_errors()) data->directory.fill(data->module);
  return conclude(data->source, diagnostics, Module(data));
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
  if (lower_for_spirv(data_->module, data_->directory, pipeline, spirv, lowered, diagnostics)) {
    const spirv::Options options = {raw(spirv.version), spirv.vulkan_memory_model, !spirv.strip,
                                    spirv::zeroes_workgroups(pipeline, spirv)};
    words = spirv::write(lowered, options, diagnostics);
  }
  return conclude(data_->source, diagnostics, std::move(words));
}

Result<Reflection> Module::reflect(const PipelineOptions& pipeline, const SpirvOptions& spirv) const {
  Diagnostics diagnostics;
  Reflection reflection =
      reflect::reflect(data_->source, data_->module, data_->directory, pipeline, spirv, diagnostics);
  check_version(spirv.version, diagnostics);
  return conclude(data_->source, diagnostics, std::move(reflection));
}

std::string Module::checked_ir() const { return ir::print(data_->module); }

Result<std::string> Module::lowered_ir(const PipelineOptions& pipeline, const SpirvOptions& spirv) const {
  Diagnostics diagnostics;
  ir::Module lowered(&data_->module);
  const bool ok = lower_for_spirv(data_->module, data_->directory, pipeline, spirv, lowered, diagnostics);
  return conclude(data_->source, diagnostics, ok ? ir::print(lowered) : "");
}

size_t max_source_size() { return limits::kSourceBytes; }

std::string_view version() { return WOAD_VERSION; }

}  // namespace woad
