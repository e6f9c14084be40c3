// What each entry point reaches. Functions are read once, however many entry points share them.
#pragma once

#include <bitset>
#include <vector>

#include "ir/reach.hpp"

namespace woad::reflect {

// A builtin function on a texture or a buffer.
struct ResourceUse {
  // Each is a global or, until a caller has said what it passes, a parameter by its index.
  ir::ValueId resource;
  ir::ValueId sampler;  // May be kNone.
  ir::Op op;
  uint32_t bytes;  // That a buffer must have.

  [[nodiscard]] std::array<uint32_t, 4> words() const { return {raw(resource), raw(sampler), raw(op), bytes}; }
};

// What a function and its callees have, in a form that is cheap to join.
struct Traits {
  std::bitset<raw(ir::Op::kCount)> ops;
  bool has_f16 = false;
  bool has_f16_in_subgroups = false;
};

struct Reached {
  Traits traits;
  std::vector<ir::GlobalId> globals;
  std::vector<ir::ValueId> override_expressions;
  std::vector<ResourceUse> resource_uses;
};

class Uses : private ir::Summaries {
 public:
  explicit Uses(const ir::Module& module);

  // Absent past `limits::kVariableUses`.
  std::optional<Reached> of(ir::FunctionId root);

 private:
  struct Facts {
    Traits traits;
    Range<uint32_t> items;
    Range<ResourceUse> open;  // The uses that involve a parameter.
  };

  void collect(ir::FunctionId id, Vector<uint32_t>& items) override;
  void read(const ir::Function& function);
  void read_call(const ir::Inst& inst, Traits& traits);
  void read_builtin(const ir::Inst& inst);
  void add(const ResourceUse& use);
  [[nodiscard]] ir::ValueId root_of(ir::ValueId value) const;

  std::vector<Facts> facts_;  // By function.
  Vector<uint32_t> own_items_;
  Vector<ResourceUse> open_;
  SequenceTable closed_;

  // Of the function that is being read.
  uint32_t first_inst_ = 0;
  Vector<ir::ValueId> roots_;  // By instruction.
  SequenceTable seen_;         // Uses, each after the function's number.
};

}  // namespace woad::reflect
