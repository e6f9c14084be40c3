// Undoes what SPIR-V makes a compiler spell out.
#include "wgsl/folder.hpp"

namespace woad::wgsl {

using ir::Op;
using ir::TypeId;
using ir::ValueId;

void Folder::begin_function(uint32_t size) {
  work_.code.insts.clear();
  work_.code.operand_pool.clear();
  work_.code.insts.reserve(size);
  work_.code.operand_pool.reserve(size_t{2} * size);
}

ValueId Folder::fold(Op op, TypeId type, std::span<ValueId> operands, uint32_t detail) {
  const ValueId plainer = simplify(op, type, operands, detail);
  return plainer != ValueId::kNone ? plainer : add_guarded(op, type, operands, detail);
}

namespace {

bool holds_integers(TypeId type) { return ir::is_basic(type) && ir::is_integer(ir::scalar_of(type)); }

bool keeps_bits(Op op, TypeId from, TypeId to) {
  return op == Op::kBitcast || (op == Op::kConvert && holds_integers(from) && holds_integers(to));
}

}  // namespace

ValueId Folder::recast(TypeId type, ValueId value) {
  if (work_.code.is(value, Op::kBitcast) || work_.code.is(value, Op::kConvert)) {
    const ValueId inner = work_.code.operand(value, 0);
    if (keeps_bits(work_.code[value].op, work_.type_of(inner), work_.type_of(value))) value = inner;
  }
  const TypeId from = work_.type_of(value);
  if (from == type) return value;
  return add_guarded(keeps_bits(Op::kConvert, from, type) ? Op::kConvert : Op::kBitcast, type, {&value, 1});
}

// Also of one component.
ValueId Folder::swizzle(TypeId type, ValueId vector, uint32_t components) {
  constexpr uint32_t kInOrder = 0b11'10'01'00;
  const uint32_t count = ir::rows_of(type);
  const bool is_nested = work_.code.is(vector, Op::kSwizzle);
  const uint32_t inner = is_nested ? work_.code[vector].detail : kInOrder;
  uint32_t picked = 0;
  for (uint32_t i = 0; i < count; ++i) {
    picked |= ir::swizzle_component(inner, ir::swizzle_component(components, i)) << (2 * i);
  }
  if (is_nested) vector = work_.code.operand(vector, 0);
  const TypeId whole = work_.type_of(vector);
  if (whole == type && picked == (kInOrder & ((1U << (2 * count)) - 1))) return vector;
  if (count == 1 && work_.code.is(vector, Op::kConstruct) && work_.code[vector].operand_count == ir::rows_of(whole)) {
    return work_.code.operand(vector, picked);
  }
  return add_guarded(count == 1 ? Op::kMember : Op::kSwizzle, type, {&vector, 1}, picked);
}

// `vec4(v.x, v.y, v.z, w)` is `vec4(v.xyz, w)`, and `vec2(x, x)` is `vec2(x)`.
ValueId Folder::vector(TypeId type, std::span<const ValueId> parts) {
  const auto source_of = [&](ValueId part) {
    const ValueId whole = work_.code.is(part, Op::kMember) ? work_.code.operand(part, 0) : ValueId::kNone;
    return whole != ValueId::kNone && ir::is_vector(work_.type_of(whole)) ? whole : ValueId::kNone;
  };
  SmallVector<ValueId, 4> joined;
  if (ir::is_scalar(work_.type_of(parts[0])) && std::ranges::count(parts, parts[0]) == std::ssize(parts)) {
    joined.push_back(parts[0]);
    parts = {};
  }
  for (uint32_t at = 0, end = 0; at < parts.size(); at = end) {
    const ValueId source = source_of(parts[at]);
    uint32_t components = 0;
    for (; end < parts.size() && source != ValueId::kNone && source_of(parts[end]) == source; ++end) {
      components |= work_.code[parts[end]].detail << (2 * (end - at));
    }
    end = std::max(end, at + 1);
    joined.push_back(end == at + 1 ? parts[at]
                                   : swizzle(ir::basic_type(ir::scalar_of(type), end - at), source, components));
  }
  const bool is_whole = joined.size() == 1 && work_.type_of(joined[0]) == type;
  return is_whole ? joined[0] : add_guarded(Op::kConstruct, type, joined);
}

// The vector itself if its components may differ.
ValueId Folder::repeated_scalar(ValueId vector) const {
  if (ir::is_constant(vector) && work_.constants[ir::as_constant(vector)].form == ir::Constant::Form::kSplat) {
    return ir::make_value(work_.constants.element(ir::as_constant(vector), 0));
  }
  const bool is_splat = work_.code.is(vector, Op::kConstruct) && work_.code[vector].operand_count == 1;
  return is_splat ? work_.code.operand(vector, 0) : vector;
}

bool Folder::is_number(ValueId value, int number) const {
  value = repeated_scalar(value);
  if (!ir::is_constant(value) || !ir::is_scalar(work_.type_of(value))) return false;
  const bool is_float = ir::is_float(ir::scalar_of(work_.type_of(value)));
  const uint64_t bits = is_float ? std::bit_cast<uint64_t>(static_cast<double>(number)) : static_cast<uint64_t>(number);
  return work_.constants[ir::as_constant(value)].bits == bits;
}

ValueId Folder::simplify(Op op, TypeId type, std::span<ValueId> operands, uint32_t detail) {
  switch (op) {
    case Op::kBitcast:
    case Op::kConvert:
      return keeps_bits(op, work_.type_of(operands[0]), type) ? recast(type, operands[0]) : ValueId::kNone;
    case Op::kMember:
      if (ir::is_vector(work_.type_of(operands[0]))) return swizzle(type, operands[0], detail);
      return work_.code.is(operands[0], Op::kConstruct) ? work_.code.operand(operands[0], detail) : ValueId::kNone;
    case Op::kSwizzle: return swizzle(type, operands[0], detail);
    case Op::kConstruct: return ir::is_vector(type) ? vector(type, operands) : ValueId::kNone;
    case Op::kNot: return work_.code.is(operands[0], Op::kNot) ? work_.code.operand(operands[0], 0) : ValueId::kNone;
    case Op::kSelect: {
      const bool converts = is_number(operands[0], 0) && is_number(operands[1], 1) &&
                            ir::rows_of(work_.type_of(operands[2])) == ir::rows_of(type);
      if (converts) return add_guarded(Op::kConvert, type, operands.subspan(2));
      operands[2] = repeated_scalar(operands[2]);
      return ValueId::kNone;
    }
    case Op::kMix: operands[2] = repeated_scalar(operands[2]); return ValueId::kNone;
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kRemainder:
      // `v * vec3(x)` is `v * x`.
      for (const size_t side : {size_t{1}, size_t{0}}) {
        if (ir::is_vector(type) && work_.type_of(operands[0]) == work_.type_of(operands[1])) {
          operands[side] = repeated_scalar(operands[side]);
        }
      }
      return ValueId::kNone;
    default: return ValueId::kNone;
  }
}

}  // namespace woad::wgsl
