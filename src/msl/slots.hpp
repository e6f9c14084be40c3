// Where an entry point's resources go in Metal's argument tables, or in argument buffers.
#pragma once

#include <array>

#include "text/input.hpp"

namespace woad::msl {

enum class Table : uint8_t { kBuffer, kTexture, kSampler, kArgumentBuffer };
// As in their attributes.
inline constexpr std::array<std::string_view, 4> kTableNames = {"buffer", "texture", "sampler", "id"};

// These are fixed, and at the end of the table, so that a host can keep its vertex buffers clear of them.
inline constexpr uint32_t kImmediateIndex = 29;
inline constexpr uint32_t kBufferSizesIndex = 30;

struct Placed {
  ir::GlobalId global;
  uint32_t count;  // Of the indices that it takes.
  Table table = Table::kBuffer;
  uint32_t group = 0;  // Of an argument buffer, which is also its index among the buffers.
  uint32_t index = 0;
};

struct SlotRules {
  bool argument_buffers;
  bool has_buffer_sizes;
};

// In the order of their groups and bindings, and then the immediate data. It reports those that have no room.
SmallVector<Placed, 16> place_resources(const text::Input& input, std::span<const ir::GlobalId> globals,
                                        SlotRules rules);

}  // namespace woad::msl
