// The state of the SPIR-V writer. Types, constants, variables and capabilities are declared when they are first used.
#pragma once

#include <array>

#include "ir/module.hpp"
#include "ir/reach.hpp"
#include "spirv/words.hpp"
#include "spirv/write.hpp"

namespace woad::spirv {

using ir::Op;
using ir::Scalar;
using ir::Space;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;

// Debian 12's SPIRV-Headers are older than it.
inline constexpr auto kCapabilityCooperativeMatrix = static_cast<spv::Capability>(6022);

// A set of extended instructions.
enum class Import : uint8_t { kGlsl, kPrintf, kDebugInfo };

class DebugInfo;

struct Writer {
  Writer(const Source& text, const ir::Module& lowered, const Options& wanted, Diagnostics& errors);

  Id fresh_id() { return bound++; }
  void require(spv::Capability capability);
  Id import(Import set) { return imports[raw(set)] != 0 ? imports[raw(set)] : imports[raw(set)] = fresh_id(); }
  Id string(std::string_view text);
  uint32_t line_of(uint32_t position);
  void name(Id id, NameId name) {
    if (options.names && name != NameId::kNone) add_name(id, name);
  }
  void add_name(Id id, NameId name);
  void decorate(Id id, spv::Decoration decoration) { annotations.add(spv::OpDecorate, {id, decoration}); }
  void decorate(Id id, spv::Decoration decoration, uint32_t value) {
    annotations.add(spv::OpDecorate, {id, decoration, value});
  }

  // types.cpp
  Id type(TypeId id) {
    return id < TypeId::kFirstInterned && predeclared_types_[raw(id)] != 0 ? predeclared_types_[raw(id)]
                                                                           : other_type(id);
  }
  // The twin of a type that has offsets and strides, which Vulkan needs in buffers and refuses elsewhere.
  Id laid_out_type(TypeId id);
  // The struct that a buffer variable has as its type.
  Id block_type(TypeId id);
  // A type that may be declared only once.
  Id unique_type(spv::Op op, std::span<const uint32_t> operands);
  Id constant(ir::ConstId id);
  Id u32(uint32_t number);
  Id boolean(bool truth);

  // globals.cpp
  Id global(ir::GlobalId index);

  // spec_constants.cpp
  Id open_constant(ValueId root);

  [[nodiscard]] TypeId type_of(ValueId value) const { return module.type_of(value); }
  Id value(ValueId operand) {
    return ir::is_inst(operand) ? values[ir::index_of(operand) - first_inst] : declared(operand);
  }
  // Adds an instruction that has a result to the function's body. More operands may be pushed onto it.
  Id emit(spv::Op op, TypeId result_type, std::initializer_list<uint32_t> operands = {}) {
    const Id type_id = type(result_type);
    uint32_t* next = body.begin(op, operands.size() + 2);
    *next++ = type_id;
    *next++ = bound;
    for (const uint32_t operand : operands) *next++ = operand;
    return bound++;
  }
  void push_values(std::span<const ValueId> operands) {
    for (const ValueId operand : operands) body.push(value(operand));
  }

  const Source& source;
  const ir::Module& module;
  const Options& options;
  Diagnostics& diagnostics;
  Id first_function = 1;  // Functions have consecutive ids.
  Id bound = first_function + module.functions.size();
  std::array<Id, 3> imports{};  // By Import; 0 until it is used.
  uint32_t function_variables = 0;
  uint32_t barrier_semantics = 0;  // Of all barriers so far.
  bool has_workgroup_size_builtin = false;
  ir::GlobalUses variable_uses{module, Space::kPrivate, Space::kHandle};

  SmallVector<spv::Capability, 16> capabilities;
  Words entry_points;
  Words execution_modes;
  Words strings;
  Words debug;
  Words annotations;
  Words declarations;
  Words body;  // Of all functions.
  struct Variable {
    Id id = 0;  // 0 until it is used.
    // A texture or sampler is loaded once in a block.
    Id handle = 0;
    Id handle_block = 0;
  };
  IdVector<ir::GlobalId, Variable, 32> variables;

  // The function that is being written.
  const ir::Function* function = nullptr;
  Id block = 0;                 // That is being filled; 0 after its terminator.
  SmallVector<Id, 128> values;  // By instruction; 0 until it is written.
  uint32_t first_inst = 0;

 private:
  Id declared(ValueId operand);
  Id other_type(TypeId id);
  Id pointer_type(TypeId id);
  Id declare_plain_type(TypeId id);
  Id declare_aggregate(TypeId id, bool laid_out);
  void decorate_member(Id parent, uint32_t index, uint32_t offset, TypeId type);
  Id declare_constant(ir::ConstId id);
  Id declare_scalar_constant(ir::ConstId id);

  std::array<Id, raw(TypeId::kFirstInterned)> predeclared_types_{};
  // Maps, and not arrays, since a pipeline may use little of its module.
  IdMap<Id> other_types_;
  IdMap<Id> constants_;
  IdMap<Id> open_constants_;
  IdMap<Id> laid_out_types_;
  IdMap<Id> block_types_;
  IdMap<Id> pointer_types_;
  IdMap<Id> numbers_;
  std::array<Id, 2> booleans_{};
  SequenceTable unique_keys_;
  SmallVector<Id, 16> unique_types_;
  SmallVector<uint32_t, 32> word_stack_;
  std::optional<LineTable> lines_;
};

uint32_t scalar_bits(const ir::Constants& constants, ir::ConstId id);
spv::StorageClass storage_class(Space space);
// Any other type of a buffer is wrapped in a struct.
inline bool is_own_block(const ir::Type& type) { return type.kind == TypeKind::kStruct; }

// globals.cpp
void decorate_coherent_variables(Writer& w);
void write_entry_point(Writer& w, const ir::EntryPoint& entry);

// spec_constants.cpp
void write_open_workgroup_size(Writer& w, const ir::EntryPoint& entry, Id function);

// function.cpp. `debug` may be null.
void write_functions(Writer& w, DebugInfo* debug);

// operations.cpp and the files that it hands over to: each returns the instruction's result, or 0.
Id write_operation(Writer& w, const ir::Inst& inst);
Id write_memory_access(Writer& w, const ir::Inst& inst);
Id write_atomic(Writer& w, const ir::Inst& inst, spv::Op op);
Id write_barrier(Writer& w, Op op);
Id write_image_operation(Writer& w, const ir::Inst& inst);
Id write_matrix_operation(Writer& w, const ir::Inst& inst);
Id write_print(Writer& w, const ir::Inst& inst);

// memory.cpp
void push_memory_operands(Writer& w, ValueId pointer);

// images.cpp, cooperative_matrices.cpp
Id image_type(Writer& w, const ir::Texture& texture);
Id cooperative_matrix_type(Writer& w, const ir::Type& matrix);

}  // namespace woad::spirv
