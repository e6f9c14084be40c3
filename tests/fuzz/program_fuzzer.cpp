// A generated program must compile to valid SPIR-V, and give on lavapipe what the constant evaluator gives.
#include <algorithm>

#include "generator/choices.hpp"
#include "generator/oracle.hpp"

// NOLINTBEGIN(readability-identifier-naming): these are libFuzzer's names.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

// The driver allows few runs a second, too few to grow programs a byte at a time. So half the inputs are new.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  if (seed % 2 == 0) return LLVMFuzzerMutate(data, size, max_size);
  const std::vector<uint8_t> bytes = woad::test::random_bytes(seed, std::min(max_size, woad::test::kProgramBytes));
  std::copy(bytes.begin(), bytes.end(), data);
  return bytes.size();
}

// A finding is an exception that nothing catches.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  woad::test::check_against_twin(woad::test::generate_program({data, size}));
  return 0;
}
// NOLINTEND(readability-identifier-naming)
