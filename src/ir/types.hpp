// Interned types and their memory layout. Two types are the same when their ids are.
#pragma once

#include <span>
#include <string>

#include "base/hash.hpp"
#include "base/names.hpp"
#include "ir/enums.hpp"

namespace woad::ir {

// The commonest types need no table, because their ids spell them out:
//   scalars, vectors and matrices ("basic" types):  scalar << 4 | (columns - 1) << 2 | (rows - 1)
//   pointers:                                       (space + 1) << 26 | access << 24 | the store type's id
enum class TypeId : uint32_t {
  kAbstractInt = raw(Scalar::kAbstractInt) << 4,
  kI32 = raw(Scalar::kI32) << 4,
  kU32 = raw(Scalar::kU32) << 4,
  kAbstractFloat = raw(Scalar::kAbstractFloat) << 4,
  kF32 = raw(Scalar::kF32) << 4,
  kF16 = raw(Scalar::kF16) << 4,
  kBool = raw(Scalar::kBool) << 4,
  kError = kBool + 16,  // Of an expression that has been reported. It silences further errors.
  kVoid,
  kSampler,
  kComparisonSampler,
  kI8,  // These two are only the components of subgroup matrices. No value has them.
  kU8,
  kFirstInterned,
};

constexpr TypeId basic_type(Scalar scalar, uint32_t rows = 1, uint32_t columns = 1) {
  return TypeId{raw(scalar) << 4 | (columns - 1) << 2 | (rows - 1)};
}
constexpr bool is_basic(TypeId type) { return type < TypeId::kError; }
constexpr bool is_scalar(TypeId type) { return is_basic(type) && (raw(type) & 15) == 0; }
constexpr bool is_matrix(TypeId type) { return is_basic(type) && (raw(type) & 12) != 0; }
constexpr bool is_vector(TypeId type) { return is_basic(type) && !is_scalar(type) && !is_matrix(type); }
constexpr bool is_narrow(TypeId type) { return type == TypeId::kI8 || type == TypeId::kU8; }
// These take basic types. A vector has one column.
constexpr Scalar scalar_of(TypeId type) { return static_cast<Scalar>(raw(type) >> 4); }
constexpr uint32_t rows_of(TypeId type) { return (raw(type) & 3) + 1; }
constexpr uint32_t columns_of(TypeId type) { return (raw(type) >> 2 & 3) + 1; }
constexpr TypeId with_scalar(TypeId type, Scalar scalar) { return TypeId{raw(scalar) << 4 | (raw(type) & 15)}; }
constexpr TypeId component_type(TypeId type) { return basic_type(scalar_of(type)); }

constexpr TypeId pointer_type(Space space, TypeId store, Access access) {
  return TypeId{(raw(space) + 1) << 26 | raw(access) << 24 | raw(store)};
}
constexpr bool is_pointer(TypeId type) { return raw(type) >> 26 != 0; }
// These take pointers.
constexpr Space space_of(TypeId type) { return static_cast<Space>((raw(type) >> 26) - 1); }
constexpr Access access_of(TypeId type) { return static_cast<Access>(raw(type) >> 24 & 3); }
constexpr TypeId store_type(TypeId type) { return TypeId{raw(type) & 0xFFFFFFU}; }
constexpr TypeId with_store_type(TypeId type, TypeId store) { return TypeId{(raw(type) & ~0xFFFFFFU) | raw(store)}; }

enum class TypeKind : uint8_t {
  kError,
  kVoid,
  kScalar,
  kVector,
  kMatrix,
  kAtomic,
  kArray,
  kStruct,
  kBuffer,
  kPointer,
  kSampler,
  kTexture,
  kBindingArray,
  kSubgroupMatrix,
};

enum class TextureKind : uint8_t { kSampled, kDepth, kStorage, kExternal };
enum class Dimension : uint8_t { k1d, k2d, k3d, kCube, kBuffer };  // A texel buffer is a storage texture.
inline constexpr std::array<std::string_view, 5> kDimensionNames = {"1d", "2d", "3d", "cube", "buffer"};

struct Texture {
  TextureKind kind = TextureKind::kSampled;
  Dimension dimension = Dimension::k2d;
  bool arrayed = false;
  bool multisampled = false;
  Scalar channel = Scalar::kF32;
  TexelFormat format = TexelFormat::kNone;
  Access access = Access::kRead;

  bool operator==(const Texture&) const = default;
};

enum class MatrixUse : uint8_t { kLeft, kRight, kResult };
inline constexpr std::array<std::string_view, 3> kMatrixUseNames = {"subgroup_matrix_left", "subgroup_matrix_right",
                                                                    "subgroup_matrix_result"};

// Of a subgroup matrix.
struct MatrixShape {
  MatrixUse use = MatrixUse::kLeft;
  uint16_t columns = 0;
  uint16_t rows = 0;
  bool is_narrow = false;

  bool operator==(const MatrixShape&) const = default;
};

// What a type is or holds, at any depth. Each is a reason to refuse the type somewhere, or to treat it specially.
enum Trait : uint16_t {
  kAbstract = 1 << 0,
  kOpaque = 1 << 1,  // Not a plain type: a pointer, handle or buffer, or void.
  kHasBool = 1 << 2,
  kHasF16 = 1 << 3,
  kHasAtomic = 1 << 4,
  kHasArray = 1 << 5,
  kRuntimeSized = 1 << 6,
  kOverrideSized = 1 << 7,
  kTightLayout = 1 << 8,  // Too tight for Vulkan's "extended alignment", which uniform buffers need.
  kHasWideAtomic = 1 << 9,
  kHasSubgroupMatrix = 1 << 10,
  kHasVec3Array = 1 << 11,
  kHasVec3 = 1 << 12,       // Also as the column of a matrix.
  kHasPadding = 1 << 13,    // Within its size.
  kCustomLayout = 1 << 14,  // `@size` or `@align` has changed it.
};

struct Type {
  TypeKind kind = TypeKind::kError;
  Scalar scalar = Scalar::kBool;  // Of a basic type, an atomic, an array's leaves or a struct's first member.
  uint16_t traits = 0;
  TypeId element = TypeId::kVoid;  // What indexing gives; an atomic's value; the scalar that fills a subgroup matrix.
  // Of elements, columns, members, or a buffer's bytes. 0 if runtime-sized; see `extent_of` if override-sized.
  uint32_t count = 0;
  uint32_t size = 0;  // An array whose count is not known yet is taken to have one element.
  uint32_t align = 1;
  uint32_t first_member = 0;
  NameId name = NameId::kNone;  // Of a struct.
  uint8_t depth = 0;            // WGSL "nesting depth".
  Texture texture;              // Also of a binding array's element.
  MatrixShape shape;

  [[nodiscard]] bool has(uint32_t any_of) const { return (traits & any_of) != 0; }
  [[nodiscard]] bool is_handle() const { return kind >= TypeKind::kSampler && kind <= TypeKind::kBindingArray; }
  [[nodiscard]] bool has_creation_fixed_size() const { return !has(kRuntimeSized | kOverrideSized); }
  [[nodiscard]] bool is_constructible() const { return !has(kOpaque | kHasAtomic | kRuntimeSized | kOverrideSized); }
  [[nodiscard]] bool is_host_shareable() const {
    return kind == TypeKind::kBuffer || !has(kOpaque | kAbstract | kHasBool | kOverrideSized | kHasSubgroupMatrix);
  }
  // The distance between the elements of an array of this type.
  [[nodiscard]] uint32_t stride() const { return static_cast<uint32_t>(round_up(size, align)); }
};

constexpr TypeId matrix_component(const Type& matrix) {
  if (!matrix.shape.is_narrow) return matrix.element;
  return matrix.element == TypeId::kI32 ? TypeId::kI8 : TypeId::kU8;
}

struct Member {
  NameId name;
  TypeId type;
  uint32_t size = 0;   // From `@size`; `add_struct` fills in a 0.
  uint32_t align = 0;  // From `@align`; `add_struct` fills in a 0.
  uint32_t offset = 0;
  Io io;
};

// The number of elements in an array, or of bytes in a buffer.
struct Extent {
  uint16_t trait = 0;  // 0, kRuntimeSized or kOverrideSized.
  uint32_t count = 0;  // As `Type::count`.

  static constexpr Extent fixed(uint32_t count) { return {0, count}; }
  static constexpr Extent runtime() { return {kRuntimeSized, 0}; }
};

// Adding a type invalidates references to the others.
class Types {
 public:
  Types() = default;
  explicit Types(const Types* base);

  const Type& operator[](TypeId id) const {
    if (raw(id) < kPredeclaredCount) return kPredeclared[raw(id)];
    return is_pointer(id) ? kPointer : types_[raw(id) - kPredeclaredCount];
  }
  [[nodiscard]] std::span<const Member> members(TypeId type) const {
    return members_.slice((*this)[type].first_member, (*this)[type].count);
  }
  // The type of a struct's member `index`, or of any element of another composite.
  [[nodiscard]] TypeId part(TypeId type, uint32_t index) const {
    const Type& whole = (*this)[type];
    return whole.kind == TypeKind::kStruct ? members_[whole.first_member + index].type : whole.element;
  }
  // In bytes, from the start of the composite.
  [[nodiscard]] uint32_t part_offset(TypeId type, uint32_t index) const {
    const Type& whole = (*this)[type];
    return whole.kind == TypeKind::kStruct ? members_[whole.first_member + index].offset
                                           : index * (*this)[whole.element].stride();
  }

  TypeId atomic(TypeId value);
  TypeId texture(const Texture& texture);
  TypeId binding_array(TypeId handle, uint32_t count);
  TypeId subgroup_matrix(TypeId component, MatrixShape shape);
  TypeId buffer(Extent bytes);
  // These give kError for a type past `limits::kTypeBytes` or `limits::kTypeDepth`.
  TypeId array(TypeId element, Extent extent);
  TypeId add_struct(NameId name, std::span<Member> members);

  // The type as WGSL spells it. `is_short` asks for the predeclared aliases, such as `vec3f`.
  [[nodiscard]] std::string spell(TypeId id, const Names& names, bool is_short) const;

 private:
  static constexpr uint32_t kPredeclaredCount = raw(TypeId::kFirstInterned);
  static const std::array<Type, kPredeclaredCount> kPredeclared;
  static constexpr Type kPointer = {.kind = TypeKind::kPointer, .traits = kOpaque};

  TypeId intern(const Type& type);

  LayeredVector<Type, 16> types_;
  LayeredVector<Member, 16> members_;
  HashIndex index_;
  const Types* base_ = nullptr;
};

// WGSL "Buffer View Built-in Functions": ArrayOffset(T) and StrideOf(array<E>) of a runtime-sized type.
struct RuntimeArrayLayout {
  uint32_t offset;
  uint32_t stride;
};
RuntimeArrayLayout runtime_array_layout(const Types& types, TypeId type);
// The same section's MinTypeSize(T).
uint64_t min_type_size(const Types& types, TypeId type);

}  // namespace woad::ir
