#include "ir/reach.hpp"

namespace woad::ir {
namespace {

template <typename Id>
void add_once(std::vector<Id>& found, HashIndex& index, Id id) {
  const uint32_t hash = hash_mix(0, raw(id));
  if (index.find(hash, [&](uint32_t at) { return found[at] == id; }) != kNoIndex) return;
  index.insert(hash, size32(found));
  found.push_back(id);
}

}  // namespace

Reach reach(const Module& module, std::span<const FunctionId> roots) {
  Reach found;
  HashIndex functions;
  HashIndex globals;
  for (const FunctionId root : roots) add_once(found.functions, functions, root);
  for (size_t next = 0; next < found.functions.size(); ++next) {
    for (const Inst& inst : module.body(module.functions[found.functions[next]])) {
      if (inst.op == Op::kCall) add_once(found.functions, functions, FunctionId{inst.detail});
      for (const ValueId operand : module.code.operands(inst)) {
        if (kind_of(operand) == ValueKind::kGlobal) add_once(found.globals, globals, as_global(operand));
      }
    }
  }
  return found;
}

}  // namespace woad::ir
