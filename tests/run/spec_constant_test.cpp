// One module with open overrides, specialised by the driver. It must give known values, as must the same source with
// the overrides substituted. program_test.cpp does this with generated programs.
#include <fmt/core.h>

#include <bit>

#include "run/fixture.hpp"

namespace woad::test {
namespace {

using Values = std::vector<Override>;
using Integers = std::vector<int32_t>;

constexpr const char* kPrelude = R"(
  enable f16;
  @group(0) @binding(0) var<storage, read_write> out: array<i32>;
  var<private> count: u32;
  fn put(value: i32) { out[count] = value; count++; })";

int32_t bits(float number) { return std::bit_cast<int32_t>(number); }

class Specialization : public Fixture {
 protected:
  void open(const std::string& declarations) {
    source_ = kPrelude + declarations;
    SpirvOptions options = spirv;
    options.spec_constants = true;
    open_ = compile(source_, pipeline, options);
  }
  void open(const std::string& declarations, const std::string& body) {
    open(declarations + "@compute @workgroup_size(1) fn main() {" + body + "}");
  }

  void expect(const Values& values, const Integers& expected) {
    expect_only_open(values, expected);
    PipelineOptions given = pipeline;
    given.overrides.insert(given.overrides.end(), values.begin(), values.end());
    inputs.constants = {};
    EXPECT_EQ(run(compile(source_, given, spirv), expected.size()), expected) << "substituted," << spell(values);
  }

  // For values with which WebGPU would refuse the pipeline.
  void expect_only_open(const Values& values, const Integers& expected) {
    inputs.constants = specialize(source_, values);
    EXPECT_EQ(run(open_, expected.size()), expected) << "specialised," << spell(values);
  }

  uint32_t workgroups = 1;

 private:
  Integers run(const Words& words, size_t count) {
    inputs.bindings[0] = storage_buffer(Integers(count));
    dispatch(words, inputs, {workgroups, 1, 1});
    return from_bytes<int32_t>(inputs.bindings[0].data);
  }

  static std::string spell(const Values& values) {
    std::string text;
    for (const auto& [key, value] : values) text += fmt::format(" {}={}", key, value);
    return text;
  }

  std::string source_;
  Words open_;
};

TEST_P(Specialization, EachScalarType) {
  open("override b = true; override i = -2; override u = 3u; override f = 0.5; override h = 1.5h;",
       "put(i32(b)); put(i); put(i32(u)); put(bitcast<i32>(f)); put(bitcast<i32>(f32(h)));");
  expect({}, {1, -2, 3, bits(0.5), bits(1.5)});
  expect({{"b", 0}, {"i", INT32_MIN}, {"u", UINT32_MAX}, {"f", 0x1.234568p100}, {"h", -65504}},
         {0, INT32_MIN, -1, bits(0x1.234568p100), bits(-65504)});
}

TEST_P(Specialization, NumberedAndUnnumberedDoNotCollide) {
  open("override a: i32; @id(0) override b: i32; override c: i32; @id(2) override d: i32; @id(65535) override e: i32;",
       "put(a); put(b); put(c); put(d); put(e);");
  expect({{"a", 1}, {"0", 2}, {"c", 3}, {"2", 4}, {"65535", 5}}, {1, 2, 3, 4, 5});
  const SpecConstants numbered =
      specialize("override a = 1; @id(0) override b = 1; @id(7) override c = 1;", {{"b"}, {"c"}});
  EXPECT_TRUE(numbered.contains(0) && numbered.contains(7));
}

TEST_P(Specialization, AGivenValueStaysWhateverTheHostSays) {
  pipeline.overrides = {{"given", 5}};
  open("override given = 1; override other = given + 1;", "put(given); put(other);");
  expect({}, {5, 6});
  expect_only_open({{"given", 9}, {"other", 7}}, {5, 7});
}

TEST_P(Specialization, DefaultsFollowOtherOverridesUnlessSet) {
  open(R"(
    override base = 2;
    override twice = base * 2;
    override last = u32(twice + base);
    override is_large = twice > 10;
    override ratio = f32(twice) / 8;
    override half = f16(ratio) + 1;)",
       "put(twice); put(i32(last)); put(i32(is_large)); put(bitcast<i32>(ratio)); put(i32(half * 4));");
  expect({}, {4, 6, 0, bits(0.5), 6});
  expect({{"base", 6}}, {12, 18, 1, bits(1.5), 10});
  expect({{"twice", 16}}, {16, 18, 1, bits(2), 12});
  expect({{"base", 6}, {"last", 1}, {"is_large", 0}, {"ratio", -1}}, {12, 1, 0, bits(-1), 0});
  expect({{"is_large", 1}, {"half", 3}}, {4, 6, 1, bits(0.5), 12});
}

// No value may be taken to mean "not set".
TEST_P(Specialization, ADependentOverrideTakesAnyValue) {
  open("override base = 2; override i = base + 1; override u = u32(base); override f = f32(base);",
       "put(i); put(i32(u)); put(bitcast<i32>(f));");
  for (const int32_t value : {0, 1, -1, INT32_MIN, INT32_MAX}) {
    const auto real = static_cast<float>(value);
    expect({{"base", 7}, {"i", 1.0 * value}, {"u", 1.0 * static_cast<uint32_t>(value)}, {"f", real}},
           {value, value, bits(real)});
  }
}

TEST_P(Specialization, PrivateInitializers) {
  open(R"(
    override n = 1;
    override x = 0.5;
    struct S { a: i32, b: vec2f }
    var<private> plain = n;
    var<private> items = array(n, n * 3, 7);
    var<private> record = S(abs(n), vec2(x, floor(x * 5)) * 2);
    fn bump() { plain++; })",
       "bump(); put(plain); put(items[count]); put(record.a); put(i32(record.b.x)); put(i32(record.b.y));");
  expect({}, {2, 3, 1, 1, 4});
  expect({{"n", -4}, {"x", 1.5}}, {-3, -12, 4, 3, 14});
}

TEST_P(Specialization, FloatsAndVectors) {
  open("override x = 1.0; override h = 1h; override n = 1; override scaled = max(x, 2) * f32(n);", R"(
    put(i32(dot(vec3(x, 2, 3), vec3(f32(n)))));
    put(i32((mat2x2(x, 0, 1, x) * vec2(2, f32(h))).x));
    put(select(vec2(1, 2), vec2(n) << vec2(1, 2), vec2(x, 0) < vec2(2)).x);
    put(i32(round(sqrt(x * x) + scaled)));
    put(i32(pack4xU8(vec4(u32(x), 1, 0, 0))));)");
  expect({}, {6, 3, 2, 3, 257});
  expect({{"x", 4}, {"h", -3}, {"n", 5}}, {45, 5, 1, 24, 260});
}

TEST_P(Specialization, Indices) {
  inputs.bindings[1] = storage_buffer(Integers{5, 6, 7, 8});
  open(R"(
    override at = 0;
    override picked = array(1, 2, 3)[at];
    const table = array(10, 20, 30);
    @group(0) @binding(1) var<storage> items: array<i32>;)",
       "var own = vec3(4, 5, 6); own[at] += 10; put(table[at]); put(own.z); put(items[at]); put(picked);");
  expect({}, {10, 6, 5, 1});
  expect({{"at", 2}}, {30, 16, 7, 3});
  for (const double at : {4.0, -1.0, 1.0 * INT32_MIN}) expect_only_open({{"at", at}}, {30, 16, 8, 3});
}

TEST_P(Specialization, Divisors) {
  open("override a = 7; override b = 2; override quotient = a / b; override rest = u32(a) % u32(b);",
       "let x = a + out[0]; put(x / b); put(x % b); put(quotient); put(a % b); put(i32(rest));");
  expect({}, {3, 1, 3, 1, 1});
  expect({{"a", -7}, {"b", 4}}, {-1, -3, -1, -3, 1});
  expect({{"b", -4}}, {-1, 3, -1, 3, 7});
  expect_only_open({{"b", 0}}, {7, 0, 7, 0, 0});
  expect_only_open({{"a", INT32_MIN}, {"b", -1}}, {INT32_MIN, 0, INT32_MIN, 0, INT32_MIN});
}

TEST_P(Specialization, ShiftsAndBitFields) {
  open("override n = 1u; override shifted = 3 << n;",
       "let x = out[0] - 64; put(x >> n); put(shifted); put(-64 >> n); put(extractBits(x, n, 4));");
  expect({{"n", 4}}, {-4, 48, -4, -4});
  expect_only_open({{"n", 34}}, {-16, 12, -16, 0});
}

TEST_P(Specialization, FloatsSaturateAsIntegers) {
  open("override x = 1.0; override whole = i32(x);", "put(whole); put(i32(u32(x)));");
  expect({{"x", 1e20}}, {0x7FFFFF80, -256});
  expect({{"x", -1e20}}, {INT32_MIN, 0});
}

TEST_P(Specialization, LoopBoundsAndSteps) {
  open("override end = 2; override step = 1;", R"(
    var laps = 0;
    var items = array(0, 0, 0, 0);
    for (var i = 0; i < end; i += step) { items[i]++; laps++; }
    put(laps); put(items[1]); put(items[3]);)");
  expect({}, {2, 1, 0});
  expect({{"end", 100}}, {100, 1, 97});
  expect({{"end", 10}, {"step", 3}}, {4, 0, 3});
  expect({{"end", -5}}, {0, 0, 0});
}

TEST_P(Specialization, Conditions) {
  open("override on = false; override mode = 0; override both = on && 6 / mode == 3;", R"(
    if on { put(1); workgroupBarrier(); } else { put(2); }
    switch mode { case 0: { put(10); } case 2, 3: { put(20); } default: { put(30); } }
    put(i32(both));
    if !on || mode > 2 { return; }
    put(5);)");
  expect({}, {2, 10, 0, 0});
  expect({{"on", 1}, {"mode", 2}}, {1, 20, 1, 5});
  expect({{"on", 1}, {"mode", 9}}, {1, 30, 0, 0});
}

TEST_P(Specialization, WorkgroupSizes) {
  open(R"(
    override width = 2u;
    override depth = 1;
    override height = depth + 1;
    var<workgroup> seen: array<atomic<i32>, 4>;

    @compute @workgroup_size(width, u32(height), u32(select(depth, 1, depth > 3)))
    fn main(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
      for (var k = 0; k < 3; k++) { atomicMax(&seen[k], i32(id[k]) + 1); }
      atomicAdd(&seen[3], array(0, 0, 0, 0, 1)[i]);
      workgroupBarrier();
      if i == 0 { for (var k = 0; k < 4; k++) { put(atomicLoad(&seen[k])); } }
    })");
  expect({}, {2, 2, 1, 0});
  expect({{"width", 5}, {"depth", 3}}, {5, 4, 3, 56});
  expect({{"width", 1}, {"height", 9}, {"depth", 4}}, {1, 9, 1, 5});
}

TEST_P(Specialization, LinearIndicesFollowTheWorkgroupSize) {
  workgroups = 2;
  open(R"(
    override width = 1;
    @compute @workgroup_size(width, 2) fn main(@builtin(global_invocation_index) i: u32,
                                               @builtin(global_invocation_id) id: vec3u) {
      out[i] = i32(id.y * 10 + id.x);
    })");
  expect({{"width", 2}}, {0, 1, 2, 3, 10, 11, 12, 13});
}

// Lavapipe hands one workgroup's memory to the next, so each counts what is not zero and then dirties all of it.
TEST_P(Specialization, WorkgroupMemoryOfAnyLengthIsZeroed) {
  workgroups = 64;
  open(R"(
    override length = 4;
    override width = 4;
    var<workgroup> items: array<vec2i, length>;
    var<workgroup> more: array<array<i32, 3>, length * 2 + 1>;
    var<workgroup> bytes: buffer<length * 4>;

    @compute @workgroup_size(width) fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) id: vec3u) {
      if i != u32(width - 1) { return; }
      let words = bufferView<array<i32>>(&bytes, 0);
      var dirt = 0;
      for (var k = 0; k < length; k++) {
        dirt |= items[k].y | words[k] | more[k][0] | more[k + length + 1][2];
        items[k] = vec2(1);
        words[k] = 2;
        more[k][0] = 4;
        more[k + length + 1][2] = 8;
      }
      out[id.x] = 100 + dirt;
    })");
  for (const auto& [length, width] : {std::pair(1, 1), {1, 7}, {3, 4}, {5, 4}, {64, 64}, {65, 64}, {333, 10}}) {
    expect({{"length", 1.0 * length}, {"width", 1.0 * width}}, Integers(workgroups, 100));
  }
}

// A store past the end lands in the last element, and never in a neighbour.
constexpr const char* kProbe = R"(
  var<workgroup> before: array<i32, 4>;
  {0}
  var<workgroup> after: array<i32, 4>;

  @compute @workgroup_size(1) fn main() {{
    let p = {1};
    let zero = out[0];
    for (var k = zero; k < 40; k++) {{ p[k]++; }}
    p[zero - 1]++;
    put(p[zero]);
    put(p[zero + 1000]);
    put(before[zero + 3] + after[zero]);
  }})";

TEST_P(Specialization, WorkgroupArraysAreGuardedAtAnyLength) {
  open(fmt::format(kProbe, "override length = 100; var<workgroup> items: array<i32, length>;", "&items"));
  for (const int length : {2, 7, 39}) expect({{"length", 1.0 * length}}, {1, 42 - length, 0});
  expect({{"length", 1}}, {41, 41, 0});
  for (const double length : {0.0, -1.0, 1.0 * INT32_MIN}) expect_only_open({{"length", length}}, {41, 41, 0});
}

TEST_P(Specialization, LengthsMayBeExpressions) {
  open(fmt::format(kProbe, R"(
    override a = 8u;
    override b = 2u;
    override quotient = a / b;
    var<workgroup> items: array<i32, min(quotient, 30) + (1u << b) % 3>;)",
                   "&items"));
  expect({}, {1, 42 - 5, 0});
  expect({{"a", 1000}, {"b", 1}}, {1, 42 - 32, 0});
  expect({{"quotient", 9}}, {1, 42 - 10, 0});
  expect_only_open({{"b", 0}}, {1, 42 - 9, 0});
  expect_only_open({{"b", 33}}, {1, 42 - 2, 0});
}

TEST_P(Specialization, WorkgroupBuffersAreGuardedAtAnySize) {
  open(fmt::format(kProbe, "override size = 400; var<workgroup> bytes: buffer<size>;",
                   "bufferView<array<i32>>(&bytes, 0)"));
  for (const int words : {2, 7}) expect({{"size", 4.0 * words}}, {1, 42 - words, 0});
  expect({{"size", 4}}, {41, 41, 0});
  for (const double size : {3.0, 0.0, -4.0}) expect_only_open({{"size", size}}, {41, 41, 0});
}

// WebGPU would refuse the smaller sizes, which cannot hold the view.
TEST_P(Specialization, AViewLargerThanItsBufferStaysInside) {
  open(R"(
    override size = 64;
    var<workgroup> before: array<i32, 16>;
    var<workgroup> bytes: buffer<size>;
    var<workgroup> after: array<i32, 16>;)",
       R"(
    *bufferView<array<vec4i, 2>>(&bytes, out[0]) = array(vec4(1), vec4(1));
    for (var k = 0; k < 16; k++) { out[0] += before[k] + after[k]; }
    out[1] = *bufferView<i32>(&bytes, 0);)");
  expect({{"size", 32}}, {0, 1});
  for (const double size : {28.0, 4.0, 0.0}) expect_only_open({{"size", size}}, {0, 1});
}

TEST_P(Specialization, BufferLengthIsTheSize) {
  open(R"(
    override size = 8u;
    var<workgroup> bytes: buffer<size>;
    fn of_any(p: ptr<workgroup, buffer>) -> u32 { return bufferLength(p); })",
       R"(
    put(i32(bufferLength(&bytes)));
    put(i32(of_any(&bytes)));
    put(i32(arrayLength(bufferView<array<vec2u>>(&bytes, 0))));)");
  expect({{"size", 44}}, {44, 44, 5});
}

TEST_P(Specialization, InVertexAndFragmentStages) {
  const std::string source = R"(
    override red = 0.0;
    override green = red * 2;
    override discards = false;
    struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) green: f32 }

    @vertex fn vertex(@builtin(vertex_index) i: u32) -> Varyings { return Varyings(corner(i), green); }
    @fragment fn fragment(in: Varyings) -> @location(0) vec4f {
      if discards && in.position.x < 1 { discard; }
      return vec4(red, in.green, green, 1);
    })";
  spirv.spec_constants = true;
  inputs.bindings[0] = storage_buffer(Words(1));
  inputs.constants = specialize(source + kCorner, {{"red", 3}, {"discards", 1}});
  EXPECT_EQ(draw(words_of(source + kCorner), inputs, {{2, 1}}), (std::vector<Color>{{}, {3, 6, 6, 1}}));
}

INSTANTIATE_TEST_SUITE_P(Run, Specialization, both_flavours(), name_of_version);

}  // namespace
}  // namespace woad::test
