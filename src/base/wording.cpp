#include "base/wording.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/ids.hpp"

namespace woad {
namespace {

constexpr size_t kMostShown = 24;
constexpr size_t kLongestCompared = 48;
// What each slip costs. Case and underscores are the commonest, and tell the least.
constexpr uint32_t kEditCost = 3;
constexpr uint32_t kStyleCost = 1;

char fold_case(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte; }
uint32_t gap_cost(char byte) { return byte == '_' ? kStyleCost : kEditCost; }
uint32_t change_cost(char a, char b) { return a == b ? 0 : fold_case(a) == fold_case(b) ? kStyleCost : kEditCost; }

// The "optimal string alignment" distance: insertions, deletions, changes, and swaps of neighbours.
uint32_t edit_cost(std::string_view a, std::string_view b) {
  std::array<std::array<uint32_t, kLongestCompared + 1>, 3> rows{};
  for (size_t j = 0; j < b.size(); ++j) rows[0][j + 1] = rows[0][j] + gap_cost(b[j]);
  for (size_t i = 0; i < a.size(); ++i) {
    const auto& older = rows[(i + 2) % 3];
    const auto& old = rows[i % 3];
    auto& row = rows[(i + 1) % 3];
    row[0] = old[0] + gap_cost(a[i]);
    for (size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({old[j + 1] + gap_cost(a[i]), row[j] + gap_cost(b[j]), old[j] + change_cost(a[i], b[j])});
      if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j]) {
        row[j + 1] = std::min(row[j + 1], older[j - 1] + kEditCost);
      }
    }
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

std::string spell_list(std::span<const std::string> items, std::string_view last) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i == kMostShown) return woad::format("{} {} {} more", text, last, items.size() - i);
    if (i != 0) text += i + 1 == items.size() ? woad::format(" {} ", last) : ", ";
    text += items[i];
  }
  return text;
}

std::string quote_list(std::span<const std::string_view> names, std::string_view last) {
  std::vector<std::string> items(names.size());
  for (size_t i = 0; i < names.size() && i < kMostShown; ++i) items[i] = woad::format("`{}`", names[i]);
  return spell_list(items, last);
}

std::string count_of(size_t count, std::string_view noun) {
  return woad::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// One edit in three letters is a slip; more is another word.
ClosestName::ClosestName(std::string_view wrong) : wrong_(wrong), best_cost_(std::min(size32(wrong), 9U) + 1) {}

void ClosestName::consider(std::string_view candidate) {
  const size_t longer = std::max(candidate.size(), wrong_.size());
  const size_t shorter = std::min(candidate.size(), wrong_.size());
  if (longer > kLongestCompared || longer - shorter > 4 || comparisons_left_ == 0 || candidate == wrong_) return;
  --comparisons_left_;
  const auto same_letter = [](char a, char b) { return fold_case(a) == fold_case(b); };
  const bool differs_in_case =
      std::equal(wrong_.begin(), wrong_.end(), candidate.begin(), candidate.end(), same_letter);
  const uint32_t cost = differs_in_case ? kStyleCost : edit_cost(wrong_, candidate);
  if (cost >= best_cost_) return;
  best_cost_ = cost;
  best_ = candidate;
}

std::string closest_name(std::string_view wrong, std::span<const std::string_view> candidates) {
  ClosestName closest(wrong);
  for (const std::string_view candidate : candidates) closest.consider(candidate);
  return closest.best();
}

}  // namespace woad
