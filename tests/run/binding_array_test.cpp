#include "run/fixture.hpp"

namespace woad::test {
namespace {

// Element k of each array of textures has k + 1 texels in a row, so its size tells which it is, as its texels do.
constexpr const char* kArrays = R"(
  requires sized_binding_array, texel_buffers;
  alias Sampled = binding_array<texture_2d<f32>, 3>;
  alias Stored = binding_array<texture_storage_2d<r32uint, read_write>, 3>;
  @group(0) @binding(0) var sampled: Sampled;
  @group(0) @binding(1) var stored: Stored;
  @group(0) @binding(2) var texels: binding_array<texel_buffer<r32uint, read_write>, 3>;
  @group(0) @binding(3) var samplers: binding_array<sampler, 2>;
  @group(0) @binding(4) var<storage, read_write> values: array<u32>;

  fn first(t: texture_2d<f32>) -> u32 { return u32(textureLoad(t, vec2(0), 0).r); }
  fn first_of(all: Sampled, i: u32) -> u32 { return first(all[i]); }
  fn sample(t: texture_2d<f32>, s: sampler) -> u32 { return u32(textureSampleLevel(t, s, vec2(0.625), 0).r); }
  fn put(t: texture_storage_2d<r32uint, read_write>, x: u32, value: u32) -> u32 {
    textureStore(t, vec2(x, 0), vec4(value));
    return 0;
  }
  fn put_texel(i: u32, x: u32, value: u32) -> u32 {
    textureStore(texels[i], x, vec4(value));
    return 0;
  })";

class BindingArray : public Fixture {
 protected:
  BindingArray() {
    for (const Words& row : {Words{10}, Words{20, 28}, Words{30, 38, 46}}) {
      const VkExtent2D size = {static_cast<uint32_t>(row.size()), 1};
      const std::vector<float> floats(row.begin(), row.end());
      inputs.binding_arrays[0].push_back(sampled_texture(VK_FORMAT_R32_SFLOAT, size, floats));
      inputs.binding_arrays[1].push_back(storage_texture(VK_FORMAT_R32_UINT, size, row));
      inputs.binding_arrays[2].push_back(texel_buffer(VK_FORMAT_R32_UINT, row));
    }
    inputs.binding_arrays[3] = {{.type = VK_DESCRIPTOR_TYPE_SAMPLER, .filter = VK_FILTER_NEAREST},
                                {.type = VK_DESCRIPTOR_TYPE_SAMPLER, .filter = VK_FILTER_LINEAR}};
  }

  // The value of `expression` for each value of `i`, in one workgroup. `same` is a uniform 1.
  Words evaluate(const std::string& expression, const Words& indices = {0}, const std::string& statements = "") {
    inputs.bindings[4] = storage_buffer(indices);
    inputs.immediates = to_bytes(Words{1});
    const std::string main = "var<immediate> same: u32; @compute @workgroup_size(" + std::to_string(indices.size()) +
                             ") fn main(@builtin(local_invocation_index) n: u32) { let i = values[n];" + statements +
                             "values[n] = " + expression + "; }";
    dispatch(words_of(kArrays + main), inputs);
    return words_at(4);
  }

  [[nodiscard]] std::vector<Words> rows_of(uint32_t binding) const {
    std::vector<Words> rows;
    for (const Resource& one : inputs.binding_arrays.at(binding)) rows.push_back(from_bytes<uint32_t>(one.data));
    return rows;
  }
};

TEST_P(BindingArray, ConstantIndices) {
  EXPECT_EQ(evaluate("first(sampled[0]) + 100 * first(sampled[2])"), Words{3010});
  EXPECT_EQ(evaluate("textureDimensions(sampled[1]).x + 10 * textureDimensions(stored[2]).x"), Words{32});
  EXPECT_EQ(evaluate("textureLoad(stored[1], vec2(1, 0)).r + 100 * textureLoad(texels[2], 2).r"), Words{4628});
  EXPECT_EQ(evaluate("sample(sampled[1], samplers[0]) + 100 * sample(sampled[1], samplers[1])"), Words{2628});
}

TEST_P(BindingArray, StoresReachOneElement) {
  evaluate("put(stored[1], 1, 7) + put(stored[0], 1, 8)");
  EXPECT_EQ(rows_of(1), (std::vector<Words>{{10}, {20, 7}, {30, 38, 46}}));
}

TEST_P(BindingArray, IsOneBindingInTheReflection) {
  const Reflection reflection = reflection_of(kArrays);
  for (const auto& [binding, elements] : inputs.binding_arrays) {
    EXPECT_EQ(reflection.bindings.at(binding).array_size, elements.size());
  }
}

class IndexedBindingArray : public BindingArray {
 protected:
  void SetUp() override {
    if (!device().has_descriptor_indexing) GTEST_SKIP() << "the driver lacks VK_EXT_descriptor_indexing";
  }
};

// Neighbours differ, and the last four are out of range.
const Words kIndices = {2, 0, 1, 0, 3, 1000, 0x80000000, UINT32_MAX};
const Words kFirstTexels = {30, 10, 20, 10, 30, 30, 30, 30};

TEST_P(IndexedBindingArray, UniformIndices) {
  EXPECT_EQ(evaluate("first(sampled[same]) + 100 * first(sampled[same + 7])"), Words{3020});
  EXPECT_EQ(evaluate("sum", {0}, "var sum = 0u; for (var k = 0; k < 3; k++) { sum = sum * 100 + first(sampled[k]); }"),
            Words{102030});
}

TEST_P(IndexedBindingArray, EachInvocationLoadsFromItsOwn) {
  EXPECT_EQ(evaluate("u32(textureLoad(sampled[i], vec2(0), 0).r)", kIndices), kFirstTexels);
  EXPECT_EQ(evaluate("textureLoad(stored[i32(i)], vec2(0)).r", kIndices), kFirstTexels);
  EXPECT_EQ(evaluate("textureLoad(texels[i], 0).r", kIndices), kFirstTexels);
}

TEST_P(IndexedBindingArray, GuardsTakeTheSizeOfTheChosenElement) {
  const Words last_texels = {46, 10, 28, 10, 46, 46, 46, 46};
  EXPECT_EQ(evaluate("textureDimensions(sampled[i]).x", kIndices), (Words{3, 1, 2, 1, 3, 3, 3, 3}));
  EXPECT_EQ(evaluate("u32(textureLoad(sampled[i], vec2(9), 0).r)", kIndices), last_texels);
  EXPECT_EQ(evaluate("textureLoad(stored[i], vec2(9)).r", kIndices), last_texels);
  EXPECT_EQ(evaluate("textureLoad(texels[i], 9).r", kIndices), last_texels);
}

TEST_P(IndexedBindingArray, EachInvocationStoresToItsOwn) {
  evaluate("put(stored[i], n, n + 1) + put_texel(i, n, n + 5)", {0, 1, 77, 1});
  EXPECT_EQ(rows_of(1), (std::vector<Words>{{1}, {20, 2}, {30, 38, 3}}));
  EXPECT_EQ(rows_of(2), (std::vector<Words>{{5}, {20, 6}, {30, 38, 7}}));
}

TEST_P(IndexedBindingArray, TexturesAndSamplersAreChosenApart) {
  EXPECT_EQ(evaluate("u32(textureSampleLevel(sampled[1], samplers[i], vec2(0.625), 0).r)", {1, 0, 9}),
            (Words{26, 28, 26}));
  EXPECT_EQ(evaluate("u32(textureSampleLevel(sampled[i], samplers[1], vec2(0.625), 0).r)", {2, 0, 1}),
            (Words{41, 10, 26}));
  EXPECT_EQ(evaluate("sample(sampled[i / 2], samplers[i % 2])", {5, 2, 4, 3, 0}), (Words{41, 28, 38, 26, 10}));
}

TEST_P(IndexedBindingArray, ThroughLetsAndParameters) {
  EXPECT_EQ(evaluate("first(sampled[i])", kIndices), kFirstTexels);
  EXPECT_EQ(evaluate("first_of(sampled, i)", kIndices), kFirstTexels);
  EXPECT_EQ(evaluate("first(all[i])", kIndices, "let all = sampled;"), kFirstTexels);
  EXPECT_EQ(evaluate("first(one)", kIndices, "var k = i; let one = sampled[k]; k = 0; if same == 0 { k++; }"),
            kFirstTexels);
}

TEST_P(IndexedBindingArray, EachPixelSamplesItsOwn) {
  const std::string fragment = R"(
    @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
      return textureSample(sampled[u32(at.x)], samplers[u32(at.y)], vec2(0.625));
    })";
  std::vector<float> reds;
  for (const Color& pixel : draw(words_of(kArrays + fragment + kPlainVertex + kCorner), inputs, {{4, 2}})) {
    reds.push_back(pixel[0]);
  }
  EXPECT_EQ(reds, (std::vector<float>{10, 28, 38, 38, 10, 26, 41, 41}));
}

INSTANTIATE_TEST_SUITE_P(Run, BindingArray, both_flavours(), name_of_version);
INSTANTIATE_TEST_SUITE_P(Current, IndexedBindingArray, both_flavours(), name_of_version);

}  // namespace
}  // namespace woad::test
