// Where the host puts a pipeline's resources and immediate data.
#pragma once

#include <array>
#include <optional>

#include "base/diagnostics.hpp"
#include "lower/directory.hpp"
#include "woad/options.hpp"

namespace woad::lower {

inline constexpr uint32_t kDepthRangeBytes = 8;

class Layout {
 public:
  Layout(const ir::Module& module, const Directory& directory, const PipelineOptions& options);

  bool splits_external = true;  // In WGSL, an external texture stays one binding.

  // Reads the options, and applies the rules that they could break. It comes before any question.
  void fit(std::span<const ir::EntryPoint* const> entry_points, Diagnostics& diagnostics);

  // One for a resource, or three for an external texture. After an error, fewer.
  [[nodiscard]] SmallVector<ir::Binding, 3> targets(ir::GlobalId id, Diagnostics& diagnostics) const;

  // The depth range has no variable of its own where the entry point has one, since Vulkan allows it one block.
  struct DepthRange {
    uint32_t offset;
    ir::GlobalId holder;  // May be kNone.
  };
  // Absent unless the entry point clamps its depth.
  [[nodiscard]] std::optional<DepthRange> depth_range(const ir::EntryPoint& entry) const;
  // Of the block that an immediate variable is in, or that a holder of kNone stands for.
  [[nodiscard]] uint32_t immediate_size(ir::GlobalId id) const;

 private:
  void check_collisions(const ir::EntryPoint& entry, std::span<const ir::GlobalId> globals, Diagnostics& diagnostics);
  void check_overlap(ir::GlobalId id, Diagnostics& diagnostics) const;

  const ir::Module& module_;
  const Directory& directory_;
  const PipelineOptions& options_;
  IdMap<const Remap*> remaps_;  // These two are by the slot in the source.
  IdMap<const ExternalTexture*> external_textures_;
  IdMap<ir::GlobalId> holders_;  // By the function of an entry point that clamps its depth.
  IdMap<bool> is_holder_;
};

}  // namespace woad::lower
