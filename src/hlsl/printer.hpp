// What HLSL adds to the text layer.
#pragma once

#include "text/printer.hpp"

namespace woad::hlsl {

using ir::BuiltinValue;
using ir::ConstId;
using ir::FunctionId;
using ir::GlobalId;
using ir::Inst;
using ir::Op;
using ir::Scalar;
using ir::Space;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using text::Binds;

// Of the constant buffers that have no `@binding`. They are fixed, so that one root signature serves many shaders.
inline constexpr Slot kImmediateSlot = {100, 0};
inline constexpr Slot kInternalSlot = {100, 1};

// names.cpp
text::Namer::Rules naming_rules();

class Printer final : public text::Printer {
 public:
  Printer(const text::Input& input, const HlslOptions& options)
      : text::Printer(input, naming_rules()), options_(options) {
    find_constant_structs();
  }

 private:
  // What `declare_once` is asked for.
  enum Once : uint32_t { kZero, kMaker, kCopier, kSplitter, kTextureQuery, kInternalValues };

  // types.cpp
  std::string spell_type(TypeId id) override;
  void zero(TypeId id) override;
  [[nodiscard]] std::string_view splat_pattern() const override { return "($T)#0"; }
  [[nodiscard]] Binds filling_binds() const override { return Binds::kUnary; }
  void construct(const Inst& inst) override;
  void initializer(ValueId value) override;
  void declare_constant(std::string_view name, ConstId id) override;
  void reference_parameter(TypeId store, std::string_view name, bool is_written) override;
  std::string spell_basic(TypeId id);
  std::string_view declare_array(TypeId id);
  std::string_view declare_padded_struct(TypeId id);
  void constant_initializer(ConstId id);
  void declarator(TypeId id, std::string_view name);
  template <typename Part>
  void braces(TypeId id, Part part);

  // layout.cpp
  struct Padding {
    uint32_t member;  // That it stands before, or the count of members.
    TypeId type;
    uint32_t count;  // Of an array; else 0.
  };
  void find_constant_structs();
  void find_constant_structs(TypeId id, bool is_nested);
  [[nodiscard]] uint32_t packed_size(TypeId id) const;
  [[nodiscard]] std::vector<Padding> padding_of(TypeId id) const;

  // resources.cpp
  std::string spell_global(GlobalId id) override;
  std::string finish(std::vector<TargetEntryPoint>& entry_points) override;
  void declare_resource(GlobalId id);
  void register_clause(char kind, Slot slot);
  void list_resources(const ir::EntryPoint& entry, TargetEntryPoint& facts);
  void check_registers(const ir::EntryPoint& entry, std::span<const TargetResource> resources);
  void require_model(uint32_t minor) { shader_model_ = std::max(shader_model_, minor); }
  void require_16_bit_types() {
    has_16_bit_types_ = true;
    require_model(2);
  }

  // entry_points.cpp
  void begin_function(FunctionId id, const ir::EntryPoint* entry) override;
  [[nodiscard]] std::string_view entry_result() const override { return output_; }
  [[nodiscard]] std::vector<GlobalId> sorted_interface(Space space) const;
  [[nodiscard]] bool is_dropped(const ir::Io& io) const;
  uint32_t builtins_read(FunctionId id);
  void list_internal_values(const ir::EntryPoint& entry, TargetEntryPoint& facts);
  void interface_member(const ir::Global& variable, std::string_view name);
  void semantic(const ir::Global& variable);
  std::string_view declare_output_struct(std::span<const GlobalId> outputs);
  void compute_attributes();
  std::string_view entry_parameters(std::span<const GlobalId> inputs, bool needs_thread);
  void adjust_input(GlobalId id);
  void declare_internal_values();
  void store_clip_distances(ValueId distances);

  // memory.cpp
  [[nodiscard]] uint8_t demands(const Inst& inst) const override;
  void statements(const Inst& inst, std::string_view result) override;
  void load(const Inst& inst, Binds context) override;
  void store(ValueId pointer, ValueId value) override;
  void begin_transfer(std::string_view method, ValueId pointer);
  void array_length(ValueId pointer, Binds context);
  void atomic_operands(const Inst& inst);
  void atomic(const Inst& inst, std::string_view result);

  // copies.cpp
  void load_own(const Inst& inst) override;
  void find_last_writes();
  bool may_change_after(const Inst& load);
  void copier(TypeId id);
  void initialize_private_aggregates();

  // operations.cpp
  [[nodiscard]] bool is_plain(const Inst& inst) const override;
  void operation(const Inst& inst, Binds context) override;
  [[nodiscard]] bool is_int_literal(ValueId value) const {
    return ir::is_constant(value) && type_of(value) == TypeId::kI32;
  }
  [[nodiscard]] bool is_all(ValueId value, double number) const;
  void typed(ValueId value);
  void select(const Inst& inst, Binds context);
  void bitcast(const Inst& inst, Binds context);

  // builtins.cpp
  void builtin(const Inst& inst);
  void split_float(const Inst& inst);

  // textures.cpp
  std::string spell_texture(const ir::Texture& texture);
  void texture_operation(const Inst& inst);
  void handle(ValueId pointer);
  void coordinates(const ir::TextureOperands& roles, Scalar scalar, ValueId level = ValueId::kNone);
  void declare_query(const Inst& inst, TypeId texture_type, bool takes_level);
  void texture_query(const Inst& inst, const ir::TextureOperands& roles);
  void sample(const Inst& inst, const ir::TextureOperands& roles);

  const HlslOptions& options_;
  uint32_t shader_model_ = 0;  // The x of 6.x.
  bool has_16_bit_types_ = false;
  bool has_matrices_ = false;
  IdMap<bool> constant_structs_;  // Those in constant buffers, and whether each is within another type.

  FunctionId current_ = FunctionId::kNone;
  FunctionId surveyed_ = FunctionId::kNone;  // The last whose variables are in `last_writes_`.
  IdMap<uint32_t> last_writes_;

  // Of the entry point that is being printed.
  IdMap<std::string_view> interface_;  // What stands for each input and output.
  std::string_view output_;
};

}  // namespace woad::hlsl
