// What is particular to GLSL. Its members are in a file for each concern.
#pragma once

#include <bitset>

#include "glsl/bindings.hpp"
#include "glsl/features.hpp"
#include "text/printer.hpp"

namespace woad::glsl {

using ir::BuiltinValue;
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

// An aggregate of more bytes is zeroed or copied by a loop, since compilers would spell out each element.
inline constexpr uint32_t kMostSpelledBytes = 256;

enum class Packing : uint8_t { kStd140, kStd430 };

class Printer final : public text::Printer {
 public:
  Printer(const text::Input& input, GlslVersion version, const Bindings& bindings);

 private:
  // A call of a texture function, as GLSL will have it.
  struct TextureCall {
    const Inst& inst;
    ir::TextureOperands operands;
    ir::Texture texture;
  };

  // print.cpp

  void survey();
  void require(Feature feature, uint32_t position = kNoIndex);
  std::string finish(std::vector<TargetEntryPoint>& entry_points) override;

  // types.cpp

  // What is left of a type without its arrays.
  [[nodiscard]] TypeId innermost(TypeId id) const;
  std::string spell_type(TypeId id) override;
  std::string spell_basic_type(TypeId id);
  std::string spell_subgroup_matrix(const ir::Type& matrix);
  [[nodiscard]] std::string_view suffix(Scalar scalar) const override;
  void reference_parameter(TypeId store, std::string_view name, bool is_written) override;
  void declare_constant(std::string_view name, ConstId id) override;
  void define_constant(std::string_view name, TypeId of_type, ConstId id);
  std::string_view constructor_of(TypeId id);
  void construct(const Inst& inst) override;
  void zero(TypeId id) override;
  void zero_parts(TypeId id);
  std::string_view declare_zero_function(TypeId id);
  [[nodiscard]] bool is_zeroed_by_call(TypeId id) const;

  // blocks.cpp

  std::string declare_block(GlobalId id);
  void block_member(TypeId id, std::string_view name, Packing packing);
  void block_members(TypeId id, Packing packing);
  void padding(uint32_t from, uint32_t to, TypeId unit, Packing packing, uint32_t& count);
  std::string_view padded_struct(TypeId id, Packing packing);

  // variables.cpp

  std::string spell_global(GlobalId id) override;
  std::string declare_private(GlobalId id);
  std::string declare_handle(GlobalId id, GlobalId sampler);
  [[nodiscard]] std::string_view stage_mark(std::string_view name) const;
  std::string_view resource_name(std::string_view wanted);
  std::string_view resource_name(GlobalId id);
  void bind(GlobalId id, GlobalId sampler, std::string_view name);
  std::string_view internal_value(std::string_view kind, std::string resource, std::string_view wanted_name);

  // interface.cpp

  void begin_function(FunctionId id, const ir::EntryPoint* entry) override;
  void declare_interface();
  void redeclare_builtin(const ir::Global& global);
  void initialize(GlobalId id);
  [[nodiscard]] std::string matched_name(const ir::Global& global) const;
  std::string declare_location(const ir::Global& global);
  void interpolation(const ir::Global& global);
  std::string spell_builtin(const ir::Global& global);
  std::string spell_index(BuiltinValue builtin);
  void store(ValueId pointer, ValueId value) override;

  // operations.cpp

  [[nodiscard]] bool is_plain(const Inst& inst) const override;
  [[nodiscard]] uint8_t demands(const Inst& inst) const override;
  // Mesa takes it for a `continue` of the outer switch, which it makes into a loop.
  [[nodiscard]] bool continues_through_switches() const override { return is_vulkan(); }
  void operation(const Inst& inst, Binds context) override;
  void statements(const Inst& inst, std::string_view result) override;
  void bitcast(const Inst& inst);
  std::string_view bitcast_function(Scalar from, TypeId to);
  void bitcast_halves(const Inst& inst);
  void array_length(ValueId buffer);
  void bit_field(const Inst& inst);
  void narrow_result(const Inst& inst, std::string_view text, TypeId result);
  void split_float(const Inst& inst);
  void as_signed(ValueId value);
  void print_call(const Inst& inst);

  // subgroups.cpp

  void subgroup_operation(const Inst& inst);
  void matrix_operation(const Inst& inst, Binds context);
  void transfer_matrix(const Inst& inst, std::string_view result);
  std::string_view unroll_hint() override;

  // textures.cpp

  std::string spell_texture_type(const ir::Texture& texture, std::string_view stem, bool is_shadow);
  [[nodiscard]] TextureCall texture_call(const Inst& inst) const;
  [[nodiscard]] bool needs_derived_gradients(const TextureCall& call) const;
  [[nodiscard]] bool is_flattened(const ir::Texture& texture) const;
  void texture_operation(const Inst& inst);
  void handle(const TextureCall& call);
  void separate_handle(ValueId pointer);
  void coordinates(const TextureCall& call, bool with_reference);
  void signed_size(const TextureCall& call);
  void count_query(const TextureCall& call);
  void texel_access(const TextureCall& call);
  void gather(const TextureCall& call);
  void sample(const TextureCall& call);
  void argument(ValueId value);

  [[nodiscard]] bool is_es() const { return version_ == GlslVersion::k310Es; }
  [[nodiscard]] bool is_vulkan() const { return version_ == GlslVersion::kVulkan; }
  [[nodiscard]] bool uses(Feature feature) const { return features_[raw(feature)]; }

  GlslVersion version_;
  const Bindings& bindings_;
  const ir::EntryPoint& entry_;
  FunctionId current_function_ = FunctionId::kNone;
  std::bitset<kFeatures.size()> features_;
  bool has_storage_barrier_ = false;
  bool has_texture_barrier_ = false;
  bool needs_first_vertex_ = false;  // As the one that provokes.
  bool is_in_constant_ = false;
  bool has_calls_in_constants_ = false;  // Any later one may be made of such a one, and so is not `const`.
  IdMap<std::string_view> padded_structs_;
  IdMap<std::string_view> zeros_;
  IdMap<std::string_view> combined_samplers_;
  IdMap<std::string_view> texture_counts_;
  std::optional<LineTable> lines_;
  std::vector<TargetResource> resources_;
  std::vector<InternalValue> internal_values_;
};

}  // namespace woad::glsl
