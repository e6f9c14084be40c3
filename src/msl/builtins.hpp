// The operations that are one expression in MSL, or a call of a helper.
#pragma once

#include <string_view>

#include "ir/module.hpp"

namespace woad::msl {

// Both are patterns for text::Printer.
struct Spelling {
  std::string_view use;
  std::string_view helper = {};  // NOLINT(readability-redundant-member-init): GCC warns where it is left out.
};

// `operand` is the type of the first, if any. The use is empty for an operation that takes more than this.
Spelling spelling_of(ir::Op op, ir::TypeId result, ir::TypeId operand);

}  // namespace woad::msl
