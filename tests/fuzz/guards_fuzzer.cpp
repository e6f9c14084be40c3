// A generated program's SPIR-V must do nothing undefined, and give what the program means.
#include <stdexcept>

#include "guards/check.hpp"

// A finding is an exception that nothing catches.
// NOLINTNEXTLINE(readability-identifier-naming): this is libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace guards = woad::test::guards;
  guards::Tally tally;
  if (guards::find_fault(guards::generate_program({data, size}), tally)) {
    throw std::runtime_error(guards::shrink_and_describe({data, data + size}));
  }
  return 0;
}
