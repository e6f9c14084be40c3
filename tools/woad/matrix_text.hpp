// SPV_KHR_cooperative_matrix as text, from a SPIRV-Tools that predates it, such as Debian 12's.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace woad::cli {

// A module in which older instructions with like operands stand in for the extension's.
class MatrixStandIns {
 public:
  explicit MatrixStandIns(const std::vector<uint32_t>& module);

  [[nodiscard]] bool empty() const { return repairs_.empty(); }
  [[nodiscard]] const std::vector<uint32_t>& words() const { return words_; }
  // From the text of `words`, that of the real module.
  [[nodiscard]] std::string restore(std::string_view text) const;

 private:
  struct Repair {
    std::string_view stand_in;
    std::string_view name;
    std::string last_operand;  // One for which the stand-in has no room.
  };

  std::vector<uint32_t> words_;
  std::vector<Repair> repairs_;  // In the module's order.
};

}  // namespace woad::cli
