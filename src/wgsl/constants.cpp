// Literals, and constants made of them. An i32 or an f32 needs no suffix: operations on literals alone have been
// folded, so an abstract number always meets its type, or becomes it by default.
#include <cfloat>
#include <cmath>

#include "base/format.hpp"
#include "wgsl/printer.hpp"

namespace woad::wgsl {

// A call of a function is never a const-expression.
void Printer::non_finite(TypeId scalar, double value) {
  const bool is_half = scalar == TypeId::kF16;
  std::string_view& name = from_bits_[is_half ? 1 : 0];
  if (name.empty()) {
    name = names_.global(is_half ? "f16_from_bits" : "f32_from_bits");
    const size_t start = out_.size();
    out_ << "fn " << name << "(bits: u32) -> " << type(scalar) << " {\n    return "
         << (is_half ? "bitcast<vec2h>(bits).x" : "bitcast<f32>(bits)") << ";\n}\n";
    move_to(helpers_, start);
  }
  const auto bits = std::bit_cast<uint32_t>(static_cast<float>(value));
  const uint32_t half_bits = (bits >> 16 & 0xFC00U) | (bits >> 13 & 0x3FFU);
  out_ << name << woad::format("({:#x}u)", is_half ? half_bits : bits);
}

void Printer::scalar_constant(ConstId id, Binds context) {
  const TypeId scalar = work_.constants.type(id);
  if (scalar == TypeId::kBool) return void(out_ << (work_.constants.as_bool(id) ? "true" : "false"));
  if (ir::is_integer(ir::scalar_of(scalar))) {
    const int64_t value = work_.constants.as_integer(id);
    return parenthesize(value < 0 ? Binds::kUnary : Binds::kPostfix, context,
                        [&] { out_ << value << (scalar == TypeId::kU32 ? "u" : ""); });
  }
  const double value = work_.constants.as_float(id);
  if (!std::isfinite(value)) return non_finite(scalar, value);
  parenthesize(std::signbit(value) ? Binds::kUnary : Binds::kPostfix, context, [&] {
    // The fewest digits of the largest f32 are past it, which is an error.
    std::fabs(value) == FLT_MAX ? out_ << (value < 0 ? "-" : "") << "0x1.fffffep+127" : out_.float_literal(value);
    if (scalar == TypeId::kF16) out_ << 'h';
  });
}

void Printer::composite_constant(ConstId id) {
  const ir::Constant info = work_.constants[id];
  const bool is_splat = ir::is_vector(info.type) && info.form == ir::Constant::Form::kSplat;
  const uint32_t count = is_splat ? 1 : info.is_zero ? 0 : work_.types[info.type].count;
  out_ << type(info.type) << '(';
  for (uint32_t i = 0; i < count; ++i) {
    if (i != 0) out_ << ", ";
    constant(work_.constants.element(id, i), Binds::kAny);
  }
  out_ << ')';
}

void Printer::constant(ConstId id, Binds context) {
  constexpr uint8_t kDeepestInline = 2;
  constexpr uint32_t kLargestInline = 64;
  const ir::Constant info = work_.constants[id];
  if (info.form == ir::Constant::Form::kScalar) return scalar_constant(id, context);
  const ir::Type& shape = work_.types[info.type];
  if (info.is_zero || (shape.depth <= kDeepestInline && shape.size <= kLargestInline && !shape.has(ir::kHasArray))) {
    return composite_constant(id);
  }
  // Any other is printed once, since it may share its parts to any depth.
  const bool is_finite = folder_.is_finite(id);
  out_ << constant_names_.memoize(raw(id), [&] {
    const std::string_view name = names_.global(shape.kind == TypeKind::kArray ? "table" : "constant");
    const size_t start = out_.size();
    is_finite ? out_ << "const " << name << " = "
              : out_ << "fn " << name << "() -> " << type(info.type) << " {\n    return ";
    composite_constant(id);
    out_ << (is_finite ? ";\n" : ";\n}\n");
    move_to(is_finite ? constants_ : helpers_, start);
    return name;
  });
  if (!is_finite) out_ << "()";
}

}  // namespace woad::wgsl
