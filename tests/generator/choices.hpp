// The generator's only source of decisions.
#pragma once

#include <cstdint>
#include <iterator>
#include <random>
#include <span>
#include <vector>

namespace woad::test {

// Each decision takes a byte. Zero chooses what is simplest, and zeros follow the last byte, so any bytes give a
// program, and fewer give a smaller one.
class Choices {
 public:
  explicit Choices(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool empty() const { return bytes_.empty(); }

  // `count` is from 1 to 256.
  uint32_t below(size_t count) {
    if (bytes_.empty()) return 0;
    const uint8_t byte = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return byte % count;
  }

  bool one_in(size_t count) { return below(count) == count - 1; }

  template <typename Range>
  auto among(const Range& options) {
    return options[below(std::size(options))];
  }

 private:
  std::span<const uint8_t> bytes_;
};

// The same on every machine.
inline std::vector<uint8_t> random_bytes(uint32_t seed, size_t count) {
  std::mt19937 random(seed);
  std::vector<uint8_t> bytes(count);
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
  return bytes;
}

}  // namespace woad::test
