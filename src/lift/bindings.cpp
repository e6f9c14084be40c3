// Each resource keeps its set and binding, unless WebGPU has no way to bind it there. It is then moved by a fixed
// distance, so that stages which are read apart agree on the new number and do not take each other's.
#include <tuple>

#include "lift/reader.hpp"

namespace woad::lift {
namespace {

// WebGPU's `maxBindingsPerBindGroup`, and half of it.
constexpr uint32_t kMostBindings = 1000;
constexpr uint32_t kMoveDistance = kMostBindings / 2;

struct Move {
  uint64_t from;
  ir::GlobalId global;
  bool is_split_sampler;

  // A binding that WebGPU allows moves to another that it allows.
  [[nodiscard]] uint64_t first_choice() const {
    const auto binding = static_cast<uint32_t>(from);
    return binding >= kMoveDistance && binding < kMostBindings ? from - kMoveDistance : from + kMoveDistance;
  }
};

uint64_t slot_of(const Reader& r, ir::GlobalId global) {
  const ir::Binding binding = r.module.globals[global].binding;
  return pair_key(binding.group, binding.binding);
}

TypeKind kind_of(const Reader& r, ir::GlobalId global) { return r[ir::store_type(r.module.globals[global].type)].kind; }

// Vulkan lets an entry point use several variables with one binding. DXC writes a combined image-sampler so.
class Rivals {
 public:
  Rivals(Reader& r, std::span<const Resource> resources, Vector<Move>& moves)
      : r_(r), resources_(resources), moves_(moves) {
    for (const Resource& resource : resources) globals_.insert(resource.variable, resource.global);
    states_.resize(r.module.globals.size());
    seen_in_.resize(r.binary.functions.size());
  }

  void separate() {
    for (uint32_t entry = 1; entry <= r_.binary.entry_points.size() && !r_.has_failed; ++entry) {
      r_.at = r_.binary.entry_points[entry - 1];
      gather(entry);
      for_each_rival([&](ir::GlobalId global, ir::GlobalId stays) { move(global, stays); });
    }
    // A host that binds all that is declared needs a number for an idle sampler too.
    used_.clear();
    for (const Resource& resource : resources_) {
      const TypeKind kind = kind_of(r_, resource.global);
      const State state = states_[raw(resource.global)];
      if (kind == TypeKind::kTexture ? state != State::kMoved : kind == TypeKind::kSampler && state == State::kIdle) {
        used_.push_back(resource.global);
      }
    }
    for_each_rival([&](ir::GlobalId global, ir::GlobalId stays) {
      if (is_pair(stays, global)) move(global, stays);
    });
  }

 private:
  enum class State : uint8_t { kIdle, kUsed, kMoved };

  // The first of those with one binding stays: a texture before a sampler, and else by the binary's order.
  template <typename Visit>
  void for_each_rival(Visit visit) {
    const auto key = [&](ir::GlobalId id) {
      return std::tuple(slot_of(r_, id), kind_of(r_, id) == TypeKind::kSampler, id);
    };
    std::sort(used_.begin(), used_.end(), [&](ir::GlobalId a, ir::GlobalId b) { return key(a) < key(b); });
    for (size_t first = 0, i = 1; i < used_.size(); ++i) {
      if (slot_of(r_, used_[i]) != slot_of(r_, used_[first])) first = i;
      if (used_[i] != used_[i - 1] && i != first) visit(used_[i], used_[first]);
    }
  }

  [[nodiscard]] bool is_pair(ir::GlobalId texture, ir::GlobalId sampler) const {
    return kind_of(r_, texture) == TypeKind::kTexture && kind_of(r_, sampler) == TypeKind::kSampler;
  }

  void gather(uint32_t entry) {
    used_.clear();
    SmallVector<Id, 16> waiting;
    for (waiting.push_back(r_.at[1]); !waiting.empty() && take_step(r_);) {
      const uint32_t index = r_[waiting.back()].index;
      waiting.pop_back();
      if (std::exchange(seen_in_[index], entry) == entry) continue;
      const Function& function = r_.binary.functions[index];
      waiting.append(function.callees.in(r_.binary.callees));
      for (const Id variable : function.resources.in(r_.resource_uses)) {
        const auto global = globals_.find(variable);
        if (!global || states_[raw(*global)] == State::kMoved || !take_step(r_)) continue;
        states_[raw(*global)] = State::kUsed;
        used_.push_back(*global);
      }
    }
  }

  void move(ir::GlobalId global, ir::GlobalId stays) {
    states_[raw(global)] = State::kMoved;
    moves_.push_back({slot_of(r_, global), global, is_pair(stays, global)});
  }

  Reader& r_;
  std::span<const Resource> resources_;
  Vector<Move>& moves_;
  IdMap<ir::GlobalId> globals_;
  Vector<State> states_;
  Vector<uint32_t> seen_in_;  // For each function, the last entry point that reached it.
  Vector<ir::GlobalId> used_;
};

}  // namespace

void assign_bindings(Reader& r, std::span<const Resource> resources) {
  IdMap<bool> taken;
  Vector<Move> moves;
  bool has_rivals = false;
  for (const Resource& resource : resources) {
    const ir::Binding binding = {r.binary.decoration(resource.variable, spv::DecorationDescriptorSet).value_or(0),
                                 r.binary.decoration(resource.variable, spv::DecorationBinding).value_or(0)};
    r.module.globals[resource.global].binding = binding;
    const uint64_t slot = slot_of(r, resource.global);
    has_rivals |= std::exchange(taken[slot], true);
    if (resource.split_sampler != ir::GlobalId::kNone) moves.push_back({slot, resource.split_sampler, true});
  }
  if (has_rivals) Rivals(r, resources, moves).separate();
  std::sort(moves.begin(), moves.end(), [](const Move& a, const Move& b) {
    return std::pair(a.first_choice(), a.global) < std::pair(b.first_choice(), b.global);
  });
  r.at = {};
  uint64_t next = 0;
  for (const Move& move : moves) {
    next = std::max(next, move.first_choice());
    while (taken.find(next)) ++next;
    if (next >> 32 != move.from >> 32) return void(past_limit(r, "no binding is left for a sampler"));
    const ir::Binding to = {static_cast<uint32_t>(next >> 32), static_cast<uint32_t>(next)};
    const auto from = static_cast<uint32_t>(move.from);
    ++next;
    r.module.globals[move.global].binding = to;
    if (move.is_split_sampler) {
      r.out.split_samplers.push_back({to.group, from, to.binding});
    } else {
      warn(r, woad::format("an entry point uses several variables at set {}, binding {}, which WebGPU does not allow: "
                           "one has moved to binding {}",
                           to.group, from, to.binding));
    }
  }
  std::ranges::sort(r.out.split_samplers, {},
                    [](const SplitSampler& split) { return pair_key(split.group, split.texture_binding); });
}

}  // namespace woad::lift
