// Types, their zero values, and constants.
#include "glsl/printer.hpp"
#include "ir/subgroup_matrix.hpp"

namespace woad::glsl {
namespace {

struct ScalarSpelling {
  std::string_view name;
  std::string_view prefix;  // Of `vec` and `mat`.
  std::string_view suffix;  // Of a literal.
  std::string_view zero;
};

constexpr ScalarSpelling spelling_of(Scalar scalar) {
  switch (scalar) {
    case Scalar::kI32: return {"int", "i", "", "0"};
    case Scalar::kU32: return {"uint", "u", "u", "0u"};
    case Scalar::kF16: return {"float16_t", "f16", "hf", "0.0hf"};
    case Scalar::kBool: return {"bool", "b", "", "false"};
    default: return {"float", "", "", "0.0"};
  }
}

char digit(uint32_t number) { return static_cast<char>('0' + number); }

}  // namespace

TypeId Printer::innermost(TypeId id) const {
  while ((*this)[id].kind == TypeKind::kArray) id = (*this)[id].element;
  return id;
}

std::string Printer::spell_basic_type(TypeId id) {
  if (ir::scalar_of(id) == Scalar::kF16) require(Feature::kF16);
  const ScalarSpelling scalar = spelling_of(ir::scalar_of(id));
  if (ir::is_scalar(id)) return std::string(scalar.name);
  std::string text(scalar.prefix);
  text += ir::is_matrix(id) ? "mat" : "vec";
  if (ir::is_matrix(id) && ir::columns_of(id) != ir::rows_of(id)) text += {digit(ir::columns_of(id)), 'x'};
  return text + digit(ir::rows_of(id));
}

std::string Printer::spell_subgroup_matrix(const ir::Type& matrix) {
  constexpr std::array<std::string_view, 3> kUses = {"A", "B", "Accumulator"};
  require(Feature::kSubgroupMatrices);
  require(Feature::kMemoryScopes);
  return capture([&] {
    out << "coopmat<" << type(ir::matrix_component(matrix)) << ", gl_ScopeSubgroup, " << matrix.shape.rows << ", "
        << matrix.shape.columns << ", gl_MatrixUse" << kUses[raw(matrix.shape.use)] << '>';
  });
}

// Textures and samplers are spelled where they are declared, since nothing else has their types.
std::string Printer::spell_type(TypeId id) {
  if (ir::is_basic(id)) return spell_basic_type(id);
  if (ir::is_narrow(id)) {
    require(Feature::kInt8);
    return id == TypeId::kI8 ? "int8_t" : "uint8_t";
  }
  const ir::Type& info = (*this)[id];
  switch (info.kind) {
    case TypeKind::kStruct: return std::string(declare_struct(id));
    case TypeKind::kSubgroupMatrix: return spell_subgroup_matrix(info);
    case TypeKind::kAtomic:
      if (!info.has(ir::kHasWideAtomic)) return std::string(type(info.element));
      require(Feature::kInt64);
      return "uint64_t";
    case TypeKind::kArray: {
      // The outer count comes first.
      std::string text(type(info.element));
      return text.insert(std::min(text.find('['), text.size()), '[' + std::to_string(info.count) + ']');
    }
    default: assert(id == TypeId::kVoid); return "void";
  }
}

std::string_view Printer::suffix(Scalar scalar) const { return spelling_of(scalar).suffix; }

void Printer::reference_parameter(TypeId store, std::string_view name, bool is_written) {
  out << (is_written ? "inout " : "") << type(store) << ' ' << name;
}

// glslang takes two constructors of arrays for those of matrices. It refuses one of subgroup matrices, and folds
// `mat3[1][2](constant)` to rubbish. A function stands in, but not in ES, where a global may call none.
std::string_view Printer::constructor_of(TypeId id) {
  const ir::Type& info = (*this)[id];
  if (info.kind != TypeKind::kArray || is_es()) return type(id);
  const TypeId leaf = innermost(id);
  const bool is_misfolded = ir::is_matrix(leaf) && info.count == 1 && info.element != leaf;
  if (!is_misfolded && (*this)[leaf].kind != TypeKind::kSubgroupMatrix) return type(id);
  has_calls_in_constants_ |= is_in_constant_;
  declare_once(raw(Op::kConstruct), raw(id), [&] {
    out << type(id) << " woad_array(";
    for (uint32_t i = 0; i < info.count; ++i) out << (i == 0 ? "" : ", ") << type(info.element) << " element" << i;
    out << ") {\n    " << type(id) << " elements;\n";
    for (uint32_t i = 0; i < info.count; ++i) out << "    elements[" << i << "] = element" << i << ";\n";
    out << "    return elements;\n}\n";
  });
  return "woad_array";
}

void Printer::construct(const Inst& inst) { call(constructor_of(inst.type), operands(inst)); }

// `id` is kNone for the zero of the type.
void Printer::define_constant(std::string_view name, TypeId of_type, ConstId id) {
  const bool was_in_constant = std::exchange(is_in_constant_, true);
  const std::string value = capture([&] {
    if (id == ConstId::kNone) return zero_parts(of_type);
    out << constructor_of(of_type) << '(';
    constant_parts(id);
    out << ')';
  });
  is_in_constant_ = was_in_constant;
  out << (has_calls_in_constants_ ? "" : "const ") << type(of_type) << ' ' << name << " = " << value << ";\n";
}

void Printer::declare_constant(std::string_view name, ConstId id) {
  define_constant(name, module.constants.type(id), id);
}

bool Printer::is_zeroed_by_call(TypeId id) const {
  const ir::Type& info = (*this)[id];
  return (info.kind == TypeKind::kArray || info.kind == TypeKind::kStruct) &&
         (info.size > kMostSpelledBytes || info.has(ir::kHasSubgroupMatrix));
}

void Printer::zero_parts(TypeId id) {
  out << constructor_of(id) << '(';
  for (uint32_t i = 0; i < (*this)[id].count && out.size() <= limits::kTextBytes; ++i) {
    if (i != 0) out << ", ";
    zero(module.types.part(id, i));
  }
  out << ')';
}

std::string_view Printer::declare_zero_function(TypeId id) {
  const std::string_view spelled = type(id);
  const std::string_view name = names.global("zero_value");
  declare([&] {
    out << spelled << ' ' << name << "() {\n";
    if ((*this)[id].kind == TypeKind::kStruct) {
      out << "    return ";
      zero_parts(id);
    } else {
      const std::string element = capture([&] { zero((*this)[id].element); });
      const uint32_t scope = names.open_scope();
      const std::string_view array = names.local("elements");
      const std::string_view i = names.local("i");
      names.close_scope(scope);
      out << "    " << spelled << ' ' << array << ";\n    for (int " << i << " = 0; " << i << " < " << (*this)[id].count
          << "; " << i << "++) " << array << '[' << i << "] = " << element << ";\n    return " << array;
    }
    out << ";\n}\n";
  });
  return name;
}

// GLSL has no short way to write the zero of an array or a struct.
void Printer::zero(TypeId id) {
  const ir::Type& info = (*this)[id];
  if (ir::is_scalar(id)) return void(out << spelling_of(info.scalar).zero);
  if (info.kind != TypeKind::kArray && info.kind != TypeKind::kStruct) {
    return void(out << type(id) << '(' << spelling_of(info.scalar).zero << ')');
  }
  if (!is_zeroed_by_call(id)) return zero_parts(id);
  if (is_in_constant_) {
    const std::string_view known = zeros_.memoize(pair_key(id, true), [&] {
      const std::string_view name = names.global("zeros");
      declare([&] { define_constant(name, id, ConstId::kNone); });
      return name;
    });
    return void(out << known);
  }
  const std::string_view function = zeros_.memoize(pair_key(id, false), [&] { return declare_zero_function(id); });
  out << function << "()";
}

}  // namespace woad::glsl
