// NonSemantic.Shader.DebugInfo.100: what a debugger needs to step through the source.
#pragma once

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include "spirv/writer.hpp"

namespace woad::spirv {

class DebugInfo {
 public:
  explicit DebugInfo(Writer& w);

  // After the variables of `Writer::function`.
  void begin_function(Id id);
  // Before the code of an instruction.
  void locate(const ir::Inst& inst);
  // For an Op::kDescribe.
  void describe(const ir::Inst& inst);
  // After all functions.
  void describe_module();

 private:
  using Instruction = NonSemanticShaderDebugInfo100Instructions;

  // debug_info.cpp
  Id add(Words& section, Instruction instruction, std::initializer_list<Id> operands);
  Id declare(Instruction instruction, std::initializer_list<Id> operands) {
    return add(w_.declarations, instruction, operands);
  }
  Id name(NameId id);
  Id line(uint32_t position) { return w_.u32(w_.line_of(position)); }
  // The file that a position is in.
  Id source(uint32_t position) {
    const uint32_t file = w_.source.file_index(position);
    return sources_.memoize(file, [&] { return declare_source(w_.source.file(file)); });
  }
  Id declare_source(const Source::File& file);
  Id function_type(const ir::Function& function);
  [[nodiscard]] uint32_t scope_at(uint32_t position) const;
  Id scope(uint32_t index);
  void describe_global(const ir::Global& global, Id variable);

  // debug_types.cpp
  Id type(TypeId id);
  Id declare_type(TypeId id);
  Id declare_struct(NameId struct_name, uint32_t position, uint32_t bytes, std::span<const ir::Member> members);

  Writer& w_;
  std::span<const Scope> scopes_;
  IdMap<Id> sources_;
  Id unit_;
  Id no_operations_;
  IdMap<Id> names_;
  IdMap<Id> types_;
  IdMap<uint32_t> struct_positions_;
  Vector<Id> functions_;  // By FunctionId.

  // The function that is being written.
  Id function_ = 0;  // 0 for a helper, which has no source.
  IdMap<Id> blocks_;
  uint32_t parameters_ = 0;
  // A scope and a line each last to the end of their block.
  Id located_block_ = 0;
  Id current_scope_ = 0;
  uint64_t current_line_ = 0;  // With its file.
};

}  // namespace woad::spirv
