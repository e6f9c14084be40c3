#include "guards/word.hpp"

#include <fmt/format.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <spirv/unified1/spirv.hpp>

namespace woad::test::guards {
namespace {

constexpr uint32_t kSignBit = 1U << 31;

void trap_if_undefined(uint32_t op, uint32_t a, uint32_t b, uint32_t c) {
  const auto require = [&](bool is_defined, const char* fault) {
    if (!is_defined) throw Trap(fmt::format("{}: {:#x}, {:#x}", fault, a, b));
  };
  switch (op) {
    case spv::OpSRem:
    case spv::OpSMod: require(((a | b) & kSignBit) == 0, "a remainder of negative operands"); [[fallthrough]];
    case spv::OpSDiv: require(a != kSignBit || b != UINT32_MAX, "a division that overflows"); [[fallthrough]];
    case spv::OpUDiv:
    case spv::OpUMod: return require(b != 0, "a division by zero");
    case spv::OpShiftLeftLogical:
    case spv::OpShiftRightLogical:
    case spv::OpShiftRightArithmetic: return require(b < 32, "a shift by 32 or more");
    case spv::OpBitFieldSExtract:
    case spv::OpBitFieldUExtract: return require(uint64_t{b} + c <= 32, "a bit field out of bounds");
    case kExtended + GLSLstd450UClamp: return require(b <= c, "a clamp with crossed bounds");
    case kExtended + GLSLstd450SClamp: return require((b ^ kSignBit) <= (c ^ kSignBit), "a clamp with crossed bounds");
    default: break;
  }
}

uint32_t compute_extended(uint32_t instruction, uint32_t a, uint32_t b, uint32_t c) {
  const auto sa = static_cast<int32_t>(a);
  const auto sb = static_cast<int32_t>(b);
  switch (instruction) {
    case GLSLstd450SAbs: return sa < 0 ? -a : a;
    case GLSLstd450SSign: return std::clamp(sa, -1, 1);
    case GLSLstd450UMin: return std::min(a, b);
    case GLSLstd450SMin: return std::min(sa, sb);
    case GLSLstd450UMax: return std::max(a, b);
    case GLSLstd450SMax: return std::max(sa, sb);
    case GLSLstd450UClamp: return std::clamp(a, b, c);
    case GLSLstd450SClamp: return std::clamp(sa, sb, static_cast<int32_t>(c));
    case GLSLstd450FindILsb: return a == 0 ? -1 : std::countr_zero(a);
    case GLSLstd450FindUMsb: return std::bit_width(a) - 1;
    case GLSLstd450FindSMsb: return std::bit_width(sa < 0 ? ~a : a) - 1;
    default: throw Trap(fmt::format("the interpreter lacks instruction {} of GLSL.std.450", instruction));
  }
}

uint32_t reverse(uint32_t a, int width) {
  return width == 1 ? a & 1 : reverse(a, width / 2) << (width / 2) | reverse(a >> (width / 2), width / 2);
}

uint32_t compute_known(uint32_t op, uint32_t a, uint32_t b, uint32_t c) {
  trap_if_undefined(op, a, b, c);
  const auto sa = static_cast<int32_t>(a);
  const auto sb = static_cast<int32_t>(b);
  switch (op) {
    case spv::OpIAdd: return a + b;
    case spv::OpISub: return a - b;
    case spv::OpIMul: return a * b;
    case spv::OpSNegate: return -a;
    case spv::OpUDiv: return a / b;
    case spv::OpSDiv: return sa / sb;
    case spv::OpUMod:
    case spv::OpSMod:
    case spv::OpSRem: return a % b;
    case spv::OpShiftLeftLogical: return a << b;
    case spv::OpShiftRightLogical: return a >> b;
    case spv::OpShiftRightArithmetic: return sa >> b;
    case spv::OpBitwiseXor: return a ^ b;
    case spv::OpNot: return ~a;
    case spv::OpBitCount: return std::popcount(a);
    case spv::OpBitReverse: return reverse(a, 32);
    case spv::OpBitFieldUExtract: return c == 0 ? 0 : a << (32 - b - c) >> (32 - c);
    case spv::OpBitFieldSExtract: return c == 0 ? 0 : sa << (32 - b - c) >> (32 - c);
    case spv::OpLogicalNot: return a ^ 1;
    case spv::OpLogicalEqual:
    case spv::OpIEqual: return a == b;
    case spv::OpLogicalNotEqual:
    case spv::OpINotEqual: return a != b;
    case spv::OpULessThan: return a < b;
    case spv::OpULessThanEqual: return a <= b;
    case spv::OpUGreaterThan: return a > b;
    case spv::OpUGreaterThanEqual: return a >= b;
    case spv::OpSLessThan: return sa < sb;
    case spv::OpSLessThanEqual: return sa <= sb;
    case spv::OpSGreaterThan: return sa > sb;
    case spv::OpSGreaterThanEqual: return sa >= sb;
    default:
      if (op < kExtended) throw Trap(fmt::format("the interpreter lacks opcode {}", op));
      return compute_extended(op - kExtended, a, b, c);
  }
}

// An ordering is known if it is the same at both extremes.
Word order(uint32_t op, Word a, Word b) {
  const bool is_signed = op == spv::OpSLessThan || op == spv::OpSLessThanEqual || op == spv::OpSGreaterThan ||
                         op == spv::OpSGreaterThanEqual;
  const uint32_t sign = is_signed ? kSignBit : 0;
  const auto least = [&](Word word) { return word.bits | (word.unknown & sign); };
  const auto greatest = [&](Word word) { return word.bits | (word.unknown & ~sign); };
  return common_bits({compute_known(op, least(a), greatest(b), 0)}, {compute_known(op, greatest(a), least(b), 0)});
}

}  // namespace

Word compute(uint32_t op, Word a, Word b, Word c) {
  const uint32_t unknown = a.unknown | b.unknown | c.unknown;
  switch (op) {
    case spv::OpSelect: return a.unknown != 0 ? common_bits(b, c) : a.bits != 0 ? b : c;
    case spv::OpLogicalAnd:
    case spv::OpBitwiseAnd: return {a.bits & b.bits, unknown & (a.bits | a.unknown) & (b.bits | b.unknown)};
    case spv::OpLogicalOr:
    case spv::OpBitwiseOr: return {a.bits | b.bits, unknown & ~(a.bits | b.bits)};
    default: break;
  }
  if (unknown == 0) return {compute_known(op, a.bits, b.bits, c.bits)};
  if (op == spv::OpIAdd || op == spv::OpISub || op == spv::OpIMul) {
    const uint32_t carried = unknown | -unknown;
    return {compute_known(op, a.bits, b.bits, 0) & ~carried, carried};
  }
  if (op == spv::OpIEqual || op == spv::OpINotEqual) {
    return ((a.bits ^ b.bits) & ~unknown) != 0 ? Word{op == spv::OpINotEqual ? 1U : 0U} : Word{0, 1};
  }
  if (op >= spv::OpUGreaterThan && op <= spv::OpSLessThanEqual) return order(op, a, b);
  return op >= spv::OpLogicalEqual && op <= spv::OpLogicalNot ? Word{0, 1} : kUnknown;
}

}  // namespace woad::test::guards
