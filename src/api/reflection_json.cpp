#include <map>

#include "base/ids.hpp"
#include "base/json.hpp"
#include "woad/reflection.hpp"

namespace woad {
namespace {

// Of docs/reflection.schema.json. It changes when a field goes or changes its meaning, and not when one is added.
constexpr int kReflectionVersion = 1;

constexpr std::array<std::string_view, 3> kStages = {"vertex", "fragment", "compute"};
constexpr std::array<std::string_view, 12> kTypeKinds = {"scalar",  "vector",  "matrix",        "atomic",
                                                         "array",   "struct",  "buffer",        "pointer",
                                                         "sampler", "texture", "binding-array", "subgroup-matrix"};
constexpr std::array<std::string_view, 9> kBindingKinds = {
    "uniform-buffer", "storage-buffer",  "read-only-storage-buffer", "sampler",     "comparison-sampler",
    "texture",        "storage-texture", "external-texture",         "texel-buffer"};

class ReflectionWriter : public StructWriter<ReflectionWriter> {
 public:
  ReflectionWriter(const Reflection& reflection, const std::vector<TargetEntryPoint>& targets, uint32_t indent)
      : StructWriter(indent), all_(reflection) {
    for (const TargetEntryPoint& target : targets) targets_[target.name] = &target;
  }

  using StructWriter::write;
  void write(Stage stage) { value(kStages[raw(stage)]); }
  void write(const Number& number) {
    std::visit([&](auto scalar) { value(scalar); }, number);
  }

  void fields(const Reflection& item) {
    field("version", kReflectionVersion);
    field("entry_points", item.entry_points);
    field("bindings", item.bindings);
    field("overrides", item.overrides);
    field("immediates", item.immediates);
    field("constants", item.constants);
    field("aliases", item.aliases);
    field("functions", item.functions);
    field("types", item.types);
    field("enables", item.enables);
    field("requires", item.requirements);
  }

  void fields(const EntryPoint& item) {
    heading(item);
    field("stage", item.stage);
    field("workgroup_size", item.workgroup_size);
    field("workgroup_memory", item.workgroup_memory);
    field("subgroup_size", item.subgroup_size);
    field("inputs", item.inputs);
    field("outputs", item.outputs);
    field("overrides", item.overrides);
    field("bindings", item.bindings);
    key("texture_sampler_pairs");
    list(item.texture_sampler_pairs, [&](TextureSamplerPair pair) {
      begin('{');
      field("texture", item.bindings[pair.texture].name);
      field("sampler", item.bindings[pair.sampler].name);
      end('}');
    });
    field("immediate", item.immediate);
    field("immediate_size", item.immediate_size);
    field("builtin_functions", item.builtin_functions);
    field("vulkan_features", item.vulkan_features);
    field("subgroup_matrix_configs", item.subgroup_matrix_configs);
    if (const auto target = targets_.find(item.name); target != targets_.end()) field("target", *target->second);
  }

  void fields(const TargetEntryPoint& item) {
    field("name", item.name);
    field("target_name", item.target_name);
    field("stage", item.stage);
    field("workgroup_size", item.workgroup_size);
    field("resources", item.resources);
    field("internal_values", item.internal_values);
    field("requirements", item.requirements);
  }

  void fields(const TargetResource& item) {
    field("role", item.role);
    field("name", item.name);
    field("source", item.source);
    field("sampler", item.sampler);
    field("sampler_source", item.sampler_source);
    field("target_name", item.target_name);
    field("kind", item.kind);
    field("slot", item.slot);
    field("array_size", item.array_size);
    field("size", item.size);
  }

  void fields(const InternalValue& item) {
    field("kind", item.kind);
    field("resource", item.resource);
    field("offset", item.offset);
  }

  void fields(const SubgroupMatrixConfig& item) {
    field_or_null("component_type", item.component_type);
    field_or_null("result_component_type", item.result_component_type);
    field_or_null("m", item.m);
    field_or_null("n", item.n);
    field_or_null("k", item.k);
  }

  void fields(const Binding& item) {
    heading(item);
    fields(item.slot);
    field("kind", kBindingKinds[raw(item.kind)]);
    field("visibility", item.visibility);
    field("targets", item.targets);
    field("array_size", item.array_size);
    if (item.split_from) field("split_from", *item.split_from);
    if (item.kind <= BindingKind::kReadOnlyStorageBuffer) field("min_size", item.min_size);
    field_if_any("sample_type", item.sample_type);
    field_if_any("view_dimension", item.view_dimension);
    if (item.kind == BindingKind::kTexture) field("multisampled", item.is_multisampled);
    field_if_any("access", item.access);
    field_if_any("format", item.format);
    if (item.kind >= BindingKind::kTexture) field("texture_functions", item.texture_functions);
  }

  void fields(const Slot& item) {
    field("group", item.group);
    field("binding", item.binding);
  }

  void fields(const Variable& item) {
    heading(item);
    field_if_any("builtin", item.builtin);
    if (item.location) field("location", *item.location);
    if (item.blend_src) field("blend_src", *item.blend_src);
    field_if_any("interpolation", item.interpolation);
    field_if_any("sampling", item.sampling);
    if (item.is_invariant) field("invariant", true);
  }

  void fields(const OverrideDeclaration& item) {
    heading(item);
    field("id", item.id);
    field("spec_id", item.spec_id);
    field("has_default", item.has_default);
    field("value", item.value);
  }

  void fields(const Constant& item) {
    heading(item);
    key("value");
    const Number* next = item.scalars.data();
    item.scalars.empty() ? null() : nest(item.type, next);
  }

  void fields(const Function& item) {
    heading(item);
    field("parameters", item.parameters);
    type("result", "result_index", item.result);
    names("calls", item.calls, all_.functions);
    names("bindings", item.bindings, all_.bindings);
    names("overrides", item.overrides, all_.overrides);
    field("used", item.is_used);
  }

  void fields(const Type& item) {
    field("name", item.name);
    field("kind", kTypeKinds[raw(item.kind)]);
    if (item.line != 0) field("line", item.line);
    field_if_any("file", item.file);
    if (item.element) type("element", "element_index", item.element);
    if (item.stride != 0 || item.kind == TypeKind::kBuffer || item.kind == TypeKind::kBindingArray) {
      field_or_null("count", item.count);
    }
    if (item.kind >= TypeKind::kPointer) return;
    if (item.stride != 0) field("stride", item.stride);
    field("size", item.size);
    field("align", item.align);
    field("runtime_sized", item.is_runtime_sized);
    field("host_shareable", item.is_host_shareable);
    if (item.kind == TypeKind::kStruct) field("members", item.members);
  }

  void fields(const Member& item) {
    heading(item);
    field("offset", item.offset);
    field("size", item.size);
    field("align", item.align);
  }

  void fields(const Declaration& item) { heading(item); }
  void fields(const Parameter& item) { heading(item); }

 private:
  // For a field in which 0 or an empty text stands for none.
  template <typename T>
  void field_or_null(std::string_view name, const T& item) {
    key(name);
    item == T{} ? null() : write(item);
  }

  void heading(const auto& item) {
    field("name", item.name);
    if constexpr (requires { item.line; }) field("line", item.line);
    if constexpr (requires { item.file; }) field_if_any("file", item.file);
    if constexpr (requires { item.type; }) type("type", "type_index", item.type);
  }

  void names(std::string_view name, const std::vector<uint32_t>& indices, const auto& items) {
    key(name);
    list(indices, [&](uint32_t index) { write(items[index].name); });
  }

  // By its name, for people, and by its index, since a struct may have the name of a predeclared type.
  void type(std::string_view name_key, std::string_view index_key, std::optional<TypeIndex> index) {
    key(name_key);
    index ? write(all_.types[*index].name) : null();
    field(index_key, index);
  }

  // Takes as many scalars as the type has.
  void nest(TypeIndex index, const Number*& next) {
    const Type& whole = all_.types[index];
    if (whole.kind == TypeKind::kScalar) return write(*next++);
    begin('[');
    for (const Member& member : whole.members) nest(member.type, next);
    for (uint32_t i = 0; whole.element && i < whole.count; ++i) nest(*whole.element, next);
    end(']');
  }

  const Reflection& all_;
  std::map<std::string_view, const TargetEntryPoint*> targets_;
};

}  // namespace

std::string to_json(const Reflection& reflection, uint32_t indent) { return to_json(reflection, {}, indent); }

std::string to_json(const Reflection& reflection, const std::vector<TargetEntryPoint>& targets, uint32_t indent) {
  ReflectionWriter writer(reflection, targets, indent);
  writer.write(reflection);
  return writer.text();
}

}  // namespace woad
