// Any bytes must be refused with a printable error, or become a module that compiles to valid SPIR-V.
// A finding is an exception that nothing catches.
#include <algorithm>
#include <cstring>
#include <random>
#include <stdexcept>

#include "support/compile.hpp"
#include "woad/lift.hpp"

namespace woad::test {
namespace {

using Words = std::vector<uint32_t>;

constexpr size_t kHeaderWords = 5;

void check_binary(std::string_view binary) {
  const Result<Module> module = lift_spirv(binary, "fuzz.spv");
  const std::string text = describe(module.diagnostics);
  const auto is_error = [](const Diagnostic& item) { return item.severity == Severity::kError; };
  const auto is_control = [](char byte) { return byte >= 0 && byte < ' ' && byte != '\n' && byte != '\t'; };
  if (std::ranges::any_of(module.diagnostics, is_error) == module.value.has_value()) {
    throw std::runtime_error("expected either a result or an error:\n" + text);
  }
  if (std::ranges::any_of(text, is_control)) throw std::runtime_error("expected no control characters:\n" + text);
  if (!module.value) return;
  if (const Result<Reflection> reflection = module.value->reflect(); reflection.value) to_json(*reflection.value);
  const Result<Words> words = module.value->to_spirv();
  if (words.value) validate(*words.value, SpirvVersion::k1_3);
}

// Where each instruction starts, and then where the last whole one ends.
std::vector<size_t> find_instructions(const Words& words) {
  std::vector<size_t> starts;
  for (size_t at = kHeaderWords; at <= words.size(); at += words[at] >> 16) {
    starts.push_back(at);
    if (at == words.size() || words[at] >> 16 == 0) break;
  }
  return starts;
}

// Changes one instruction, and keeps the word counts right. That gets further into the reader than a change of bytes.
void change_instruction(Words& words, std::minstd_rand& random) {
  const std::vector<size_t> starts = find_instructions(words);
  if (starts.size() < 2) return;
  const auto pick = [&] {
    const size_t index = random() % (starts.size() - 1);
    return std::pair(words.begin() + static_cast<ptrdiff_t>(starts[index]),
                     words.begin() + static_cast<ptrdiff_t>(starts[index + 1]));
  };
  const auto [first, end] = pick();
  const auto other = std::make_from_tuple<Words>(pick());
  uint32_t& operand = first[end - first == 1 ? 0 : 1 + static_cast<ptrdiff_t>(random()) % (end - first - 1)];
  switch (random() % 8) {
    case 0: words.erase(first, end); break;
    case 1: words.insert(first, other.begin(), other.end()); break;
    case 2:
      *first = (*first & 0xFFFF0000U) | ((random() % 2 == 0 ? other[0] : *first + random() % 9 - 4) & 0xFFFFU);
      break;
    case 3: operand += random() % 2 == 0 ? 1 : UINT32_MAX; break;
    case 4: operand = random() % 48; break;
    case 5:
      *first += 1U << 16;
      words.insert(end, other.back());
      break;
    default: operand = other[other.size() == 1 ? 0 : 1 + random() % (other.size() - 1)];
  }
}

}  // namespace
}  // namespace woad::test

// NOLINTBEGIN(readability-identifier-naming): these are libFuzzer's names.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity, unsigned seed) {
  std::minstd_rand random(seed);
  if (size < sizeof(uint32_t) || random() % 8 == 0) return LLVMFuzzerMutate(data, size, capacity);
  woad::test::Words words(size / sizeof(uint32_t));
  std::memcpy(words.data(), data, words.size() * sizeof(uint32_t));
  woad::test::change_instruction(words, random);
  size = std::min(words.size() * sizeof(uint32_t), capacity);
  std::memcpy(data, words.data(), size);
  return size;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  woad::test::check_binary({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
