// Makes each allocation of a call fail in turn. The call must give its usual result or report the failure, and leak
// nothing.
#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <new>

#include "api/project.hpp"

namespace {

struct Heap {
  size_t blocks = 0;
  size_t requests = 0;
  size_t first_refused = SIZE_MAX;
  size_t last_refused = SIZE_MAX;

  bool refuses() {
    const size_t number = requests++;
    return number >= first_refused && number <= last_refused;
  }
} heap;

}  // namespace

// The linker's `--wrap` sends this program's calls here, and a static woad's.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
void* __real_realloc(void* block, size_t size);
void __real_free(void* block);

void* __wrap_realloc(void* block, size_t size) {
  if (heap.refuses()) return nullptr;
  heap.blocks += block == nullptr ? 1 : 0;
  return __real_realloc(block, size);
}
void* __wrap_malloc(size_t size) { return __wrap_realloc(nullptr, size); }
void __wrap_free(void* block) {
  heap.blocks -= block == nullptr ? 0 : 1;
  __real_free(block);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept { return __wrap_malloc(size); }
void* operator new(size_t size) {
  if (void* const block = __wrap_malloc(size)) return block;
  throw std::bad_alloc();
}
void operator delete(void* block) noexcept { __wrap_free(block); }
void operator delete(void* block, size_t /*size*/) noexcept { __wrap_free(block); }

namespace woad::test {
namespace {

constexpr std::string_view kShader = R"(
  override scale = 2.0;
  const limits = array(1, 2);
  struct Particle { position: vec3f, age: u32 }
  @group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
  @group(0) @binding(1) var video: texture_external;
  @group(0) @binding(2) var linear: sampler;
  var<workgroup> oldest: atomic<u32>;
  fn grow(age: ptr<storage, u32, read_write>) { *age += u32(limits[*age]); }
  @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) {
    for (var i = lane; i < arrayLength(&particles); i += 8) {
      grow(&particles[i].age);
      particles[i].position = textureSampleBaseClampToEdge(video, linear, vec2(scale)).rgb;
      atomicMax(&oldest, particles[i].age);
    }
    if workgroupUniformLoad(&oldest) > 9 { storageBarrier(); }
  })";

constexpr std::string_view kMistakes = R"(
  struct Particle { position: vec3f; }
  fn f(p: Particle) -> float { let x = p.positon; x = max(1, true); }
  @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) { if lane == 0 { workgroupBarrier(); } })";

// Stands for an output, without allocating. Absent if memory ran out.
using Digest = std::optional<size_t>;

size_t digest(std::string_view text) { return std::hash<std::string_view>()(text); }

Digest digest(const CResult& result, woad_style style = WOAD_STYLE_TEXT) {
  const std::string_view messages = woad_result_messages(result.get(), style);
  if (messages.find("out-of-memory") != std::string_view::npos) return std::nullopt;
  const woad_reflection* const reflection = woad_result_reflection(result.get());
  return digest(messages) ^ digest(bytes_of(result)) * 3 ^ (reflection ? reflection->type_count : 0);
}

// With one failure, and with memory that never comes back.
void fail_each_allocation(const std::function<Digest()>& call) {
  heap.requests = 0;
  const Digest usual = call();
  const size_t count = heap.requests;
  ASSERT_TRUE(usual);
  size_t reported = 0;
  for (size_t n = 0; n < count; ++n) {
    for (const size_t last : {n, SIZE_MAX}) {
      heap = {.first_refused = n, .last_refused = last};
      const Digest outcome = call();
      const size_t leaked = std::exchange(heap, {}).blocks;
      ASSERT_EQ(leaked, 0) << "allocation " << n;
      ASSERT_TRUE(!outcome || outcome == usual) << "allocation " << n;
      reported += outcome ? 0 : 1;
    }
  }
  EXPECT_GT(reported, count);
}

TEST(Allocation, WhenChecking) {
  for (const std::string_view source : {kShader, kMistakes}) {
    fail_each_allocation([&] {
      woad_module* module = nullptr;
      const CResult result(woad_check(source.data(), source.size(), nullptr, &module));
      EXPECT_EQ(CModule(module) != nullptr, woad_result_ok(result.get()));
      return digest(result);
    });
  }
}

void fail_each_allocation_for(CCall call, woad_style style = WOAD_STYLE_TEXT) {
  const CModule module = check_in_c(kShader);
  ASSERT_TRUE(module);
  const woad_override scale = {"scale", 3};
  const woad_remap remap = {{0, 0}, {1, 0}};
  for (const char* entry_point : {"main", "mian"}) {
    const woad_pipeline_options options = {sizeof options, entry_point, &scale, 1, &remap, 1};
    fail_each_allocation([&] { return digest(CResult(call(module.get(), &options)), style); });
  }
}

TEST(Allocation, WhenCompiling) {
  for (const CCall call : {woad_check_pipeline, woad_to_spirv, woad_to_ir}) {
    fail_each_allocation_for(call);
  }
}

TEST(Allocation, WhenTranslating) {
  for (const CCall call : {woad_to_msl, woad_to_hlsl, woad_to_glsl}) fail_each_allocation_for(call);
}

TEST(Allocation, WhenWritingWgsl) {
  const CModule module = check_in_c(kShader);
  const woad_override scale = {"scale", 3};
  for (const uint64_t flags : {0, WOAD_MINIFY | WOAD_RENAME_PUBLIC}) {
    const woad_pipeline_options options = {sizeof options, "main", &scale, 1, nullptr, 0, nullptr, 0, flags};
    ASSERT_TRUE(woad_result_ok(CResult(woad_to_wgsl(module.get(), &options)).get()));
    fail_each_allocation([&] { return digest(CResult(woad_to_wgsl(module.get(), &options))); });
  }
}

TEST(Allocation, WhenFormatting) {
  for (const std::string_view source : {kShader, kMistakes}) {
    fail_each_allocation([&] { return digest(CResult(woad_format_source(source.data(), source.size(), nullptr))); });
  }
}

TEST(Allocation, WhenLifting) {
  const CResult spirv(woad_to_spirv(check_in_c(R"(
    @group(0) @binding(0) var<storage, read_write> sums: array<u32>;
    @compute @workgroup_size(1) fn main() { for (var i = 1u; i < 9; i++) { if i > 2 { sums[i] += sums[i - 1]; } } })")
                                        .get(),
                                    nullptr));
  const std::string_view whole = bytes_of(spirv);
  for (const std::string_view bytes : {whole, whole.substr(0, whole.size() - 8)}) {
    fail_each_allocation([&]() -> Digest {
      woad_module* module = nullptr;
      const CResult result(woad_lift_spirv(bytes.data(), bytes.size(), nullptr, &module));
      if (!CModule(module)) return digest(result);
      EXPECT_EQ(bytes, whole);
      return 0;
    });
  }
}

// A project that has run out of memory must give the right answer when there is enough again.
TEST(Allocation, WhenLinking) {
  const woad_host_constant gain = {"GAIN", "2"};
  const woad_link_options link = {sizeof link, nullptr, 0, WOAD_OTHER_FEATURES_ENABLED, false, &gain, 1};
  int reads = 0;
  for (const char* root : {"main", "wrong", "lost"}) {
    const auto text_of = [&](const CProject& project) {
      return digest(CResult(woad_project_link(project.get(), "app", root, &link)));
    };
    const Digest usual = text_of(project_in_c(&reads));
    fail_each_allocation([&]() -> Digest {
      const CProject project = project_in_c(&reads);
      const std::string_view fog = find_file("app", "fx/fog")->text;
      const CResult set(woad_project_set(project.get(), "app", "fx/fog", "fx/fog", fog.data(), fog.size()));
      if (!project || !set) return std::nullopt;
      const Digest checked = digest(CResult(woad_project_check(project.get(), "app", root, &link, nullptr, nullptr)));
      const Digest linked = text_of(project);
      if (checked && linked) return *checked ^ *linked * 3;
      heap.last_refused = 0;
      EXPECT_EQ(text_of(project), usual);
      return std::nullopt;
    });
  }
}

TEST(Allocation, WhenWritingHostStructs) {
  for (const CCall call :
       {reflect_as<WOAD_FORMAT_C>, reflect_as<WOAD_FORMAT_RUST>, reflect_as<WOAD_FORMAT_TYPESCRIPT>}) {
    fail_each_allocation_for(call);
  }
}

TEST(Allocation, WhenWritingJson) { fail_each_allocation_for(reflect_as<WOAD_FORMAT_JSON>, WOAD_STYLE_JSON); }

TEST(Allocation, WhenReflecting) {
  const CModule module = check_in_c(kShader);
  ASSERT_TRUE(module);
  fail_each_allocation([&] { return digest(CResult(woad_reflect(module.get(), nullptr))); });
}

TEST(Allocation, CppThrowsOnlyBadAlloc) {
  fail_each_allocation([]() -> Digest {
    try {
      const Module module = Module::check(kShader, "").value.value();
      return digest(module.checked_ir()) ^ module.to_spirv().value.value().size();
    } catch (const std::bad_alloc&) {
      return std::nullopt;
    }
  });
}

}  // namespace
}  // namespace woad::test
