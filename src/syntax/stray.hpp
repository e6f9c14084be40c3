// Reports text that is no token of WGSL.
#pragma once

#include "base/diagnostics.hpp"

namespace woad::syntax {

// Whether the text is UTF-8 without a NUL.
bool check_encoding(std::string_view text, Diagnostics& diagnostics);

struct Stray {
  enum class Kind : uint8_t {
    kBlank,        // The tokens around it are likely what the author meant.
    kToken,        // It stands where a token would.
    kInclusion,    // A line for a preprocessor, which may declare any name.
    kConditional,  // One that may remove any text.
  };
  Kind kind;
  uint32_t end;
  std::string_view defined;  // By `#define`.
};

// `text` is valid UTF-8, and no token starts at `begin`.
[[gnu::cold]] Stray report_stray(std::string_view text, uint32_t begin, Diagnostics& diagnostics);

}  // namespace woad::syntax
