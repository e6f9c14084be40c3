// Each C struct beside its C++ one.
#pragma once

#include <gtest/gtest.h>

#include "woad/translation.h"
#include "woad/woad.hpp"

namespace woad::test {

class Comparison {
 public:
  void same(const woad_reflection& c, const Reflection& all) {
    c_types_ = c.types;
    each(c.types, c.type_count, all.types);
    each(c.entry_points, c.entry_point_count, all.entry_points);
    each(c.bindings, c.binding_count, all.bindings);
    each(c.overrides, c.override_count, all.overrides);
    each(c.immediates, c.immediate_count, all.immediates);
    each(c.constants, c.constant_count, all.constants);
    each(c.aliases, c.alias_count, all.aliases);
    each(c.functions, c.function_count, all.functions);
    same(c.enables, all.enables);
    same(c.requirements, all.requirements);
  }

  void same(const woad_translation& c, const Translation& all) {
    each(c.entry_points, c.entry_point_count, all.entry_points);
  }

  void same(const woad_diagnostic& c, const Diagnostic& item) {
    EXPECT_EQ(int{c.severity}, static_cast<int>(item.severity));
    EXPECT_EQ(c.code, item.code);
    EXPECT_EQ(c.message, item.message);
    same(c.location, item.location.value_or(Location{item.file}));
    file_ = item.file;
    each(c.notes, c.note_count, item.notes);
    each(c.fixes, c.fix_count, item.fixes);
  }

 private:
  template <typename C, typename Item>
  void each(const C* c, size_t count, const std::vector<Item>& items) {
    ASSERT_EQ(count, items.size());
    for (size_t i = 0; i < count; ++i) {
      if constexpr (std::is_pointer_v<C>) {
        same(*c[i], items[i]);
      } else {
        same(c[i], items[i]);
      }
    }
  }

  static void same(uint32_t c, uint32_t number) { EXPECT_EQ(c, number); }
  static void same(woad_slot c, Slot slot) { EXPECT_EQ((Slot{c.group, c.binding}), slot); }
  static void same(woad_strings c, const std::vector<std::string>& list) {
    EXPECT_EQ(std::vector<std::string>(c.items, c.items + c.count), list);
  }
  static void same(woad_number c, const Number& number) {
    EXPECT_EQ(c.real, std::visit([](auto value) { return static_cast<double>(value); }, number));
    EXPECT_EQ(static_cast<double>(c.integer), std::holds_alternative<double>(number) ? 0 : c.real);
  }
  void same(const woad_type* c, std::optional<TypeIndex> index) { EXPECT_EQ(c, index ? c_types_[*index] : nullptr); }

  static void same(woad_position c, Position at) {
    EXPECT_EQ(std::tuple(c.offset, c.line, c.column), std::tuple(at.offset, at.line, at.column));
  }
  static void same(const woad_location& c, const Location& location) {
    EXPECT_EQ(c.file, location.file);
    same(c.begin, location.begin);
    same(c.end, location.end);
  }
  void same(const woad_note& c, const Note& note) {
    EXPECT_EQ(std::tuple(c.message, c.is_help), std::tuple(note.message, note.kind == Note::Kind::kHelp));
    same(c.location, note.location.value_or(Location{file_}));
  }
  static void same(const woad_fix& c, const Fix& fix) {
    EXPECT_EQ(std::tuple(c.message, c.replacement, c.is_certain),
              std::tuple(fix.message, fix.replacement, fix.is_certain));
    same(c.location, fix.location);
  }

  // Declarations and parameters have no more than this.
  template <typename C, typename Item>
  void same_declaration(const C& c, const Item& item) {
    EXPECT_EQ(c.name, item.name);
    if constexpr (requires { item.line; }) {
      EXPECT_EQ(std::tuple(c.line, c.file), std::tuple(item.line, item.file));
    }
    if constexpr (requires { item.type; }) same(c.type, item.type);
  }
  void same(const woad_declaration& c, const Declaration& item) { same_declaration(c, item); }
  void same(const woad_parameter& c, const Parameter& item) { same_declaration(c, item); }

  void same(const woad_member& c, const Member& item) {
    same_declaration(c, item);
    EXPECT_EQ(std::tuple(c.offset, c.size, c.align), std::tuple(item.offset, item.size, item.align));
  }

  void same(const woad_type& c, const Type& item) {
    same_declaration(c, item);
    EXPECT_EQ(static_cast<TypeKind>(c.kind), item.kind);
    same(c.element, item.element);
    EXPECT_EQ(
        std::tuple(c.count, c.size, c.align, c.stride, c.is_runtime_sized, c.is_host_shareable),
        std::tuple(item.count, item.size, item.align, item.stride, item.is_runtime_sized, item.is_host_shareable));
    each(c.members, c.member_count, item.members);
  }

  static woad_stage bit_of(Stage stage) {
    return stage == Stage::kVertex     ? WOAD_STAGE_VERTEX
           : stage == Stage::kFragment ? WOAD_STAGE_FRAGMENT
                                       : WOAD_STAGE_COMPUTE;
  }

  void same(const woad_binding& c, const Binding& item) {
    same_declaration(c, item);
    EXPECT_EQ(static_cast<BindingKind>(c.kind), item.kind);
    same(c.slot, item.slot);
    each(c.targets, c.target_count, item.targets);
    uint32_t visibility = 0;
    for (const Stage stage : item.visibility) visibility += bit_of(stage);
    EXPECT_EQ(
        std::tuple(c.visibility, c.min_size, c.sample_type, c.view_dimension, c.is_multisampled, c.access, c.format),
        std::tuple(visibility, item.min_size, item.sample_type, item.view_dimension, item.is_multisampled, item.access,
                   item.format));
    same(c.texture_functions, item.texture_functions);
    same(c.array_size, item.array_size);
    same(c.split_from, item.split_from);
  }

  void same(const woad_variable& c, const Variable& item) {
    same_declaration(c, item);
    same(c.location, item.location.value_or(WOAD_NONE));
    same(c.blend_src, item.blend_src.value_or(WOAD_NONE));
    EXPECT_EQ(std::tuple(c.builtin, c.interpolation, c.sampling, c.is_invariant),
              std::tuple(item.builtin, item.interpolation, item.sampling, item.is_invariant));
  }

  void same(const woad_override_declaration& c, const OverrideDeclaration& item) {
    same_declaration(c, item);
    same(c.id, item.id.value_or(WOAD_NONE));
    same(c.spec_id, item.spec_id);
    EXPECT_EQ(std::tuple(c.has_default, c.has_value), std::tuple(item.has_default, item.value.has_value()));
    if (item.value) same(c.value, *item.value);
  }

  void same(const woad_constant& c, const Constant& item) {
    same_declaration(c, item);
    each(c.scalars, c.scalar_count, item.scalars);
  }

  void same(const woad_function& c, const Function& item) {
    same_declaration(c, item);
    each(c.parameters, c.parameter_count, item.parameters);
    same(c.result, item.result);
    each(c.calls, c.call_count, item.calls);
    each(c.bindings, c.binding_count, item.bindings);
    each(c.overrides, c.override_count, item.overrides);
    EXPECT_EQ(c.is_used, item.is_used);
  }

  static void same(const woad_subgroup_matrix_config& c, const SubgroupMatrixConfig& item) {
    EXPECT_EQ(std::tuple(c.component_type, c.result_component_type, c.m, c.n, c.k),
              std::tuple(item.component_type, item.result_component_type, item.m, item.n, item.k));
  }

  void same(const woad_entry_point& c, const EntryPoint& item) {
    same_declaration(c, item);
    EXPECT_EQ(c.stage, bit_of(item.stage));
    EXPECT_EQ(std::to_array(c.workgroup_size), item.workgroup_size.value_or(std::array<uint32_t, 3>{}));
    EXPECT_EQ(c.has_workgroup_memory ? std::optional(c.workgroup_memory) : std::nullopt, item.workgroup_memory);
    same(c.subgroup_size, item.subgroup_size.value_or(0));
    each(c.inputs, c.input_count, item.inputs);
    each(c.outputs, c.output_count, item.outputs);
    each(c.overrides, c.override_count, item.overrides);
    each(c.bindings, c.binding_count, item.bindings);
    ASSERT_EQ(c.texture_sampler_pair_count, item.texture_sampler_pairs.size());
    for (const auto* const* c_pair = c.texture_sampler_pairs;
         const auto [texture, sampler] : item.texture_sampler_pairs) {
      EXPECT_EQ((*c_pair)->texture, c.bindings[texture]);
      EXPECT_EQ((*c_pair++)->sampler, c.bindings[sampler]);
    }
    ASSERT_EQ(c.immediate != nullptr, item.immediate.has_value());
    if (item.immediate) same(*c.immediate, *item.immediate);
    same(c.immediate_size, item.immediate_size);
    same(c.builtin_functions, item.builtin_functions);
    same(c.vulkan_features, item.vulkan_features);
    each(c.subgroup_matrix_configs, c.subgroup_matrix_config_count, item.subgroup_matrix_configs);
  }

  static void same(const woad_slot* c, std::optional<Slot> slot) {
    EXPECT_EQ(c != nullptr ? std::optional(Slot{c->group, c->binding}) : std::nullopt, slot);
  }

  static void same(const woad_target_resource& c, const TargetResource& item) {
    EXPECT_EQ(std::tuple(c.role, c.name, c.sampler, c.target_name, c.kind, c.array_size, c.size),
              std::tuple(item.role, item.name, item.sampler, item.target_name, item.kind, item.array_size, item.size));
    same(c.source, item.source);
    same(c.sampler_source, item.sampler_source);
    same(c.slot, item.slot);
  }

  static void same(const woad_internal_value& c, const InternalValue& item) {
    EXPECT_EQ(std::tuple(c.kind, c.resource, c.offset), std::tuple(item.kind, item.resource, item.offset));
  }

  void same(const woad_target_entry_point& c, const TargetEntryPoint& item) {
    EXPECT_EQ(std::tuple(c.name, c.target_name, c.stage), std::tuple(item.name, item.target_name, bit_of(item.stage)));
    EXPECT_EQ(std::to_array(c.workgroup_size), item.workgroup_size);
    each(c.resources, c.resource_count, item.resources);
    each(c.internal_values, c.internal_value_count, item.internal_values);
    same(c.requirements, item.requirements);
  }

  const woad_type* const* c_types_ = nullptr;
  std::string file_;
};

}  // namespace woad::test
