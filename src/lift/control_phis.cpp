#include "lift/control_phis.hpp"

namespace woad::lift {

Phis::Phis(Body& body, const ControlGraph& graph) : body_(body), graph_(graph) {
  of_block_.resize(body.blocks.size());
  for (const uint32_t block : graph.postorder()) read(block);
  std::sort(moves_.begin(), moves_.end());
  // Outer loops choose first. Then each other phi comes before those that feed it.
  for (uint32_t i = size32(phis_); i-- > 0;) {
    if (graph[phis_[i].block].is_loop) spread_variable(i);
  }
  for (uint32_t i = 0; i < phis_.size(); ++i) spread_variable(i);
}

void Phis::read(uint32_t block) {
  of_block_[block].first = size32(phis_);
  for (Instruction phi = body_.blocks[block].first; phi != body_.blocks[block].plain; phi = phi.next()) {
    if (phi.op() != spv::OpPhi) continue;
    body_.locate(phi);
    for (uint32_t i = 2; i < phi.size(); i += 2) {
      moves_.push_back({pair_key(body_.block_index(phi[i + 1]), block), size32(phis_), phi[i]});
    }
    by_id_[phi.result()] = size32(phis_);
    phis_.push_back({phi, body_.value_type(phi.type()), block});
    ++of_block_[block].count;
  }
}

bool Phis::needs_variable(const Phi& phi) const {
  return phi.variable == ir::ValueId::kNone && (graph_[phi.block].edges != 1 || graph_[phi.block].is_loop);
}

// Gives a new variable to a phi that has none, and to those that feed it.
void Phis::spread_variable(uint32_t first) {
  const Phi root = phis_[first];
  if (!needs_variable(root)) return;
  const ir::TypeId pointer = ir::pointer_type(ir::Space::kFunction, root.type, ir::Access::kReadWrite);
  const ir::ValueId variable = body_.add(ir::Op::kPhi, pointer, {}, raw(body_.name_of(root.instruction.result())));
  const bool is_carried = graph_[root.block].is_loop;
  SmallVector<uint32_t, 16> pending;
  pending.push_back(first);
  while (!pending.empty()) {
    Phi& phi = phis_[pending.back()];
    pending.pop_back();
    if (!needs_variable(phi) || phi.type != root.type) continue;
    if (std::exchange(is_taken_[pair_key(variable, phi.block)], true)) continue;
    phi.variable = variable;
    phi.is_carried = is_carried;
    // Each step of `a && b && c` must keep its own, for the printer to know it.
    if (phi.type == ir::TypeId::kBool && !is_carried) return;
    for (uint32_t i = 2; i < phi.instruction.size(); i += 2) {
      if (const auto feeder = by_id_.find(phi.instruction[i])) pending.push_back(*feeder);
    }
  }
}

void Phis::add_stores(uint32_t from, uint32_t to) {
  if (!has_any(to)) return;
  struct Store {
    ir::ValueId value;
    ir::ValueId variable;
  };
  SmallVector<Store, 8> stores;
  const uint64_t edge = pair_key(from, to);
  for (const Move* move = std::lower_bound(moves_.begin(), moves_.end(), Move{edge, 0, 0});
       move != moves_.end() && move->edge == edge; ++move) {
    const Phi& phi = phis_[move->phi];
    body_.locate(phi.instruction);
    if (phi.variable == ir::ValueId::kNone) {
      body_.define(phi.instruction.result(), body_.value(move->value, phi.type));
    } else if (phi.is_carried || !body_.is_undefined(move->value)) {
      stores.push_back({body_.value(move->value, phi.type), phi.variable});
    }
  }
  // Constants, and then values as they were computed: the order of the source, which leaves a loop's counter last.
  const auto key = [](Store store) {
    return pair_key(ir::is_inst(store.value) ? raw(store.value) : 0, store.variable);
  };
  std::sort(stores.begin(), stores.end(), [&](Store a, Store b) { return key(a) < key(b); });
  for (const Store store : stores) body_.add(ir::Op::kStore, ir::TypeId::kVoid, {store.variable, store.value});
}

void Phis::add_loads(uint32_t block) {
  for (const Phi& phi : of_block_[block].in(phis_)) {
    if (phi.variable == ir::ValueId::kNone) continue;
    body_.locate(phi.instruction);
    body_.define(phi.instruction.result(), body_.add(ir::Op::kLoad, phi.type, {phi.variable}));
  }
}

}  // namespace woad::lift
