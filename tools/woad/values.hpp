// The syntax of options' values. Each function throws a UsageError that says what it expected.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "options.hpp"

namespace woad::cli {

[[noreturn]] void refuse_value(std::string_view expected, std::string_view text);

// `choices` is such as "text|json". Gives the position of `text` in it.
size_t parse_choice(std::string_view text, std::string_view choices);

size_t parse_jobs(std::string_view text);
uint32_t parse_offset(std::string_view text);
uint32_t parse_mask(std::string_view text);
std::string parse_path(std::string_view text);
std::string parse_identifier(std::string_view text);
Remap parse_remap(std::string_view text);
ExternalTexture parse_external_texture(std::string_view text);
FeatureSet parse_feature_set(std::string_view text);
HostConstant parse_constant(std::string_view text);
disk::NamedFolder parse_package(std::string_view text);
GivenModule parse_module(std::string_view text);
std::string parse_folder(std::string_view text);

// These add to what an earlier use of the option gave.
void add_overrides(std::string_view text, std::vector<Override>& overrides);
void add_features(std::string_view text, std::vector<Feature>& features);
void add_names(std::string_view text, std::optional<std::vector<std::string>>& names);
void add_locations(std::string_view text, std::optional<std::vector<uint32_t>>& locations);

}  // namespace woad::cli
