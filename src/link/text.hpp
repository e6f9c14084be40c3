// A linked module as plain WGSL, with the author's layout and comments.
#pragma once

#include <forward_list>
#include <string>
#include <string_view>

#include "base/vector.hpp"

namespace woad::link {

// Few modules are ever printed, so it only points into their source.
struct Text {
  Vector<std::string_view> pieces;
  std::forward_list<std::string> made_names;  // Those that the source does not have.

  [[nodiscard]] std::string join() const {
    size_t size = 0;
    for (const std::string_view piece : pieces) size += piece.size();
    std::string text;
    text.reserve(size);
    for (const std::string_view piece : pieces) text += piece;
    return text;
  }
};

}  // namespace woad::link
