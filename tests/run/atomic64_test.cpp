// `atomic<vec2u>` must behave as the host's uint64_t.
#include <algorithm>
#include <random>

#include "run/fixture.hpp"

namespace woad::test {
namespace {

using Numbers = std::vector<uint64_t>;

class Atomic64 : public Fixture {
 protected:
  void run(const std::string& source, uint32_t workgroups = 1) {
    dispatch(words_of("enable atomic_vec2u_min_max;" + source), inputs, {workgroups, 1, 1});
  }
  [[nodiscard]] Numbers numbers_at(uint32_t binding) const {
    return from_bytes<uint64_t>(inputs.bindings.at(binding).data);
  }
};

TEST_P(Atomic64, TheSecondWordIsTheHighOneAndHasNoSign) {
  inputs.bindings[0] = storage_buffer(Words{5, 1, 5, 1, 5, 1, 5, 1, 5, 1, 5, 1});
  run(R"(
    @group(0) @binding(0) var<storage, read_write> cells: array<atomic<vec2u>, 6>;

    @compute @workgroup_size(1) fn main() {
      atomicStoreMax(&cells[0], vec2(9, 0));
      atomicStoreMax(&cells[1], vec2(0, 0x80000000));
      atomicStoreMax(&cells[2], vec2(0x80000000, 1));
      atomicStoreMin(&cells[3], vec2(9, 0));
      atomicStoreMin(&cells[4], vec2(0, 0x80000000));
      atomicStoreMin(&cells[5], vec2(4, 1));
    })");
  EXPECT_EQ(words_at(0), (Words{5, 1, 0, 0x80000000, 0x80000000, 1, 9, 0, 5, 1, 4, 1}));
}

TEST_P(Atomic64, ManyInvocationsContend) {
  constexpr uint32_t kWorkgroups = 128;
  constexpr uint32_t kCells = 5;
  std::mt19937_64 random(1);
  Numbers values(64 * kWorkgroups);
  Numbers least(kCells, UINT64_MAX);
  Numbers greatest(kCells, 0);
  inputs.bindings = {{1, storage_buffer(least)}, {2, storage_buffer(greatest)}};
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = random() & 0xC0000003FFFFFFFF;  // Many have the same high word.
    least[i % kCells] = std::min(least[i % kCells], values[i]);
    greatest[i % kCells] = std::max(greatest[i % kCells], values[i]);
  }
  inputs.bindings[0] = storage_buffer(values);
  constexpr const char* kSource = R"(
    @group(0) @binding(0) var<storage> values: array<vec2u>;
    @group(0) @binding(1) var<storage, read_write> least: array<atomic<vec2u>>;
    @group(0) @binding(2) var<storage, read_write> greatest: array<atomic<vec2u>>;

    @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
      atomicStoreMin(&least[id.x % arrayLength(&least)], values[id.x]);
      atomicStoreMax(&greatest[id.x % arrayLength(&greatest)], values[id.x]);
    })";
  run(kSource, kWorkgroups);
  EXPECT_EQ(numbers_at(1), least);
  EXPECT_EQ(numbers_at(2), greatest);
}

TEST_P(Atomic64, InStructsAndThroughPointers) {
  inputs.bindings[0] = storage_buffer(Words(2 + 2 + 2 * 8));
  inputs.bindings[1] = storage_buffer(Numbers{1});
  run(R"(
    struct Cell { count: atomic<u32>, wide: array<atomic<vec2u>, 2>, plain: vec2u }
    struct All { index: u32, first: atomic<vec2u>, cells: array<Cell> }
    @group(0) @binding(0) var<storage, read_write> all: All;
    @group(0) @binding(1) var<storage, read_write> alone: atomic<vec2u>;

    fn raise(p: ptr<storage, atomic<vec2u>, read_write>, low: u32) { atomicStoreMax(p, vec2(low, low + 1)); }

    @compute @workgroup_size(1) fn main() {
      raise(&alone, 2);
      raise(&all.first, 4);
      let cell = &all.cells[all.index];
      atomicAdd(&cell.count, 6);
      raise(&cell.wide[all.index], 7);
      cell.plain = vec2(9, 10);
      raise(&all.cells[all.index + 1000].wide[all.index + 2], 11);
    })");
  EXPECT_EQ(words_at(0), (Words{0, 0, 4, 5, 6, 0, 7, 8, 0, 0, 9, 10, 0, 0, 0, 0, 11, 12, 0, 0}));
  EXPECT_EQ(words_at(1), (Words{2, 3}));
}

TEST_P(Atomic64, DiscardStopsThem) {
  const std::string source = R"(
    enable atomic_vec2u_min_max;
    @group(0) @binding(0) var<storage, read_write> cells: array<array<atomic<vec2u>, 3>, 2>;

    @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
      let own = &cells[u32(at.x)];
      atomicStoreMax(&own[0], vec2(6, 0));
      if at.x < 1 { discard; }
      atomicStoreMax(&own[1], vec2(7, 0));
      atomicStoreMin(&own[2], vec2(3, 0));
      return vec4(1);
    })";
  inputs.bindings[0] = storage_buffer(Numbers(6, 5));
  draw(words_of(source + kPlainVertex + kCorner), inputs, {{2, 1}});
  EXPECT_EQ(numbers_at(0), (Numbers{6, 5, 5, 6, 7, 3}));
}

INSTANTIATE_TEST_SUITE_P(Run, Atomic64, both_flavours(), name_of_version);

}  // namespace
}  // namespace woad::test
