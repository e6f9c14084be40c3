// An entry point's sizes, its inputs and outputs, and what it reaches.
#include <algorithm>

#include "ir/builtins.hpp"
#include "reflect/reflector.hpp"

namespace woad::reflect {
namespace {

static_assert(raw(Stage::kFragment) == raw(ir::Stage::kFragment) && raw(Stage::kCompute) == raw(ir::Stage::kCompute));

class EntryReflector {
 public:
  EntryReflector(Reflector& r, const ir::EntryPoint& entry, Reached reached)
      : r_(r),
        module_(r.module),
        entry_(entry),
        function_(r.module.functions[entry.function]),
        reached_(std::move(reached)) {}

  EntryPoint run() && {
    out_.stage = static_cast<Stage>(entry_.stage);
    add_sizes();
    add_interface();
    add_overrides();
    add_bindings();
    add_immediates();
    add_matrix_configs();
    for (uint32_t i = 0; i < reached_.traits.ops.size(); ++i) {
      const auto op = static_cast<ir::Op>(i);
      if (reached_.traits.ops[i] && ir::is_builtin_function(op)) out_.builtin_functions.emplace_back(ir::info(op).name);
    }
    std::ranges::sort(out_.builtin_functions);
    out_.vulkan_features = vulkan_features(r_, entry_, reached_, interface_);
    r_.spend(sizeof(std::string) * (out_.builtin_functions.size() + out_.vulkan_features.size()));
    return std::move(out_);
  }

 private:
  std::optional<uint32_t> positive(ValueId value) {
    const ir::ConstId known = r_.overrides.evaluate(value);
    if (known == ir::ConstId::kNone || r_.scratch.constants.as_integer(known) < 1) return std::nullopt;
    return static_cast<uint32_t>(r_.scratch.constants.as_integer(known));
  }

  // WebGPU "validating GPUProgrammableStage" rounds each variable up to 16 bytes.
  std::optional<uint64_t> workgroup_memory() {
    uint64_t total = 0;
    for (const ir::GlobalId id : reached_.globals) {
      if (module_.globals[id].space() != ir::Space::kWorkgroup) continue;
      TypeId type = ir::store_type(module_.globals[id].type);
      if (module_.types[type].has(ir::kOverrideSized)) {
        type = positive(ir::extent_of(module_.types[type])) ? r_.pipeline.fix(r_.scratch, type) : TypeId::kError;
      }
      if (type == TypeId::kError) return std::nullopt;
      total += round_up(r_.scratch.types[type].size, 16);
    }
    return total;
  }

  void add_sizes() {
    if (entry_.stage != ir::Stage::kCompute) return;
    const auto [x, y, z] = entry_.workgroup_size;
    const std::array sizes = {positive(x), positive(y), positive(z)};
    if (sizes[0] && sizes[1] && sizes[2]) out_.workgroup_size = {*sizes[0], *sizes[1], *sizes[2]};
    out_.workgroup_memory = workgroup_memory();
    out_.subgroup_size = positive(entry_.subgroup_size);
  }

  // `name` is kNone for a result.
  void add_variables(NameId name, TypeId type, const ir::Io& io, bool is_between_stages, std::vector<Variable>& list) {
    if (module_.types[type].kind == ir::TypeKind::kStruct) {
      for (const ir::Member& member : module_.types.members(type)) {
        add_variables(member.name, member.type, member.io, is_between_stages, list);
      }
      return;
    }
    interface_.push_back(io);
    Variable& item = list.emplace_back();
    if (name != NameId::kNone) item.name = r_.name<Variable>(name);
    item.type = reflect_type(r_, type);
    item.blend_src = io.blend_src;
    item.is_invariant = io.invariant;
    if (io.is_builtin()) return void(item.builtin = ir::kBuiltinValueNames[raw(io.builtin)]);
    item.location = io.location;
    if (!is_between_stages) return void(interface_.back().sampling = ir::Sampling::kCenter);
    item.interpolation = ir::kInterpolationNames[raw(io.interpolation)];
    item.sampling = ir::kSamplingNames[raw(io.sampling)];
  }

  void add_interface() {
    for (size_t i = 0; i < entry_.parameters.size(); ++i) {
      const ir::Inst& parameter = module_.body(function_)[i];
      add_variables(NameId{parameter.detail}, parameter.type, entry_.parameters[i],
                    entry_.stage == ir::Stage::kFragment, out_.inputs);
    }
    if (function_.result == TypeId::kVoid) return;
    add_variables(NameId::kNone, function_.result, entry_.result, entry_.stage == ir::Stage::kVertex, out_.outputs);
  }

  void add_overrides() {
    std::vector<ValueId> roots = reached_.override_expressions;
    roots.insert(roots.end(), entry_.workgroup_size.begin(), entry_.workgroup_size.end());
    roots.push_back(entry_.subgroup_size);
    for (const ir::GlobalId id : reached_.globals) {
      const ir::Global& global = module_.globals[id];
      const ir::Type& type = module_.types[ir::store_type(global.type)];
      roots.push_back(type.has(ir::kOverrideSized) ? ir::extent_of(type) : global.initializer);
    }
    std::vector<ir::OverrideId> found;
    IdMap<bool> is_visited;
    for (const ValueId root : roots) {
      lower::visit_expressions(module_, root, is_visited, [&](const ir::Inst& inst) {
        r_.spend(1 + inst.operand_count);
        reached_.traits.has_f16 |= r_.spirv.spec_constants && module_.types[inst.type].has(ir::kHasF16);
        if (inst.op == ir::Op::kOverride) found.push_back(ir::OverrideId{inst.detail});
      });
    }
    std::ranges::sort(found, {}, [&](ir::OverrideId id) { return module_.overrides[id].position; });
    for (const ir::OverrideId id : found) out_.overrides.push_back(reflect_override(r_, id));
  }

  void add_bindings() {
    Bindings bindings = declare_bindings(r_, reached_.globals, r_.diagnostics);
    add_uses(r_, reached_, out_.stage, bindings);
    std::vector<uint64_t> pairs;
    for (const ResourceUse& use : reached_.resource_uses) {
      if (use.sampler == ValueId::kNone) continue;
      pairs.push_back(
          pair_key(bindings.indices[ir::index_of(use.resource)], bindings.indices[ir::index_of(use.sampler)]));
    }
    sort_distinct(pairs);
    out_.bindings = std::move(bindings.list);
    for (const uint64_t key : pairs) {
      const TextureSamplerPair pair = {static_cast<uint32_t>(key >> 32), static_cast<uint32_t>(key)};
      r_.spend(out_.bindings[pair.texture].name.size() + out_.bindings[pair.sampler].name.size());
      out_.texture_sampler_pairs.push_back(pair);
    }
  }

  void add_immediates() {
    const lower::Layout& layout = r_.pipeline.layout;
    if (const auto range = layout.depth_range(entry_)) out_.immediate_size = layout.immediate_size(range->holder);
    for (const ir::GlobalId id : reached_.globals) {
      if (module_.globals[id].space() != ir::Space::kImmediate) continue;
      out_.immediate = reflect_immediate(r_, module_.globals[id]);
      out_.immediate_size = static_cast<uint32_t>(round_up(layout.immediate_size(id), 4));
    }
  }

  void add_matrix_configs() {
    const auto name = [&](TypeId type) { return type == TypeId::kVoid ? "" : module_.spell(type); };
    for (const auto [factor, sum, m, n, k] : reached_.matrix_configs) {
      r_.spend(sizeof(SubgroupMatrixConfig));
      out_.subgroup_matrix_configs.push_back({name(factor), name(sum), m, n, k});
    }
  }

  Reflector& r_;
  const ir::Module& module_;
  const ir::EntryPoint& entry_;
  const ir::Function& function_;
  Reached reached_;
  EntryPoint out_ = r_.declare<EntryPoint>(function_.name, function_.position);
  std::vector<ir::Io> interface_;
};

}  // namespace

EntryPoint reflect_entry_point(Reflector& r, const ir::EntryPoint& entry, const Reached& reached) {
  return EntryReflector(r, entry, reached).run();
}

}  // namespace woad::reflect
