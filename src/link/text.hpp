// A linked module as plain WGSL, with the author's layout and comments.
#pragma once

#include <forward_list>
#include <string>
#include <string_view>

#include "base/names.hpp"
#include "base/vector.hpp"

namespace woad::link {

// Few modules are ever printed, so it only points into their source.
struct Text {
  // One that the source does not have.
  struct MadeName {
    std::string text;
    std::string_view authors;  // What it stands for.
    NameId id = NameId::kNone;
  };

  Vector<std::string_view> pieces;
  std::forward_list<MadeName> made_names;

  [[nodiscard]] uint64_t size() const {
    uint64_t bytes = 0;
    for (const std::string_view piece : pieces) bytes += piece.size();
    return bytes;
  }
  [[nodiscard]] std::string join() const {
    std::string text;
    text.reserve(static_cast<size_t>(size()));
    for (const std::string_view piece : pieces) text += piece;
    return text;
  }
};

}  // namespace woad::link
