// WGSL "Shader Interface": the inputs, outputs and resources of entry points.
#include <algorithm>

#include "check/checker.hpp"
#include "ir/builtin_values.hpp"
#include "ir/reach.hpp"

namespace woad::check {
namespace {

// The inputs, or the outputs, of one entry point.
class Direction {
 public:
  Direction(Checker& c, ir::Stage stage, bool is_input) : c_(c), stage_(stage), is_input_(is_input) {}

  // A parameter or the result.
  void add(TypeId type, const ir::Io& io, TokenId at) {
    if (type == TypeId::kError) return;
    count_ += c_[type].kind == TypeKind::kStruct ? c_[type].count : 1;
    if (count_ > limits::kStageVariables) {
      return void(c_.error(at, "this entry point has more {} than the limit of {}", is_input_ ? "inputs" : "outputs",
                           limits::kStageVariables));
    }
    if (c_[type].kind != TypeKind::kStruct) return add_item(type, io, at, is_input_ ? c_.text(at) : "");
    for (const ir::Member& member : c_.module.types.members(type)) {
      add_item(member.type, member.io, at, c_.module.names[member.name]);
    }
  }

  [[nodiscard]] bool has(ir::BuiltinValue builtin) const { return (builtins_ >> raw(builtin) & 1) != 0; }

 private:
  void add_item(TypeId type, const ir::Io& io, TokenId at, std::string_view name) {
    const auto subject = [&] { return name.empty() ? std::string("the result") : fmt::format("`{}`", name); };
    if (io.is_builtin()) return add_builtin(io.builtin, at);
    const bool is_between_stages = (stage_ == ir::Stage::kFragment) == is_input_;
    if (!io.has_location()) {
      c_.error(at, "{} needs `@location` or `@builtin`", subject());
    } else if (stage_ == ir::Stage::kCompute) {
      c_.error(at, "a compute shader cannot have `@location` on {}", subject());
    } else if (io.blend_src && (is_input_ || stage_ != ir::Stage::kFragment)) {
      c_.error(at, "{} has `@blend_src`, which is only for the outputs of a fragment shader", subject());
    } else if (is_between_stages && ir::is_integer(c_[type].scalar) && io.interpolation != ir::Interpolation::kFlat) {
      c_.error(at, "{} is an integer, so it needs `@interpolate(flat)`", subject());
    } else if (is_input_) {
      if (locations_.find(io.location)) return void(c_.error(at, "two inputs have `@location({})`", io.location));
      locations_.insert(io.location, true);
    }
  }

  void add_builtin(ir::BuiltinValue builtin, TokenId at) {
    const ir::BuiltinValueInfo rule = ir::builtin_value_info(builtin);
    const std::string_view name = ir::kBuiltinValueNames[raw(builtin)];
    if (((is_input_ ? rule.inputs : rule.outputs) >> raw(stage_) & 1) == 0) {
      c_.error(at, "`{}` is not an {} of a {} shader", name, is_input_ ? "input" : "output",
               ir::kStageNames[raw(stage_)]);
    } else if (has(builtin)) {
      c_.error(at, "`@builtin({})` is used twice", name);
    }
    builtins_ |= 1U << raw(builtin);
  }

  Checker& c_;
  ir::Stage stage_;
  bool is_input_;
  uint32_t count_ = 0;
  uint32_t builtins_ = 0;
  IdMap<bool> locations_;
};

// Variables that one entry point cannot use together have equal keys.
std::optional<uint64_t> slot_of(const ir::Global& global) {
  if (global.is_resource()) return pair_key(global.binding.group, global.binding.binding);
  return global.space() == Space::kImmediate ? std::optional(UINT64_MAX) : std::nullopt;
}

// In order.
std::vector<uint64_t> shared_slots(const ir::Module& module) {
  std::vector<uint64_t> slots;
  slots.reserve(module.globals.size());
  for (const ir::Global& global : module.globals) {
    if (const auto slot = slot_of(global)) slots.push_back(*slot);
  }
  std::sort(slots.begin(), slots.end());
  std::vector<uint64_t> shared;
  for (size_t i = 1; i < slots.size(); ++i) {
    if (slots[i] == slots[i - 1]) shared.push_back(slots[i]);
  }
  return shared;
}

void report_shared_slot(Checker& c, const ir::EntryPoint& entry, const ir::Global& first, const ir::Global& second) {
  const Names& names = c.module.names;
  const std::string reason =
      second.is_resource() ? fmt::format("`@group({}) @binding({})`", second.binding.group, second.binding.binding)
                           : "`immediate`";
  c.diagnostics.error(Span::at(second.position), "`{}` uses `{}` and `{}`, which are both {}",
                      names[c.module.functions[entry.function].name], names[first.name], names[second.name], reason);
}

}  // namespace

void check_builtin_value(Checker& c, TokenId name, ir::BuiltinValue builtin, TypeId type) {
  constexpr uint32_t kMostClipDistances = 8;
  const ir::BuiltinValueInfo rule = ir::builtin_value_info(builtin);
  if (rule.extension) c.require(*rule.extension, name);
  if (type == TypeId::kError) return;
  if (rule.type != TypeId::kVoid) {
    if (type != rule.type) {
      c.error(name, "`{}` must be `{}`, not `{}`", c.text(name), c.spell(rule.type), c.spell(type));
    }
  } else if (c[type].kind != TypeKind::kArray || c[type].element != TypeId::kF32 || !c[type].is_constructible() ||
             c[type].count > kMostClipDistances) {
    c.error(name, "`clip_distances` is an array of at most {} `f32`, not `{}`", kMostClipDistances, c.spell(type));
  }
}

// WGSL "Input-output Locations", which hold for every struct.
void check_struct_locations(Checker& c, const Decl& decl, std::span<const ir::Member> members) {
  const bool blends = std::any_of(members.begin(), members.end(), [](const ir::Member& m) { return m.io.blend_src; });
  IdMap<TypeId> taken;
  for (size_t i = 0; i < members.size(); ++i) {
    const ir::Io& io = members[i].io;
    if (!io.has_location()) continue;
    const TokenId name = c.tree[c.tree[decl.members][i]].name;
    const uint32_t slot = blends ? io.blend_src.value_or(0) : io.location;
    if (blends && (io.location != 0 || !io.blend_src)) {
      return void(c.error(name, "with dual-source blending, `{}` needs `@location(0)` and `@blend_src`", c.text(name)));
    }
    if (taken.find(slot)) {
      return void(c.error(name, "two members have `@{}({})`", blends ? "blend_src" : "location", slot));
    }
    taken.insert(slot, members[i].type);
  }
  if (blends && taken.find(0) != taken.find(1)) {
    c.error(decl.name, "dual-source blending needs `@blend_src(0)` and `@blend_src(1)`, of one type");
  }
}

void check_entry_point(Checker& c, const Decl& decl, const ir::EntryPoint& entry) {
  const std::string_view stage = ir::kStageNames[raw(entry.stage)];
  Direction inputs(c, entry.stage, true);
  const auto parameters = c.tree[decl.members];
  for (size_t i = 0; i < parameters.size(); ++i) {
    inputs.add(c.entities[parameters[i]].type, entry.parameters[i], c.tree[parameters[i]].name);
  }

  Direction outputs(c, entry.stage, false);
  if (decl.type != ExprId::kNone) {
    if (entry.stage == ir::Stage::kCompute) return void(c.error(decl.type, "a compute shader cannot return a value"));
    outputs.add(c.function.result, entry.result, c.tree[decl.type].token);
  }
  if (entry.stage == ir::Stage::kVertex && !outputs.has(ir::BuiltinValue::kPosition) &&
      c.function.result != TypeId::kError) {
    c.error(decl.name, "a vertex shader must return `@builtin(position)`");
  }
  if (const auto [cause, is_variable] = c.facts.forbidden[raw(entry.stage)]; cause != TokenId::kNone) {
    c.error(cause, "`{}` cannot be used in a {} shader{}", c.text(cause), stage,
            !is_variable                        ? ""
            : entry.stage == ir::Stage::kVertex ? ", which cannot have writable or `workgroup` memory"
                                                : ", which cannot have `workgroup` memory");
    c.diagnostics.note(c.span(decl.name), "the {} shader `{}` reaches it", stage, c.text(decl.name));
  }
}

// WGSL "Resource Interface".
void check_resource_interfaces(Checker& c) {
  const std::vector<uint64_t> shared = shared_slots(c.module);
  if (shared.empty()) return;
  ir::GlobalUses uses(c.module, [&](const ir::Global& global) {
    const auto slot = slot_of(global);
    return slot && std::binary_search(shared.begin(), shared.end(), *slot);
  });
  for (const ir::EntryPoint& entry : c.module.entry_points) {
    if (c.diagnostics.is_full()) break;
    IdMap<ir::GlobalId> users;
    for (const ir::GlobalId id : uses.of(entry.function)) {
      const ir::GlobalId first = users.memoize(slot_of(c.module.globals[id]).value_or(0), [&] { return id; });
      if (first != id) report_shared_slot(c, entry, c.module.globals[first], c.module.globals[id]);
    }
  }
}

}  // namespace woad::check
