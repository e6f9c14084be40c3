#include "api/module.hpp"

namespace woad {

Result<Translation> Module::to_msl(const PipelineOptions& /*pipeline*/, const MslOptions& /*msl*/) const {
  Diagnostics diagnostics;
  diagnostics.error({}, Code::kUnsupportedByTarget, "woad does not write MSL yet");
  return data_->conclude(diagnostics, Translation{});
}

}  // namespace woad
