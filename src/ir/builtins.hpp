// The table of operators and builtin functions, and overload resolution over it. The rows are in builtins.def.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "ir/op.hpp"
#include "ir/types.hpp"

namespace woad::ir {

// A set of Scalar.
using Scalars = uint8_t;
constexpr Scalars only(Scalar scalar) { return static_cast<Scalars>(1U << raw(scalar)); }
inline constexpr Scalars kAbstracts = only(Scalar::kAbstractInt) | only(Scalar::kAbstractFloat);
inline constexpr Scalars kIntegers32 = only(Scalar::kI32) | only(Scalar::kU32);
inline constexpr Scalars kIntegers = kIntegers32 | only(Scalar::kAbstractInt);
inline constexpr Scalars kFloats = only(Scalar::kAbstractFloat) | only(Scalar::kF32) | only(Scalar::kF16);
inline constexpr Scalars kNumbers = kIntegers | kFloats;
inline constexpr Scalars kScalars = kNumbers | only(Scalar::kBool);

// WGSL "Conversion Rank": what a scalar converts to automatically.
constexpr Scalars conversions_of(Scalar scalar) {
  if (scalar == Scalar::kAbstractInt) return kNumbers;
  return scalar == Scalar::kAbstractFloat ? kFloats : only(scalar);
}
// The member of a set that is not empty with the lowest conversion rank.
constexpr Scalar preferred(Scalars scalars) { return static_cast<Scalar>(std::countr_zero(scalars)); }

enum OpTrait : uint16_t {
  kConst = 1 << 0,           // It is evaluated in const-expressions and override-expressions.
  kChecksOperands = 1 << 1,  // Some values of an operand are errors, even if the others are not known.
  kDerivative = 1 << 2,      // Fragment stage only.
  kBarrier = 1 << 3,         // Compute stage only.
  kSubgroup = 1 << 4,        // Needs `enable subgroups`; not in the vertex stage.
  kAtomic = 1 << 5,          // Not in the vertex stage. Its result may be dropped.
  kTexture = 1 << 6,
  kWrites = 1 << 7,           // It changes memory.
  kReadsLane = 1 << 8,        // Its second operand picks another invocation of the subgroup.
  kSameInSubgroup = 1 << 9,   // Its result is uniform in the subgroup if its operands are.
  kPacked4x8 = 1 << 10,       // Needs `packed_4x8_integer_dot_product`.
  kSubgroupMatrix = 1 << 11,  // Compute stage only. All its operands must be uniform.
  // Invocations work together, so it needs uniform control flow.
  kCollective = kDerivative | kBarrier | kSubgroup | kSubgroupMatrix,
};

// The type of a parameter or result, in terms of an overload's variables.
struct Pattern {
  enum class Component : uint8_t {
    kVariable,  // The overload's component type.
    kBool,
    kI32,
    kU32,
    kF32,
    kIndex,     // i32 or u32, whatever the other parameters are.
    kExponent,  // i32, or abstract when it and the component type are.
    kAtomicPointer,
    kWideAtomicPointer,
    kVoid,
    kFrexpResult,
    kModfResult,
    kExchangeResult,
  };
  // A number of rows or columns. kN, kC and kK are variables from 2 to 4; kAny is one from 1 to 4.
  enum class Size : uint8_t { k1 = 1, k2, k3, k4, kN, kC, kK, kAny };

  Component component = Component::kVariable;
  Size rows = Size::k1;
  Size columns = Size::k1;

  [[nodiscard]] constexpr bool is_pointer() const {
    return component == Component::kAtomicPointer || component == Component::kWideAtomicPointer;
  }
};

inline constexpr uint32_t kMostOverloadParameters = 4;

struct Overload {
  Scalars components;
  uint8_t arity;
  Pattern result;
  std::array<Pattern, kMostOverloadParameters> parameters;
};

struct OpInfo {
  std::string_view name;
  uint16_t traits;
  std::span<const Overload> overloads;

  [[nodiscard]] bool has(uint32_t any_of) const { return (traits & any_of) != 0; }
};

extern const std::array<OpInfo, raw(Op::kCount)> kOpTable;
inline const OpInfo& info(Op op) { return kOpTable[raw(op)]; }

std::optional<Op> find_builtin_function(std::string_view name);

struct Signature {
  std::array<TypeId, kMostOverloadParameters> parameters;
  uint8_t arity;
  TypeId result;               // For a function that returns a struct, the type of its first member.
  Pattern::Component returns;  // Says which struct that is.
};

// WGSL "Overload Resolution". A signature has abstract types only if `all_const` says that every argument is constant.
std::optional<Signature> resolve_overload(const Types& types, Op op, std::span<const TypeId> arguments, bool all_const);

// For a call that matches no overload: the concrete signature that the fewest and smallest changes would make it match.
Signature nearest_signature(const Types& types, Op op, std::span<const TypeId> arguments);

}  // namespace woad::ir
