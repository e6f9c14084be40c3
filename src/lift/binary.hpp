// A SPIR-V binary, with what is needed to find things in it: its ids, decorations, functions and blocks.
#pragma once

#include <optional>
#include <string_view>

#include "lift/body.hpp"
#include "lift/instruction.hpp"

namespace woad::lift {

// What an id has been found to be, and so what `Node::index` holds.
enum class Kind : uint8_t {
  kUnknown,
  kRefused,       // WGSL lacks it, which is an error only if it is used. In `Reader::refusals`.
  kType,          // A TypeId.
  kHandleType,    // Nothing: the IR type of a texture or sampler depends on how each variable is used.
  kPointerType,   // Nothing.
  kValue,         // A ValueId.
  kBytes,         // A ValueId: the `u32` that holds a vector of four 8-bit integers.
  kPlace,         // A PlaceId.
  kHandle,        // In `Reader::handles`. A texture, a sampler or both, or a pointer to them.
  kDerivedInput,  // The spv::BuiltIn of an input that is made from what functions take as parameters.
  kBaseSum,       // In `Reader::base_sums`.
  kLabel,         // In `Binary::blocks`.
  kFunction,      // In `Binary::functions`.
  kGlslSet,       // Nothing.
};

// What the code does with a variable or a parameter.
enum Use : uint16_t {
  kIsUsed = 1 << 0,
  kIsRead = 1 << 1,  // Only of images.
  kIsWritten = 1 << 2,
  kIsCompared = 1 << 3,
  kNeedsColor = 1 << 4,   // WGSL's depth textures lack the operation.
  kIsAtomic = 1 << 5,     // Its integers that are in no struct.
  kHoldsAtomic = 1 << 6,  // In the members that `Reader::atomic_members` lists.
  kCalleeUses = 127,      // Those above pass from a parameter to its arguments.
  kIsShared = 1 << 7,     // A function that is not an entry point uses it.
  kIsInVertexStage = 1 << 8,
  kTakesPointer = 1 << 9,  // A parameter, some argument of which is more than a temporary.
  kIsTemporary = 1 << 10,  // A variable that only carries a value to a call.
};

struct Decoration {
  static constexpr uint32_t kWhole = kNoIndex;  // As a member.
  static constexpr uint32_t kName = kNoIndex;   // As a kind: an OpMemberName, with its offset as the value.

  Id target;
  uint32_t member;
  uint32_t kind;
  uint32_t value;  // The first operand, or 0.
};

struct Node {
  Instruction definition;
  uint32_t name = 0;  // The offset of its OpName.
  Range<Decoration> decorations;
  uint32_t decoration_kinds = 0;  // A bit for each, modulo 32, since most searches are for one that is not there.
  Kind kind = Kind::kUnknown;
  uint16_t uses = 0;
  uint32_t index = 0;
  uint32_t job = 0;           // The only one in which it has this meaning, counted from 1; or 0 for all.
  uint32_t used_members = 0;  // Of a block of built-in values, a bit for each.
};

struct Function {
  Instruction definition;
  Range<Instruction> parameters;
  Range<Block> blocks;
  Range<Id> callees;

  // From the survey:
  Range<Id> resources;         // Those that it uses itself.
  uint32_t rank = 0;           // Above those of its callees.
  uint32_t passed_inputs = 0;  // A bit for each BuiltinValue that it, or a callee, takes as a parameter.
  uint32_t looping_calls = 0;  // Its calls of functions that loop.
  bool is_in_vertex_stage = false;
  bool loops = false;             // It, or a callee, has a loop.
  bool kills = false;             // It, or a callee, ends the invocation.
  bool has_side_effects = false;  // It, or a callee, discards or writes a resource.
};

class Binary {
 public:
  // An id that the binary does not have gives a node without a definition.
  Node& operator[](Id id) { return nodes[slot(id)]; }
  const Node& operator[](Id id) const { return nodes[slot(id)]; }
  [[nodiscard]] uint32_t slot(Id id) const { return id < slots.size() ? slots[id] : 0; }
  [[nodiscard]] Instruction definition(Id id) const { return (*this)[id].definition; }
  // The type that a variable or another pointer points to.
  [[nodiscard]] Id pointee(Id pointer) const { return definition(definition(pointer).type())[2]; }
  [[nodiscard]] uint32_t storage_class(Id pointer) const { return definition(definition(pointer).type())[1]; }
  [[nodiscard]] bool is_input_attachment(Id image) const {
    return definition(definition(image).type())[2] == spv::DimSubpassData;
  }

  [[nodiscard]] std::optional<uint32_t> decoration(Id id, uint32_t kind, uint32_t member = Decoration::kWhole) const;
  [[nodiscard]] bool has(Id id, spv::Decoration kind, uint32_t member = Decoration::kWhole) const {
    return decoration(id, kind, member).has_value();
  }
  // These are empty if there is none.
  [[nodiscard]] std::string_view name(Id id) const;
  [[nodiscard]] std::string_view member_name(Id id, uint32_t member) const;
  [[nodiscard]] uint32_t offset(Instruction instruction) const {
    return static_cast<uint32_t>(instruction.words() - words.data());
  }

  std::span<const uint32_t> words;
  SmallVector<uint32_t, 128> slots;  // By id, since a binary may claim far more ids than it has.
  SmallVector<Node, 64> nodes;
  SmallVector<Decoration, 32> decorations;  // Sorted.
  SmallVector<Instruction, 2> entry_points;
  SmallVector<Instruction, 2> execution_modes;  // Sorted by entry point.
  SmallVector<Instruction, 64> declarations;    // Types and constants.
  SmallVector<Instruction, 16> variables;
  SmallVector<Function, 4> functions;
  SmallVector<Instruction, 8> parameters;
  SmallVector<Block, 16> blocks;
  SmallVector<Id, 8> callees;
  Instruction first_unknown;  // At module scope. It may define an id, which then seems to be missing.
  bool has_atomics = false;
  bool has_spec_ids = false;
  bool has_subgroup_operations = false;
};

// The string that starts at an operand. It ends with the instruction, if not before. By default it is cut at 1 KiB, so
// that each use of a name is cheap.
std::string_view text_at(Instruction instruction, uint32_t operand, size_t most_words = 256);

constexpr bool is_atomic(spv::Op op) { return op >= spv::OpAtomicLoad && op <= spv::OpAtomicXor; }
constexpr bool is_subgroup_operation(spv::Op op) {
  return op >= spv::OpGroupNonUniformElect && op <= spv::OpGroupNonUniformQuadSwap;
}
constexpr bool compares_depth(spv::Op op) {
  return op == spv::OpImageSampleDrefImplicitLod || op == spv::OpImageSampleDrefExplicitLod ||
         op == spv::OpImageSampleProjDrefImplicitLod || op == spv::OpImageSampleProjDrefExplicitLod ||
         op == spv::OpImageDrefGather;
}

}  // namespace woad::lift
