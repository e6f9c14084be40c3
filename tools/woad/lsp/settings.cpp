#include "settings.hpp"

#include "json.hpp"

namespace woad::lsp {
namespace {

// Lua has one empty table for both, so an empty array also does.
std::vector<Value> members_of(Value value) {
  if (!value.is_object() && value.is_filled()) {
    throw Refusal(ErrorCode::kInvalidParams, '`' + std::string(value.name()) + "` must be an object");
  }
  return value.items();
}

}  // namespace

Settings with_settings(Settings settings, Value given, const std::filesystem::path& base) {
  if (given["woad"].is_present()) given = given["woad"];
  if (!given["features"].is_null()) settings.link.features.clear();
  for (const Value feature : members_of(given["features"])) {
    settings.link.features.push_back({std::string(feature.name()), feature.boolean()});
  }
  if (!given["otherFeatures"].is_null()) settings.link.other_features = given["otherFeatures"].boolean();
  if (!given["constants"].is_null()) settings.link.constants.clear();
  for (const Value constant : members_of(given["constants"])) {
    std::string value = constant.is_string() ? constant.string() : constant.scalar().text();
    settings.link.constants.push_back({std::string(constant.name()), std::move(value)});
  }
  if (!given["packages"].is_null()) settings.disk.packages.clear();
  for (const Value package : members_of(given["packages"])) {
    settings.disk.packages.push_back({std::string(package.name()), base / package.string()});
  }
  if (!given["root"].is_null()) settings.disk.root = base / given["root"].string();
  return settings;
}

}  // namespace woad::lsp
