#include "reflect/reflect.hpp"

#include "api/module.hpp"

namespace woad {

Result<Reflection> Module::reflect(const PipelineOptions& pipeline, const SpirvOptions& spirv) const {
  Diagnostics diagnostics;
  Reflection reflection =
      reflect::reflect(data_->source, data_->module, data_->directory, pipeline, spirv, diagnostics);
  reflect::mark_split_samplers(data_->split_samplers, reflection);
  check_options(spirv, diagnostics);
  return data_->conclude(diagnostics, std::move(reflection));
}

}  // namespace woad
