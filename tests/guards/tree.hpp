// A generated shader, as a tree in which each node has both its meaning and its text.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "woad/woad.hpp"

namespace woad::test::guards {

// A value is its scalars in order. No type in a buffer has padding, so that is also its layout.
using Words = std::vector<uint32_t>;

struct Type {
  std::string_view name;
  uint32_t words = 1;  // Without those of a runtime-sized array.
  const Type* element = nullptr;
  uint32_t count = 0;                    // 0 for a runtime-sized array.
  std::span<const Type* const> members;  // Named m0, m1 and so on.
};

inline constexpr Type kBool{"bool"};
inline constexpr Type kI32{"i32"};
inline constexpr Type kU32{"u32"};

inline bool is_vector(const Type* type) { return type->name.starts_with("vec"); }
inline const Type* scalar_of(const Type* type) { return is_vector(type) ? type->element : type; }

// clang-format off
enum class Op : uint8_t {
  kAdd, kSubtract, kMultiply, kDivide, kRemainder, kAnd, kOr, kXor, kShiftLeft, kShiftRight,
  kLess, kLessEqual, kGreater, kGreaterEqual, kEqual, kNotEqual,
  kMin, kMax, kClamp, kSelect, kExtractBits, kNot, kNegate, kSign, kComplement, kAbs, kReverseBits,
  kCountOnes, kLeadingZeros, kTrailingZeros, kFirstLeading, kFirstTrailing, kConvert,
};
// clang-format on

// The comments list the children, and then what `number` is.
enum class Kind : uint8_t {
  kLiteral,    // ; the value
  kEdge,       // ; which of the program's edges
  kWatch,      // value; the edge that is fitted to it
  kName,       // ; the variable
  kMember,     // whole; the offset in words
  kIndex,      // whole, index
  kAddress,    // place
  kLength,     // array
  kOperation,  // operands, of which a scalar serves for each component
  kLogical,    // left, right; the value of left that settles it
  kAny,        // vector
  kConstruct,  // parts, or none for zero
  kCall,       // arguments; the function
  kBlock,      // statements
  kDeclare,    // value or address; the variable
  kAssign,     // place, value
  kUpdate,     // place, right operand
  kIf,         // condition, then, else
  kSwitch,     // selector, cases
  kCase,       // body, selectors; 1 for the default
  kLoop,       // condition, body, continuing, condition of `break if`
  kBreak,
  kContinue,
  kReturn,  // value, if any
};

// A place can be written from kBuffer on. An override counts as a constant.
enum class Access : uint8_t { kConstant, kValue, kReadOnly, kBuffer, kGlobal, kLocal };

struct Node {
  Kind kind = Kind::kBlock;
  const Type* type = nullptr;
  std::string text;
  std::vector<Node> children;
  uint32_t number = 0;
  Access access = Access::kValue;
  Op op = Op::kAdd;
};

struct Function {
  const Type* result = nullptr;
  std::vector<Node> parameters;  // A pointer has Access::kLocal.
  Node body;
};

// A constant that is chosen last, at a distance from the greatest or least value that an expression was seen to have.
struct Edge {
  const Type* type;
  bool follows_greatest;
  uint32_t distance;
  uint32_t value = 0;
};

// The first variables: the buffers, by binding, and then `local_invocation_id` and `local_invocation_index`.
constexpr uint32_t kBuffers = 5;
using Buffers = std::array<Words, kBuffers>;
struct Input {
  Buffers buffers;
  Words id;
  Words index;
};

struct Program {
  std::string source;
  PipelineOptions pipeline;  // With `spirv.spec_constants`, only the interpreter is told its overrides.
  SpirvOptions spirv;
  std::vector<Input> inputs;

  uint32_t variables = 0;
  Node globals;
  std::vector<Function> functions;  // The entry point is last.
  std::vector<Edge> edges;
};

// Any bytes will do. More than this many make programs that seldom reach their end.
constexpr size_t kProgramBytes = 600;
Program generate_program(std::span<const uint8_t> bytes);

}  // namespace woad::test::guards
