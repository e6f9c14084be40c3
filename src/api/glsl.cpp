#include "api/module.hpp"

namespace woad {

Result<Translation> Module::to_glsl(const PipelineOptions& /*pipeline*/, const GlslOptions& /*glsl*/) const {
  Diagnostics diagnostics;
  diagnostics.error({}, Code::kUnsupportedByTarget, "woad does not write GLSL yet");
  return data_->conclude(diagnostics, Translation{});
}

}  // namespace woad
