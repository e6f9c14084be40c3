// The values that a reflection and a translation both have, as C has them.
#pragma once

#include "c/arena.hpp"
#include "woad/reflection.h"
#include "woad/translation.hpp"

namespace woad::c {

inline woad_stage convert_stage(Stage stage) { return static_cast<woad_stage>(1 << int(stage)); }

inline woad_slot convert_slot(Slot slot) { return {slot.group, slot.binding}; }

inline const woad_slot* keep_slot(std::optional<Slot> slot, Arena& arena) {
  return slot ? arena.keep(convert_slot(*slot)) : nullptr;
}

inline woad_strings convert_strings(const std::vector<std::string>& items, Arena& arena) {
  return {arena.values(items, [](const std::string& item) { return item.c_str(); }), items.size()};
}

}  // namespace woad::c
