// Wires the stages together.
#include "woad/woad.hpp"

#include "api/publish.hpp"
#include "check/check.hpp"
#include "ir/print.hpp"
#include "ir/verify.hpp"
#include "lower/lower.hpp"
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

void check_source(const Source& source, const Features& features, ir::Module& module, Diagnostics& diagnostics) {
  const check::Allowed allowed = check::allow(features.enables, features.language_features, diagnostics);
  const syntax::Tree tree = syntax::parse(source, module.names, diagnostics);
  if (!tree.can_be_checked) return;
  const resolve::Resolution resolution = resolve::resolve(tree, module.names, diagnostics);
  check::check(source, tree, resolution, allowed, module, diagnostics);
  verify(module, ir::Form::kChecked, diagnostics);
}

void create_pipeline(const ir::Module& module, const PipelineOptions& options, ir::Module& out,
                     lower::Pipeline& pipeline, Diagnostics& diagnostics) {
  lower::PipelineRequest request = {options.entry_point};
  for (const Override& item : options.overrides) request.overrides.push_back({item.key, item.value});
  lower::create_pipeline(module, request, out, pipeline, diagnostics);
}

spirv::Options writer_options(const SpirvOptions& options) {
  return {raw(options.version), options.vulkan_memory_model, !options.strip};
}

// Whether `out` now holds the pipeline.
bool lower_for_spirv(const ir::Module& module, const lower::Directory& directory, const PipelineOptions& options,
                     const spirv::Options& spirv, ir::Module& out, Diagnostics& diagnostics) {
  lower::Pipeline pipeline(directory);
  create_pipeline(module, options, out, pipeline, diagnostics);
  if (diagnostics.has_errors()) return false;
  if (pipeline.entry_points.empty()) {
    diagnostics.error({}, Code::kNoEntryPoint,
                      "there is nothing to compile: no function has `@vertex`, `@fragment` or `@compute`");
    return false;
  }
  lower::lower(module, pipeline, {options.robustness, options.workgroup_init, spirv::can_demote(spirv), spirv.names},
               out, diagnostics);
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

Result<Module> Module::check(std::string_view source, std::string_view file, const Features& features) {
  Diagnostics diagnostics;
  const bool fits = source.size() <= limits::kSourceBytes;
  const auto data = std::make_shared<Data>(file, fits ? source : "");
  if (fits) {
    check_source(data->source, features, data->module, diagnostics);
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
  lower::Pipeline unused(data_->directory);
  create_pipeline(data_->module, pipeline, scratch, unused, diagnostics);
  return publish(data_->source, diagnostics);
}

Result<std::vector<uint32_t>> Module::to_spirv(const PipelineOptions& pipeline, const SpirvOptions& spirv) const {
  Diagnostics diagnostics;
  ir::Module lowered(&data_->module);
  const spirv::Options options = writer_options(spirv);
  std::vector<uint32_t> words;
  if (lower_for_spirv(data_->module, data_->directory, pipeline, options, lowered, diagnostics)) {
    words = spirv::write(lowered, options, diagnostics);
  }
  return conclude(data_->source, diagnostics, std::move(words));
}

std::string Module::checked_ir() const { return ir::print(data_->module); }

Result<std::string> Module::lowered_ir(const PipelineOptions& pipeline, const SpirvOptions& spirv) const {
  Diagnostics diagnostics;
  ir::Module lowered(&data_->module);
  const bool ok =
      lower_for_spirv(data_->module, data_->directory, pipeline, writer_options(spirv), lowered, diagnostics);
  return conclude(data_->source, diagnostics, ok ? ir::print(lowered) : "");
}

size_t max_source_size() { return limits::kSourceBytes; }

std::string_view version() { return WOAD_VERSION; }

}  // namespace woad
