// What a host must know of a module. docs/reflection.md describes it.
// A declaration's `file` is the one that its `line` is in. It is empty in a module of one file.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "woad/export.h"
#include "woad/options.hpp"
#include "woad/translation.hpp"

namespace woad {

// An index in `Reflection::types`.
using TypeIndex = uint32_t;

// A scalar. The alternative is that of its type.
using Number = std::variant<bool, int64_t, double>;

struct Member {
  std::string name;
  TypeIndex type = 0;
  uint32_t offset = 0;
  uint32_t size = 0;   // With `@size`.
  uint32_t align = 0;  // With `@align`.
};

enum class TypeKind : uint8_t {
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

struct Type {
  TypeKind kind = TypeKind::kScalar;
  std::string name;  // As WGSL spells it without aliases: "f32", "array<vec3<u32>, 4>", "Camera".
  // Of a vector or a subgroup matrix, its component; of a matrix, its column; of any other, what it holds.
  std::optional<TypeIndex> element;
  // Of components, columns or elements, or of a buffer's bytes. 0 if that is not known, or the kind has none.
  uint32_t count = 0;
  // In bytes, in WGSL's memory layout. An array whose count is not known is taken to have one element.
  uint32_t size = 0;
  uint32_t align = 0;
  uint32_t stride = 0;  // From one element to the next.
  bool is_runtime_sized = false;
  bool is_host_shareable = false;
  std::vector<Member> members;
  uint32_t line = 0;  // These two are of a struct.
  std::string file;
};

enum class BindingKind : uint8_t {
  kUniformBuffer,
  kStorageBuffer,
  kReadOnlyStorageBuffer,
  kSampler,
  kComparisonSampler,
  kTexture,
  kStorageTexture,
  kExternalTexture,
  kTexelBuffer,
};

// A resource variable; of a binding array, each element. The strings are WebGPU's, and are empty where they do not
// apply.
struct Binding {
  std::string name;
  uint32_t line = 0;
  std::string file;
  TypeIndex type = 0;
  BindingKind kind = BindingKind::kUniformBuffer;
  Slot slot;                  // In the source.
  std::vector<Slot> targets;  // In the output: one; or an external texture's plane 0, plane 1 and parameters.
  std::vector<Stage> visibility;
  uint32_t min_size = 0;       // Of a buffer.
  std::string sample_type;     // "float", "unfilterable-float", "depth", "sint" or "uint".
  std::string view_dimension;  // "1d", "2d", "2d-array", "cube", "cube-array" or "3d".
  bool is_multisampled = false;
  std::string access;                          // "write-only", "read-only" or "read-write".
  std::string format;                          // Such as "rgba8unorm".
  std::vector<std::string> texture_functions;  // Those that a texture is passed to, such as "textureNumLevels".
  uint32_t array_size = 1;                     // The number of descriptors: more only for a `binding_array`.
  // Of a texture and a sampler that were one combined image-sampler in SPIR-V: its slot, which the texture keeps.
  std::optional<Slot> split_from;
};

// Indices in `EntryPoint::bindings`.
struct TextureSamplerPair {
  uint32_t texture = 0;
  uint32_t sampler = 0;
};

// An input or output. A struct gives one for each member.
struct Variable {
  std::string name;  // Empty for a result that is no struct.
  TypeIndex type = 0;
  std::string builtin;  // Such as "position". Empty if it has a location.
  std::optional<uint32_t> location;
  std::optional<uint32_t> blend_src;
  std::string interpolation;  // With WGSL's defaults filled in, if it goes from one stage to the next; else empty.
  std::string sampling;
  bool is_invariant = false;
};

struct OverrideDeclaration {
  std::string name;
  uint32_t line = 0;
  std::string file;
  TypeIndex type = 0;
  std::optional<uint32_t> id;
  bool has_default = false;
  std::optional<Number> value;  // The one that is given, or else its default, if that can be worked out.
  uint32_t spec_id = 0;         // Its `SpecId` if it stays open: its `@id`, or else a number that no other has.
};

// One of the device's configurations must match this. An empty text or a 0 matches any.
struct SubgroupMatrixConfig {
  std::string component_type;  // Of the left and right matrices: "f32", "f16", "u32", "i32", "u8" or "i8".
  std::string result_component_type;
  uint32_t m = 0;  // The left matrix has m rows and k columns, and the right one k rows and n columns.
  uint32_t n = 0;
  uint32_t k = 0;
};

struct Declaration {
  std::string name;
  uint32_t line = 0;
  std::string file;
  TypeIndex type = 0;
};

// All of it is what the entry point reaches in the source, dead code included.
struct EntryPoint {
  std::string name;
  uint32_t line = 0;
  std::string file;
  Stage stage = Stage::kCompute;
  // These three are absent if they do not apply, or depend on an override that has no valid value.
  std::optional<std::array<uint32_t, 3>> workgroup_size;
  std::optional<uint64_t> workgroup_memory;  // In bytes, as WebGPU counts them against its limit.
  std::optional<uint32_t> subgroup_size;
  std::vector<Variable> inputs;
  std::vector<Variable> outputs;
  std::vector<OverrideDeclaration> overrides;
  std::vector<Binding> bindings;
  std::vector<TextureSamplerPair> texture_sampler_pairs;
  std::optional<Declaration> immediate;  // Its `var<immediate>`.
  uint32_t immediate_size = 0;           // In bytes, with the depth range: the end of its range of push constants.
  std::vector<std::string> builtin_functions;
  std::vector<std::string> vulkan_features;
  std::vector<SubgroupMatrixConfig> subgroup_matrix_configs;
};

struct Constant {
  std::string name;
  uint32_t line = 0;
  std::string file;
  TypeIndex type = 0;
  std::vector<Number> scalars;  // In the order of memory. Empty if there are too many.
};

struct Parameter {
  std::string name;
  TypeIndex type = 0;
};

struct Function {
  std::string name;
  uint32_t line = 0;
  std::string file;
  std::vector<Parameter> parameters;
  std::optional<TypeIndex> result;
  // What its own body uses, as indices in the Reflection's `functions`, `bindings` and `overrides`.
  std::vector<uint32_t> calls;
  std::vector<uint32_t> bindings;
  std::vector<uint32_t> overrides;
  bool is_used = false;
};

// Bindings are in the order of their slots, a type is after those in it, and other declarations are in source order.
struct Reflection {
  std::vector<EntryPoint> entry_points;
  // The rest has all of the module's. What it says of uses is about the entry points above.
  std::vector<Binding> bindings;
  std::vector<OverrideDeclaration> overrides;
  std::vector<Declaration> immediates;
  std::vector<Constant> constants;
  std::vector<Declaration> aliases;
  std::vector<Function> functions;
  std::vector<Type> types;
  std::vector<std::string> enables;
  std::vector<std::string> requirements;  // From `requires`.
};

// As docs/reflection.schema.json describes it. An `indent` of 0 gives one line.
WOAD_API std::string to_json(const Reflection& reflection, uint32_t indent = 0);
// Each entry point that is among `targets`, which come from a Translation, also has a `target`.
WOAD_API std::string to_json(const Reflection& reflection, const std::vector<TargetEntryPoint>& targets,
                             uint32_t indent = 0);

enum class HostLanguage : uint8_t { kC, kRust, kTypeScript };

// A source file that declares the structs that a host fills, with WGSL's layout. The one for C is also C++.
WOAD_API std::string host_structs(const Reflection& reflection, HostLanguage language);

}  // namespace woad
