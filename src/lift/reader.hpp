// The state of the reader, and what its files offer each other.
//
// Nothing in the binary is trusted: each operand is checked where it is used. After the first failure, functions give
// some constant in place of a value, and so none needs to check what another gave. Loops test `has_failed`.
#pragma once

#include <array>

#include "eval/eval.hpp"
#include "ir/builtins.hpp"
#include "lift/binary.hpp"
#include "lift/read.hpp"

namespace woad::lift {

using ir::Op;
using ir::Scalar;
using ir::Space;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

// How a value is kept where its own type will not do. The first four need no entry in `Reader::shapes`.
enum class ShapeId : uint32_t {
  kPlain,
  kValue,      // It is not in memory, and so only read.
  kPointSize,  // It is always 1.
  kAtomic,
  kFirstMade,
};

// A type in memory, and how it holds the value.
struct Stored {
  TypeId type = TypeId::kError;  // kError if WGSL cannot lay it out.
  ShapeId shape = ShapeId::kPlain;
  uint32_t member = 0;  // Where it is in the struct around it.
};

struct Shape {
  enum class Form : uint8_t {
    kMembers,    // A struct, with a part for each part of the value.
    kElements,   // An array, whose elements are the one part.
    kPadded,     // Likewise, with each element wrapped in a struct that has the array's stride.
    kScattered,  // A vector whose components are members of the struct around it, each like the one part.
    kRows,       // A row-major matrix. The one part is its transpose.
    kSeparate,   // A block of built-in values. `parts` are in `Reader::places`.
  };
  Form form;
  TypeId value;
  Range<Stored> parts;
};

// A pointer. It becomes code only when it is loaded or stored, since it may lead to something that has no pointer.
enum class PlaceId : uint32_t { kNone = kNoIndex };
struct Place {
  PlaceId parent;
  ValueId operand;  // The index in the parent; without one, the variable or the value.
  ShapeId shape;    // Only without a parent.
  uint32_t depth;
};

// Each is a global, a parameter or kNone.
struct Handle {
  ValueId texture = ValueId::kNone;
  ValueId sampler = ValueId::kNone;
};

// An output variable, or one member of a block of built-in outputs.
struct Output {
  PlaceId place;
  ir::BuiltinValue builtin;
};

// What an instruction that is one operator or builtin function stands for.
struct Meaning {
  Op op = Op::kNothing;
  std::optional<Scalar> sign;  // Of integer operands, if it matters.
};

// The specialization constants that have one SpecId.
struct Specialization {
  Instruction first;
  ValueId value = ValueId::kNone;  // Their override.
  bool is_fixed = false;           // They keep their defaults, since the length of an array depends on one.
  bool has_several_defaults = false;
};

// `rest + vertices * BaseVertex + instances * BaseInstance`, which wraps around as integers do.
struct BaseSum {
  ValueId rest;
  uint32_t vertices = 0;
  uint32_t instances = 0;
};

// What the module has of the means by which one workgroup can pass data to another.
struct Signals {
  bool has_barrier = false;  // For resources, and wider than the workgroup.
  bool is_coherent = false;  // These two are of some resource that is written.
  bool is_volatile = false;
  uint32_t atomics = 0;  // On resources.
};

struct Reader {
  Reader(Lifted& lifted, Diagnostics& sink)
      : out(lifted), module(lifted.module), diagnostics(sink), evaluator(lifted.module) {}

  Node& operator[](Id id) { return binary[id]; }
  const ir::Type& operator[](TypeId type) const { return module.types[type]; }
  [[nodiscard]] TypeId type_of(ValueId value) const { return module.type_of(value); }
  void enable(ir::Extension extension) { module.enables |= 1U << raw(extension); }
  // Gives an id its meaning in the current function, or at module scope.
  void bind(Id id, Kind kind, uint32_t index) {
    if (has_failed) return;
    Node& node = binary[id];
    node.kind = kind;
    node.index = index;
    node.job = job;
  }
  // The id's kind, which is unknown if it belongs to another function.
  [[nodiscard]] Kind kind(Id id) const {
    const Node& node = binary[id];
    return node.job == 0 || node.job == job ? node.kind : Kind::kUnknown;
  }

  Lifted& out;
  ir::Module& module;
  Diagnostics& diagnostics;
  eval::Evaluator evaluator;
  Binary binary;
  UniformLoads uniform_loads = UniformLoads::kNone;
  bool has_failed = false;
  uint32_t steps = 0;
  Instruction at;  // For messages, as is `subject`.
  Id subject = 0;  // The variable that is being declared.

  Vector<std::string_view> refusals;
  bool has_non_finite = false;
  bool has_read_write_image = false;
  Id workgroup_size = 0;                  // The constant that is the WorkgroupSize built-in.
  IdMap<Specialization> specializations;  // By SpecId.
  Vector<BaseSum> base_sums;
  Signals signals;
  ValueId is_killed = ValueId::kNone;  // A private variable, if a function that loops calls one that kills.
  IdMap<TypeId> result_structs;

  SmallVector<Id, 16> resource_uses;
  IdMap<bool> atomic_members;  // By struct and member.
  IdMap<Stored> layouts;
  SequenceTable layout_keys;
  SmallVector<Stored, 16> keyed_layouts;
  SmallVector<Shape, 4> shapes;
  SmallVector<Stored, 8> shape_parts;
  IdVector<PlaceId, Place, 64> places;
  SmallVector<Handle, 8> handles;

  SequenceTable jobs;  // A job's number is its FunctionId, until the functions are sorted.
  uint32_t job = 0;    // Counted from 1; 0 at module scope.
  const Function* source = nullptr;
  TypeId result = TypeId::kVoid;
  SmallVector<Output, 8> outputs;  // If it is an entry point.
  std::array<ValueId, ir::kBuiltinValueNames.size()> passed_inputs{};
  uint32_t block_start = 0;  // In the code.
  bool block_has_uniform_loads = false;
  KillState kill_state;
};

// errors.cpp. These give a value so that they can be returned.
ValueId corrupt(Reader& r, std::string_view why);
// `feature` completes "`main` uses".
ValueId unsupported(Reader& r, std::string_view feature, std::string_view help = {});
ValueId past_limit(Reader& r, std::string_view what);
// An id that is not what its use needs; `wanted` completes "is not".
ValueId wrong_id(Reader& r, Id id, std::string_view wanted);
ValueId wrong_types(Reader& r);
// The WGSL means something a little different. Each message is given once.
void warn(Reader& r, std::string_view message, std::string_view help = {});
std::string feature_of(spv::Op op);
std::string feature_of(spv::BuiltIn builtin);
std::string feature_of(spv::ExecutionModel model);
// Counts a piece of work, and says whether to go on.
inline bool take_step(Reader& r, uint32_t weight = 1) {
  if (!r.has_failed && (r.steps += weight) > limits::kLiftingSteps) past_limit(r, "the binary becomes too much code");
  return !r.has_failed;
}

// decode.cpp
void decode(Reader& r, std::string_view bytes);

// declarations.cpp
void declare_types_and_constants(Reader& r);
void refuse(Reader& r, Id id, std::string_view feature);
// Fails unless the id is a type of data, or void.
TypeId data_type(Reader& r, Id id);
// Likewise, but one that a value can have.
TypeId value_type(Reader& r, Id id);
inline bool is_empty_struct(const Reader& r, Id type) {
  return r.binary.definition(type).op() == spv::OpTypeStruct && r.binary.definition(type).size() == 1;
}
NameId intern_name(Reader& r, std::string_view text);  // kNone if it is empty.
NameId make_name(Reader& r, std::string text);
NameId name_of(Reader& r, Id id);

// specialization.cpp
void plan_specialization(Reader& r);
// The operands of an OpSpecConstantOp that are not literals.
std::span<const Id> ids_in_operation(Instruction constant);
// `spec_id` may be kNoIndex.
ValueId add_override(Reader& r, NameId name, ValueId initializer, uint32_t spec_id);
ValueId specialize(Reader& r, Instruction constant, ValueId initial, uint32_t spec_id);

// layout.cpp
// Structs that are alike in every way are one: SPIR-V has a struct twice if it is used in a buffer and outside one.
TypeId struct_type(Reader& r, NameId name, std::span<ir::Member> members);
void adopt_layout(Reader& r, Id structure);
Stored lay_out_variable(Reader& r, Id type, Space space, uint16_t uses);
ShapeId add_shape(Reader& r, const Shape& shape);

// survey.cpp
void survey(Reader& r);
bool is_passed_by_value(const Reader& r, Id parameter);

// resources.cpp
void declare_variables(Reader& r);
// `initializer` may be kNone.
ValueId add_private(Reader& r, TypeId type, NameId name, ValueId initializer);
NameId sampler_name(Reader& r, NameId texture);

// bindings.cpp
struct Resource {
  Id variable;
  ir::GlobalId global;
  ir::GlobalId split_sampler;  // kNone unless it is a combined image-sampler.
};
void assign_bindings(Reader& r, std::span<const Resource> resources);

// interface.cpp
ir::BuiltinValue builtin_value(uint32_t builtin);  // kNone if WGSL lacks it.
bool is_passed_input(ir::BuiltinValue builtin);
void declare_stage_variable(Reader& r, Instruction variable);
void begin_entry_point(Reader& r, Instruction declaration, ir::Function& function, ir::EntryPoint& entry);
ValueId gather_outputs(Reader& r);
ValueId derived_input(Reader& r, Id variable);

// draw_bases.cpp
constexpr bool is_draw_base(uint32_t builtin) {
  return builtin == spv::BuiltInBaseVertex || builtin == spv::BuiltInBaseInstance;
}
void load_draw_base(Reader& r, Instruction load);
// For an addition, a subtraction or a bitcast. Says whether it has a base in it, and so has been lifted.
bool lift_base_sum(Reader& r, Instruction instruction);
ValueId refuse_draw_base(Reader& r, bool is_vertex);

// modes.cpp
void apply_execution_modes(Reader& r, Id function, ir::EntryPoint& entry);

// values.cpp
constexpr bool holds_integers(TypeId type) { return ir::is_basic(type) && ir::is_integer(ir::scalar_of(type)); }
ValueId value(Reader& r, Id id);
ValueId value(Reader& r, Id id, TypeId type);
// An integer scalar or vector, with the same bits.
ValueId integers(Reader& r, Id id, Scalar sign);
std::optional<uint32_t> known_integer(const Reader& r, ValueId value);
std::optional<uint32_t> known_integer(const Reader& r, Id id);
inline bool is_index(const Reader& r, ValueId value) {
  return r.type_of(value) == TypeId::kI32 || r.type_of(value) == TypeId::kU32;
}
// Gives the instruction its result, which may have the wrong signedness.
void define(Reader& r, Instruction instruction, ValueId result);
ValueId add(Reader& r, Op op, TypeId type, std::span<const ValueId> operands, uint32_t detail = 0);
// As `add`, but it folds the constants that the reader itself may need to know. The printer folds the others.
ValueId make(Reader& r, Op op, TypeId type, std::span<const ValueId> operands, uint32_t detail = 0);
// An operator or builtin function with overloads, one of which must match.
ValueId apply(Reader& r, Op op, std::span<const ValueId> operands);
inline ValueId add(Reader& r, Op op, TypeId type = TypeId::kVoid, std::initializer_list<ValueId> operands = {},
                   uint32_t detail = 0) {
  return add(r, op, type, std::span(operands.begin(), operands.size()), detail);
}
inline ValueId apply(Reader& r, Op op, std::initializer_list<ValueId> operands) {
  return apply(r, op, std::span(operands.begin(), operands.size()));
}
ValueId convert(Reader& r, ValueId value, Scalar scalar);
ValueId bitcast(Reader& r, ValueId value, TypeId type);
// The value as that type, which may differ from its own only in signedness.
ValueId retype(Reader& r, ValueId value, TypeId type);
ValueId zero(Reader& r, TypeId type);
// A scalar, or a vector of them.
ValueId number(Reader& r, TypeId type, double value);
inline ValueId u32(Reader& r, uint32_t value) { return number(r, TypeId::kU32, value); }
// Without an initial value it is zero.
ValueId add_variable(Reader& r, TypeId type, NameId name = NameId::kNone, ValueId initial = ValueId::kNone);
ValueId add_load(Reader& r, ValueId pointer);
void add_break_if(Reader& r, ValueId condition);
// The instruction that made a value. Its operands are valid until the next is added.
struct Origin {
  Op op = Op::kNothing;
  uint32_t detail = 0;
  std::span<const ValueId> operands;
};
Origin origin_of(const Reader& r, ValueId value);
// The value's first operand, if that op made it, and else kNone.
inline ValueId operand_of(const Reader& r, ValueId value, Op op) {
  const Origin origin = origin_of(r, value);
  return origin.op == op ? origin.operands[0] : ValueId::kNone;
}

// composites.cpp
ValueId member(Reader& r, ValueId whole, uint32_t index);
ValueId element(Reader& r, ValueId whole, ValueId index);
ValueId construct(Reader& r, TypeId type, std::span<const ValueId> parts);
inline ValueId construct(Reader& r, TypeId type, std::initializer_list<ValueId> parts) {
  return construct(r, type, std::span(parts.begin(), parts.size()));
}
// The first components of a vector or scalar.
ValueId leading(Reader& r, ValueId vector, uint32_t count);
ValueId splat(Reader& r, ValueId scalar, uint32_t count);
ValueId transpose(Reader& r, ValueId matrix);
ValueId select(Reader& r, ValueId condition, ValueId if_true, ValueId if_false);
ValueId lift_composite_operation(Reader& r, Instruction instruction);

// places.cpp
PlaceId add_root(Reader& r, ValueId root, ShapeId shape = ShapeId::kPlain);
PlaceId add_step(Reader& r, PlaceId parent, ValueId index);
PlaceId place(Reader& r, Id pointer);
void lift_access_chain(Reader& r, Instruction instruction);
ValueId load(Reader& r, PlaceId place);
void store(Reader& r, PlaceId place, ValueId value);
struct Address {
  ValueId pointer;
  ShapeId shape;
};
// A place that is not in memory is copied there.
Address address_of(Reader& r, PlaceId place);
ValueId lift_array_length(Reader& r, Instruction instruction);

// operations.cpp
// Their op is kNothing unless the instruction is one operator or builtin function.
Meaning core_meaning(uint32_t opcode);
Meaning glsl_meaning(uint32_t number);
// Whatever only computes a value from values; it fails for any other instruction.
ValueId lift_operation(Reader& r, Instruction instruction);
ValueId apply_meaning(Reader& r, Meaning meaning, std::span<const Id> operands, TypeId result);

// extended.cpp
void lift_extended(Reader& r, Instruction instruction);
ValueId inverse(Reader& r, ValueId matrix);

// images.cpp
void bind_handle(Reader& r, Id id, Handle handle);
Handle handle(Reader& r, Id id);
ValueId handle_value(Reader& r, ValueId handle);
void lift_image_operation(Reader& r, Instruction instruction);

// synchronization.cpp
// SPIR-V "Memory Operands", whose mask is at `at`.
void note_memory_operands(Reader& r, Instruction instruction, Id pointer, uint32_t at);
bool has_uniform_loads(const Reader& r, const Block& block);
// Does nothing unless the load is from workgroup memory, and `Reader::uniform_loads` takes it.
void make_load_uniform(Reader& r, ValueId load);
void lift_atomic(Reader& r, Instruction instruction);
void lift_barrier(Reader& r, Instruction instruction);

// subgroups.cpp
// These two give a bit for each BuiltinValue that is needed, or 0.
uint32_t inputs_for_subgroup_operation(spv::Op op);
uint32_t inputs_for_subgroup_mask(uint32_t builtin);
ValueId subgroup_mask(Reader& r, uint32_t builtin);
ValueId lift_subgroup_operation(Reader& r, Instruction instruction);

// instructions.cpp
void lift_instruction(Reader& r, Instruction instruction);

// functions.cpp
ValueId call_inverse(Reader& r, ValueId matrix);
void add_zero_return(Reader& r);
void add_return_if_killed(Reader& r);
void lift_call(Reader& r, Instruction instruction);
ValueId passed_input(Reader& r, ir::BuiltinValue builtin);
ValueId add_parameter(Reader& r, ir::Function& function, TypeId type, NameId name);
void lift_functions(Reader& r);

}  // namespace woad::lift
