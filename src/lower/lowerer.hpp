// The state of lowering, and the concerns that share its one walk. Each concern has a file.
#pragma once

#include <algorithm>
#include <optional>

#include "ir/reach.hpp"
#include "ir/texture.hpp"
#include "lower/builder.hpp"
#include "lower/lower.hpp"

namespace woad::lower {

enum class PlaceId : uint32_t { kNone = kNoIndex };

// Memory that a pointer names. No instruction is made for a pointer until it is loaded from or stored to, so that
// a pointer may go where the target allows none: into a call, or to a type that the variable was not declared with.
struct Place {
  ValueId root;  // A variable, or a parameter that points to one.
  TypeId type;   // A pointer, to what WGSL sees there.

  // In a variable that is declared with its WGSL type: a step from the parent, which the root lacks.
  PlaceId parent = PlaceId::kNone;
  ValueId index = ValueId::kNone;
  ValueId pointer = ValueId::kNone;  // Made in the block `pointer_block`.
  uint32_t pointer_block = 0;

  // In a variable that is declared as an array of words: an offset in bytes, in two parts.
  bool is_in_words = false;
  uint32_t fixed_offset = 0;
  ValueId offset = ValueId::kNone;
  ValueId length = ValueId::kNone;  // If runtime-sized: of the array in elements, or of the buffer in bytes.
};

// What WGSL sees in a lowered global.
struct GlobalView {
  TypeId type;  // A pointer.
  bool is_in_words = false;
};

// What an instruction of the source has become. An aggregate that was spilled may have a place and no value.
struct Lowered {
  ValueId value = ValueId::kNone;
  PlaceId place = PlaceId::kNone;
};

// A lowered function is made for each distinct key. The key's first word is one of these.
enum class Job : uint32_t { kEntryPoint, kFunction, kLoad, kStore, kLoadExternal, kSampleExternal };

// A call in the making: the rest of the callee's key, and the arguments.
struct Callee {
  Callee(struct Lowerer& l, Job job);
  ScratchList<uint32_t> key;
  ScratchList<ValueId> arguments;
};

// The callee's side: the words of its key that it has yet to read.
class KeyReader {
 public:
  explicit KeyReader(std::span<const uint32_t> words) : next_(words.data()) {}
  template <typename T>
  T next() {
    return static_cast<T>(*next_++);
  }

 private:
  const uint32_t* next_;
};

// The state of returns.cpp.
struct MergedReturns {
  ValueId result = ValueId::kNone;  // Variables.
  ValueId flag = ValueId::kNone;
  uint32_t depth = 0;          // Of the source's open loops and switches.
  uint32_t leaving_depth = 0;  // Those up to this depth hold a return.
};

struct Lowerer : Builder {
  Lowerer(const ir::Module& checked, const Pipeline& fixed, const Target& wanted, ir::Module& lowered,
          Diagnostics& errors);

  // The lowered form of an operand of the source.
  ValueId value(ValueId operand) {
    if (ir::kind_of(operand) != ir::ValueKind::kInst) return pipeline.fix(operand);
    const ValueId result = lowered_form(operand).value;
    return result != ValueId::kNone ? result : load_spilled(operand);
  }
  PlaceId place(ValueId operand);
  Lowered& lowered_form(ValueId operand) { return lowered_insts[ir::index_of(operand) - source_function->body.first]; }

  PlaceId add_place(const Place& place) {
    places.push_back(place);
    return PlaceId{size32(places) - 1};
  }
  using Builder::operator[];
  Place& operator[](PlaceId id) { return places[raw(id)]; }
  TypeId type_at(PlaceId id) { return ir::store_type((*this)[id].type); }

  ValueId parameter(TypeId type, NameId name = NameId::kNone);
  ValueId call(const Callee& callee, TypeId result);
  // Specialising and splitting can take exponential work, so they have a budget: for the instructions that are made,
  // for their operands, and for all other work, in instructions that are read.
  void spend(uint32_t cost) { spent += cost; }
  [[nodiscard]] bool is_over_budget() const {
    return std::max<uint64_t>({out.code.insts.size(), out.code.operand_pool.size() / 4, spent}) >
           limits::kLoweredInstructions;
  }

  const ir::Module& source;
  const Pipeline& pipeline;
  const Target& target;
  Diagnostics& diagnostics;
  uint32_t pipeline_effects = 0;  // Of all its entry points.

  uint64_t spent = 0;
  SequenceTable jobs;  // By lowered FunctionId.
  IdVector<ir::GlobalId, ValueId> lowered_globals;
  IdVector<ir::GlobalId, GlobalView> global_views;  // By lowered GlobalId.
  ir::GlobalUses workgroup_uses{source, [](const ir::Global& global) { return global.space() == Space::kWorkgroup; }};
  IdMap<ValueId> constant_tables;
  IdMap<uint32_t> external_bindings;  // By source GlobalId: the first of the two that the texture adds.
  TypeId external_parameters = TypeId::kError;
  std::array<ValueId, raw(ir::BuiltinValue::kNone)> builtin_inputs{};
  ValueId discard_flag = ValueId::kNone;

  // The function that is being made.
  ir::Function function;
  const ir::Function* source_function = nullptr;
  const ir::EntryPoint* source_entry = nullptr;  // Null unless the function is an entry point.
  bool guards_writes = false;                    // The invocation may have been demoted by an emulated `discard`.
  std::vector<Lowered> lowered_insts;
  std::vector<uint8_t> marks;  // By source instruction: what the analyses found.
  std::vector<Place> places;
  std::vector<ValueId> outputs;
  std::optional<MergedReturns> merged_returns;

  std::vector<uint32_t> key_stack;
  std::vector<ValueId> value_stack;

 private:
  ValueId load_spilled(ValueId operand);
};

// In `Lowerer::marks`.
enum Mark : uint8_t { kNeedsSpill = 1, kIsFinite = 2 };

// function.cpp: the walk.

// Prepares to copy a function of the source. Its parameters are then set in `lowered_insts`.
void begin_copy(Lowerer& l, ir::FunctionId id);
void copy_body(Lowerer& l);
void make_function(Lowerer& l, KeyReader key);

// globals.cpp

ValueId lower_global(Lowerer& l, ir::GlobalId id);
// Declares a variable with the type that the target needs for it.
ValueId add_global(Lowerer& l, ir::Global global);
ValueId add_private(Lowerer& l, std::string_view name, ValueId initializer);

// places.cpp

PlaceId root_place(Lowerer& l, ValueId variable);
// A member of a struct, or any other part at an index that is known to be in bounds.
PlaceId part_place(Lowerer& l, PlaceId whole, uint32_t index);
PlaceId element_place(Lowerer& l, PlaceId whole, ValueId index);
ValueId pointer_to(Lowerer& l, PlaceId id);
ValueId array_length(Lowerer& l, PlaceId array);
// A callee is specialised for the shape of a place, and is passed the rest.
void pass_place(Lowerer& l, PlaceId id, Callee& callee);
PlaceId receive_place(Lowerer& l, KeyReader& key, NameId name = NameId::kNone);

// memory.cpp: whole values in and out of places.

ValueId load_place(Lowerer& l, PlaceId id);
void store_place(Lowerer& l, PlaceId id, ValueId value);
void make_load_helper(Lowerer& l, KeyReader key);
void make_store_helper(Lowerer& l, KeyReader key);

// words.cpp: variables that are declared as arrays of words, and buffer views.

// The array that stands in for the variable's type; kVoid if it can keep its own.
TypeId word_array_for(Lowerer& l, TypeId pointer);
ValueId load_words(Lowerer& l, PlaceId id);
void store_words(Lowerer& l, PlaceId id, ValueId value);
ValueId buffer_length(Lowerer& l, PlaceId buffer);
// `size` is kNone for `bufferView`.
PlaceId view_buffer(Lowerer& l, PlaceId buffer, const ir::Inst& inst, ValueId offset, ValueId size);

// indices.cpp

void mark_spills(Lowerer& l);
void spill(Lowerer& l, Lowered& lowered);
Lowered lower_index(Lowerer& l, const ir::Inst& inst);
Lowered lower_member(Lowerer& l, const ir::Inst& inst);

// returns.cpp

// `result` is kNone if the function has none.
void leave_function(Lowerer& l, ValueId result);
void begin_merged_returns(Lowerer& l);
// Follows each control-flow instruction of the source.
void carry_return(Lowerer& l, Op marker);
void end_merged_returns(Lowerer& l);

// loops.cpp

void mark_finite_loops(Lowerer& l);
void begin_bounded_loop(Lowerer& l);

// arithmetic.cpp, bits.cpp, subgroups.cpp

// An operator, conversion or builtin function on values.
ValueId lower_operation(Lowerer& l, const ir::Inst& inst, std::span<ValueId> operands);
ValueId clamp(Lowerer& l, ValueId value, ValueId low, ValueId high);
ValueId float_to_integer(Lowerer& l, ValueId value, Scalar scalar);
// Absent if the instruction needs no more than the changes that this makes to its operands.
std::optional<ValueId> lower_bit_function(Lowerer& l, const ir::Inst& inst, std::span<ValueId> operands);
ValueId lower_lane_read(Lowerer& l, const ir::Inst& inst, ValueId value, ValueId operand);

// textures.cpp, external_textures.cpp

ValueId lower_texture_call(Lowerer& l, const ir::Inst& inst);
ValueId emit_texture_op(Lowerer& l, Op op, TypeId type, const ir::TextureOperands& operands);
ValueId load_texel(Lowerer& l, TypeId type, ir::TextureOperands operands);
ValueId add_external_texture(Lowerer& l, ir::GlobalId id);
ValueId lower_external_call(Lowerer& l, Op op, const ir::TextureOperands& operands);
void make_external_helper(Lowerer& l, Job job, KeyReader key);

// entry_point.cpp, workgroup.cpp

void make_entry_point(Lowerer& l, KeyReader key);
// `result` is kNone for an entry point without outputs.
void return_from_entry_point(Lowerer& l, ValueId result);
ValueId builtin_input(Lowerer& l, ir::BuiltinValue builtin);
void zero_workgroup_memory(Lowerer& l, ValueId invocation, uint32_t invocations);

// discard.cpp

void lower_discard(Lowerer& l);
void kill_if_discarded(Lowerer& l);
// Between these two, code is skipped by a demoted invocation, which gets a constant in place of its result.
void begin_write(Lowerer& l, TypeId result);
ValueId end_write(Lowerer& l, TypeId type, ValueId result);

}  // namespace woad::lower
