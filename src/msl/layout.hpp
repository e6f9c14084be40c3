// How Metal lays out a type that is declared part for part. That is WGSL's layout, but for two things: a vector of
// three has the size of four, and there is no `@size` or `@align`.
#pragma once

#include "ir/types.hpp"

namespace woad::msl {

struct Layout {
  uint64_t size = 0;
  uint32_t align = 1;
  bool differs = false;  // Some part is not where WGSL has it.
  bool has_matrix = false;

  // Makes this the layout of a struct with one more member, before its size is rounded up. Gives the offset.
  uint64_t append(const Layout& member);
};

class Layouts {
 public:
  explicit Layouts(const ir::Types& types) : types_(types) {}

  Layout operator[](ir::TypeId id);
  // Whether that member is a vector of three, and the next lies in what would be its fourth component.
  [[nodiscard]] bool is_crowded(ir::TypeId whole, uint32_t index) const;

 private:
  Layout of_struct(ir::TypeId id);

  const ir::Types& types_;
  IdMap<Layout> structs_;
};

constexpr bool is_triple(ir::TypeId type) { return ir::is_vector(type) && ir::rows_of(type) == 3; }

// A vector of three that has only their size.
constexpr std::string_view packed_type(ir::TypeId triple) {
  switch (ir::scalar_of(triple)) {
    case ir::Scalar::kI32: return "packed_int3";
    case ir::Scalar::kU32: return "packed_uint3";
    case ir::Scalar::kF16: return "packed_half3";
    default: return "packed_float3";
  }
}

}  // namespace woad::msl
