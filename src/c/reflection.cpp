// The reflection as C's structs. Their strings are those of the C++ one.
#include "woad/reflection.h"

#include "c/mirror.hpp"
#include "c/options.hpp"

namespace woad::c {
namespace {

static_assert(WOAD_TYPE_SUBGROUP_MATRIX == int(TypeKind::kSubgroupMatrix));
static_assert(WOAD_BINDING_TEXEL_BUFFER == int(BindingKind::kTexelBuffer));

class Mirror {
 public:
  explicit Mirror(Arena& arena) : arena_(arena) {}

  woad_reflection convert(const Reflection& all) {
    const auto* types = arena_.values(all.types, [&](const Type& item) {
      types_.push_back(arena_.keep(convert(item)));
      return types_.back();
    });
    return {each(all.entry_points), all.entry_points.size(), each(all.bindings),
            all.bindings.size(),    each(all.overrides),     all.overrides.size(),
            each(all.immediates),   all.immediates.size(),   each(all.constants),
            all.constants.size(),   each(all.aliases),       all.aliases.size(),
            each(all.functions),    all.functions.size(),    types,
            all.types.size(),       strings(all.enables),    strings(all.requirements)};
  }

 private:
  static woad_number convert_number(const Number& number) {
    if (const double* real = std::get_if<double>(&number)) return {0, *real};
    const int64_t integer = std::visit([](auto value) { return static_cast<int64_t>(value); }, number);
    return {integer, static_cast<double>(integer)};
  }

  woad_strings strings(const std::vector<std::string>& items) { return convert_strings(items, arena_); }
  [[nodiscard]] const woad_type* type(std::optional<TypeIndex> index) const { return index ? types_[*index] : nullptr; }

  woad_member convert(const Member& item) {
    return {item.name.c_str(), type(item.type), item.offset, item.size, item.align};
  }
  woad_declaration convert(const Declaration& item) {
    return {item.name.c_str(), item.line, type(item.type), item.file.c_str()};
  }
  woad_parameter convert(const Parameter& item) { return {item.name.c_str(), type(item.type)}; }

  woad_variable convert(const Variable& item) {
    return {item.name.c_str(),
            type(item.type),
            item.builtin.c_str(),
            item.location.value_or(WOAD_NONE),
            item.blend_src.value_or(WOAD_NONE),
            item.interpolation.c_str(),
            item.sampling.c_str(),
            item.is_invariant};
  }

  woad_override_declaration convert(const OverrideDeclaration& item) {
    return {item.name.c_str(),
            item.line,
            type(item.type),
            item.id.value_or(WOAD_NONE),
            item.has_default,
            item.value.has_value(),
            convert_number(item.value.value_or(false)),
            item.spec_id,
            item.file.c_str()};
  }

  static woad_subgroup_matrix_config convert(const SubgroupMatrixConfig& item) {
    return {item.component_type.c_str(), item.result_component_type.c_str(), item.m, item.n, item.k};
  }

  woad_constant convert(const Constant& item) {
    return {item.name.c_str(),   item.line,        type(item.type), arena_.values(item.scalars, convert_number),
            item.scalars.size(), item.file.c_str()};
  }

  woad_binding convert(const Binding& item) {
    uint32_t visibility = 0;
    for (const Stage stage : item.visibility) visibility |= convert_stage(stage);
    return {item.name.c_str(),
            item.line,
            type(item.type),
            static_cast<woad_binding_kind>(item.kind),
            convert_slot(item.slot),
            arena_.values(item.targets, convert_slot),
            item.targets.size(),
            visibility,
            item.min_size,
            item.sample_type.c_str(),
            item.view_dimension.c_str(),
            item.is_multisampled,
            item.access.c_str(),
            item.format.c_str(),
            strings(item.texture_functions),
            item.array_size,
            keep_slot(item.split_from, arena_),
            item.file.c_str()};
  }

  woad_type convert(const Type& item) {
    return {static_cast<woad_type_kind>(item.kind),
            item.name.c_str(),
            type(item.element),
            item.count,
            item.size,
            item.align,
            item.stride,
            item.is_runtime_sized,
            item.is_host_shareable,
            each(item.members),
            item.members.size(),
            item.line,
            item.file.c_str()};
  }

  woad_function convert(const Function& item) {
    return {
        item.name.c_str(),     item.line,         each(item.parameters), item.parameters.size(), type(item.result),
        item.calls.data(),     item.calls.size(), item.bindings.data(),  item.bindings.size(),   item.overrides.data(),
        item.overrides.size(), item.is_used,      item.file.c_str()};
  }

  woad_entry_point convert(const EntryPoint& item) {
    const woad_binding* const* bindings = each(item.bindings);
    const auto convert_pair = [&](TextureSamplerPair pair) {
      return woad_texture_sampler_pair{bindings[pair.texture], bindings[pair.sampler]};
    };
    const auto [x, y, z] = item.workgroup_size.value_or(std::array<uint32_t, 3>{});
    return {item.name.c_str(),
            item.line,
            convert_stage(item.stage),
            {x, y, z},
            item.workgroup_memory.has_value(),
            item.workgroup_memory.value_or(0),
            item.subgroup_size.value_or(0),
            each(item.inputs),
            item.inputs.size(),
            each(item.outputs),
            item.outputs.size(),
            each(item.overrides),
            item.overrides.size(),
            bindings,
            item.bindings.size(),
            arena_.pointers(item.texture_sampler_pairs, convert_pair),
            item.texture_sampler_pairs.size(),
            item.immediate ? arena_.keep(convert(*item.immediate)) : nullptr,
            item.immediate_size,
            strings(item.builtin_functions),
            strings(item.vulkan_features),
            each(item.subgroup_matrix_configs),
            item.subgroup_matrix_configs.size(),
            item.file.c_str()};
  }

  template <typename Item>
  auto each(const std::vector<Item>& items) -> const decltype(convert(items[0]))* const* {
    return arena_.pointers(items, [&](const Item& item) { return convert(item); });
  }

  Arena& arena_;
  std::vector<const woad_type*> types_;  // Each is after those in it.
};

}  // namespace
}  // namespace woad::c

woad_result* woad_reflect(const woad_module* module, const woad_pipeline_options* options) {
  return woad::c::make_result(module, options, [](const woad::c::PipelineRequest& request, woad_result& result) {
    auto reflection = woad::c::take(request.module.reflect(request.pipeline, request.spirv), result);
    if (!reflection) return;
    result.reflection = std::move(*reflection);
    result.c_reflection = result.arena.keep(woad::c::Mirror(result.arena).convert(result.reflection));
  });
}
