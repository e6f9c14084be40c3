#include "ide/builtins.hpp"

#include "base/format.hpp"
#include "base/wording.hpp"
#include "ir/builtins.hpp"
#include "ir/texture.hpp"

namespace woad::ide {
namespace {

using check::Predeclared;
using ir::Op;
using ir::Pattern;
using ir::Scalar;
using ir::TypeId;

struct BuiltinNote {
  std::string_view function;
  std::string_view parameters;
  std::string_view summary;
};

constexpr std::array kBuiltinNotes = {
#define WOAD_NOTE(name, parameters, summary) BuiltinNote{name, parameters, summary},
#include "ide/builtin_notes.def"
#undef WOAD_NOTE
};

BuiltinNote note_on(std::string_view function) {
  for (const BuiltinNote& note : kBuiltinNotes) {
    if (note.function == function) return note;
  }
  return {};
}

// At the commas that are not in a template list.
std::vector<std::string_view> split_list(std::string_view list) {
  std::vector<std::string_view> items;
  size_t begin = 0;
  for (size_t at = 0, depth = 0; at <= list.size() && !list.empty(); ++at) {
    if (at == list.size() || (list[at] == ',' && depth == 0)) {
      items.push_back(list.substr(begin, at - begin));
      begin = at + 2;
    } else if (list[at] == '<' || list[at] == '>') {
      depth = list[at] == '<' ? depth + 1 : depth - 1;
    }
  }
  return items;
}

// `rest` is as "<T>(e: U) -> T".
Signature read_signature(std::string_view name, std::string_view rest) {
  const size_t open = rest.find('(');
  const size_t close = rest.find(')');
  Signature signature = {.name = woad::format("{}{}", name, rest.substr(0, open))};
  for (const std::string_view parameter : split_list(rest.substr(open + 1, close - open - 1))) {
    const size_t colon = parameter.find(':');
    signature.parameters.push_back({std::string(parameter.substr(0, colon)), std::string(parameter.substr(colon + 2))});
  }
  signature.result = rest.substr(std::min(rest.size(), close + std::string_view(") -> ").size()));
  return signature;
}

// Spells the patterns of one overload, and notes which variables they have.
class PatternSpeller {
 public:
  explicit PatternSpeller(ir::Scalars components) {
    for (uint32_t scalar = 0; scalar < ir::kScalarNames.size(); ++scalar) {
      if (((components & ~ir::kAbstracts) >> scalar & 1) != 0) choices_.emplace_back(ir::kScalarNames[scalar]);
    }
  }

  std::string spell(Pattern pattern) {
    using enum Pattern::Component;
    switch (pattern.component) {
      case kVoid: return "";
      case kIndex: return "i32|u32";
      case kAtomicPointer: return woad::format("ptr<storage|workgroup, atomic<{}>>", scalar());
      case kWideAtomicPointer: return "ptr<storage, atomic<vec2<u32>>>";
      case kFrexpResult: return "__frexp_result";
      case kModfResult: return "__modf_result";
      case kExchangeResult: return "__atomic_compare_exchange_result";
      case kBool: return shape(pattern, "bool");
      case kU32: return shape(pattern, "u32");
      case kF32: return shape(pattern, "f32");
      case kI32:
      case kExponent: return shape(pattern, "i32");
      case kVariable: break;
    }
    if (pattern.rows != Pattern::Size::kAny) return shape(pattern, scalar());
    has_shape_variable_ = true;
    return "T";
  }

  [[nodiscard]] std::string variables() const {
    const std::string choices = spell_list(choices_, "or");
    if (!has_scalar_variable_) return has_shape_variable_ ? woad::format("T is {}, or a vector of it", choices) : "";
    return woad::format("S is {}{}", choices, has_shape_variable_ ? "; T is S or vecN<S>" : "");
  }

 private:
  std::string scalar() {
    has_scalar_variable_ = choices_.size() > 1;
    return has_scalar_variable_ ? "S" : choices_[0];
  }

  static std::string shape(Pattern pattern, const std::string& scalar) {
    const auto letter = [](Pattern::Size size) { return " 1234NCK"[raw(size)]; };
    if (pattern.rows == Pattern::Size::k1) return scalar;
    if (pattern.rows == Pattern::Size::kAny) return woad::format("{0}|vecN<{0}>", scalar);
    if (pattern.columns == Pattern::Size::k1) return woad::format("vec{}<{}>", letter(pattern.rows), scalar);
    return woad::format("mat{}x{}<{}>", letter(pattern.columns), letter(pattern.rows), scalar);
  }

  std::vector<std::string> choices_;
  bool has_scalar_variable_ = false;
  bool has_shape_variable_ = false;
};

Signature spell_overload(std::string_view name, const ir::Overload& overload) {
  const std::vector<std::string_view> names = split_list(note_on(name).parameters);
  PatternSpeller speller(overload.components);
  Signature signature = {.name = std::string(name)};
  for (size_t i = 0; i < overload.arity; ++i) {
    const std::string numbered = overload.arity == 1 ? "e" : woad::format("e{}", i + 1);
    signature.parameters.push_back(
        {names.empty() ? numbered : std::string(names[i]), speller.spell(overload.parameters[i])});
  }
  signature.result = speller.spell(overload.result);
  signature.variables = speller.variables();
  return signature;
}

// `generator` is set where the overloads stand for all the textures that it can make.
void add_texture_overloads(Op op, const ir::Texture& texture, std::string_view generator,
                           std::vector<Signature>& signatures) {
  ir::Module scratch;
  const auto found = ir::texture_signature(scratch.types, op, scratch.types.texture(texture));
  if (!found) return;
  const bool is_storage = texture.kind == ir::TextureKind::kStorage;
  ir::Texture of_integers = texture;
  of_integers.channel = Scalar::kI32;
  const bool is_generic = !generator.empty() && (is_storage || texture.kind == ir::TextureKind::kSampled) &&
                          ir::texture_signature(scratch.types, op, scratch.types.texture(of_integers));

  Signature signature = {.name = std::string(ir::info(op).name)};
  const auto spell = [&](TypeId type) -> std::string {
    if (type == TypeId::kVoid) return "";
    if (is_generic && scratch.types[type].kind == ir::TypeKind::kTexture) {
      return woad::format("{}<{}>", generator, is_storage ? "Format, Access" : "S");
    }
    if (is_generic && type == ir::basic_type(Scalar::kF32, 4)) return "vec4<S>";
    if (!scratch.types[type].has(ir::kAbstract)) return scratch.spell(type);
    return ir::is_scalar(type) ? "i32|u32" : woad::format("vec{}<i32|u32>", ir::rows_of(type));
  };
  signature.result = spell(found->result);
  if (is_generic) signature.variables = is_storage ? "S is the format's channel type" : "S is i32, u32 or f32";
  for (uint32_t i = 0; i < found->count; ++i) {
    if (found->last_is_optional && i + 1 == found->count) signatures.push_back(signature);
    const auto [role, type] = found->parameters[i];
    signature.parameters.push_back({std::string(ir::kRoleNames[raw(role)]), spell(type)});
  }
  signatures.push_back(signature);
}

std::vector<Signature> texture_signatures(Op op, const ir::Texture* texture) {
  std::vector<Signature> signatures;
  if (texture != nullptr) add_texture_overloads(op, *texture, "", signatures);
  if (!signatures.empty()) return signatures;
  std::vector<std::string> names = check::predeclared_names();
  std::sort(names.begin(), names.end());
  // The commonest comes first.
  std::iter_swap(std::find(names.begin(), names.end(), "texture_2d"), names.begin());
  for (const std::string& name : names) {
    Predeclared found = check::find_predeclared(name);
    if (found.kind != Predeclared::Kind::kTexture || found.extra != check::Extra::kNone) continue;
    if (found.texture.kind == ir::TextureKind::kStorage) found.texture.access = ir::Access::kReadWrite;
    add_texture_overloads(op, found.texture, name, signatures);
  }
  return signatures;
}

// WGSL "Value Constructor Built-in Functions", for a scalar, vector or matrix. Vectors may also mix their parts.
std::vector<Signature> constructor_signatures(std::string_view name, TypeId type) {
  const std::string scalar(ir::is_abstract(ir::scalar_of(type)) ? "S" : ir::kScalarNames[raw(ir::scalar_of(type))]);
  const std::string result = scalar == "S" ? woad::format("{}<S>", name) : std::string(name);
  const uint32_t rows = ir::rows_of(type);
  std::vector<Signature> signatures;
  const auto begin = [&]() -> auto& {
    return signatures.emplace_back(Signature{std::string(name), {}, result}).parameters;
  };
  if (ir::is_matrix(type)) {
    auto& parameters = begin();
    for (uint32_t i = 0; i < ir::columns_of(type); ++i) {
      parameters.push_back({woad::format("column{}", i), woad::format("vec{}<{}>", rows, scalar)});
    }
  }
  // Each bit of `joins` puts a component in one argument with the next.
  for (uint32_t joins = 0; ir::is_vector(type) && joins + 1 < 1U << (rows - 1); ++joins) {
    auto& parameters = begin();
    for (uint32_t first = 0, size = 0; first < rows; first += size) {
      size = 1 + static_cast<uint32_t>(std::countr_one(joins >> first));
      parameters.push_back(
          {std::string("xyzw").substr(first, size), size == 1 ? scalar : woad::format("vec{}<{}>", size, scalar)});
    }
  }
  if (ir::is_vector(type)) begin().push_back({"all", scalar});
  if (ir::is_matrix(type)) {
    auto& parameters = begin();
    for (uint32_t i = 0; i < rows * ir::columns_of(type); ++i) {
      parameters.push_back({woad::format("e{}", i + 1), scalar});
    }
  }
  const std::string_view shape = name.substr(0, ir::is_matrix(type) ? 6 : 4);
  begin().push_back({"e", ir::is_scalar(type) ? "T" : woad::format("{}<T>", shape)});
  signatures.back().variables = ir::is_matrix(type) ? "T is f32 or f16" : "T is any scalar type";
  return signatures;
}

}  // namespace

std::vector<Signature> predeclared_signatures(std::string_view name, const ir::Texture* texture) {
  const Predeclared found = check::find_predeclared(name);
  if (found.kind == Predeclared::Kind::kType || found.kind == Predeclared::Kind::kShape) {
    const TypeId type{found.value};
    return ir::is_basic(type) ? constructor_signatures(name, type) : std::vector<Signature>{};
  }
  if (found.kind != Predeclared::Kind::kFunction) return {};
  const auto op = static_cast<Op>(found.value);
  if (ir::info(op).has(ir::kTexture)) return texture_signatures(op, texture);
  if (ir::info(op).overloads.empty()) return {read_signature(name, note_on(name).parameters)};
  std::vector<Signature> signatures;
  for (const ir::Overload& overload : ir::info(op).overloads) signatures.push_back(spell_overload(name, overload));
  return signatures;
}

std::string restrictions_of(Op op) {
  const ir::OpInfo& info = ir::info(op);
  if (info.has(ir::kDerivative)) return "only in fragment shaders, in uniform control flow";
  if (info.has(ir::kBarrier | ir::kSubgroupMatrix)) return "only in compute shaders, in uniform control flow";
  if (info.has(ir::kSubgroup)) return "not in vertex shaders; in uniform control flow\nneeds `enable subgroups;`";
  return info.has(ir::kAtomic | ir::kWrites) ? "not in vertex shaders" : "";
}

std::string_view summary_of(std::string_view function) { return note_on(function).summary; }

}  // namespace woad::ide
