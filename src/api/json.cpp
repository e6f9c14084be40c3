// Diagnostics and reflection as JSON. They share a file, because the library for it is slow to compile.
#include <nlohmann/json.hpp>

#include "base/ids.hpp"
#include "woad/woad.hpp"

namespace woad {
namespace {

using json = nlohmann::ordered_json;

// Of docs/reflection.schema.json. It changes when a field goes or changes its meaning, and not when one is added.
constexpr int kReflectionVersion = 1;

constexpr std::array<std::string_view, 3> kStages = {"vertex", "fragment", "compute"};
constexpr std::array<std::string_view, 10> kTypeKinds = {"scalar", "vector", "matrix",  "atomic",  "array",
                                                         "struct", "buffer", "pointer", "sampler", "texture"};
constexpr std::array<std::string_view, 8> kBindingKinds = {
    "uniform-buffer",     "storage-buffer", "read-only-storage-buffer", "sampler",
    "comparison-sampler", "texture",        "storage-texture",          "external-texture"};

// An object whose keys are known to differ, which spares the library a search for each.
class Object {
 public:
  Object() { fields().reserve(kUsualFields); }
  Object& add(const char* key, json value) {
    fields().emplace_back(key, std::move(value));
    return *this;
  }
  Object& add_if_any(const char* key, const std::string& text) { return text.empty() ? *this : add(key, text); }
  json take() { return std::move(value_); }

 private:
  static constexpr size_t kUsualFields = 16;
  json::object_t& fields() { return value_.get_ref<json::object_t&>(); }
  json value_ = json::object();
};

template <typename Item, typename Convert>
json list(const std::vector<Item>& items, Convert convert) {
  json::array_t array;
  array.reserve(items.size());
  for (const Item& item : items) array.push_back(convert(item));
  return array;
}

template <typename T>
json or_null(const std::optional<T>& value) {
  return value ? json(*value) : json();
}

json number(const Number& value) {
  return std::visit([](auto scalar) { return json(scalar); }, value);
}

std::string dump(const json& value, uint32_t indent) {
  return value.dump(indent == 0 ? -1 : static_cast<int>(indent), ' ', false, json::error_handler_t::replace);
}

Object& add_location(Object& object, const std::optional<Location>& location) {
  const auto [begin, end] = location ? std::pair(location->begin, location->end) : std::pair<Position, Position>();
  return object.add("line", begin.line)
      .add("column", begin.column)
      .add("end_line", end.line)
      .add("end_column", end.column);
}

json convert_note(const Note& note) {
  Object object;
  object.add("kind", note.kind == Note::Kind::kHelp ? "help" : "note").add("message", note.message);
  if (note.location) object.add("file", note.location->file);
  return add_location(object, note.location).take();
}

json convert_fix(const Fix& fix) {
  Object object;
  object.add("message", fix.message).add("replacement", fix.replacement).add("certain", fix.is_certain);
  return add_location(object.add("file", fix.location.file), fix.location).take();
}

class ReflectionWriter {
 public:
  explicit ReflectionWriter(const Reflection& reflection) : all_(reflection) {}

  [[nodiscard]] json write() const {
    Object object;
    object.add("version", kReflectionVersion).add("entry_points", each(all_.entry_points));
    object.add("bindings", each(all_.bindings)).add("overrides", each(all_.overrides));
    object.add("immediates", each(all_.immediates)).add("constants", each(all_.constants));
    object.add("aliases", each(all_.aliases)).add("functions", each(all_.functions)).add("types", each(all_.types));
    return object.add("enables", all_.enables).add("requires", all_.requirements).take();
  }

 private:
  template <typename Item>
  [[nodiscard]] json each(const std::vector<Item>& items) const {
    return list(items, [&](const Item& item) { return convert(item); });
  }

  // A type is given by its name, for people, and by its index, since a struct may have the name of a predeclared type.
  template <typename Item>
  [[nodiscard]] Object named(const Item& item) const {
    Object object;
    object.add("name", item.name);
    if constexpr (requires { item.line; }) object.add("line", item.line);
    if constexpr (requires { item.type; }) object.add("type", all_.types[item.type].name).add("type_index", item.type);
    return object;
  }

  [[nodiscard]] static json convert(Stage stage) { return kStages[raw(stage)]; }
  [[nodiscard]] static json convert(Slot slot) {
    return Object().add("group", slot.group).add("binding", slot.binding).take();
  }
  [[nodiscard]] json convert(const Declaration& item) const { return named(item).take(); }
  [[nodiscard]] json convert(const Parameter& item) const { return named(item).take(); }

  [[nodiscard]] json convert(const Member& item) const {
    return named(item).add("offset", item.offset).add("size", item.size).add("align", item.align).take();
  }

  [[nodiscard]] json convert(const Type& item) const {
    Object object;
    object.add("name", item.name).add("kind", kTypeKinds[raw(item.kind)]);
    if (item.line != 0) object.add("line", item.line);
    if (item.element) object.add("element", all_.types[*item.element].name).add("element_index", *item.element);
    if (item.kind >= TypeKind::kPointer) return object.take();
    if (item.stride != 0 || item.kind == TypeKind::kBuffer) {
      object.add("count", item.count == 0 ? json() : json(item.count));
    }
    if (item.stride != 0) object.add("stride", item.stride);
    object.add("size", item.size).add("align", item.align);
    object.add("runtime_sized", item.is_runtime_sized).add("host_shareable", item.is_host_shareable);
    if (item.kind == TypeKind::kStruct) object.add("members", each(item.members));
    return object.take();
  }

  [[nodiscard]] json convert(const Binding& item) const {
    Object object = named(item);
    object.add("group", item.slot.group).add("binding", item.slot.binding).add("kind", kBindingKinds[raw(item.kind)]);
    object.add("visibility", each(item.visibility)).add("targets", each(item.targets));
    if (item.kind <= BindingKind::kReadOnlyStorageBuffer) object.add("min_size", item.min_size);
    object.add_if_any("sample_type", item.sample_type).add_if_any("view_dimension", item.view_dimension);
    if (item.kind == BindingKind::kTexture) object.add("multisampled", item.is_multisampled);
    object.add_if_any("access", item.access).add_if_any("format", item.format);
    if (item.kind >= BindingKind::kTexture) object.add("texture_functions", item.texture_functions);
    return object.take();
  }

  [[nodiscard]] json convert(const Variable& item) const {
    Object object = named(item);
    object.add_if_any("builtin", item.builtin);
    if (item.location) object.add("location", *item.location);
    if (item.blend_src) object.add("blend_src", *item.blend_src);
    object.add_if_any("interpolation", item.interpolation).add_if_any("sampling", item.sampling);
    if (item.is_invariant) object.add("invariant", true);
    return object.take();
  }

  [[nodiscard]] json convert(const OverrideDeclaration& item) const {
    Object object = named(item);
    object.add("id", or_null(item.id)).add("has_default", item.has_default);
    return object.add("value", item.value ? number(*item.value) : json()).take();
  }

  // Takes as many scalars as the type has.
  json nest(TypeIndex index, const Number*& next) const {
    const Type& type = all_.types[index];
    if (type.kind == TypeKind::kScalar) return number(*next++);
    json parts = list(type.members, [&](const Member& member) { return nest(member.type, next); });
    for (uint32_t i = 0; type.element && i < type.count; ++i) parts.push_back(nest(*type.element, next));
    return parts;
  }

  [[nodiscard]] json convert(const Constant& item) const {
    const Number* next = item.scalars.data();
    return named(item).add("value", item.scalars.empty() ? json() : nest(item.type, next)).take();
  }

  [[nodiscard]] json convert(const Function& item) const {
    Object object = named(item);
    object.add("parameters", each(item.parameters));
    object.add("result", item.result ? json(all_.types[*item.result].name) : json());
    object.add("result_index", or_null(item.result));
    object.add("calls", list(item.calls, [&](uint32_t index) { return all_.functions[index].name; }));
    return object.add("used", item.is_used).take();
  }

  [[nodiscard]] json convert(const EntryPoint& item) const {
    const auto convert_pair = [&](TextureSamplerPair pair) {
      return Object()
          .add("texture", item.bindings[pair.texture].name)
          .add("sampler", item.bindings[pair.sampler].name)
          .take();
    };
    Object object = named(item);
    object.add("stage", convert(item.stage)).add("workgroup_size", or_null(item.workgroup_size));
    object.add("workgroup_memory", or_null(item.workgroup_memory)).add("subgroup_size", or_null(item.subgroup_size));
    object.add("inputs", each(item.inputs)).add("outputs", each(item.outputs));
    object.add("overrides", each(item.overrides)).add("bindings", each(item.bindings));
    object.add("texture_sampler_pairs", list(item.texture_sampler_pairs, convert_pair));
    object.add("immediate", item.immediate ? convert(*item.immediate) : json());
    object.add("immediate_size", item.immediate_size).add("builtin_functions", item.builtin_functions);
    return object.add("vulkan_features", item.vulkan_features).take();
  }

  const Reflection& all_;
};

}  // namespace

std::string to_json(const Diagnostic& diagnostic) {
  Object object;
  object.add("file", diagnostic.file).add("severity", name_of(diagnostic.severity));
  add_location(object.add("code", diagnostic.code).add("message", diagnostic.message), diagnostic.location);
  object.add("notes", list(diagnostic.notes, convert_note)).add("fixes", list(diagnostic.fixes, convert_fix));
  return dump(object.take(), 0);
}

std::string to_json(const Reflection& reflection, uint32_t indent) {
  return dump(ReflectionWriter(reflection).write(), indent);
}

}  // namespace woad
