#include "ir/types.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/limits.hpp"

namespace woad::ir {
namespace {

constexpr uint32_t kUniformAlign = 16;

// WGSL "Alignment and Size". Abstract types have the layout of their concretization.
constexpr Type describe_basic(TypeId id) {
  const Scalar scalar = scalar_of(id);
  const uint32_t rows = rows_of(id);
  const uint32_t width = scalar == Scalar::kF16 ? 2 : 4;
  Type type = {.kind = TypeKind::kScalar, .scalar = scalar, .size = width * rows, .align = width * std::bit_ceil(rows)};
  if (is_abstract(scalar)) type.traits |= kAbstract;
  if (scalar == Scalar::kBool) type.traits |= kHasBool;
  if (scalar == Scalar::kF16) type.traits |= kHasF16;
  if (rows == 3) type.traits |= is_matrix(id) ? kHasVec3 | kHasPadding : kHasVec3;
  if (is_vector(id)) {
    type.kind = TypeKind::kVector;
    type.element = basic_type(scalar);
    type.count = rows;
    type.depth = 1;
  } else if (is_matrix(id)) {
    type.kind = TypeKind::kMatrix;
    type.element = basic_type(scalar, rows);
    type.count = columns_of(id);
    type.size = type.align * type.count;
    type.depth = 2;
    if (type.align < kUniformAlign) type.traits |= kTightLayout;
  }
  return type;
}

constexpr auto describe_predeclared() {
  std::array<Type, raw(TypeId::kFirstInterned)> types{};
  for (uint32_t id = 0; is_basic(TypeId{id}); ++id) types[id] = describe_basic(TypeId{id});
  types[raw(TypeId::kVoid)] = {.kind = TypeKind::kVoid, .traits = kOpaque};
  types[raw(TypeId::kSampler)] = {.kind = TypeKind::kSampler, .traits = kOpaque};
  types[raw(TypeId::kComparisonSampler)] = {.kind = TypeKind::kSampler, .traits = kOpaque};
  types[raw(TypeId::kI8)] = {.kind = TypeKind::kScalar, .scalar = Scalar::kI32, .traits = kOpaque, .size = 1};
  types[raw(TypeId::kU8)] = {.kind = TypeKind::kScalar, .scalar = Scalar::kU32, .traits = kOpaque, .size = 1};
  return types;
}

// Vulkan "Offset and Stride Assignment": in a uniform buffer these start, and are padded, to 16 bytes.
bool has_extended_alignment(const Type& type) {
  return type.kind == TypeKind::kArray || type.kind == TypeKind::kStruct || type.kind == TypeKind::kMatrix;
}

std::string spell_texture(const Texture& texture) {
  const std::string shape = woad::format("{}{}{}", texture.multisampled ? "multisampled_" : "",
                                         kDimensionNames[raw(texture.dimension)], texture.arrayed ? "_array" : "");
  switch (texture.kind) {
    case TextureKind::kSampled: return woad::format("texture_{}<{}>", shape, kScalarNames[raw(texture.channel)]);
    case TextureKind::kDepth: return "texture_depth_" + shape;
    case TextureKind::kStorage:
      return woad::format("{}_{}<{}, {}>", texture.dimension == Dimension::kBuffer ? "texel" : "texture_storage", shape,
                          kTexelFormatNames[raw(texture.format)], kAccessNames[raw(texture.access)]);
    case TextureKind::kExternal: break;
  }
  return "texture_external";
}

std::string spell_extent(const Type& type) {
  return type.has(kOverrideSized) ? "an override" : std::to_string(type.count);
}

}  // namespace

constinit const std::array<Type, Types::kPredeclaredCount> Types::kPredeclared = describe_predeclared();

Types::Types(const Types* base) : types_(&base->types_), members_(&base->members_), base_(base) {}

TypeId Types::intern(const Type& type) {
  const Texture& texture = type.texture;
  const uint32_t texture_key = raw(texture.kind) | raw(texture.dimension) << 4 | raw(texture.format) << 8;
  const uint32_t extent = type.count + (uint32_t{type.shape.columns} << 16 | type.shape.rows);
  const uint32_t hash = hash_mix(raw(type.kind) | texture_key << 8, pair_key(type.element, extent));
  const auto matches = [&](uint32_t index) {
    const Type& other = types_[index];
    return other.kind == type.kind && other.element == type.element && other.count == type.count &&
           other.traits == type.traits && other.texture == texture && other.shape == type.shape;
  };
  uint32_t index = base_ != nullptr ? base_->index_.find(hash, matches) : kNoIndex;
  if (index == kNoIndex) index = index_.find(hash, matches);
  if (index == kNoIndex) {
    index = types_.add(type);
    index_.insert(hash, index);
  }
  return TypeId{kPredeclaredCount + index};
}

TypeId Types::atomic(TypeId value) {
  return intern({.kind = TypeKind::kAtomic,
                 .scalar = scalar_of(value),
                 .traits = static_cast<uint16_t>(kHasAtomic | (is_vector(value) ? kHasWideAtomic : 0)),
                 .element = value,
                 .size = (*this)[value].size,
                 .align = (*this)[value].align});
}

TypeId Types::binding_array(TypeId handle, uint32_t count) {
  return intern({.kind = TypeKind::kBindingArray,
                 .traits = kOpaque,
                 .element = handle,
                 .count = count,
                 .texture = (*this)[handle].texture});
}

// It is never in memory that has a layout, so its size only weighs it as a value.
TypeId Types::subgroup_matrix(TypeId component, MatrixShape shape) {
  const Scalar scalar = (*this)[component].scalar;
  shape.is_narrow = is_narrow(component);
  return intern({.kind = TypeKind::kSubgroupMatrix,
                 .scalar = scalar,
                 .traits = static_cast<uint16_t>(kHasSubgroupMatrix | (scalar == Scalar::kF16 ? kHasF16 : 0)),
                 .element = basic_type(scalar),
                 .size = 4,
                 .align = 4,
                 .shape = shape});
}

TypeId Types::texture(const Texture& texture) {
  return intern({.kind = TypeKind::kTexture, .traits = kOpaque, .texture = texture});
}

TypeId Types::buffer(Extent bytes) {
  return intern({.kind = TypeKind::kBuffer,
                 .traits = static_cast<uint16_t>(kOpaque | bytes.trait),
                 .count = bytes.count,
                 .size = bytes.trait == 0 ? bytes.count : 0});
}

TypeId Types::array(TypeId element, Extent extent) {
  const Type& part = (*this)[element];
  const uint64_t size = round_up(part.size, part.align) * (extent.trait == 0 ? extent.count : 1);
  if (size > limits::kTypeBytes || part.depth >= limits::kTypeDepth) return TypeId::kError;
  const uint16_t tight = part.stride() % kUniformAlign != 0 ? kTightLayout : 0;
  const uint16_t of_vec3 = part.kind == TypeKind::kVector && part.count == 3 ? kHasVec3Array | kHasPadding : 0;
  return intern({.kind = TypeKind::kArray,
                 .scalar = part.scalar,
                 .traits = static_cast<uint16_t>(part.traits | kHasArray | extent.trait | tight | of_vec3),
                 .element = element,
                 .count = extent.count,
                 .size = static_cast<uint32_t>(size),
                 .align = part.align,
                 .depth = static_cast<uint8_t>(part.depth + 1)});
}

// WGSL "Structure Member Layout".
TypeId Types::add_struct(NameId name, std::span<Member> members) {
  Type type = {
      .kind = TypeKind::kStruct, .scalar = (*this)[members[0].type].scalar, .count = size32(members), .name = name};
  uint64_t end = 0;
  uint64_t end_in_uniform = 0;
  for (Member& member : members) {
    const Type& part = (*this)[member.type];
    if (member.size == 0) member.size = part.size;
    if (member.align == 0) member.align = part.align;
    const uint64_t offset = round_up(end, member.align);
    if (offset != end || member.size != part.size) type.traits |= kHasPadding;
    if (member.size != part.size || member.align != part.align) type.traits |= kCustomLayout;
    member.offset = static_cast<uint32_t>(offset);
    end = offset + member.size;

    const bool is_extended = has_extended_alignment(part);
    if (offset < end_in_uniform || (is_extended && offset % kUniformAlign != 0)) type.traits |= kTightLayout;
    end_in_uniform = is_extended ? round_up(offset + part.size, kUniformAlign) : 0;
    type.traits |= part.traits;
    type.align = std::max(type.align, member.align);
    type.depth = std::max(type.depth, static_cast<uint8_t>(part.depth + 1));
  }
  const uint64_t size = round_up(end, type.align);
  if (size > limits::kTypeBytes || type.depth > limits::kTypeDepth) return TypeId::kError;
  if (size != end) type.traits |= kHasPadding;
  type.size = static_cast<uint32_t>(size);
  type.first_member = members_.append(members);
  return TypeId{kPredeclaredCount + types_.add(type)};
}

std::string Types::spell(TypeId id, const Names& names, bool is_short) const {
  const Type& type = (*this)[id];
  const std::string_view scalar = kScalarNames[raw(type.scalar)];
  const bool has_alias = is_short && !type.has(kAbstract | kHasBool);
  const std::string suffix =
      !has_alias ? woad::format("<{}>", scalar) : std::string(1, type.has(kHasF16) ? 'h' : scalar[0]);
  const auto digit = [](uint32_t number) { return static_cast<char>('0' + number); };
  switch (type.kind) {
    case TypeKind::kError: return "<error>";
    case TypeKind::kVoid: return "void";
    case TypeKind::kScalar: return std::string(id == TypeId::kI8 ? "i8" : id == TypeId::kU8 ? "u8" : scalar);
    case TypeKind::kVector: return std::string{'v', 'e', 'c', digit(type.count)} + suffix;
    case TypeKind::kMatrix: return std::string{'m', 'a', 't', digit(type.count), 'x', digit(rows_of(id))} + suffix;
    case TypeKind::kAtomic: return woad::format("atomic<{}>", spell(type.element, names, is_short));
    case TypeKind::kArray:
      return woad::format("array<{}{}>", spell(type.element, names, is_short),
                          type.has(kRuntimeSized) ? "" : ", " + spell_extent(type));
    case TypeKind::kStruct: return std::string(names[type.name]);
    case TypeKind::kBuffer: return type.has(kRuntimeSized) ? "buffer" : woad::format("buffer<{}>", spell_extent(type));
    case TypeKind::kSampler: return id == TypeId::kSampler ? "sampler" : "sampler_comparison";
    case TypeKind::kTexture: return spell_texture(type.texture);
    case TypeKind::kBindingArray:
      return woad::format("binding_array<{}, {}>", spell(type.element, names, is_short), type.count);
    case TypeKind::kSubgroupMatrix:
      return woad::format("{}<{}, {}, {}>", kMatrixUseNames[raw(type.shape.use)],
                          spell(matrix_component(type), names, is_short), type.shape.columns, type.shape.rows);
    case TypeKind::kPointer: break;
  }
  const bool has_access = space_of(id) == Space::kStorage;
  return woad::format("ptr<{}, {}{}{}>", kSpaceNames[raw(space_of(id))], spell(store_type(id), names, is_short),
                      has_access ? ", " : "", has_access ? kAccessNames[raw(access_of(id))] : "");
}

RuntimeArrayLayout runtime_array_layout(const Types& types, TypeId type) {
  uint32_t offset = 0;
  if (types[type].kind == TypeKind::kStruct) {
    offset = types.members(type).back().offset;
    type = types.members(type).back().type;
  }
  return {offset, types[types[type].element].stride()};
}

uint64_t min_type_size(const Types& types, TypeId type) {
  if (!types[type].has(kRuntimeSized)) return types[type].size;
  const RuntimeArrayLayout layout = runtime_array_layout(types, type);
  return uint64_t{layout.offset} + layout.stride;
}

}  // namespace woad::ir
