// Types, and the values that are built from parts.
#include "hlsl/printer.hpp"

namespace woad::hlsl {

// WGSL's columns are HLSL's rows, since both are what an index gives.
std::string Printer::spell_basic(TypeId id) {
  constexpr std::array<std::string_view, ir::kScalarNames.size()> kNames = {"",      "int",       "uint", "",
                                                                            "float", "float16_t", "bool"};
  std::string name(kNames[raw(ir::scalar_of(id))]);
  if (ir::scalar_of(id) == Scalar::kF16) require_16_bit_types();
  has_matrices_ |= ir::is_matrix(id);
  if (ir::is_matrix(id)) name += {static_cast<char>('0' + ir::columns_of(id)), 'x'};
  if (!ir::is_scalar(id)) name += static_cast<char>('0' + ir::rows_of(id));
  return name;
}

std::string Printer::spell_type(TypeId id) {
  const ir::Type& info = (*this)[id];
  switch (info.kind) {
    case TypeKind::kVoid: return "void";
    case TypeKind::kAtomic: return spell_basic(info.element);
    case TypeKind::kArray: return std::string(declare_array(id));
    case TypeKind::kStruct: return std::string(declare_padded_struct(id));
    case TypeKind::kSampler: return id == TypeId::kSampler ? "SamplerState" : "SamplerComparisonState";
    case TypeKind::kTexture: return spell_texture(info.texture);
    case TypeKind::kSubgroupMatrix: unsupported("a subgroup matrix", "HLSL"); return "void";
    default: return spell_basic(id);
  }
}

// `Type name`, with the sizes of arrays after it.
void Printer::declarator(TypeId id, std::string_view name) {
  const auto has_size = [&](TypeId of) {
    return (*this)[of].kind == TypeKind::kArray || (*this)[of].kind == TypeKind::kBindingArray;
  };
  TypeId leaf = id;
  while (has_size(leaf)) leaf = (*this)[leaf].element;
  out << type(leaf) << ' ' << name;
  for (; has_size(id); id = (*this)[id].element) out << '[' << (*this)[id].count << ']';
}

// A cast and a function's result need a name for the type.
std::string_view Printer::declare_array(TypeId id) {
  const ir::Type& array = (*this)[id];
  const std::string_view element = type(array.element);
  const std::string_view name = names.type(capture([&] { out << element << "_array" << array.count; }));
  declare([&] { out << "typedef " << element << ' ' << name << '[' << array.count << "];\n"; });
  return name;
}

std::string_view Printer::declare_padded_struct(TypeId id) {
  const auto members = module.types.members(id);
  // The types come first, so that no member hides one.
  for (const ir::Member& member : members) capture([&] { declarator(member.type, ""); });
  const std::string_view name = name_struct(id);
  const std::vector<Padding> padding = padding_of(id);
  declare([&] {
    out << "struct " << name << " {\n";
    for (uint32_t i = 0, next = 0; i <= members.size(); ++i) {
      for (; next < padding.size() && padding[next].member == i; ++next) {
        out << "    " << type(padding[next].type) << " _pad" << next;
        if (padding[next].count != 0) out << '[' << padding[next].count << ']';
        out << ";\n";
      }
      if (i == members.size()) break;
      out << "    ";
      declarator(members[i].type, member_name(id, i));
      out << ";\n";
    }
    out << "};\n";
  });
  return name;
}

// The initializer of an array or struct, in which `part(i)` prints each part. HLSL wants a value for all padding.
template <typename Part>
void Printer::braces(TypeId id, Part part) {
  const std::vector<Padding> padding = padding_of(id);
  const uint32_t count = (*this)[id].count;
  std::string_view separator;
  out << '{';
  for (uint32_t i = 0, next = 0; i <= count && !is_past_limit(); ++i) {
    for (; next < padding.size() && padding[next].member == i; ++next) {
      out << std::exchange(separator, ", ") << '(' << type(padding[next].type);
      if (padding[next].count != 0) out << '[' << padding[next].count << ']';
      out << ")0";
    }
    if (i == count) break;
    out << std::exchange(separator, ", ");
    part(i);
  }
  out << '}';
}

// DXC cannot index a cast, so an array's zero has a name wherever it is not an initializer.
void Printer::zero(TypeId id) {
  const std::string_view name = type(id);
  if ((*this)[id].kind != TypeKind::kArray) return void(out << '(' << name << ")0");
  declare_once(kZero, raw(id),
               [&] { out << "static const " << name << " woad_zero_" << name << " = (" << name << ")0;\n"; });
  out << "woad_zero_" << name;
}

// Braces are no expression, so a function stands in for the constructor of an array or struct.
void Printer::construct(const Inst& inst) {
  if (ir::is_basic(inst.type)) return pattern("$T($*)", inst);
  const std::string_view name = type(inst.type);
  declare_once(kMaker, raw(inst.type), [&] {
    const bool is_struct = (*this)[inst.type].kind == TypeKind::kStruct;
    const auto parameter = [&](uint32_t i) { is_struct ? out << member_name(inst.type, i) : out << '_' << i; };
    out << name << " woad_make_" << name << '(';
    for (uint32_t i = 0; i < inst.operand_count; ++i) {
      if (i != 0) out << ", ";
      declarator(module.types.part(inst.type, i), capture([&] { parameter(i); }));
    }
    out << ") {\n    " << name << " woad_result = ";
    braces(inst.type, parameter);
    out << ";\n    return woad_result;\n}\n";
  });
  out << "woad_make_";
  call(name, operands(inst));
}

void Printer::initializer(ValueId value) {
  const bool is_zero = ir::is_constant(value) && module.constants[ir::as_constant(value)].is_zero;
  if (is_zero && !ir::is_basic(type_of(value))) return pattern("($T)0", type_of(value), {});
  const Inst* const inst = inlined(value);
  if (inst == nullptr || inst->op != Op::kConstruct || ir::is_basic(inst->type)) return expression(value);
  braces(inst->type, [&](uint32_t i) { expression(operands(*inst)[i]); });
}

// A large part gets a name, since it may be repeated.
void Printer::constant_initializer(ConstId id) {
  constexpr uint32_t kMostNestedBytes = 256;
  const TypeId of = module.constants.type(id);
  if (ir::is_basic(of) || module.constants[id].is_zero) return initializer(ir::make_value(id));
  braces(of, [&](uint32_t i) {
    const ConstId part = module.constants.element(id, i);
    const bool is_large = (*this)[module.constants.type(part)].size > kMostNestedBytes;
    is_large ? initializer(ir::make_value(part)) : constant_initializer(part);
  });
}

void Printer::declare_constant(std::string_view name, ConstId id) {
  out << "static const ";
  declarator(module.constants.type(id), name);
  out << " = ";
  constant_initializer(id);
  out << ";\n";
}

// `inout` copies in and out, which WGSL's rules against aliasing make the same as a pointer.
void Printer::reference_parameter(TypeId store, std::string_view name, bool is_written) {
  if (is_written) out << "inout ";
  declarator(store, name);
}

}  // namespace woad::hlsl
