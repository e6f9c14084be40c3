// WGSL "Shader Interface": the inputs, outputs and resources of entry points.
#include <algorithm>

#include "analysis/shared_sets.hpp"
#include "check/explain.hpp"
#include "ir/builtin_values.hpp"

namespace woad::check {
namespace {

// The inputs, or the outputs, of one entry point.
class Direction {
 public:
  Direction(Checker& c, ir::Stage stage, bool is_input) : c_(c), stage_(stage), is_input_(is_input) {}

  // A parameter, or the result.
  void add(TypeId type, const ir::Io& io, TokenId at) {
    if (type == TypeId::kError || c_.faulty_structs.find(raw(type)) || !count(type, at)) return void(is_known_ = false);
    const Decl* const decl = c_[type].kind == TypeKind::kStruct ? find_struct(c_, type) : nullptr;
    if (decl == nullptr) return void(add_item(type, io, at, is_input_));
    for (uint32_t i = 0; i < decl->members.count; ++i) {
      const ir::Member& member = c_.module.types.members(type)[i];
      add_item(member.type, member.io, c_.tree[c_.tree[decl->members][i]].name, true)
          .note(c_.span(at), "the struct is an {} of a {} shader here", noun(), stage_name());
    }
  }

  [[nodiscard]] bool lacks(ir::BuiltinValue builtin) const { return is_known_ && (builtins_ >> raw(builtin) & 1) == 0; }

 private:
  [[nodiscard]] std::string_view noun() const { return is_input_ ? "input" : "output"; }
  [[nodiscard]] std::string_view stage_name() const { return ir::kStageNames[raw(stage_)]; }

  // Whether it is within the limits.
  bool count(TypeId type, TokenId at) {
    if (c_.stage_variables > limits::kAllStageVariables) return false;
    const uint32_t added = c_[type].kind == TypeKind::kStruct ? c_[type].count : 1;
    if ((count_ += added) > limits::kStageVariables) {
      c_.error(at, Code::kPastLimit, "this entry point has more {}s than the limit of {}", noun(),
               limits::kStageVariables);
      return false;
    }
    if ((c_.stage_variables += added) <= limits::kAllStageVariables) return true;
    c_.error(at, Code::kPastLimit, "the entry points have more inputs and outputs than the limit of {}",
             limits::kAllStageVariables);
    return false;
  }

  Report add_item(TypeId type, const ir::Io& io, TokenId at, bool is_named) {
    const auto subject = [&] { return is_named ? woad::format("`{}`", c_.text(at)) : "the result"; };
    if (io.is_builtin() && io.has_location) {
      return c_.error(at, Code::kAttributeCombination, "{} cannot have both `@location` and `@builtin`", subject());
    }
    if (io.is_builtin()) return add_builtin(io.builtin, at);
    if (!io.has_location) {
      return advise_on_attribute(
          c_.error(at, Code::kMissingIoAttribute, "{} needs `@location` or `@builtin`", subject()), type, at);
    }
    if (stage_ == ir::Stage::kCompute) {
      return c_.error(at, Code::kWrongStageIo, "a compute shader cannot have `@location` on {}", subject())
          .help("it gets its data from buffers and textures");
    }
    if (io.blend_src && (is_input_ || stage_ != ir::Stage::kFragment)) {
      return c_.error(at, Code::kWrongStageIo,
                      "{} has `@blend_src`, which is only for the outputs of a fragment shader", subject());
    }
    const bool is_between_stages = (stage_ == ir::Stage::kFragment) == is_input_;
    if (is_between_stages && ir::is_integer(c_[type].scalar) && io.interpolation != ir::Interpolation::kFlat) {
      // A struct that two stages share is reported once.
      if (c_.unflat_integers.find(raw(at))) return {};
      c_.unflat_integers.insert(raw(at), true);
      const Report report =
          c_.error(at, Code::kMissingFlat, "{} is an integer, so it needs `@interpolate(flat)`", subject());
      return io.has_interpolate ? report : report.fix(Span::at(c_.position(at)), "@interpolate(flat) ", "add it");
    }
    const std::optional<TokenId> first = locations_.find(io.location);
    if (is_input_ && !first) locations_.insert(io.location, at);
    if (!first) return {};
    return c_.error(at, Code::kDuplicateLocation, "two inputs have `@location({})`", io.location)
        .note(c_.span(*first), "this is the other");
  }

  Report advise_on_attribute(Report report, TypeId type, TokenId at) {
    is_known_ = false;
    const Span before = Span::at(c_.position(at));
    if (stage_ == ir::Stage::kCompute) {
      return report.help("add one such as `@builtin(global_invocation_id)`, which is a `vec3u`");
    }
    if (c_[type].kind == TypeKind::kStruct) return report.note({}, "a struct within a struct cannot be an {}", noun());
    if (stage_ == ir::Stage::kVertex && !is_input_ && type == ir::basic_type(Scalar::kF32, 4) && count_ == 1) {
      return report.guess(before, "@builtin(position) ", "if it is the position, say so");
    }
    return count_ == 1 ? report.guess(before, "@location(0) ", "give it a location")
                       : report.help("give it a `@location` that no other {} has", noun());
  }

  Report add_builtin(ir::BuiltinValue builtin, TokenId at) {
    const ir::BuiltinValueInfo rule = ir::builtin_value_info(builtin);
    const std::string_view name = ir::kBuiltinValueNames[raw(builtin)];
    const bool is_repeated = (builtins_ >> raw(builtin) & 1) != 0;
    builtins_ |= 1U << raw(builtin);
    if (((is_input_ ? rule.inputs : rule.outputs) >> raw(stage_) & 1) == 0) {
      const uint32_t stage = std::countr_zero(rule.outputs != 0 ? rule.outputs : rule.inputs);
      return c_.error(at, Code::kWrongStageIo, "`{}` is not an {} of a {} shader", name, noun(), stage_name())
          .note({}, "it is an {} of a {} shader", rule.outputs != 0 ? "output" : "input", ir::kStageNames[stage]);
    }
    return is_repeated ? c_.error(at, Code::kDuplicateBuiltin, "`@builtin({})` is used twice", name) : Report();
  }

  Checker& c_;
  ir::Stage stage_;
  bool is_input_;
  uint32_t count_ = 0;
  uint32_t builtins_ = 0;
  bool is_known_ = true;      // No error hides a part of it.
  IdMap<TokenId> locations_;  // Of inputs. Outputs are one struct, which has its own check.
};

// Variables that one entry point cannot use together have equal keys.
std::optional<uint64_t> slot_of(const ir::Global& global) {
  if (global.is_resource()) return pair_key(global.binding.group, global.binding.binding);
  return global.space() == Space::kImmediate ? std::optional(UINT64_MAX) : std::nullopt;
}

// The variables whose slot another has too, with those of one slot next to each other.
std::vector<ir::GlobalId> find_rivals(const ir::Module& module) {
  struct Holder {
    uint64_t slot;
    ir::GlobalId global;
    auto operator<=>(const Holder&) const = default;  // NOLINT(modernize-use-nullptr): it misreads the `< 0`.
  };
  SmallVector<Holder, 32> slots;
  for (uint32_t id = 0; id < module.globals.size(); ++id) {
    if (const auto slot = slot_of(module.globals[ir::GlobalId{id}])) slots.push_back({*slot, ir::GlobalId{id}});
  }
  std::sort(slots.begin(), slots.end());
  std::vector<ir::GlobalId> rivals;
  for (size_t i = 0; i < slots.size(); ++i) {
    const auto is_shared_with = [&](size_t other) {
      return other < slots.size() && slots[other].slot == slots[i].slot;
    };
    if (is_shared_with(i - 1) || is_shared_with(i + 1)) rivals.push_back(slots[i].global);
  }
  return rivals;
}

// For each function, the indices of the rivals that it reaches. Absent past the limit.
std::optional<IdVector<ir::FunctionId, analysis::SetId>> find_reached_rivals(Checker& c,
                                                                             std::span<const ir::GlobalId> rivals,
                                                                             analysis::SharedSets& sets) {
  IdVector<ir::GlobalId, uint32_t> indices(c.module.globals.size(), kNoIndex);
  for (uint32_t i = 0; i < rivals.size(); ++i) indices[rivals[i]] = i;
  IdVector<ir::FunctionId, analysis::SetId> reached;
  for (const ir::Function& function : c.module.functions) {
    analysis::SetId set = analysis::SetId::kEmpty;
    for (const ir::Inst& inst : c.module.body(function)) {
      if (inst.op == Op::kCall) set = sets.unite(set, reached[ir::FunctionId{inst.detail}]);
      for (const ValueId operand : c.module.code.operands(inst)) {
        if (ir::kind_of(operand) != ir::ValueKind::kGlobal) continue;
        if (const uint32_t index = indices[ir::as_global(operand)]; index != kNoIndex) set = sets.with(set, index);
      }
      if (sets.steps() <= limits::kAnalysisSteps) continue;
      c.error(c.module.span(function), Code::kPastLimit,
              "the search for shared bindings needs more than the limit of {} steps", limits::kAnalysisSteps);
      return std::nullopt;
    }
    reached.add(set);
  }
  return reached;
}

void report_shared_slot(Checker& c, const ir::EntryPoint& entry, const ir::Global& first, const ir::Global& second) {
  const Names& names = c.module.names;
  const std::string reason =
      second.is_resource() ? woad::format("`@group({}) @binding({})`", second.binding.group, second.binding.binding)
                           : "`immediate`";
  const ir::Function& function = c.module.functions[entry.function];
  c.error(c.module.span(second), Code::kBindingCollision, "`{}` and `{}` are both {}", names[first.name],
          names[second.name], reason)
      .note(c.module.span(first), "`{}` is declared here", names[first.name])
      .note(c.module.span(function), "`{}` uses both", names[function.name]);
}

void advise_on_stage(const Checker& c, const Report& report, const Restriction& restriction, ir::Stage stage) {
  const std::optional<Op> op =
      restriction.is_variable ? std::nullopt : ir::find_builtin_function(c.text(restriction.cause));
  if (restriction.is_variable) {
    report.note(
        {}, "only a compute shader has `workgroup` memory{}",
        stage == ir::Stage::kVertex ? ", and a vertex shader cannot have buffers or textures that are writable" : "");
  } else if (op ? ir::info(*op).has(ir::kSubgroupMatrix) : c.tree[restriction.cause].kind != TokenKind::kDiscard) {
    report.note({}, "only a compute shader has subgroup matrices");
  } else if (op && ir::info(*op).has(ir::kDerivative)) {
    report.note({}, "it needs the neighboring pixels, which only a fragment shader has");
    if (ir::info(*op).has(ir::kTexture)) {
      report.help("{}", op == Op::kTextureSampleCompare
                            ? "use `textureSampleCompareLevel`"
                            : "give the level yourself, with `textureSampleLevel(texture, sampler, coords, 0.0)`");
    }
  }
}

}  // namespace

void check_builtin_value(Checker& c, TokenId name, ir::BuiltinValue builtin, TypeId type) {
  constexpr uint32_t kMostClipDistances = 8;
  const ir::BuiltinValueInfo rule = ir::builtin_value_info(builtin);
  if (rule.extension) c.require(*rule.extension, name);
  if (rule.feature) c.require(*rule.feature, name);
  if (type == TypeId::kError) return;
  if (rule.type != TypeId::kVoid) {
    if (type != rule.type) {
      c.error(name, Code::kBuiltinType, "`{}` must be {}, not {}", c.text(name), quote(c, rule.type), quote(c, type));
    }
  } else if (c[type].kind != TypeKind::kArray || c[type].element != TypeId::kF32 || !c[type].is_constructible() ||
             c[type].count > kMostClipDistances) {
    c.error(name, Code::kBuiltinType, "`clip_distances` is an array of at most {} `f32`, not {}", kMostClipDistances,
            quote(c, type));
  }
}

// WGSL "Input-output Locations", which hold for every struct.
void check_struct_locations(Checker& c, const Decl& decl, std::span<const ir::Member> members, bool are_sound) {
  const bool blends = std::any_of(members.begin(), members.end(), [](const ir::Member& m) { return m.io.blend_src; });
  if (blends && !are_sound) return;
  const auto name_of = [&](size_t index) { return c.tree[c.tree[decl.members][index]].name; };
  IdMap<size_t> taken;
  for (size_t i = 0; i < members.size(); ++i) {
    const ir::Io& io = members[i].io;
    if (!io.has_location) continue;
    if (blends && (io.location != 0 || !io.blend_src)) {
      return void(c.error(name_of(i), Code::kDualSourceBlending,
                          "with dual-source blending, `{}` needs `@location(0)` and `@blend_src`", c.text(name_of(i))));
    }
    const uint32_t slot = blends ? io.blend_src.value_or(0) : io.location;
    const size_t first = taken.memoize(slot, [&] { return i; });
    if (first == i) continue;
    c.error(name_of(i), Code::kDuplicateLocation, "two members have `@{}({})`", blends ? "blend_src" : "location", slot)
        .note(c.span(name_of(first)), "this is the other");
    if (blends) return;
  }
  if (!blends) return;
  const std::optional<size_t> first = taken.find(0);
  const std::optional<size_t> second = taken.find(1);
  if (!first || !second) {
    c.error(decl.name, Code::kDualSourceBlending,
            "dual-source blending needs both `@blend_src(0)` and `@blend_src(1)`");
  } else if (members[*first].type != members[*second].type) {
    c.error(name_of(std::max(*first, *second)), Code::kDualSourceBlending,
            "the two sources of a blend must have one type, not {} and {}", quote(c, members[*first].type),
            quote(c, members[*second].type));
  }
}

void check_inputs_and_outputs(Checker& c, const Decl& decl, const ir::EntryPoint& entry) {
  Direction inputs(c, entry.stage, true);
  const auto parameters = c.tree[decl.members];
  for (size_t i = 0; i < parameters.size(); ++i) {
    inputs.add(c.entities[parameters[i]].type, entry.parameters[i], c.tree[parameters[i]].name);
  }

  Direction outputs(c, entry.stage, false);
  if (decl.type != ExprId::kNone) {
    if (entry.stage == ir::Stage::kCompute) {
      return void(c.error(decl.type, Code::kWrongStageIo, "a compute shader cannot return a value")
                      .help("write its results to a `storage` buffer"));
    }
    outputs.add(c.function.result, entry.result, c.tree[decl.type].token);
  }
  if (entry.stage == ir::Stage::kVertex && outputs.lacks(ir::BuiltinValue::kPosition)) {
    c.error(decl.name, Code::kMissingPosition, "a vertex shader must return `@builtin(position)`")
        .help("return `@builtin(position) vec4f`, or a struct that has such a member");
  }
}

void check_stage_restrictions(Checker& c, const Decl& decl, ir::Stage stage) {
  const Restriction restriction = c.facts.forbidden[raw(stage)];
  if (restriction.cause == TokenId::kNone) return;
  const std::string_view stage_name = ir::kStageNames[raw(stage)];
  const Report report = c.error(restriction.cause, Code::kWrongStage, "`{}` cannot be used in a {} shader",
                                c.text(restriction.cause), stage_name);
  if (restriction.call != TokenId::kNone) {
    report.note(c.span(restriction.call), "the {} shader `{}` reaches it through this call", stage_name,
                c.text(decl.name));
  }
  advise_on_stage(c, report, restriction, stage);
}

// WGSL "Resource Interface".
void check_resource_interfaces(Checker& c) {
  const std::vector<ir::GlobalId> rivals = find_rivals(c.module);
  if (rivals.empty()) return;
  analysis::SharedSets sets(size32(rivals) - 1);
  const auto reached = find_reached_rivals(c, rivals, sets);
  if (!reached) return;
  std::vector<bool> is_reported(rivals.size());
  for (const ir::EntryPoint& entry : c.module.entry_points) {
    for (const auto& [before, index] : sets.new_neighbors((*reached)[entry.function])) {
      const ir::Global& first = c.module.globals[rivals[before]];
      const ir::Global& second = c.module.globals[rivals[index]];
      if (slot_of(first) != slot_of(second) || is_reported[index]) continue;
      if (c.diagnostics.is_full()) return;
      is_reported[index] = true;
      report_shared_slot(c, entry, first, second);
    }
  }
}

}  // namespace woad::check
