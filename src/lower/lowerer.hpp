// The state of lowering, and the concerns that share its one walk. Each concern has a file.
#pragma once

#include <algorithm>
#include <optional>

#include "ir/reach.hpp"
#include "ir/texture.hpp"
#include "lower/jobs.hpp"
#include "lower/lower.hpp"
#include "lower/open_overrides.hpp"
#include "lower/survey.hpp"
#include "optimize/builder.hpp"

namespace woad::lower {

using ir::Op;
using ir::Scalar;
using ir::Space;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

inline constexpr uint32_t kMostLanes = 128;  // In a subgroup.

enum class PlaceId : uint32_t { kNone = kNoIndex };

// Memory that a pointer names. No instruction is made for a pointer until it is loaded from or stored to, so that
// a pointer may go where the target allows none: into a call, or to a type that the variable was not declared with.
struct Place {
  ValueId root;  // A variable, or a parameter that points to one.
  TypeId type;   // A pointer, to what WGSL sees there.

  // In a variable that is declared with its WGSL type: a step from the parent, which the root lacks.
  PlaceId parent = PlaceId::kNone;
  ValueId index = ValueId::kNone;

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

// What an instruction of the source has become. A spilled aggregate or a handle may have a place and no value.
struct Lowered {
  ValueId value = ValueId::kNone;
  PlaceId place = PlaceId::kNone;
};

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

// The state of counters.cpp.
struct Counter {
  ValueId pointer;
  ValueId first;
  ValueId step;
  Op op;
  uint32_t store;  // In the source function.
  bool is_every_lap;
  ValueId at_start = ValueId::kNone;  // Its value at the start of a lap; kNone if it has had to stay in memory.
  optimize::Interval range = {};
};

// The state of loops.cpp.
struct OpenLoop {
  const Survey::Loop* survey;
  uint32_t first_counter;
  uint32_t first_inst;  // In the lowered code.
  uint32_t opener = 0;  // Its marker there.
  bool needs_count = false;
  std::array<ValueId, 2> laps = {};  // Variables. For text, the first holds both halves.
};

struct Lowerer : optimize::Builder {
  Lowerer(const ir::Module& checked, const Pipeline& fixed, const Target& wanted, ir::Module& lowered,
          Diagnostics& errors);

  // The lowered form of an operand of the source.
  ValueId value(ValueId operand) {
    if (!ir::is_inst(operand)) {
      return ir::kind_of(operand) == ir::ValueKind::kOverride ? override_value(operand) : operand;
    }
    const ValueId result = lowered_form(operand).value;
    return result != ValueId::kNone ? result : value_at_place(operand);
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

  uint64_t spent = 0;
  Jobs jobs;
  IdMap<ValueId> lowered_globals;
  IdVector<ir::GlobalId, GlobalView, 32> global_views;  // By lowered GlobalId.
  ir::GlobalUses workgroup_uses{source, Space::kWorkgroup, Space::kWorkgroup};
  IdMap<ValueId> constant_tables;
  TypeId external_parameters = TypeId::kError;
  std::array<ValueId, raw(ir::BuiltinValue::kNone)> builtin_inputs{};
  ValueId discard_flag = ValueId::kNone;
  std::optional<OpenOverrides> open;

  // The function that is being made.
  ir::FunctionId function_id = ir::FunctionId::kNone;
  ir::Function function;
  const ir::Function* source_function = nullptr;
  const ir::EntryPoint* source_entry = nullptr;  // Null unless the function is an entry point.
  bool guards_writes = false;                    // The invocation may have been demoted by an emulated `discard`.
  std::span<const ir::Inst> body;                // Of the source function.
  Survey survey;
  SmallVector<Lowered, 128> lowered_insts;
  SmallVector<Place, 64> places;
  SmallVector<ValueId, 16> outputs;
  SmallVector<OpenLoop, 8> loops;
  SmallVector<Counter, 8> counters;
  std::optional<MergedReturns> merged_returns;

  SmallVector<uint32_t, 32> key_stack;
  SmallVector<ValueId, 32> value_stack;

 private:
  ValueId value_at_place(ValueId operand);
  ValueId override_value(ValueId operand);
};

// function.cpp: the walk.

// Prepares to copy a function of the source. Its parameters are then set in `lowered_insts`.
void begin_copy(Lowerer& l, ir::FunctionId id);
void copy_body(Lowerer& l);
void make_function(Lowerer& l, KeyReader key);
// An instruction whose operands are all plain values.
ValueId lower_plain(Lowerer& l, const ir::Inst& inst, std::span<const ValueId> operands);

// open_overrides.cpp

// It comes before all functions.
void lower_open_sizes(Lowerer& l);
// Before a function's body; an entry point also sets its private variables.
void compute_open_operands(Lowerer& l);
// A constant or a value of the lowered override code, as an operand.
ValueId read_open(Lowerer& l, ValueId value);

// globals.cpp

ValueId lower_global(Lowerer& l, ir::GlobalId id);
// Declares a variable with the type that the target needs for it.
ValueId add_global(Lowerer& l, const ir::Global& global);
ValueId add_private(Lowerer& l, std::string_view name, ValueId initializer);
// A `vec2f`.
PlaceId depth_range_place(Lowerer& l, Layout::DepthRange range);

// places.cpp

PlaceId root_place(Lowerer& l, ValueId variable);
// A member of a struct, or any other part at an index that is known to be in bounds.
PlaceId part_place(Lowerer& l, PlaceId whole, uint32_t index);
PlaceId element_place(Lowerer& l, PlaceId whole, ValueId index);
ValueId pointer_to(Lowerer& l, PlaceId id);
// Of any array; or of a `buffer` that has a size, in bytes.
ValueId array_length(Lowerer& l, PlaceId array);
// In bytes from the start of the variable, by WGSL's layout. Absent if that depends on a value.
std::optional<uint32_t> known_offset(Lowerer& l, PlaceId id);
// A callee is specialised for the shape of a place, and is passed the rest.
void pass_place(Lowerer& l, PlaceId id, Callee& callee);
PlaceId receive_place(Lowerer& l, KeyReader& key, NameId name = NameId::kNone);

// handles.cpp

// A callee is specialised for the variable, as for a place.
void pass_handle(Lowerer& l, ValueId handle, Callee& callee);
Lowered receive_handle(Lowerer& l, KeyReader& key);

// memory.cpp: whole values in and out of places.

ValueId load_place(Lowerer& l, PlaceId id);
void store_place(Lowerer& l, PlaceId id, ValueId value);
void make_load_helper(Lowerer& l, KeyReader key);
void make_store_helper(Lowerer& l, KeyReader key);

// words.cpp: variables that are declared as arrays of words, and buffer views.

// The array that stands in for the variable's type; kVoid if it can keep its own.
TypeId word_array_for(Lowerer& l, TypeId pointer);
TypeId words_for_size(Lowerer& l, TypeId word, uint32_t bytes);
ValueId byte_offset(Lowerer& l, const Place& place, uint32_t more);
// Of a runtime-sized array, or of a `buffer` in bytes.
ValueId length_in_words(Lowerer& l, const Place& place);
ValueId load_words(Lowerer& l, PlaceId id);
void store_words(Lowerer& l, PlaceId id, ValueId value);
ValueId buffer_length(Lowerer& l, PlaceId buffer);
// `size` is kNone for `bufferView`.
PlaceId view_buffer(Lowerer& l, PlaceId buffer, const ir::Inst& inst, ValueId offset, ValueId size);

// indices.cpp

void spill(Lowerer& l, Lowered& lowered);
Lowered index_value(Lowerer& l, ValueId whole, ValueId index);
Lowered lower_index(Lowerer& l, const ir::Inst& inst);
Lowered lower_member(Lowerer& l, const ir::Inst& inst);

// returns.cpp

// `result` is kNone if the function has none.
void leave_function(Lowerer& l, ValueId result);
void begin_merged_returns(Lowerer& l);
// Follows each control-flow instruction of the source.
void carry_return(Lowerer& l, Op marker);
void end_merged_returns(Lowerer& l);

// branches.cpp, loops.cpp. Each takes an index in `Lowerer::body`.

// Gives the last instruction that it has dealt with.
uint32_t lower_control(Lowerer& l, uint32_t at);
void lower_loop_start(Lowerer& l, uint32_t at);
void lower_loop_exit(Lowerer& l, uint32_t at, ValueId condition, bool when);
void lower_loop_end(Lowerer& l);
void make_lap_counter(Lowerer& l);

// counters.cpp

// Before the loop: adds the variable to `Lowerer::counters`, if it is one.
void find_counter(Lowerer& l, const Survey::Loop& loop, const Survey::Carried& carried, ValueId pointer);
inline std::span<Counter> counters_of(Lowerer& l, const OpenLoop& loop) {
  return std::span(l.counters).subspan(loop.first_counter);
}
// The size of the constant that each lap adds, with its sign; 0 if there is none.
int64_t stride_of(const Lowerer& l, const Counter& counter);
// Sets each counter's range, given that the test lets the loop go on. Gives whether the loop must end.
bool bound_counters(Lowerer& l, const OpenLoop& loop, uint32_t test);
// For the loop's only exit: a condition that ends it, and is the same wherever it would have ended anyway.
ValueId stop_before_wrapping(Lowerer& l, const OpenLoop& loop, ValueId condition, bool when);

// arithmetic.cpp, bits.cpp, subgroups.cpp

// An operator, conversion or builtin function on values.
ValueId lower_operation(Lowerer& l, const ir::Inst& inst, std::span<ValueId> operands);
ValueId clamp(Lowerer& l, ValueId value, ValueId low, ValueId high);
ValueId float_to_integer(Lowerer& l, ValueId value, Scalar scalar);
// Absent if the instruction needs no more than the changes that this makes to its operands.
std::optional<ValueId> lower_bit_function(Lowerer& l, const ir::Inst& inst, std::span<ValueId> operands);
ValueId lower_lane_read(Lowerer& l, const ir::Inst& inst, ValueId value, ValueId operand);

// subgroup_matrices.cpp

ValueId lower_subgroup_matrix_call(Lowerer& l, const ir::Inst& inst);
// unrolling.cpp. For an index into an array of matrices: asks to unroll the short loops that it is in.
void unroll_loops_behind(Lowerer& l, ValueId index);

// textures.cpp, external_textures.cpp

ValueId lower_texture_call(Lowerer& l, const ir::Inst& inst);
ValueId emit_texture_op(Lowerer& l, Op op, TypeId type, const ir::TextureOperands& operands);
ValueId load_texel(Lowerer& l, TypeId type, ir::TextureOperands operands);
ValueId add_external_texture(Lowerer& l, ir::Global global, std::span<const ir::Binding> targets);
ValueId lower_external_call(Lowerer& l, Op op, const ir::TextureOperands& operands);
void make_external_helper(Lowerer& l, Job job, KeyReader key);

// entry_point.cpp, workgroup.cpp

void make_entry_point(Lowerer& l, KeyReader key);
// `result` is kNone for an entry point without outputs.
void return_from_entry_point(Lowerer& l, ValueId result);
ValueId builtin_input(Lowerer& l, ir::BuiltinValue builtin);
void zero_workgroup_memory(Lowerer& l, ValueId invocation, ValueId invocations);

// discard.cpp

void lower_discard(Lowerer& l);
void kill_if_discarded(Lowerer& l);
ValueId is_discarded(Lowerer& l);
ValueId skipped_result(Lowerer& l, TypeId type);
// A demoted invocation skips `write()`, and gets a constant in place of its result.
template <typename Write>
ValueId unless_discarded(Lowerer& l, TypeId result, Write write) {
  if (!l.guards_writes) return write();
  if (result != TypeId::kVoid) {
    return l.choose(
        is_discarded(l), result, [&] { return skipped_result(l, result); }, write);
  }
  l.begin_if(is_discarded(l));
  l.begin_else();
  write();
  l.end_if();
  return ValueId::kNone;
}

}  // namespace woad::lower
