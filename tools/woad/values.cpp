#include "values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "text.hpp"

namespace woad::cli {
namespace {

template <typename T>
std::optional<T> to_number(std::string_view text, auto... base) {
  T value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, base...);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

std::optional<double> to_override_value(std::string_view text) {
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  const std::optional<double> value = to_number<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<Slot> to_slot(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  const auto group = to_number<uint32_t>(parts.front());
  const auto binding = to_number<uint32_t>(parts.back());
  return parts.size() == 2 && group && binding ? std::optional(Slot{*group, *binding}) : std::nullopt;
}

// The slots in `FROM=TO,TO,...`, or none if that is not its form.
std::vector<Slot> to_slots(std::string_view text) {
  const std::vector<std::string_view> sides = split(text, '=');
  if (sides.size() != 2) return {};
  std::vector<std::string_view> parts = split(sides[1], ',');
  parts.insert(parts.begin(), sides[0]);
  std::vector<Slot> slots;
  for (const std::string_view part : parts) {
    const std::optional<Slot> slot = to_slot(part);
    if (!slot) return {};
    slots.push_back(*slot);
  }
  return slots;
}

}  // namespace

void refuse_value(std::string_view expected, std::string_view text) {
  throw UsageError("expected " + std::string(expected) + ", but got " + (text.empty() ? "nothing" : ticked(text)));
}

size_t parse_choice(std::string_view text, std::string_view choices) {
  const std::vector<std::string_view> names = split(choices, '|');
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) refuse_value(alternatives(names), text);
  return found - names.begin();
}

size_t parse_jobs(std::string_view text) {
  const size_t jobs = to_number<size_t>(text).value_or(0);
  if (jobs == 0) refuse_value("a whole number from 1 up", text);
  return jobs;
}

uint32_t parse_offset(std::string_view text) {
  const auto offset = to_number<uint32_t>(text);
  if (!offset) refuse_value("a number of bytes", text);
  return *offset;
}

uint32_t parse_mask(std::string_view text) {
  const auto mask = text.starts_with("0x") ? to_number<uint32_t>(text.substr(2), 16) : to_number<uint32_t>(text);
  if (!mask) refuse_value("32 bits as a number, such as 5 or 0xF", text);
  return *mask;
}

std::string parse_path(std::string_view text) {
  if (text.empty()) refuse_value("a path", text);
  return std::string(text);
}

std::string parse_identifier(std::string_view text) {
  const bool is_word = std::ranges::all_of(text, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
  if (text.empty() || !is_word || std::isdigit(text.front()) != 0) refuse_value("a C identifier", text);
  return std::string(text);
}

Remap parse_remap(std::string_view text) {
  const std::vector<Slot> slots = to_slots(text);
  if (slots.size() != 2) refuse_value("FROM=TO, each as GROUP:BINDING, such as 1:0=0:4", text);
  return {slots[0], slots[1]};
}

ExternalTexture parse_external_texture(std::string_view text) {
  const std::vector<Slot> slots = to_slots(text);
  if (slots.size() != 3) refuse_value("FROM=PLANE1,PARAMETERS, each as GROUP:BINDING, such as 0:1=3:0,3:1", text);
  return {slots[0], slots[1], slots[2]};
}

void add_overrides(std::string_view text, std::vector<Override>& overrides) {
  for (const std::string_view setting : split(text, ',')) {
    const std::vector<std::string_view> sides = split(setting, '=');
    const auto value = sides.size() == 2 ? to_override_value(sides[1]) : std::nullopt;
    if (!value || sides[0].empty()) refuse_value("NAME=VALUE with a finite number, true or false", setting);
    overrides.push_back({std::string(sides[0]), *value});
  }
}

void add_names(std::string_view text, std::optional<std::vector<std::string>>& names) {
  if (!names) names.emplace();
  for (const std::string_view part : split(text, ',')) {
    std::string name(part);
    std::erase(name, ' ');
    if (!name.empty() && name != "none") names->push_back(std::move(name));
  }
}

void add_locations(std::string_view text, std::optional<std::vector<uint32_t>>& locations) {
  if (!locations) locations.emplace();
  if (text.empty() || text == "none") return;
  for (const std::string_view part : split(text, ',')) {
    const auto location = to_number<uint32_t>(part);
    if (!location) refuse_value("locations such as 0,2, or none", text);
    locations->push_back(*location);
  }
}

}  // namespace woad::cli
