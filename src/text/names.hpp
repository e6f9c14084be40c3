// Names in the output: those of the source where the target allows them, and never two the same in one scope.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "text/text.hpp"

namespace woad::text {

// A set of words that is built by the C++ compiler from lists with a space after each. There must be at least twice as
// many slots as words, and a slot for each 6 letters.
template <size_t kSlots>
consteval StaticMap<bool, kSlots> word_set(std::initializer_list<std::string_view> lists) {
  StaticMap<bool, kSlots> words;
  for (std::string_view list : lists) {
    for (size_t end = 0; (end = list.find(' ')) != std::string_view::npos; list.remove_prefix(end + 1)) {
      if (!words.find(list.substr(0, end))) words.insert(list.substr(0, end), true);
    }
  }
  return words;
}

// The rules that all targets share are built in: a name is ASCII, has no two underscores in a row, and starts with
// neither an underscore nor a reserved prefix.
class Namer {
 public:
  struct Rules {
    bool (*is_reserved)(std::string_view name);  // It may not hold for all names that end in `_` and a number.
    std::span<const std::string_view> prefixes;  // `woad_`, for helpers, is always one.
    bool (*is_reserved_member)(std::string_view name) = nullptr;  // If that holds for fewer than `is_reserved`.
    bool keeps_spelling = false;  // The built-in rules do not apply: each name that is wanted is an identifier.
  };
  explicit Namer(Rules rules);

  // These give `wanted` or a name like it, which differs from all that are in scope. All views last as long as the
  // Namer.
  std::string_view global(std::string_view wanted);
  std::string_view local(std::string_view wanted);
  // The same as `global`, and members keep clear of it too.
  std::string_view type(std::string_view wanted);
  // It differs from the types so far, and from the members since `begin_members`.
  std::string_view member(std::string_view wanted);
  void begin_members() { ++struct_count_; }

  [[nodiscard]] uint32_t open_scope() const { return size32(locals_); }
  void close_scope(uint32_t scope);

  std::string_view keep(std::string_view text);

 private:
  struct Entry {
    std::string_view text;
    bool is_reserved;
    bool is_in_scope = false;
    bool is_type = false;
    uint32_t last_struct = 0;
    uint32_t last_suffix = 0;
  };
  struct Local {
    uint32_t entry;
    uint32_t stem;
    uint32_t earlier_suffix;
  };

  [[nodiscard]] uint32_t find(std::string_view text, uint32_t hash) const;
  uint32_t add(std::string_view text, uint32_t hash);
  uint32_t entry(std::string_view text);
  [[nodiscard]] bool has_reserved_start(std::string_view name) const;
  uint32_t stem(std::string_view wanted);
  template <typename IsTaken>
  uint32_t free_entry(uint32_t stem, IsTaken is_taken);
  uint32_t take(uint32_t stem);

  Rules rules_;
  uint64_t prefix_starts_ = 0;  // A bit for the first letter of each.
  HashIndex index_;
  SmallVector<Entry, 64> entries_;
  SmallVector<Local, 32> locals_;
  uint32_t struct_count_ = 0;
  Text scratch_;
  std::vector<std::unique_ptr<char[]>> blocks_;  // NOLINT(modernize-avoid-c-arrays)
  std::array<char, 1024> first_block_;
  std::span<char> room_ = first_block_;
};

}  // namespace woad::text
