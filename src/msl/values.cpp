// Arrays and structs as values and as constants.
#include "msl/printer.hpp"

namespace woad::msl {
namespace {

// A constant that is printed in full repeats the parts that it shares.
constexpr uint32_t kMostNestedBytes = 16384;

}  // namespace

void Printer::zero(TypeId id) {
  if ((*this)[id].has(ir::kHasSubgroupMatrix)) return zero_subgroup_matrices(id);
  out << type(id) << "{}";
}

void Printer::construct(const Inst& inst) { pattern(ir::is_basic(inst.type) ? "$T($*)" : "$T{$*}", inst); }

// Metal cannot link a constant that needs code to make it, as a matrix may, or a copy of another constant.
bool Printer::is_made_by_call(TypeId id) {
  const ir::Type& info = (*this)[id];
  const bool is_flat = info.kind == TypeKind::kArray && ir::is_basic(info.element);
  return layouts_[id].has_matrix || (!is_flat && info.size > kMostNestedBytes);
}

void Printer::declare_constant(std::string_view name, ConstId id) {
  const TypeId whole = module.constants.type(id);
  if (is_made_by_call(whole)) {
    out << type(whole) << ' ' << name << "() {\n    return {";
    constant_parts(id);
    out << "};\n}\n";
  } else {
    out << "constant " << type(whole) << ' ' << name << " = ";
    whole_constant(id);
    out << ";\n";
  }
}

void Printer::whole_constant(ConstId id) {
  out << '{';
  for (uint32_t i = 0; i < (*this)[module.constants.type(id)].count && !is_past_limit(); ++i) {
    const ConstId part = module.constants.element(id, i);
    if (i != 0) out << ", ";
    if (ir::is_basic(module.constants.type(part)) || module.constants[part].is_zero) {
      constant(part);
    } else {
      out << type(module.constants.type(part));
      whole_constant(part);
    }
  }
  out << '}';
}

}  // namespace woad::msl
