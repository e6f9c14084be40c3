// How a subgroup matrix lies in memory: the proposal's "Loading and storing".
#pragma once

#include "ir/types.hpp"

namespace woad::ir {

enum class Majorness : uint8_t { kRow, kColumn };
inline constexpr std::array<std::string_view, 2> kMajornessNames = {"row_major", "col_major"};

// The detail of a load or store.
constexpr uint32_t transfer_detail(TypeId matrix, Majorness majorness) { return raw(matrix) << 1 | raw(majorness); }
constexpr TypeId transferred_type(uint32_t detail) { return TypeId{detail >> 1}; }
constexpr Majorness majorness_of(uint32_t detail) { return static_cast<Majorness>(detail & 1); }

// A line is a row or a column, whichever is contiguous.
struct Footprint {
  Footprint(const Types& types, uint32_t detail) {
    const Type& matrix = types[transferred_type(detail)];
    const bool by_row = majorness_of(detail) == Majorness::kRow;
    lines = by_row ? matrix.shape.rows : matrix.shape.columns;
    line_bytes = (by_row ? matrix.shape.columns : matrix.shape.rows) * types[matrix_component(matrix)].size;
  }

  // The array elements that one line touches, which is also the least stride.
  [[nodiscard]] uint32_t line_elements(uint32_t element_bytes) const { return (line_bytes - 1) / element_bytes + 1; }
  [[nodiscard]] uint32_t least_bytes(uint32_t element_bytes) const {
    return lines * line_elements(element_bytes) * element_bytes;
  }

  uint32_t lines;
  uint32_t line_bytes;
};

}  // namespace woad::ir
