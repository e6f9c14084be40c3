// What each entry point reaches. Functions are read once, however many entry points share them.
#pragma once

#include <bitset>
#include <vector>

#include "ir/reach.hpp"

namespace woad::reflect {

// A builtin function on a texture or a buffer, or an index into a binding array that is not a constant.
struct ResourceUse {
  // Each is a global or, until a caller has said what it passes, a parameter by its index.
  ir::ValueId resource;
  ir::ValueId sampler;  // May be kNone.
  ir::Op op;
  uint32_t bytes;  // That a buffer must have.

  [[nodiscard]] std::array<uint32_t, 4> words() const { return {raw(resource), raw(sampler), raw(op), bytes}; }
};

// A product of subgroup matrices, or one by itself. What it leaves open is kVoid or 0.
struct MatrixConfig {
  ir::TypeId factor;
  ir::TypeId sum;
  uint32_t m;
  uint32_t n;
  uint32_t k;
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
  std::vector<MatrixConfig> matrix_configs;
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

  // Where a handle or a pointer comes from.
  struct Origin {
    ir::ValueId root = ir::ValueId::kNone;
    uint32_t offset = 0;  // Of the view and the members on the way.
  };

  void collect(ir::FunctionId id, Vector<uint32_t>& items) override;
  void read(const ir::Function& function);
  void read_call(const ir::Inst& inst, Traits& traits);
  void read_builtin(const ir::Inst& inst);
  void read_matrix_operation(const ir::Inst& inst);
  void add(const ResourceUse& use);
  void add_matrices(ir::TypeId id);
  void add_config(std::span<const ir::TypeId> matrices);
  void follow(const ir::Inst& inst, uint32_t index);
  [[nodiscard]] Origin origin_of(ir::ValueId value) const;
  [[nodiscard]] ir::ValueId root_of(ir::ValueId value) const { return origin_of(value).root; }

  std::vector<Facts> facts_;  // By function.
  Vector<uint32_t> own_items_;
  Vector<ResourceUse> open_;
  SequenceTable closed_;
  SequenceTable configs_;

  // Of the function that is being read.
  uint32_t first_inst_ = 0;
  Vector<Origin> origins_;  // By instruction.
  SequenceTable seen_;      // Uses and types, each after the function's number.
};

}  // namespace woad::reflect
