#include "guards/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "guards/interpret.hpp"
#include "guards/reference.hpp"
#include "support/compile.hpp"

namespace woad::test::guards {
namespace {

constexpr uint32_t kLaps = 300;

// An optimiser may save laps or add a few, so the reference has more of them, or fewer, as gives it the doubt.
void compare(const Program& program, const Binary& binary, const Input& input, Observations& seen, Tally& tally) {
  const std::optional<Buffers> actual = interpret(binary, input, kLaps);
  const std::optional<Buffers> expected = evaluate(program, input, actual ? 100 * kLaps : kLaps / 2, seen);
  ++tally.runs;
  if (!actual || !expected) ++tally.unfinished;
  if (actual == expected) return;
  // WGSL lets an endless loop stop early.
  if (!expected && seen.has_passed_every_value) return;
  if (!actual || !expected) throw std::runtime_error(actual ? "only the SPIR-V ends" : "only the reference ends");
  throw std::runtime_error(fmt::format("the buffers differ:\n  SPIR-V    {}\n  reference {}", *actual, *expected));
}

bool fails(std::span<const uint8_t> bytes) {
  Tally tally;
  return find_fault(generate_program(bytes), tally).has_value();
}

// Cuts runs of bytes out, or zeroes them.
void shrink(std::vector<uint8_t>& bytes) {
  for (size_t length = bytes.size() / 2; length > 0; length = length * 2 / 3) {
    for (size_t end = bytes.size(); end >= length; end -= length) {
      std::vector<uint8_t> zeroed = bytes;
      std::vector<uint8_t> cut = bytes;
      const auto start = static_cast<ptrdiff_t>(end - length);
      std::fill_n(zeroed.begin() + start, length, 0);
      cut.erase(cut.begin() + start, cut.begin() + static_cast<ptrdiff_t>(end));
      if (fails(cut)) {
        bytes = cut;
      } else if (zeroed != bytes && fails(zeroed)) {
        bytes = zeroed;
      }
    }
  }
}

}  // namespace

std::optional<std::string> find_fault(const Program& program, Tally& tally) {
  Observations seen;
  const Input* current = nullptr;
  try {
    PipelineOptions pipeline = program.pipeline;
    SpecConstants constants;
    if (program.spirv.spec_constants) constants = specialize(program.source, std::exchange(pipeline.overrides, {}));
    const Words words = compile_generated(program.source, pipeline, program.spirv);
    const Binary binary(words, constants);
    for (const Input& input : program.inputs) compare(program, binary, *(current = &input), seen, tally);
  } catch (const std::runtime_error& error) {
    if (current == nullptr) return error.what();
    return fmt::format("{}\nwith id {} and, by binding, the buffers {}", error.what(), current->id, current->buffers);
  }
  for (const auto& [node, fired] : seen.fired) {
    Tally::Guards& guards = node->kind == Kind::kIndex  ? tally.indices
                            : node->kind == Kind::kLoop ? tally.loops
                                                        : tally.operators;
    ++guards.reached;
    if (fired) ++guards.fired;
  }
  return std::nullopt;
}

std::string shrink_and_describe(std::vector<uint8_t> bytes) {
  for (size_t before = SIZE_MAX; bytes.size() < before; shrink(bytes)) before = bytes.size();
  const Program program = generate_program(bytes);
  std::string options =
      fmt::format("--disable-workgroup-init --spirv-version 1.{}", static_cast<int>(program.spirv.version));
  if (program.spirv.vulkan_memory_model) options += " --vulkan-memory-model";
  if (program.spirv.strip) options += " --strip";
  if (program.spirv.spec_constants) options += " --spec-constants, specialised as if by";
  for (const auto& [key, value] : program.pipeline.overrides) options += fmt::format(" --override {}={}", key, value);
  Tally tally;
  return fmt::format("// {}\n{}\n{}\n", options, program.source, find_fault(program, tally).value_or(""));
}

}  // namespace woad::test::guards
