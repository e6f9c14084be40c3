// Module-scope variables, and what the host is told of them.
#include "base/unicode.hpp"
#include "glsl/printer.hpp"

namespace woad::glsl {
namespace {

// By ir::TexelFormat. Lowering leaves no `bgra8unorm`.
constexpr std::array<std::string_view, ir::kTexelFormatNames.size()> kFormats = {
    "rgba8",   "rgba8_snorm", "rgba8ui", "rgba8i",  "rgba16", "rgba16_snorm", "rgba16ui",   "rgba16i",
    "rgba16f", "rgba32ui",    "rgba32i", "rgba32f", "rg8",    "rg8_snorm",    "rg8ui",      "rg8i",
    "rg16",    "rg16_snorm",  "rg16ui",  "rg16i",   "rg16f",  "rg32ui",       "rg32i",      "rg32f",
    "r8",      "r8_snorm",    "r8ui",    "r8i",     "r16",    "r16_snorm",    "r16ui",      "r16i",
    "r16f",    "r32ui",       "r32i",    "r32f",    "",       "rgb10_a2",     "rgb10_a2ui", "r11f_g11f_b10f"};

// The stages of a program share its uniform locations. The others start at 0.
constexpr uint32_t kFirstVertexLocation = 256;

constexpr bool is_one_word(ir::TexelFormat format) {
  return format >= ir::TexelFormat::kR32Uint && format <= ir::TexelFormat::kR32Float;
}

}  // namespace

// OpenGL takes two uniforms with one name for the same, even if they are from different modules. So a vertex stage's
// have a mark, and a fragment stage's another if they could be mistaken for those.
std::string_view Printer::stage_mark(std::string_view name) const {
  if (is_vulkan()) return "";
  if (entry_.stage == ir::Stage::kVertex) return "_vs";
  return entry_.stage == ir::Stage::kFragment && name.find("_vs") != std::string_view::npos ? "_fs" : "";
}

std::string_view Printer::resource_name(std::string_view wanted) {
  constexpr size_t kMostBytes = 64;  // The namer cuts a long name short, and must not reach the mark.
  const std::string_view mark = stage_mark(wanted);
  if (mark.empty()) return names.global(wanted);
  size_t size = std::min(wanted.size(), kMostBytes);
  while (size < wanted.size() && !starts_code_point(wanted[size])) --size;
  return names.global(std::string(wanted.substr(0, size)).append(mark));
}

std::string_view Printer::resource_name(GlobalId id) {
  const std::string_view wanted = module.names[module.globals[id].name];
  return stage_mark(wanted).empty() ? global_name(id) : resource_name(wanted);
}

// Prints the layout qualifiers that place a resource, and lists it.
void Printer::bind(GlobalId id, GlobalId sampler, std::string_view name) {
  const ir::Global& global = module.globals[id];
  TargetResource& resource = resources_.emplace_back(describe_resource(id));
  resource.target_name = name;
  resource.kind = kTableNames[raw(table_of(module.types, global.type))];
  if (is_vulkan() && !global.is_resource()) return void(out << (resource.kind = "push_constant"));
  if (is_vulkan()) {
    out << "set = " << resource.slot.group << ", ";
  } else {
    resource.slot = {0, bindings_.number(global.origin, global.part, sampler)};
  }
  out << "binding = " << resource.slot.binding;
  if (sampler == GlobalId::kNone) return;
  const ir::Global& combined = checked.globals[sampler];
  resource.sampler = checked.names[combined.name];
  resource.sampler_source = {combined.binding.group, combined.binding.binding};
}

// Each is a plain uniform, which is 0 until the host sets it.
std::string_view Printer::internal_value(std::string_view kind, std::string resource, std::string_view wanted_name) {
  const uint32_t first = entry_.stage == ir::Stage::kVertex ? kFirstVertexLocation : 0;
  const std::string_view name = resource_name(wanted_name);
  if (internal_values_.empty()) {
    resources_.push_back(
        {.role = "internal", .target_name = std::string(name), .kind = "location", .slot = {0, first}});
  }
  const uint32_t index = size32(internal_values_);
  internal_values_.push_back({std::string(kind), std::move(resource), index * 4});
  declare([&] { out << "layout(location = " << first + index << ") uniform uint " << name << ";\n"; });
  return name;
}

// In OpenGL, `sampler` is the source's variable that the texture is combined with, or kNone.
std::string Printer::declare_handle(GlobalId id, GlobalId sampler) {
  const ir::Global& global = module.globals[id];
  const ir::Type& whole = (*this)[ir::store_type(global.type)];
  const bool is_array = whole.kind == TypeKind::kBindingArray;
  const Table table = table_of(module.types, global.type);
  const ir::Texture& texture = whole.texture;
  std::string_view name;
  TypeId sampler_type = is_array ? whole.element : ir::store_type(global.type);
  if (sampler == GlobalId::kNone) {
    name = resource_name(id);
  } else {
    name = resource_name(std::string(global_name(id)).append("_").append(checked.names[checked.globals[sampler].name]));
    sampler_type = ir::store_type(checked.globals[sampler].type);
  }
  const bool compares = sampler_type == TypeId::kComparisonSampler;
  declare([&] {
    out << "layout(";
    if (table == Table::kImage) out << kFormats[raw(texture.format)] << ", ";
    bind(id, sampler, name);
    out << ") uniform ";
    if (table == Table::kImage) {
      if (ir::is_extended(texture.format)) require(Feature::kExtendedFormats);
      if (texture.access == ir::Access::kReadWrite && !is_one_word(texture.format)) require(Feature::kWideReadWrite);
      const std::array<std::string_view, 3> by_access = {"readonly ", "writeonly ",
                                                         has_texture_barrier_ ? "coherent " : ""};
      out << by_access[raw(texture.access)];
    }
    if (is_es()) out << "highp ";
    const std::string_view stem = table == Table::kImage ? "image" : is_vulkan() ? "texture" : "sampler";
    out << (table != Table::kSampler ? spell_texture_type(texture, stem, compares)
            : compares               ? "samplerShadow"
                                     : "sampler");
    out << ' ' << name;
    if (is_array) out << '[' << whole.count << ']';
    out << ";\n";
  });
  return std::string(name);
}

// A call is no constant expression, so `main` assigns what needs one.
std::string Printer::declare_private(GlobalId id) {
  const ir::Global& global = module.globals[id];
  const TypeId store = ir::store_type(global.type);
  const bool is_private = global.space() == Space::kPrivate;
  declare([&] {
    out << (is_private ? "" : "shared ") << type(store) << ' ' << global_name(id);
    if (is_private && !is_zeroed_by_call(store)) {
      out << " = ";
      expression(global.initializer);
    }
    out << ";\n";
  });
  return std::string(global_name(id));
}

std::string Printer::spell_global(GlobalId id) {
  const ir::Global& global = module.globals[id];
  switch (global.space()) {
    case Space::kInput:
    case Space::kOutput: return global.io.is_builtin() ? spell_builtin(global) : declare_location(global);
    case Space::kPrivate:
    case Space::kWorkgroup: return declare_private(id);
    case Space::kHandle: return declare_handle(id, GlobalId::kNone);
    default: return declare_block(id);
  }
}

}  // namespace woad::glsl
