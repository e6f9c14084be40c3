// Gives names that a host language takes, and that differ from each other.
#pragma once

#include <deque>

#include "base/names.hpp"
#include "reflect/host.hpp"

namespace woad::host {

class Scope {
 public:
  Scope(const Naming& naming, Role role) : naming_(naming), role_(role) {}

  // All of the author's names are announced first, so that a valid one is never changed to make way for another.
  void announce(std::string_view name);
  std::string name_for(std::string_view announced);
  // A new name that is as close to `wish` as can be.
  std::string invent(std::string_view wish);

 private:
  [[nodiscard]] bool is_valid(std::string_view name) const;
  [[nodiscard]] bool is_taken(std::string_view name) const { return taken_.find(name) != NameId::kNone; }

  const Naming& naming_;
  Role role_;
  Names taken_;
  std::deque<std::string> invented_;  // For the views in `taken_`.
  uint32_t last_suffix_ = 1;
};

}  // namespace woad::host
