// Loads and stores of subgroup matrices, and their guards.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "run/matrix_fixture.hpp"

namespace woad::test {
namespace {

// A type of matrix in a type of array. Sizes are in bytes.
struct Layout {
  const char* matrix;
  uint32_t component_size;
  const char* element;
  uint32_t element_stride;

  // The elements that a row takes, which is the least stride.
  [[nodiscard]] uint32_t row() const { return (kSide * component_size + element_stride - 1) / element_stride; }
  [[nodiscard]] std::string aliases() const {
    return fmt::format("alias Matrix = subgroup_matrix_{}, 8, 8>; alias Element = {};", matrix, element);
  }
};

constexpr Layout kFloats = {"result<f32", 4, "f32", 4};
constexpr Layout kHalvesInWords = {"left<f16", 2, "u32", 4};
constexpr Layout kFloatsInVectors = {"result<f32", 4, "vec4f", 16};
constexpr Layout kBytesInVectors = {"right<u8", 1, "vec4u", 16};

// An array of `length` elements. The host sees it in binding 0, between `head` and `tail` other bytes.
struct Memory {
  const char* declarations;
  const char* pointer;
  uint32_t head = 0;
  uint32_t tail = 0;
  bool is_copied = false;  // From and to `outer`.
};

// A memory's declarations finish the last line.
constexpr const char* kInterface = R"(
  var<immediate> given: vec4u;
  @group(0) @binding(1) var<storage, read_write> out: array<u32>;
  @group(0) @binding(0) var<storage, read_write> )";
constexpr Memory kRuntimeSized = {"data: array<Element>;", "&data"};
constexpr Memory kTailOfStruct = {"data: S; struct S { head: mat2x4f, items: array<Element> }", "&data.items", 32};
constexpr Memory kFixedSize = {"data: array<array<Element, length>, 1>;", "&data[0]", 0, 1024};
constexpr Memory kView = {"data: buffer;", "bufferArrayView<array<Element>>(&data, 32, size)", 32, 32};
constexpr Memory kWholeView = {"data: buffer;", "bufferView<array<Element>>(&data, 0)"};
constexpr Memory kWorkgroup = {"outer: array<Element>; var<workgroup> data: array<Element, length>;", "&data", 0, 0,
                               true};
constexpr Memory kOpenWorkgroup = {
    "outer: array<Element>; override open: u32; var<workgroup> data: array<Element, open>;", "&data", 0, 0, true};
constexpr Memory kWorkgroupView = {"outer: array<Element>; var<workgroup> data: buffer<size>;",
                                   "bufferView<array<Element>>(&data, 0)", 0, 0, true};

// In elements.
struct Place {
  uint32_t offset;
  uint32_t stride;
};

struct Access {
  Place place;
  bool is_row_major;

  [[nodiscard]] const char* order() const { return is_row_major ? "row_major" : "col_major"; }
  // The proposal's formula.
  [[nodiscard]] size_t address(const Layout& layout, uint32_t row, uint32_t column) const {
    if (!is_row_major) std::swap(row, column);
    return (place.offset + place.stride * row) * layout.element_stride + column * layout.component_size;
  }
};

// Wherever a float starts in them, it is a normal number.
Bytes noise(size_t size) {
  std::mt19937 random(1);
  Bytes bytes(size);
  for (uint8_t& byte : bytes) byte = 4 + random() % 120;
  return bytes;
}

class MatrixMemory : public MatrixFixture {
 protected:
  // The body sees the array as `p`.
  Words compile_with(const Layout& layout, const Memory& memory, uint32_t length, std::string body) {
    const std::string constants =
        fmt::format("const length = {}u; const size = {}u;", length, length * layout.element_stride);
    if (memory.is_copied) {
      constexpr const char* kCopy =
          "workgroupBarrier(); for (var k = lane; k < length; k += 8) {{ {}; }} workgroupBarrier();";
      body = fmt::format(kCopy, "p[k] = outer[k]") + body + fmt::format(kCopy, "outer[k] = p[k]");
    }
    spirv.spec_constants = &memory == &kOpenWorkgroup;
    if (spirv.spec_constants) inputs.constants = specialize("override open: u32;", {{"open", 1.0 * length}});
    before = noise(memory.head + length * layout.element_stride + memory.tail);
    return matrix_words(layout.aliases() + constants + kInterface + memory.declarations,
                        fmt::format("let p = {}; {}", memory.pointer, body));
  }

  Bytes run(const Words& words) {
    inputs.bindings[0] = storage_buffer(before);
    dispatch(words, inputs);
    return inputs.bindings[0].data;
  }

  // `places` spells the offset and stride of the load, and then of the store.
  static std::string copy_code(const Access& from, const Access& to, const std::string& places) {
    return fmt::format(R"(
      let at = {};
      let m = subgroupMatrixLoad<Matrix, {}>(p, at.x, at.y);
      storageBarrier();
      workgroupBarrier();
      subgroupMatrixStore<{}>(p, at.z, m, at.w);)",
                       places, from.order(), to.order());
  }

  [[nodiscard]] Bytes after_copy(const Layout& layout, const Memory& memory, const Access& from,
                                 const Access& to) const {
    Bytes after = before;
    for (uint32_t row = 0; row < kSide; ++row) {
      for (uint32_t column = 0; column < kSide; ++column) {
        std::copy_n(&before.at(memory.head + from.address(layout, row, column)), layout.component_size,
                    &after.at(memory.head + to.address(layout, row, column)));
      }
    }
    return after;
  }

  void expect_copy(const Layout& layout, const Memory& memory, bool loads_rows, bool stores_rows) {
    SCOPED_TRACE(layout.aliases() + memory.declarations);
    const uint32_t unit = 16 / layout.element_stride;  // Vulkan's alignment.
    const Access from = {{unit, 3 * unit}, loads_rows};
    const Access to = {{26 * unit, 4 * unit}, stores_rows};
    inputs.immediates = to_bytes<Place>({from.place, to.place});
    const Bytes after = run(compile_with(layout, memory, 60 * unit, copy_code(from, to, "given")));
    EXPECT_EQ(after, after_copy(layout, memory, from, to));
  }

  // Transposes a matrix where it is, in an array with room for two.
  void expect_guards(const Layout& layout, const Memory& memory, bool are_constant = false) {
    SCOPED_TRACE(layout.aliases() + memory.declarations);
    const uint32_t row = layout.row();
    const std::vector<std::pair<Place, Place>> given_and_used = {
        {{8 * row, row}, {8 * row, row}},      // The last offset that fits.
        {{8 * row + 1, row}, {0, row}},        // One more.
        {{row, 2 * row}, {row, 2 * row}},      // Likewise, since the last row needs no gap after it.
        {{row + 1, 2 * row}, {0, 2 * row}},    // One more.
        {{2 * row, 3 * row}, {2 * row, row}},  // The stride is too large.
        {{row, row - 1}, {row, row}},          // Or too small.
        {{row, 0x24924925}, {row, row}},       // Seven of these wrap around to 3.
        {{-row, row}, {0, row}},               // The end wraps around.
        {{0x80000000 + row, 0}, {0, row}},     // The offset in bytes does.
    };
    Words words;
    for (const auto& [given, used] : given_and_used) {
      const std::string place = fmt::format("vec2u({}, {})", given.offset, given.stride);
      const Access from = {used, true};
      const Access to = {used, false};
      if (words.empty() || are_constant) {
        words = compile_with(layout, memory, 16 * row, copy_code(from, to, are_constant ? place + ".xyxy" : "given"));
      }
      inputs.immediates = to_bytes<Place>({given, given});
      EXPECT_EQ(run(words), after_copy(layout, memory, from, to)) << place;
    }
  }

  // The bytes of a matrix from an array of `length`, loaded with an offset and a stride that do not fit.
  Bytes load_floats(const Memory& memory, uint32_t length) {
    inputs.immediates = to_bytes(Words{1000, 1000, 0, 0});
    inputs.bindings[1] = storage_buffer(Bytes(kFloatBytes, 0xFF));
    run(compile_with(kFloats, memory, length, kLoad));
    return inputs.bindings[1].data;
  }

  Bytes store_floats(const Memory& memory, uint32_t length) {
    inputs.immediates = to_bytes(Words{1, 0, 0, 0});
    return run(
        compile_with(kFloats, memory, length, "subgroupMatrixStore<col_major>(p, given.x, Matrix(1), given.y);"));
  }

  static constexpr uint32_t kFloatBytes = kSide * kSide * 4;
  static constexpr const char* kLoad =
      "subgroupMatrixStore<row_major>(&out, 0, subgroupMatrixLoad<Matrix, row_major>(p, given.x, given.y), 8);";

  Bytes before;
};

TEST_P(MatrixMemory, BothOrdersForEachRole) {
  for (const Layout& layout : {kHalvesInWords, Layout{"right<f16", 2, "f16", 2}, kFloats}) {
    for (const int orders : {0, 1, 2, 3}) expect_copy(layout, kRuntimeSized, (orders & 1) != 0, (orders & 2) != 0);
  }
}

TEST_P(MatrixMemory, AnyElementHoldsAnyComponent) {
  const std::vector<Layout> layouts = {{"left<u8", 1, "u32", 4},
                                       {"right<i8", 1, "i32", 4},
                                       {"left<i8", 1, "f16", 2},
                                       {"right<f16", 2, "vec2h", 4},
                                       {"result<f16", 2, "vec3h", 8},
                                       {"left<f16", 2, "vec4h", 8},
                                       {"result<u32", 4, "vec2f", 8},
                                       {"result<i32", 4, "vec3i", 16},
                                       {"left<f16", 2, "vec3f", 16},
                                       kFloatsInVectors,
                                       kBytesInVectors};
  for (const Layout& layout : layouts) expect_copy(layout, kRuntimeSized, true, false);
}

TEST_P(MatrixMemory, AnyArrayWillDo) {
  for (const Memory* memory : {&kTailOfStruct, &kFixedSize, &kView, &kWorkgroup, &kOpenWorkgroup, &kWorkgroupView}) {
    for (const Layout& layout : {kFloats, Layout{"left<f16", 2, "f16", 2}, kBytesInVectors}) {
      expect_copy(layout, *memory, false, true);
    }
  }
}

// Workgroup memory has no layout in SPIR-V, so nothing there says that a vec3 takes the room of a vec4.
TEST_P(MatrixMemory, Vec3InWorkgroupMemoryHasItsPadding) {
  constexpr const char* kDeclarations = R"(
    @group(0) @binding(0) var<storage, read_write> data: array<vec4u, 16>;
    var<workgroup> triples: array<vec3u, 16>;)";
  constexpr const char* kBody = R"(
    let m = subgroupMatrixLoad<subgroup_matrix_result<u32, 8, 8>, row_major>(&data, 0, 2);
    subgroupMatrixStore<row_major>(&triples, 0, m, 2);
    storageBarrier();
    workgroupBarrier();
    for (var k = lane; k < 16; k += 8) { data[k] = vec4(triples[k], 0); })";
  Words numbers(kSide * kSide);
  std::iota(numbers.begin(), numbers.end(), 1);
  inputs.bindings[0] = storage_buffer(numbers);
  dispatch(matrix_words(kDeclarations, kBody), inputs);
  for (size_t i = 3; i < numbers.size(); i += 4) numbers[i] = 0;
  EXPECT_EQ(words_at(0), numbers);
}

class MatrixGuards : public MatrixMemory {};

TEST_P(MatrixGuards, InEachKindOfArray) {
  for (const Memory* memory :
       {&kRuntimeSized, &kTailOfStruct, &kFixedSize, &kView, &kWorkgroup, &kOpenWorkgroup, &kWorkgroupView}) {
    expect_guards(kFloats, *memory);
  }
}

TEST_P(MatrixGuards, CountElementsOfTheArray) {
  for (const Layout& layout : {kHalvesInWords, kFloatsInVectors, kBytesInVectors}) expect_guards(layout, kRuntimeSized);
  expect_guards(kFloatsInVectors, kView);
}

// Behind a `let`, a constant is no error, but the optimiser sees it.
TEST_P(MatrixGuards, AreFoldedRightly) {
  for (const Memory* memory : {&kRuntimeSized, &kFixedSize}) expect_guards(kHalvesInWords, *memory, true);
}

TEST_P(MatrixGuards, AStoreLeavesATooSmallArrayAlone) {
  for (const Memory* memory : {&kRuntimeSized, &kTailOfStruct, &kWholeView, &kOpenWorkgroup}) {
    for (const uint32_t length : {1, 63, 64}) {
      const Bytes after = store_floats(*memory, length);
      EXPECT_EQ(after == before, length < 64) << length << " elements in " << memory->declarations;
    }
  }
}

TEST_P(MatrixGuards, ALoadFromTooLittleWorkgroupMemoryGivesZeros) {
  for (const uint32_t length : {1, 63}) EXPECT_EQ(load_floats(kOpenWorkgroup, length), Bytes(kFloatBytes));
  const Bytes loaded = load_floats(kOpenWorkgroup, 64);
  EXPECT_EQ(loaded, before);
}

// A load from a binding has no such test, so the host must bind the reflection's least size.
TEST_P(MatrixGuards, TheLeastSizeOfABindingHoldsAMatrix) {
  for (const Memory* memory : {&kRuntimeSized, &kTailOfStruct, &kWholeView}) {
    const Bytes loaded = load_floats(*memory, 64);
    EXPECT_EQ(loaded, Bytes(before.begin() + memory->head, before.end()));
    EXPECT_EQ(reflection_of(source).bindings.at(0).min_size, before.size()) << memory->declarations;
  }
}

TEST_P(MatrixGuards, ATooSmallViewKeepsAMatrixInItsBuffer) {
  constexpr Memory kLastBytes = {"data: buffer;", "bufferArrayView<array<Element>>(&data, 512, size + given.w)", 512};
  const Bytes loaded = load_floats(kLastBytes, 4);
  EXPECT_NE(std::search(before.begin(), before.end(), loaded.begin(), loaded.end()), before.end());
  EXPECT_NO_THROW(store_floats(kLastBytes, 4));
}

INSTANTIATE_TEST_SUITE_P(Current, MatrixMemory, both_flavours(), name_of_version);
INSTANTIATE_TEST_SUITE_P(Current, MatrixGuards, testing::Values(SpirvOptions{}), name_of_version);

}  // namespace
}  // namespace woad::test
