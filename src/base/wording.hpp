// What messages share: lists, plurals, and the search for a name that was meant.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace woad {

// "a, b and c", cut short if there are many. `last` is "and" or "or".
std::string spell_list(std::span<const std::string> items, std::string_view last = "and");
// The same, with each name in backticks.
std::string quote_list(std::span<const std::string_view> names, std::string_view last = "and");
// "1 argument", "2 arguments".
std::string count_of(size_t count, std::string_view noun);

// Finds the name that is most like a wrong one. Of equally close candidates, the first wins.
class ClosestName {
 public:
  explicit ClosestName(std::string_view wrong);
  void consider(std::string_view candidate);
  // Empty if none is close enough to be a slip.
  [[nodiscard]] const std::string& best() const { return best_; }

 private:
  std::string_view wrong_;
  std::string best_;
  uint32_t best_cost_;
  uint32_t comparisons_left_ = 5000;
};

std::string closest_name(std::string_view wrong, std::span<const std::string_view> candidates);

}  // namespace woad
