#include "values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>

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

// Beyond ASCII, the library is the judge.
bool is_name(std::string_view text) {
  const auto is_part = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; };
  return !text.empty() && std::ranges::all_of(text, is_part) && (text.front() < '0' || text.front() > '9');
}

// The two sides of the first `separator`.
std::pair<std::string_view, std::string_view> cut(std::string_view text, char separator) {
  const size_t at = std::min(text.find(separator), text.size());
  return {text.substr(0, at), text.substr(std::min(at + 1, text.size()))};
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

FeatureSet parse_feature_set(std::string_view text) {
  const auto [left, features] = cut(text, ':');
  const std::string_view name = trimmed(left);
  // It becomes a part of file names.
  const auto is_part = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-' || c >= 0x80; };
  if (left == text || name.empty() || !std::ranges::all_of(name, is_part)) {
    refuse_value("NAME:FEATURE,..., with letters, digits, `_` or `-` in NAME", text);
  }
  FeatureSet set = {std::string(name)};
  if (!trimmed(features).empty()) add_features(features, set.features);
  return set;
}

HostConstant parse_constant(std::string_view text) {
  const auto [name, value] = cut(text, '=');
  if (!is_name(name) || value.empty()) refuse_value("NAME=VALUE with a WGSL expression, such as LIGHTS=4u", text);
  return {std::string(name), std::string(value)};
}

std::string parse_folder(std::string_view text) {
  std::error_code missing;
  if (!std::filesystem::is_directory(parse_path(text), missing)) throw UsageError("there is no folder " + ticked(text));
  return std::string(text);
}

disk::NamedFolder parse_package(std::string_view text) {
  const auto [name, folder] = cut(text, '=');
  if (!is_name(name) || folder.empty()) refuse_value("NAME=DIR, where NAME is an identifier", text);
  if (name == "package") throw UsageError("the folder of `package` is given with --root");
  if (is_among(name, "super constants")) throw UsageError(ticked(name) + " cannot be the name of a package");
  return {std::string(name), parse_folder(folder)};
}

GivenModule parse_module(std::string_view text) {
  const auto [path, file] = cut(text, '=');
  const std::vector<std::string_view> parts = split(path, ':');
  bool is_path = parts.size() % 2 == 1 && parts[0] != "super";
  for (size_t i = 0; i < parts.size(); ++i) is_path &= i % 2 == 0 ? is_name(parts[i]) : parts[i].empty();
  if (!is_path || file.empty()) refuse_value("PATH=FILE, such as package::config=config.wesl", text);
  if (file == "-") refuse_value("a file, and not standard input", text);
  GivenModule given = {{std::string(parts[0])}, std::string(file)};
  for (size_t i = 2; i < parts.size(); i += 2) given.path.segments.emplace_back(parts[i]);
  return given;
}

void add_features(std::string_view text, std::vector<Feature>& features) {
  for (const std::string_view part : split(text, ',')) {
    const std::string_view setting = trimmed(part);
    const auto [name, value] = cut(setting, '=');
    if (!is_name(name) || (name != setting && !is_among(value, "true false"))) {
      refuse_value("NAME, NAME=true or NAME=false", setting);
    }
    features.push_back({std::string(name), value != "false"});
  }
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
