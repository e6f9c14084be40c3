// Subgroup matrices as values, against the same arithmetic on the host.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <random>

#include "run/matrix_fixture.hpp"
#include "support/half.hpp"

namespace woad::test {
namespace {

// Row by row. Its numbers are whole, and small enough for each result to be exact.
using Matrix = std::array<int, kSide * kSide>;

Matrix pick_matrix(uint32_t seed, int least, int greatest) {
  std::mt19937 random(seed);
  Matrix matrix;
  for (int& number : matrix) number = least + static_cast<int>(random() % (greatest - least + 1));
  return matrix;
}

Matrix filled(int number) { return pick_matrix(0, number, number); }

template <typename Operation>
Matrix combine(Matrix left, const Matrix& right, Operation operation) {
  std::ranges::transform(left, right, left.begin(), operation);
  return left;
}

Matrix multiply(const Matrix& left, const Matrix& right, Matrix sum = {}) {
  for (uint32_t i = 0; i < sum.size(); ++i) {
    for (uint32_t k = 0; k < kSide; ++k) sum[i] += left[i / kSide * kSide + k] * right[k * kSide + i % kSide];
  }
  return sum;
}

struct Component {
  std::string_view name;
  const char* scalar;
  uint32_t size;

  // An integer wraps around.
  [[nodiscard]] Bytes encode(const std::vector<Matrix>& matrices) const {
    Bytes bytes;
    for (const Matrix& matrix : matrices) {
      for (const int number : matrix) {
        const auto real = static_cast<float>(number);
        const uint32_t bits = name == "f16" ? to_half(real) : name == "f32" ? std::bit_cast<uint32_t>(real) : number;
        for (uint32_t i = 0; i < size; ++i) bytes.push_back(bits >> (8 * i));
      }
    }
    return bytes;
  }
};

constexpr Component kF16 = {"f16", "f16", 2};
constexpr Component kF32 = {"f32", "f32", 4};
constexpr Component kU8 = {"u8", "u32", 1};
constexpr Component kI8 = {"i8", "i32", 1};
constexpr Component kU32 = {"u32", "u32", 4};
constexpr Component kI32 = {"i32", "i32", 4};

class MatrixArithmetic : public MatrixFixture {
 protected:
  // Puts matrices in the next binding. Declares `name` as their type, `get_ROLE(i)` and `put_ROLE(i, m)`.
  std::string bind(const char* name, const char* role, const Component& component, const std::vector<Matrix>& all) {
    constexpr const char* kAccessors = R"(
      alias {0} = subgroup_matrix_{1}<{2}, 8, 8>;
      @group(0) @binding({3}) var<storage, read_write> words{3}: array<u32>;
      fn get_{1}(i: u32) -> {0} {{ return subgroupMatrixLoad<{0}, row_major>(&words{3}, i * 8 * {4}, {4}); }}
      fn put_{1}(i: u32, m: {0}) {{ subgroupMatrixStore<row_major>(&words{3}, i * 8 * {4}, m, {4}); }})";
    const auto binding = static_cast<uint32_t>(inputs.bindings.size());
    inputs.bindings[binding] = storage_buffer(component.encode(all));
    return fmt::format(kAccessors, name, role, component.name, binding, kSide * component.size / 4);
  }

  void expect_in_first_binding(const Component& component, const std::vector<Matrix>& expected) {
    EXPECT_EQ(inputs.bindings.at(0).data, component.encode(expected));
    inputs.bindings.clear();
  }

  // `given` and `used` are the scalar before and after it is clamped.
  void expect_scalar_operations(const char* role, const Component& component, int given, int used, bool is_constant) {
    SCOPED_TRACE(fmt::format("{} {} with {}", role, component.name, given));
    const Matrix start = pick_matrix(1, 1, 100);
    const std::string declarations = bind("M", role, component, std::vector(4, start)) + "var<immediate> given: i32;";
    const std::string body = fmt::format(R"(
      let s = {1}({2});
      put_{0}(0, subgroupMatrixScalarAdd(get_{0}(0), s));
      put_{0}(1, subgroupMatrixScalarSubtract(get_{0}(1), s));
      put_{0}(2, subgroupMatrixScalarMultiply(get_{0}(2), s));
      put_{0}(3, M(s));)",
                                         role, component.scalar, is_constant ? std::to_string(given) : "given");
    inputs.immediates = to_bytes<int>({given});
    dispatch(matrix_words(declarations, body), inputs);
    const Matrix scalar = filled(used);
    expect_in_first_binding(component, {combine(start, scalar, std::plus()), combine(start, scalar, std::minus()),
                                        combine(start, scalar, std::multiplies()), scalar});
  }

  // Results, and two each of left and right matrices.
  std::string bind_operands(const Component& operand, const Component& result, const std::vector<Matrix>& results) {
    std::string declarations = bind("Result", "result", result, results);
    declarations += bind("Left", "left", operand, lefts);
    return declarations + bind("Right", "right", operand, rights);
  }

  void pick_operands(int least, int greatest) {
    lefts = {pick_matrix(1, least, greatest), pick_matrix(2, least, greatest)};
    rights = {pick_matrix(3, least, greatest), pick_matrix(4, least, greatest)};
  }

  std::vector<Matrix> lefts;
  std::vector<Matrix> rights;
};

TEST_P(MatrixArithmetic, Products) {
  struct Configuration {
    Component operand;
    Component result;
    int least;
    int greatest;
  };
  for (const auto& [operand, result, least, greatest] :
       {Configuration{kF16, kF16, -9, 9}, {kF16, kF32, -9, 9}, {kU8, kU32, 0, 255}, {kI8, kI32, -128, 127}}) {
    SCOPED_TRACE(fmt::format("{} to {}", operand.name, result.name));
    pick_operands(least, greatest);
    const Matrix start = pick_matrix(5, least, greatest);
    const std::string body = fmt::format(R"(
      put_result(0, subgroupMatrixMultiply<{}>(get_left(0), get_right(1)));
      var sum = get_result(1);
      for (var k = 0u; k < 2; k++) {{ sum = subgroupMatrixMultiplyAccumulate(get_left(k), get_right(k), sum); }}
      put_result(1, sum);)",
                                         result.name);
    dispatch(matrix_words(bind_operands(operand, result, {start, start}), body), inputs);
    expect_in_first_binding(
        result, {multiply(lefts[0], rights[1]), multiply(lefts[1], rights[1], multiply(lefts[0], rights[0], start))});
  }
}

TEST_P(MatrixArithmetic, ScalarOperations) {
  expect_scalar_operations("left", kF16, -3, -3, false);
  expect_scalar_operations("result", kF32, -300, -300, false);
  expect_scalar_operations("result", kU32, 70000, 70000, false);
  expect_scalar_operations("result", kI32, -70000, -70000, true);
  expect_scalar_operations("left", kU8, 200, 200, false);
  expect_scalar_operations("right", kI8, -5, -5, true);
}

TEST_P(MatrixArithmetic, ScalarsAreClampedToEightBits) {
  for (const bool is_constant : {false, true}) {
    expect_scalar_operations("right", kU8, 256, 255, is_constant);
    expect_scalar_operations("left", kI8, 128, 127, is_constant);
    expect_scalar_operations("left", kI8, -129, -128, is_constant);
  }
  expect_scalar_operations("left", kU8, -2, 255, false);
}

TEST_P(MatrixArithmetic, InArraysAndStructs) {
  constexpr const char* kDeclarations = R"(
    var<immediate> one: u32;
    struct Pair { left: Left, count: u32, rights: array<Right, 2> }
    fn pair(i: u32) -> Pair { return Pair(get_left(i), 2, array(get_right(0), get_right(1))); }
    fn add_product(sum: ptr<function, Result>, both: Pair, i: u32) {
      *sum = subgroupMatrixMultiplyAccumulate(both.left, both.rights[i], *sum);
    })";
  constexpr const char* kBody = R"(
    var sums: array<array<Result, 2>, 2>;
    for (var i = 0u; i <= one; i++) {
      for (var k = 0u; k < 2; k++) { add_product(&sums[i][k], pair(i), k); }
    }
    let all = sums;
    for (var i = 0u; i < 4; i++) { put_result(i, all[i / 2][i % 2]); }
    put_result(4, sums[one + 5][one - 1]);)";
  pick_operands(-9, 9);
  inputs.immediates = to_bytes(Words{1});
  const std::string declarations = bind_operands(kF16, kF32, std::vector(5, filled(7))) + kDeclarations;
  dispatch(matrix_words(declarations, kBody), inputs);
  expect_in_first_binding(kF32,
                          {multiply(lefts[0], rights[0]), multiply(lefts[0], rights[1]), multiply(lefts[1], rights[0]),
                           multiply(lefts[1], rights[1]), multiply(lefts[1], rights[0])});
}

TEST_P(MatrixArithmetic, StartAsZerosOnEachLap) {
  constexpr const char* kDeclarations = R"(
    var<immediate> laps: u32;
    struct Holder { items: array<M, 2> })";
  constexpr const char* kBody = R"(
    for (var lap = 0u; lap < laps; lap++) {
      var alone: M;
      var held: Holder;
      if lap == 0 { alone = M(5); }
      alone = subgroupMatrixScalarAdd(alone, 1);
      held.items[laps - 1] = subgroupMatrixScalarAdd(held.items[laps - 1], 2);
      put_result(0, alone);
      put_result(1, held.items[1]);
    }
    put_result(2, M());
    put_result(3, Holder().items[laps]);)";
  inputs.immediates = to_bytes(Words{2});
  dispatch(matrix_words(bind("M", "result", kI32, std::vector(4, filled(7))) + kDeclarations, kBody), inputs);
  expect_in_first_binding(kI32, {filled(1), filled(2), filled(0), filled(0)});
}

INSTANTIATE_TEST_SUITE_P(Current, MatrixArithmetic, both_flavours(), name_of_version);

}  // namespace
}  // namespace woad::test
