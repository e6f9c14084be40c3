#include "api/module.hpp"
#include "ir/print.hpp"

namespace woad {

std::string Module::checked_ir() const { return ir::print(data_->module); }

Result<std::string> Module::lowered_ir(const PipelineOptions& pipeline, const SpirvOptions& spirv) const {
  Diagnostics diagnostics;
  ir::Module lowered(&data_->module);
  const bool ok = data_->lower_for_spirv(pipeline, spirv, lowered, diagnostics);
  return data_->conclude(diagnostics, ok ? ir::print(lowered) : "");
}

}  // namespace woad
