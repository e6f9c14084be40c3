#include "generator/forms.hpp"

namespace woad::test {
namespace {

using Forms = std::vector<Form>;

const std::string kOverflows = "(min(#T({0}), #T()) == #T(#t(0x80000000u))) & (#T({1}) == ~#T())";
const std::string kDivisor = "select(#T({1}), #T(1), (#T({1}) == #T()) | (" + kOverflows + "))";
const std::string kQuotient = "{0} / " + kDivisor;
const std::string kRemainder = "{0} % " + kDivisor;
const std::string kShiftLeft = "{0} * #T(#U(1) << ({1} % 32))";
const std::string kShiftRight = "{0} >> ({1} % 32)";
const std::string kClamp = "clamp({0}, min({1}, {2}), {2})";
const std::string kExtractBits = "extractBits({0}, min({1}, 32), min({2}, 32 - min({1}, 32)))";
const std::string kInsertBits = "insertBits({0}, {1}, min({2}, 32), min({3}, 32 - min({2}, 32)))";

// For a float that may have left its range.
Form limited(const std::string& pattern) { return {"clamp(" + pattern + ", #T(-16), #T(16))"}; }

// clang-format off
// A reference is loaded after its index is evaluated, so what a form indexes must not be one: hence `#4($4)`.
const Forms kCommon = {
    {"select($T, $T, $B)"}, {"select($T, $T, $b)"}, {"#T($t)"}, {"#T($B)"}, {"#T(#4($4)[$u % 4])"}};
const Forms kVectorsOf2 = {{"#T($4.wx)"}, {"#T($3.bb)"}};
const Forms kVectorsOf3 = {{"#T($4.zwy)"}, {"#T($2.grg)"}, {"#T($2, $t)"}, {"#T($t, $2)"}};
const Forms kVectorsOf4 = {{"#T($4.ywxz)"}, {"#T($3.zzxy)"}, {"#T($2, $2)"}, {"#T($t, $2, $t)"}, {"#T($3, $t)"}};

const Forms kBools = {
    {"($I < $I)"}, {"($I <= $I)"}, {"($I > $I)"}, {"($I >= $I)"}, {"($I == $I)"},
    {"($U < $U)"}, {"($U <= $U)"}, {"($U > $U)"}, {"($U >= $U)"}, {"($U != $U)"},
    {"($F < $F)"}, {"($F >= $F)"}, {"($F != $F)"}, {"($H <= $H)"}, {"($H > $H)"}, {"($H == $H)"},
    {"($T == $T)"}, {"($T != $T)"}, {"(!$T)"}, {"($T & $T)"}, {"($T | $T)"},
    {"#T(all($2))"}, {"#T(any($3))"}, {"#T(all($b))"}, {"#T($I)"}, {"#T($U)"}, {"#T($F)"}, {"#T($H)"}};

const Forms kIntegers = {
    {"($T + $T)"}, {"($T - $T)"}, {"($T * $T)"}, {"($t - $T)"}, {"($T * $t)"},
    {"($T / $!T)", kQuotient}, {"($!T / $+T)", kQuotient}, {"($T / $!t)", kQuotient}, {"($T / 7)"},
    {"($T % $!T)", kRemainder}, {"($!T % $+T)", kRemainder}, {"($t % $!T)", kRemainder}, {"($T % 8)"},
    {"($T & $T)"}, {"($T | $T)"}, {"($T ^ $T)"}, {"(~$T)"},
    {"($!T << $%U)", kShiftLeft}, {"($T << $!U)", kShiftLeft}, {"(($T & #T(1)) << ($U % 31))"},
    {"($T >> $%U)"}, {"($T >> $!U)", kShiftRight},
    {"abs($T)"}, {"min($T, $T)"}, {"max($T, $T)"},
    {"clamp($T, $!T, $T)", kClamp}, {"clamp($T, $T, $!T)", kClamp}, {"clamp($T, #T(3), #T(200))"},
    {"countOneBits($T)"}, {"countLeadingZeros($T)"}, {"countTrailingZeros($T)"},
    {"firstLeadingBit($T)"}, {"firstTrailingBit($T)"}, {"reverseBits($T)"},
    {"extractBits($T, $u % 17, $u % 17)"}, {"extractBits($T, $!%u, $%u)", kExtractBits},
    {"extractBits($T, $u, $!u)", kExtractBits},
    {"insertBits($T, $T, $u % 17, $u % 17)"}, {"insertBits($T, $T, $%u, $!%u)", kInsertBits},
    {"insertBits($T, $T, $!u, $u)", kInsertBits},
    {"#T($I)"}, {"#T($U)"}, {"#T($F * 0.75)"}, {"#T($F * 0x1p29)"}, {"#T($H * 0.75)"},
    {"bitcast<#T>($I)"}, {"bitcast<#T>($U)"}, {"#T(dot($2, $2))"}, {"#T(dot($3, $3))"}};
const Forms kSigned = {{"(-$T)"}, {"sign($T)"}, {"#T(dot4I8Packed($u, $u))"}, {"#T(unpack4xI8($u)[$u % 4])"}};
const Forms kUnsigned = {
    {"#T(dot4U8Packed($u, $u))"}, {"#T(unpack4xU8($u)[$u % 4])"}, {"#T(pack4xU8($4))"}, {"#T(pack4xU8Clamp($4))"},
    {"#T(pack4xI8(vec4i($4)))"}, {"#T(pack4xI8Clamp(vec4i($4)))"}};

const Forms kFloats = {
    limited("$T + $T"), limited("$T - $T"), limited("$T * $T"), limited("$t + $T"), limited("$T - $t"),
    limited("$T * $t"), limited("fma($T, $T, $T)"), limited("#T(dot($V, $V))"),
    {"(-$T)"}, {"abs($T)"}, {"sign($T)"}, {"min($T, $T)"}, {"max($T, $T)"}, {"clamp($T, -abs($T), abs($T))"},
    {"step($T, $T)"}, {"saturate($T)"}, {"floor($T * 0.25)"}, {"ceil($T * 0.25)"}, {"trunc($T * 0.25)"},
    {"round($T * 0.25)"}, {"(fract($T * 0.25) * 4)"}, {"modf($T * 0.25).whole"},
    {"#T($F)"}, {"#T($H)"}, {"#T($I % 17)"}, {"#T(#F($U & #U(0xF0000000)) * 0x1p-28)"}};
const Forms kFloatVectors = {
    limited("$M * $V"), limited("$V * $W"), limited("($M * $W)[$u % 2]"), limited("($M + $M)[$u % 2]"),
    limited("($M - $M)[$u % 2]"), limited("($t * $M)[$u % 2]")};
const Forms kMatrices = {{"transpose($W)"}, {"#T($F)"}, {"#T($H)"}, {"($T * sign($t))"}};

const Forms kBoolAssignments = {{"$T &= $T", "{0} & {1}"}, {"$T |= $T", "{0} | {1}"}};
const Forms kIntegerAssignments = {
    {"$T += $T", "{0} + {1}"}, {"$T -= $t", "{0} - {1}"}, {"$T *= $T", "{0} * {1}"},
    {"$T /= $+T", kQuotient}, {"$T %= $!t", kRemainder}, {"$T <<= $%U", kShiftLeft}, {"$T >>= $!U", kShiftRight},
    {"$T &= $T", "{0} & {1}"}, {"$T |= $T", "{0} | {1}"}, {"$T ^= $T", "{0} ^ {1}"}};
const Forms kSteps = {{"$T++", "{0} + 1"}, {"$T--", "{0} - 1"}};
const Forms kFloatAssignments = {{"$T *= sign($t)", "{0} * sign({1})"}};
// clang-format on

void add_if(bool applies, const Forms& more, Forms& forms) {
  if (applies) forms.insert(forms.end(), more.begin(), more.end());
}

}  // namespace

Forms expression_forms(const Type& type) {
  if (!type.is_scalar_or_vector()) return type.kind == Type::Kind::kMatrix ? kMatrices : Forms();
  Forms forms = type.is_float() ? kFloats : type.scalar == Scalar::kBool ? kBools : kIntegers;
  add_if(type.scalar == Scalar::kI32, kSigned, forms);
  add_if(type.scalar == Scalar::kU32, kUnsigned, forms);
  add_if(type.is_float() && type.rows > 1, kFloatVectors, forms);
  add_if(type.rows > 1, type.rows == 2 ? kVectorsOf2 : type.rows == 3 ? kVectorsOf3 : kVectorsOf4, forms);
  add_if(true, kCommon, forms);
  return forms;
}

Forms assignment_forms(const Type& type) {
  const bool is_integer = type.is_scalar_or_vector() && type.scalar <= Scalar::kI32;
  Forms forms(is_integer ? 4 : 2, {"$T = $T", "{1}"});
  add_if(is_integer, kIntegerAssignments, forms);
  add_if(is_integer && type.rows == 1, kSteps, forms);
  add_if(type.scalar == Scalar::kBool, kBoolAssignments, forms);
  add_if(type.is_float(), kFloatAssignments, forms);
  return forms;
}

Form form_from_word(const Type& type) {
  return {type.is_float() ? "#T(i32($u) % 7)" : type.scalar == Scalar::kBool ? "bool($u & 1)" : "i32($u)"};
}

}  // namespace woad::test
