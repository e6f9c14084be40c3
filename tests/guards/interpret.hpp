// Runs SPIR-V to its end, or shows that it has none.
#pragma once

#include "guards/binary.hpp"
#include "guards/tree.hpp"

namespace woad::test::guards {

// The buffers afterwards, unless loops take more than about `laps` in all.
// Throws a Trap at whatever is undefined, and at a loop that is proved never to end.
std::optional<Buffers> interpret(const Binary& binary, const Input& input, uint32_t laps);

}  // namespace woad::test::guards
