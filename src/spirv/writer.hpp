// The state of the SPIR-V writer. Types, constants and capabilities are declared when they are first used.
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

struct Writer {
  Writer(const ir::Module& lowered, const Options& wanted);

  Id fresh_id() { return bound++; }
  void require(spv::Capability capability);
  void name(Id id, NameId name) {
    if (options.names && name != NameId::kNone) add_name(id, module.names[name]);
  }
  void add_name(Id id, std::string_view text);
  void decorate(Id id, spv::Decoration decoration) { annotations.add(spv::OpDecorate, {id, decoration}); }
  void decorate(Id id, spv::Decoration decoration, uint32_t value) {
    annotations.add(spv::OpDecorate, {id, decoration, value});
  }

  // types.cpp
  Id type(TypeId id) {
    if (ir::is_pointer(id)) return pointer_type(id);
    return plain_types_[raw(id)] != 0 ? plain_types_[raw(id)] : declare_plain_type(id);
  }
  // The twin of a type that has offsets and strides, which Vulkan needs in buffers and refuses elsewhere.
  Id laid_out_type(TypeId id);
  // The struct that a buffer variable has as its type.
  Id block_type(TypeId id);
  // A type that may be declared only once.
  Id unique_type(spv::Op op, std::span<const uint32_t> operands);
  Id constant(ir::ConstId id) { return constants_[raw(id)] != 0 ? constants_[raw(id)] : declare_constant(id); }
  Id u32(uint32_t number);

  [[nodiscard]] TypeId type_of(ValueId value) const { return module.type_of(value); }
  Id value(ValueId operand) {
    const uint32_t index = ir::index_of(operand);
    if (ir::kind_of(operand) == ir::ValueKind::kInst) return values[index - first_inst];
    return ir::kind_of(operand) == ir::ValueKind::kGlobal ? first_global + index : constant(ir::ConstId{index});
  }
  // Adds an instruction that has a result to the function's body. More operands may be pushed onto it.
  Id emit(spv::Op op, TypeId result_type, std::initializer_list<uint32_t> operands = {}) {
    body.add(op, {type(result_type), bound});
    for (const uint32_t operand : operands) body.push(operand);
    return bound++;
  }
  void push_values(std::span<const ValueId> operands) {
    for (const ValueId operand : operands) body.push(value(operand));
  }

  const ir::Module& module;
  const Options& options;
  // Functions and globals have consecutive ids.
  Id first_function = 1;
  Id first_global = first_function + module.functions.size();
  Id bound = first_global + module.globals.size();
  Id glsl_instructions = 0;
  uint32_t function_variables = 0;
  ir::GlobalUses variable_uses{module, [](const ir::Global& global) { return global.space() < Space::kInput; }};

  std::vector<spv::Capability> capabilities;
  Words entry_points;
  Words execution_modes;
  Words debug;
  Words annotations;
  Words declarations;
  Words functions;

  // The function that is being written.
  Words body;  // Its variables go straight to `functions`, so that they come first.
  std::vector<Id> values;
  uint32_t first_inst = 0;

 private:
  Id pointer_type(TypeId id);
  Id declare_plain_type(TypeId id);
  Id declare_aggregate(TypeId id, bool laid_out);
  void decorate_member(Id parent, uint32_t index, uint32_t offset, TypeId type);
  Id declare_constant(ir::ConstId id);
  Id declare_scalar_constant(ir::ConstId id);

  std::vector<Id> plain_types_;
  std::vector<Id> constants_;
  IdMap<Id> laid_out_types_;
  IdMap<Id> block_types_;
  IdMap<Id> pointer_types_;
  IdMap<Id> numbers_;
  SequenceTable unique_keys_;
  std::vector<Id> unique_types_;
  std::vector<uint32_t> word_stack_;
};

spv::StorageClass storage_class(Space space);
// A buffer's type is wrapped in a block, unless it is a struct that ends in a runtime array, which cannot be.
inline bool is_own_block(const ir::Type& type) { return type.kind == TypeKind::kStruct && type.has(ir::kRuntimeSized); }

// globals.cpp
void write_global(Writer& w, ir::GlobalId index);
void write_entry_point(Writer& w, const ir::EntryPoint& entry, Diagnostics& diagnostics);

// function.cpp
void write_functions(Writer& w);

// operations.cpp, memory.cpp, images.cpp: each returns the instruction's result, or 0.
Id write_operation(Writer& w, const ir::Inst& inst);
Id write_memory_access(Writer& w, const ir::Inst& inst);
Id write_atomic(Writer& w, const ir::Inst& inst, spv::Op op);
Id write_barrier(Writer& w, Op op);
Id write_image_operation(Writer& w, const ir::Inst& inst);
Id image_type(Writer& w, const ir::Texture& texture);

}  // namespace woad::spirv
