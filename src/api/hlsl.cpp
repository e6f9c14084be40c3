#include "api/module.hpp"

namespace woad {

Result<Translation> Module::to_hlsl(const PipelineOptions& /*pipeline*/, const HlslOptions& /*hlsl*/) const {
  Diagnostics diagnostics;
  diagnostics.error({}, Code::kUnsupportedByTarget, "woad does not write HLSL yet");
  return data_->conclude(diagnostics, Translation{});
}

}  // namespace woad
