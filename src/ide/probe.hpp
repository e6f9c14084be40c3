// The type of an operand, such as `f(x).a[i]`, even if it is in a statement that is broken or left out. The checker is
// then given a copy of the document in which the operand stands alone.
#pragma once

#include "ide/snapshot.hpp"

namespace woad::ide {

struct Probe {
  Probe(const Snapshot& original, TokenId first, TokenId last);

  Snapshot snapshot;
  TokenId token;  // That of its expression, in the document of `snapshot`.
  ir::TypeId type = ir::TypeId::kError;
};

}  // namespace woad::ide
