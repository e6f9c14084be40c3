#include "text/names.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/unicode.hpp"

namespace woad::text {
namespace {

constexpr size_t kLongestName = 200;  // GLSL allows 1,024 letters, and a long name is repeated at each use.

uint64_t letter_bit(char letter) { return uint64_t{1} << (static_cast<uint8_t>(letter) % 64); }

bool is_plain(std::string_view name) {
  char previous = 0;
  for (const char letter : name) {
    if (static_cast<uint8_t>(letter) >= 0x80 || (letter == '_' && previous == '_')) return false;
    previous = letter;
  }
  return name.size() <= kLongestName;
}

}  // namespace

Namer::Namer(Rules rules) : rules_(rules) {
  for (const std::string_view prefix : rules.prefixes) prefix_starts_ |= letter_bit(prefix[0]);
}

std::string_view Namer::keep(std::string_view text) {
  constexpr size_t kBlockBytes = 8192;
  if (text.size() > room_.size()) {
    const size_t size = std::max(text.size(), kBlockBytes);
    room_ = {blocks_.emplace_back(new char[size]).get(), size};
  }
  std::ranges::copy(text, room_.begin());
  return {std::exchange(room_, room_.subspan(text.size())).data(), text.size()};
}

uint32_t Namer::find(std::string_view text, uint32_t hash) const {
  return index_.find(hash, [&](uint32_t index) { return is_same_text(entries_[index].text, text); });
}

uint32_t Namer::add(std::string_view text, uint32_t hash) {
  index_.insert(hash, size32(entries_));
  entries_.push_back({keep(text), rules_.is_reserved(text)});
  return size32(entries_) - 1;
}

uint32_t Namer::entry(std::string_view text) {
  const uint32_t hash = hash_text(text);
  const uint32_t found = find(text, hash);
  return found != kNoIndex ? found : add(text, hash);
}

// Or would have one, with a suffix.
bool Namer::has_reserved_start(std::string_view name) const {
  const auto is_prefix = [&](std::string_view prefix) {
    return prefix[0] == name[0] &&
           (name.starts_with(prefix) || (name.size() + 1 == prefix.size() && prefix.starts_with(name)));
  };
  if (name.empty() || name[0] == '_' || is_prefix("woad_")) return true;
  return (prefix_starts_ & letter_bit(name[0])) != 0 && std::ranges::any_of(rules_.prefixes, is_prefix);
}

// The nearest text that follows the rules, but for reserved words.
uint32_t Namer::stem(std::string_view wanted) {
  const uint32_t hash = hash_text(wanted);
  if (const uint32_t found = find(wanted, hash); found != kNoIndex) return found;
  if (rules_.keeps_spelling) return add(wanted, hash);
  const bool needs_prefix = has_reserved_start(wanted);
  if (!needs_prefix && is_plain(wanted)) return add(wanted, hash);

  scratch_.truncate(0);
  if (needs_prefix) scratch_ << (wanted.empty() || wanted[0] == '_' ? "v" : "v_");
  for (size_t at = 0; at < wanted.size() && scratch_.size() < kLongestName; ++at) {
    if (static_cast<uint8_t>(wanted[at]) >= 0x80) {
      if (starts_code_point(wanted[at])) scratch_ << woad::format("u{:04x}", uint32_t{decode(&wanted[at]).value});
    } else if (wanted[at] != '_' || at == 0 || wanted[at - 1] != '_') {
      scratch_ << wanted[at];
    }
  }
  return entry(scratch_.view());
}

template <typename IsTaken>
uint32_t Namer::free_entry(uint32_t stem, IsTaken is_taken) {
  uint32_t index = stem;
  while (is_taken(entries_[index])) {
    const std::string_view text = entries_[stem].text;
    scratch_.truncate(0);
    scratch_ << text << (text.ends_with('_') ? "" : "_") << ++entries_[stem].last_suffix;
    index = entry(scratch_.view());
  }
  return index;
}

uint32_t Namer::take(uint32_t stem) {
  const uint32_t index = free_entry(stem, [](const Entry& other) { return other.is_reserved || other.is_in_scope; });
  entries_[index].is_in_scope = true;
  return index;
}

std::string_view Namer::global(std::string_view wanted) {
  const uint32_t index = take(stem(wanted));
  return entries_[index].text;
}

std::string_view Namer::type(std::string_view wanted) {
  const uint32_t index = take(stem(wanted));
  entries_[index].is_type = true;
  return entries_[index].text;
}

std::string_view Namer::local(std::string_view wanted) {
  const uint32_t from = stem(wanted);
  const uint32_t earlier_suffix = entries_[from].last_suffix;
  const uint32_t index = take(from);
  locals_.push_back({index, from, earlier_suffix});
  return entries_[index].text;
}

std::string_view Namer::member(std::string_view wanted) {
  const uint32_t from = stem(wanted);
  const uint32_t index = free_entry(from, [&](const Entry& other) {
    const bool is_reserved = other.is_reserved && (!rules_.is_reserved_member || rules_.is_reserved_member(other.text));
    return is_reserved || other.is_type || other.last_struct == struct_count_;
  });
  entries_[index].last_struct = struct_count_;
  // The next struct may have the same renamed member, which keeps twins alike.
  if (entries_[from].is_reserved && entries_[from].last_suffix == 1) entries_[from].last_suffix = 0;
  return entries_[index].text;
}

// Suffixes start again too, unless they have come so far that searching them again would cost.
void Namer::close_scope(uint32_t scope) {
  constexpr uint32_t kMostSearched = 64;
  for (; locals_.size() > scope; locals_.pop_back()) {
    const Local local = locals_.back();
    entries_[local.entry].is_in_scope = false;
    uint32_t& suffix = entries_[local.stem].last_suffix;
    if (suffix - local.earlier_suffix <= kMostSearched) suffix = local.earlier_suffix;
  }
}

}  // namespace woad::text
