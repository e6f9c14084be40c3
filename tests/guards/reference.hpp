// What a program means, by WGSL's rules and the results that docs/spirv.md gives for guards.
#pragma once

#include <map>
#include <optional>

#include "guards/tree.hpp"

namespace woad::test::guards {

// What has been seen over several runs.
struct Observations {
  struct Range {
    int64_t least = INT64_MAX;
    int64_t greatest = INT64_MIN;
  };
  std::map<uint32_t, Range> watched;  // By edge.
  std::map<const Node*, bool> fired;  // For each guard that was reached. A loop's fires if the run gives up in it.
  // A comparison has kept its verdict while one side wrapped around by a power of two, past the other, which stood
  // still. Nothing that the side then goes through can change the verdict, so a loop on it never ends.
  bool has_passed_every_value = false;
};

// The buffers afterwards, unless loops take more than `laps` in all.
std::optional<Buffers> evaluate(const Program& program, const Input& input, uint32_t laps, Observations& seen);

}  // namespace woad::test::guards
