#include "name_map.hpp"

#include <nlohmann/json.hpp>

namespace woad::cli {

std::string to_name_map(const std::vector<RenamedItem>& renamed) {
  nlohmann::ordered_json map;
  for (const char* const kind : {"entry_point", "override", "binding"}) map[kind] = nlohmann::ordered_json::object();
  for (const RenamedItem& item : renamed) map[item.kind][item.name] = item.new_name;
  return map.dump(2) + '\n';
}

}  // namespace woad::cli
