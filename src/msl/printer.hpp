// What is particular to MSL in printing a module.
#pragma once

#include "msl/layout.hpp"
#include "msl/needs.hpp"
#include "msl/slots.hpp"
#include "text/printer.hpp"

namespace woad::msl {

using ir::ConstId;
using ir::FunctionId;
using ir::GlobalId;
using ir::Inst;
using ir::Op;
using ir::Role;
using ir::Scalar;
using ir::Space;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using text::Binds;

inline constexpr std::string_view kLanguage = "MSL";

class Printer final : public text::Printer {
 public:
  Printer(const text::Input& input, const MslOptions& options);

 private:
  // An entry point's head, while it is made.
  struct Head {
    const ir::EntryPoint& entry;
    TargetEntryPoint& host;
    SmallVector<GlobalId, 16> globals{};
    SmallVector<GlobalId, 16> lengths{};
    text::Text parameters{};
    text::Text prologue{};

    text::Text& parameter() { return parameters << (parameters.empty() ? "\n        " : ",\n        "); }
  };

  // print.cpp
  std::string finish(std::vector<TargetEntryPoint>& entry_points) override;

  // types.cpp
  std::string spell_type(TypeId id) override;
  void spell_texture(const ir::Texture& texture);
  // As a type in a buffer, with WGSL's layout. For a runtime-sized array, that of its elements.
  std::string_view buffer_type(TypeId id);
  std::string_view struct_name(TypeId id);
  std::string_view declare_struct_for(TypeId id, bool is_in_buffer);
  void padded_members(TypeId id);
  void member(TypeId whole, uint32_t index, std::string_view spelled);

  // values.cpp
  void zero(TypeId id) override;
  void construct(const Inst& inst) override;
  [[nodiscard]] bool is_made_by_call(TypeId id) override;
  void declare_constant(std::string_view name, ConstId id) override;
  void whole_constant(ConstId id);

  // variables.cpp
  std::string spell_global(GlobalId id) override;
  void reference_parameter(TypeId store, std::string_view name, bool is_written) override;
  void more_parameters(FunctionId id, std::string_view separator) override;
  void more_arguments(FunctionId callee, std::string_view separator) override;
  void load(const Inst& inst, Binds context) override;
  void store(ValueId pointer, ValueId value) override;
  // The type by which a function knows the variable. An argument buffer has pointers in place of references.
  std::string_view passed_type(GlobalId id, bool is_in_argument_buffer = false);
  std::string_view name_for(Need need);
  [[nodiscard]] bool is_packed(ValueId pointer) const;

  // entry_points.cpp
  void begin_function(FunctionId id, const ir::EntryPoint* entry) override;
  [[nodiscard]] std::string_view entry_result() const override { return outputs_; }
  void begin_entry_point(const ir::EntryPoint& entry);
  void add_inputs(Head& head);
  std::string_view add_outputs(Head& head);
  // A struct of the interface variables in `space`, whose instance is `variable`.
  std::string_view declare_interface(const ir::EntryPoint& entry, Space space, std::string_view variable);
  void attributes(const ir::Global& global, ir::Stage stage);
  [[nodiscard]] bool masks_samples(const ir::EntryPoint& entry) const;
  [[nodiscard]] bool has_builtin(const ir::EntryPoint& entry, Space space, ir::BuiltinValue builtin) const;
  std::string_view entry_type(const ir::EntryPoint& entry, std::string_view ending);
  void add_requirements(Head& head);

  // resources.cpp
  void add_resources(Head& head);
  void add_argument_buffer(Head& head, std::span<const Placed> resources);
  void add_workgroup_memory(Head& head);
  void add_buffer_sizes(Head& head);

  // operations.cpp
  [[nodiscard]] bool is_plain(const Inst& inst) const override;
  [[nodiscard]] uint8_t demands(const Inst& inst) const override;
  void operation(const Inst& inst, Binds context) override;
  void statements(const Inst& inst, std::string_view result) override;
  void split_number(const Inst& inst);
  void log(const Inst& inst);

  // textures.cpp
  [[nodiscard]] uint8_t texture_demands(const Inst& inst) const;
  void texture_operation(const Inst& inst);
  void texture_size(const Inst& inst, const ir::TextureOperands& given, const ir::Texture& texture);
  void sampling_arguments(const ir::TextureOperands& given, const ir::Texture& texture);
  void texel_arguments(const ir::TextureOperands& given, const ir::Texture& texture);
  void fenced_texture_store(const Inst& inst);

  // subgroup_matrices.cpp
  std::string_view spell_subgroup_matrix(TypeId id);
  void zero_subgroup_matrices(TypeId id);
  void subgroup_matrix_operation(const Inst& inst);
  void subgroup_matrix_statement(const Inst& inst, std::string_view result);

  const MslOptions& options_;
  Layouts layouts_{module.types};
  Needs needs_{module, diagnostics};
  std::vector<TargetEntryPoint> hosts_{module.entry_points.size()};
  IdMap<std::string_view> buffer_types_;
  IdMap<std::string_view> struct_names_;
  IdMap<std::string_view> zero_functions_;
  IdMap<std::string_view> passed_types_;
  IdMap<std::string_view> need_names_;
  IdMap<std::string_view> interface_members_;  // Such as `out.color`.
  std::string_view function_name_;             // Of the one that is being printed.
  std::string_view outputs_;                   // Its variable for them, if it is an entry point.
  std::optional<LineTable> lines_;
};

}  // namespace woad::msl
