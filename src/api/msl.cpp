#include "api/module.hpp"
#include "msl/print.hpp"

namespace woad {

Result<Translation> Module::to_msl(const PipelineOptions& pipeline, const MslOptions& msl) const {
  return data_->translate(pipeline, msl::target_for(msl),
                          [&](const text::Input& input) { return msl::print(input, msl); });
}

}  // namespace woad
