// The typed IR: SSA values in structured control flow. Checking makes a Module, and lowering makes another from it.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/names.hpp"
#include "base/source.hpp"
#include "ir/constants.hpp"
#include "ir/op.hpp"
#include "ir/types.hpp"

namespace woad::ir {

enum class GlobalId : uint32_t { kNone = kNoIndex };
enum class FunctionId : uint32_t { kNone = kNoIndex };
enum class OverrideId : uint32_t { kNone = kNoIndex };

// An operand: its kind in the top two bits, and an index in the rest.
enum class ValueId : uint32_t { kNone = kNoIndex };
enum class ValueKind : uint8_t {
  kInst,      // An instruction of `Module::code`, earlier in the same function and in an enclosing block.
  kGlobal,    // The pointer to a module-scope variable.
  kOverride,  // An instruction of `Module::override_code`.
  kConstant,
};

constexpr ValueId make_value(ValueKind kind, uint32_t index) { return ValueId{raw(kind) << 30 | index}; }
constexpr ValueId make_value(ConstId id) { return make_value(ValueKind::kConstant, raw(id)); }
constexpr ValueId make_value(GlobalId id) { return make_value(ValueKind::kGlobal, raw(id)); }
constexpr ValueKind kind_of(ValueId value) { return static_cast<ValueKind>(raw(value) >> 30); }
constexpr uint32_t index_of(ValueId value) { return raw(value) & 0x3FFFFFFFU; }
constexpr bool is_inst(ValueId value) { return kind_of(value) == ValueKind::kInst; }
constexpr bool is_constant(ValueId value) { return kind_of(value) == ValueKind::kConstant && value != ValueId::kNone; }
// Its value is not known until the shader runs.
constexpr bool is_runtime(ValueId value) { return kind_of(value) <= ValueKind::kGlobal; }
// kNone unless the value is a constant.
constexpr ConstId as_constant(ValueId value) { return is_constant(value) ? ConstId{index_of(value)} : ConstId::kNone; }
constexpr GlobalId as_global(ValueId value) { return GlobalId{index_of(value)}; }

// The override-expression that gives the count of an override-sized type.
constexpr ValueId extent_of(const Type& type) { return ValueId{type.count}; }
constexpr Extent override_extent(ValueId count) { return {kOverrideSized, raw(count)}; }

struct Inst {
  Op op;
  uint16_t operand_count;
  TypeId type;
  uint32_t first_operand;
  uint32_t detail;    // See ops.def.
  uint32_t position;  // In the source.
};
static_assert(sizeof(Inst) == 20);

struct Code {
  SmallVector<Inst, 32> insts;
  SmallVector<ValueId, 64> operand_pool;

  // Gives its operands, to be filled in.
  [[gnu::always_inline]] ValueId* add_blank(Op op, TypeId type, size_t operands, uint32_t detail, uint32_t position) {
    insts.push_back({op, static_cast<uint16_t>(operands), type, size32(operand_pool), detail, position});
    return operand_pool.extend(operands);
  }
  // Gives the instruction's index. `operands` must not be in the pool.
  uint32_t add(Op op, TypeId type, std::span<const ValueId> operands, uint32_t detail, uint32_t position) {
    ValueId* next = add_blank(op, type, operands.size(), detail, position);
    for (const ValueId operand : operands) *next++ = operand;
    return size32(insts) - 1;
  }
  [[nodiscard]] std::span<const ValueId> operands(const Inst& inst) const {
    return {operand_pool.data() + inst.first_operand, inst.operand_count};
  }
  const Inst& operator[](ValueId value) const { return insts[index_of(value)]; }
  // These two are for the code of functions.
  [[nodiscard]] bool is(ValueId value, Op op) const { return is_inst(value) && (*this)[value].op == op; }
  [[nodiscard]] ValueId operand(ValueId value, size_t index) const { return operands((*this)[value])[index]; }
};

struct Binding {
  uint32_t group = 0;
  uint32_t binding = 0;
};

struct Global {
  NameId name = NameId::kNone;
  TypeId type = TypeId::kError;          // A pointer.
  ValueId initializer = ValueId::kNone;  // Of each private variable: a constant, or an override-expression.
  Binding binding;                       // In the uniform, storage and handle spaces.
  Io io;                                 // In the input and output spaces.
  uint32_t position = 0;
  // After lowering: the source's variable, if it comes from one, and which of an external texture's three it is.
  GlobalId origin = GlobalId::kNone;
  uint8_t part = 0;

  [[nodiscard]] Space space() const { return space_of(type); }
  [[nodiscard]] bool is_resource() const {
    return space() == Space::kUniform || space() == Space::kStorage || space() == Space::kHandle;
  }
};

struct Override {
  NameId name;
  TypeId type;
  ValueId initializer;  // May be kNone.
  ValueId value;        // Its kOverride instruction.
  uint32_t id;          // From `@id`, or kNoIndex.
  uint32_t position;
};

// A struct, alias or constant at module scope. Code does not refer to these; they are for reflection.
struct Declaration {
  NameId name;
  TypeId type;
  ConstId value;  // kNone for a type.
  uint32_t position;
};

// What a checked function does. Later stages skip the analyses that these show to be needless.
enum Effect : uint16_t {
  // Here or in a callee:
  kDiscards = 1 << 0,
  kWritesResources = 1 << 1,  // To a storage buffer or texture, or by `print`.
  kUsesWorkgroup = 1 << 2,
  kReadsOtherLanes = 1 << 3,
  kIsCollective = 1 << 4,  // A derivative, barrier or subgroup operation.
  kViewsF16 = 1 << 5,      // A buffer view of a type that holds f16.
  kUsesSubgroupMatrices = 1 << 6,
  kMovesMatricesByVec3 = 1 << 7,  // One is loaded from, or stored to, an array of `vec3`.
  kCalleeEffects = 255,
  // Here:
  kReturnsEarly = 1 << 8,     // From within a branch or loop.
  kIndexesValues = 1 << 9,    // An array or matrix that is not in memory has a runtime index.
  kSharesPointers = 1 << 10,  // It has a pointer parameter, or passes a pointer.
  kIsIncomplete = 1 << 11,    // An error hides some of its body or inputs, so no conclusions are to be drawn from it.
};

// A checked function keeps its unreachable code. A lowered one has none: a marker follows each jump.
struct Function {
  NameId name = NameId::kNone;
  TypeId result = TypeId::kVoid;
  uint32_t parameter_count = 0;
  Range<Inst> body;  // In `Module::code`.
  uint16_t effects = 0;
  bool is_helper = false;  // Lowering has made it up.
  uint32_t position = 0;
};

struct EntryPoint {
  FunctionId function = FunctionId::kNone;
  Stage stage = Stage::kCompute;
  std::array<ValueId, 3> workgroup_size = {ValueId::kNone, ValueId::kNone, ValueId::kNone};
  ValueId subgroup_size = ValueId::kNone;
  // Before lowering, the attributes of each parameter and of the result. A struct has them on its members.
  std::vector<Io> parameters;
  Io result;
  // After lowering, the function has no parameters or result, and these variables take their place.
  std::vector<GlobalId> interface;
};

struct Module {
  Module() = default;
  // An empty module that can use the names, types and constants of `base`, which must outlive it.
  explicit Module(const Module* base)
      : names(&base->names),
        types(&base->types),
        constants(&base->constants),
        short_type_votes(base->short_type_votes) {}

  Names names;
  Types types;
  Constants constants;
  IdVector<GlobalId, Global, 16> globals;
  IdVector<OverrideId, Override> overrides;
  IdVector<FunctionId, Function, 16> functions;  // Before lowering, each is after those that it calls.
  std::vector<EntryPoint> entry_points;          // In source order.
  Code code;
  Code override_code;  // Override-expressions, each after its operands. Lowering leaves the open overrides and sizes.
  SmallVector<Declaration, 16> declarations;
  uint32_t enables = 0;       // A bit for each Extension in a directive.
  uint32_t requirements = 0;  // Likewise for each Feature.
  int32_t short_type_votes = 0;

  [[nodiscard]] TypeId type_of(ValueId value) const { return is_inst(value) ? code[value].type : type_of_any(value); }
  [[nodiscard, gnu::noinline]] TypeId type_of_any(ValueId value) const {
    switch (kind_of(value)) {
      case ValueKind::kInst: return code[value].type;
      case ValueKind::kGlobal: return globals[as_global(value)].type;
      case ValueKind::kOverride: return override_code[value].type;
      case ValueKind::kConstant: break;
    }
    return constants.type(ConstId{index_of(value)});
  }
  [[nodiscard]] std::span<const Inst> body(const Function& function) const { return function.body.in(code.insts); }
  [[nodiscard]] std::string spell(TypeId type) const { return types.spell(type, names, false); }
  // For messages: `vec3f` or `vec3<f32>`, whichever the source has more often.
  [[nodiscard]] std::string spell_as_source(TypeId type) const {
    return types.spell(type, names, short_type_votes >= 0);
  }
  // The name of a function, global or override.
  template <typename Named>
  [[nodiscard]] Span span(const Named& item) const {
    return {item.position, item.position + size32(names[item.name])};
  }
};

}  // namespace woad::ir
