// MSL has no variables at program scope. The entry point gets them all, and passes each callee those that it needs.
#pragma once

#include "ir/reach.hpp"

namespace woad::msl {

struct Need {
  enum class Kind : uint8_t {
    kVariable,
    kLength,        // Of the runtime-sized array in a variable.
    kSubgroupSize,  // As a built-in value, or to mask a ballot.
    // The rest are for the host to meet.
    kSubgroupMatrices,
    kWideAtomics,
    kLogging,
  };
  Kind kind;
  ir::GlobalId global;

  [[nodiscard]] bool is_passed() const { return kind <= Kind::kSubgroupSize; }
};

class Needs final : private ir::Summaries {
 public:
  Needs(const ir::Module& module, Diagnostics& diagnostics) : Summaries(module), diagnostics_(diagnostics) {}

  // With those of its callees, by kind and then by variable. Valid until it is asked of a function for the first time.
  std::span<const Need> of(ir::FunctionId id);

 private:
  void collect(ir::FunctionId id, Vector<uint32_t>& items) override;

  Diagnostics& diagnostics_;
  IdMap<Range<Need>> known_;
  SmallVector<Need, 64> needs_;
};

}  // namespace woad::msl
