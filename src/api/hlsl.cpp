#include "api/module.hpp"
#include "hlsl/print.hpp"

namespace woad {
namespace {

// Uniforms and immediate data are constant buffers, whose arrays, structs and matrix rows start every 16 bytes.
// A storage buffer is only bytes, so it gives scalars and vectors at any offset.
constexpr lower::Target kDirect3D = {
    .point_size = false,
    .can_demote = true,
    .is_text = true,
    .has_bgra = true,
    .needs_words = [](const ir::Type& type,
                      ir::Space space) { return space != ir::Space::kStorage && type.has(ir::kTightLayout); },
    .immediate_word = ir::basic_type(ir::Scalar::kU32, 4),
    .moves_whole = [](const ir::Type& /*type*/, ir::Space space) { return space != ir::Space::kStorage; },
};

}  // namespace

Result<Translation> Module::to_hlsl(const PipelineOptions& pipeline, const HlslOptions& hlsl) const {
  return data_->translate(pipeline, kDirect3D, [&](const text::Input& input) { return hlsl::print(input, hlsl); });
}

}  // namespace woad
