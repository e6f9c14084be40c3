// The constant evaluator and the generated code are separate implementations of WGSL's operators, and must agree.
// To search further: RC_PARAMS="max_success=1000" woad-run-tests --gtest_filter='Expression.*'
// Suspect the driver too: Mesa 26.2 counts 64 bits in `countOneBits(sign(x))` and `countLeadingZeros(sign(x))`.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

#include "run/gpu.hpp"
#include "support/compile.hpp"

namespace woad::test {
namespace {

using Forms = std::vector<std::string>;
using Words = std::vector<uint32_t>;

constexpr size_t kInputCount = 16;
constexpr size_t kBatchSize = 60;
constexpr int kDepth = 3;

enum class Scalar : uint8_t { kI32, kU32, kBool };

struct Type {
  Scalar scalar;
  int width;
};

// In a form, `$` and a letter is a hole for an operand:
//   T  the form's own type          I, U, B  i32, u32 or bool, as wide as the form
//   t  its scalar                   i, u, b  the scalar i32, u32 or bool
//   2, 3, 4  that many of `t`       N, n     a small U or u, for counts of bits
// `#` is the name of the form's type.
// clang-format off
const Forms kIntegerForms = {
    "($T + $T)", "($T - $T)", "($T * $T)", "($T / $T)", "($T % $T)", "($t - $T)", "($T * $t)", "($T / $t)", "($t % $T)",
    "($T & $T)", "($T | $T)", "($T ^ $T)", "(~$T)", "($T << $N)", "($T >> $N)",
    "abs($T)", "min($T, $T)", "max($T, $T)", "clamp($T, $T, $T)", "select($T, $T, $B)", "select($T, $T, $b)",
    "countOneBits($T)", "countLeadingZeros($T)", "countTrailingZeros($T)", "firstLeadingBit($T)",
    "firstTrailingBit($T)", "reverseBits($T)", "extractBits($T, $n, $n)", "insertBits($T, $T, $n, $n)",
    "#($I)", "#($U)", "#($B)", "bitcast<#>($I)", "bitcast<#>($U)", "#(dot($2, $2))", "#(dot($3, $3))", "#($4[$u % 4])"};
const Forms kSignedForms = {
    "(-$T)", "sign($T)", "#(dot4I8Packed($u, $u))", "#(unpack4xI8($u)[$u % 4])"};
const Forms kUnsignedForms = {
    "#(dot4U8Packed($u, $u))", "#(unpack4xU8($u)[$u % 4])", "#(pack4xU8($4))", "#(pack4xU8Clamp($4))",
    "#(pack4xI8(vec4i($4)))", "#(pack4xI8Clamp(vec4i($4)))"};
const Forms kBoolForms = {
    "($I < $I)", "($I <= $I)", "($I > $I)", "($I >= $I)", "($I == $I)", "($U < $U)", "($U <= $U)", "($U > $U)",
    "($U >= $U)", "($U != $U)", "($T == $T)", "($T != $T)", "(!$T)", "($T & $T)", "($T | $T)", "#($b && $b)",
    "#($b || $b)", "#(all($2))", "#(any($3))", "#($I)", "#($U)", "select($T, $T, $T)"};
// clang-format on

template <typename T>
T pick(const std::vector<T>& choices) {
  return *rc::gen::elementOf(choices);
}

int pick_below(int limit) { return *rc::gen::inRange(0, limit); }

uint32_t pick_word() {
  switch (pick_below(3)) {
    case 0: return pick<uint32_t>({0, 1, 31, 32, 0x80, 0xFF, 0x7FFFFFFF, 0x80000000, 0x80000001, 0xFFFFFFFF});
    case 1: return static_cast<uint32_t>(pick_below(33) - 16);
    default: return *rc::gen::arbitrary<uint32_t>();
  }
}

std::string name_of(Type type) {
  const std::string scalar = type.scalar == Scalar::kI32 ? "i32" : type.scalar == Scalar::kU32 ? "u32" : "bool";
  return type.width == 1 ? scalar : fmt::format("vec{}<{}>", type.width, scalar);
}

// Some leaves are literals, since lowering treats constant operands specially.
std::string pick_leaf(Type type) {
  const bool is_literal = pick_below(4) == 0;
  std::vector<std::string> components;
  for (int i = 0; i < type.width; ++i) {
    const std::string word =
        is_literal ? fmt::format("{}u", pick_word()) : fmt::format("k[{}]", pick_below(kInputCount));
    components.push_back(type.scalar == Scalar::kBool ? fmt::format("bool({} & 1)", word)
                                                      : fmt::format("{}({})", name_of({type.scalar, 1}), word));
  }
  return type.width == 1 ? components[0] : fmt::format("vec{}({})", type.width, fmt::join(components, ", "));
}

std::string pick_form(Scalar scalar) {
  if (scalar == Scalar::kBool) return pick(kBoolForms);
  if (pick_below(8) != 0) return pick(kIntegerForms);
  return pick(scalar == Scalar::kI32 ? kSignedForms : kUnsignedForms);
}

std::string pick_expression(Type type, int depth);

std::string fill_hole(char hole, Type type, int depth) {
  const int width = hole >= 'a' ? 1 : type.width;
  switch (hole) {
    case 'T':
    case 't': return pick_expression({type.scalar, width}, depth);
    case 'I':
    case 'i': return pick_expression({Scalar::kI32, width}, depth);
    case 'U':
    case 'u': return pick_expression({Scalar::kU32, width}, depth);
    case 'B':
    case 'b': return pick_expression({Scalar::kBool, width}, depth);
    case 'N':
    case 'n': return fmt::format("({} % {})", pick_expression({Scalar::kU32, width}, depth), pick<int>({4, 17, 32}));
    default: return pick_expression({type.scalar, hole - '0'}, depth);
  }
}

std::string pick_expression(Type type, int depth) {
  if (depth == 0) return pick_leaf(type);
  const std::string form = pick_form(type.scalar);
  std::string text;
  for (size_t i = 0; i < form.size(); ++i) {
    if (form[i] == '$') {
      text += fill_hole(form[++i], type, pick_below(depth));
    } else if (form[i] == '#') {
      text += name_of(type);
    } else {
      text += form[i];
    }
  }
  return text;
}

// An expression of any type, widened to vec4u.
std::string pick_root() {
  const Type type = {pick<Scalar>({Scalar::kI32, Scalar::kI32, Scalar::kU32, Scalar::kU32, Scalar::kBool}),
                     1 + pick_below(4)};
  const std::string value = fmt::format("{}({})", name_of({Scalar::kU32, type.width}), pick_expression(type, kDepth));
  return type.width == 4 ? value : fmt::format("vec4({}, {}())", value, name_of({Scalar::kU32, 4 - type.width}));
}

// Each expression appears twice: where `k` is a buffer, and where a constant shadows it.
std::string shader_for(const Words& inputs, const std::vector<std::string>& expressions) {
  std::string source = fmt::format(R"(
    @group(0) @binding(0) var<storage> k: array<u32, {}>;
    @group(0) @binding(1) var<storage, read_write> computed: array<vec4u, {}>;
    @group(0) @binding(2) var<storage, read_write> folded: array<vec4u, {}>;
    const inputs = array({}u);
    @compute @workgroup_size(1) fn main() {{
  )",
                                   kInputCount, kBatchSize, kBatchSize, fmt::join(inputs, "u, "));
  for (size_t i = 0; i < expressions.size(); ++i) {
    source += fmt::format("computed[{0}] = {1};\n{{ const k = inputs; const value = {1}; folded[{0}] = value; }}\n", i,
                          expressions[i]);
  }
  return source + "}";
}

struct Batch {
  Words inputs = Words(kInputCount);
  std::vector<std::string> expressions = std::vector<std::string>(kBatchSize);
};

// A failure names the one expression that matters.
std::ostream& operator<<(std::ostream& stream, const Batch&) { return stream << "a batch"; }

Batch pick_batch() {
  Batch batch;
  for (uint32_t& word : batch.inputs) word = pick_word();
  for (std::string& expression : batch.expressions) expression = pick_root();
  return batch;
}

void check_batch() {
  Batch batch = *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::exec(pick_batch)));
  const Words& inputs = batch.inputs;
  std::vector<std::string>& expressions = batch.expressions;

  // What has no value as a constant, such as a division by zero, is left to shaders/integers.wgsl.
  std::erase_if(expressions,
                [&](const std::string& one) { return !Module::check(shader_for(inputs, {one}), "").value; });
  RC_ASSERT(expressions.size() > kBatchSize / 2);

  using Result = std::array<uint32_t, 4>;
  const Resource results = storage_buffer(std::vector<Result>(kBatchSize));
  Inputs buffers{{{0, storage_buffer(inputs)}, {1, results}, {2, results}}};
  dispatch(compile(shader_for(inputs, expressions)), buffers);
  const auto computed = from_bytes<Result>(buffers.bindings[1].data);
  const auto folded = from_bytes<Result>(buffers.bindings[2].data);
  for (size_t i = 0; i < expressions.size(); ++i) {
    if (computed[i] == folded[i]) continue;
    RC_FAIL(fmt::format("{}\nis ({}) at run time, but ({}) as a constant, for k = ({})", expressions[i],
                        fmt::join(computed[i], ", "), fmt::join(folded[i], ", "), fmt::join(inputs, ", ")));
  }
}

TEST(Expression, RunTimeAgreesWithConstantEvaluation) {
  setenv("RC_PARAMS", "seed=1 max_success=8", /*overwrite=*/0);
  EXPECT_TRUE(rc::check(check_batch));
}

}  // namespace
}  // namespace woad::test
