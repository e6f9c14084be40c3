// From IR to WGSL that reads as a person would write it.
#pragma once

#include <string>

#include "ir/module.hpp"

namespace woad::wgsl {

// The module has the form of a checked one, without kWhile, kPhony and yields, and with these freedoms:
// - A name may be any bytes, a duplicate, or kNone.
// - A value may be used wherever it dominates, whatever block it is in.
// - A kVar is declared once for the function, wherever it stands, and needs no value.
// - A kPhi is such a variable too, but starts again from zero in each lap of a loop that has all its uses.
// - In a loop without kContinue, any statement may follow kContinuing.
// - Every operation takes place at run time, even on constants, and those may be infinite or NaN.
std::string print(const ir::Module& module);

}  // namespace woad::wgsl
