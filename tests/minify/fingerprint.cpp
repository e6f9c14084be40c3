// Runs the checked IR on symbols: a value is the hash of how it is computed, and a load that of the last store before
// it.
#include "minify/fingerprint.hpp"

#include <set>
#include <unordered_map>

#include "ir/builtins.hpp"
#include "ir/reach.hpp"
#include "minify/program.hpp"

namespace woad::test {
namespace {

using namespace ir;  // NOLINT(google-build-using-namespace)
using Hash = uint64_t;

template <typename... Parts>
Hash mix(Parts... parts) {
  Hash hash = 0;
  for (const Hash part : {static_cast<Hash>(parts)...}) {
    hash = (hash + part + 0x9E3779B97F4A7C15U) * 0xD6E8FEB86659FD93U;
    hash ^= hash >> 31;
  }
  return hash;
}

Hash hash_of(const Io& io) {
  return mix(io.location, io.has_location, io.builtin, io.interpolation, io.sampling, io.depth_mode,
             io.blend_src.value_or(2), io.invariant);
}

struct Summary {
  Hash hash = 0;
  bool has_effects = false;
  bool reads_memory = false;
  bool is_collective = false;
};

// What does not depend on a place in a function.
struct Symbols {
  Hash type(TypeId id) {
    if (is_pointer(id)) return mix(space_of(id), access_of(id), type(store_type(id)));
    if (id < TypeId::kFirstInterned) return mix(id);
    if (const auto found = types.find(id); found != types.end()) return found->second;
    const Type& facts = module.types[id];
    Hash hash = mix(facts.kind, facts.size, facts.align, type(facts.element),
                    facts.has(kOverrideSized) ? value(extent_of(facts)) : facts.count);
    if (facts.kind == TypeKind::kStruct) {
      for (const Member& member : module.types.members(id)) {
        hash = mix(hash, type(member.type), member.offset, hash_of(member.io));
      }
    } else if (facts.is_handle() || facts.kind == TypeKind::kSubgroupMatrix) {
      hash = std::hash<std::string>()(module.spell(id));
    }
    return types[id] = hash;
  }

  // A vector is its components, however it was put together.
  Hash vector(const std::vector<Hash>& components) {
    if (components.size() == 1) return components[0];
    Hash hash = 0;
    for (const Hash component : components) hash = mix(hash, component);
    vectors.emplace(hash, components);
    return hash;
  }
  Hash opaque(Hash hash, TypeId of) {
    std::vector<Hash> components;
    for (uint32_t i = 0; is_vector(of) && i < rows_of(of); ++i) components.push_back(mix(hash, i));
    return components.empty() ? hash : vector(components);
  }
  Hash part(Hash whole, uint64_t index, TypeId of) {
    const auto found = vectors.find(whole);
    return found != vectors.end() ? found->second.at(index) : opaque(mix(Op::kMember, whole, index), of);
  }

  Hash constant(ConstId id) {
    if (const auto found = constants.find(id); found != constants.end()) return found->second;
    const Constant& entry = module.constants[id];
    if (entry.form == Constant::Form::kScalar) return mix(entry.type, entry.bits);
    const bool is_long = entry.form == Constant::Form::kSplat && !is_vector(entry.type);
    std::vector<Hash> parts;
    for (uint32_t i = 0; i < (is_long ? 1 : module.types[entry.type].count); ++i) {
      parts.push_back(constant(module.constants.element(id, i)));
    }
    return constants[id] = is_vector(entry.type) ? vector(parts) : mix(type(entry.type), vector(parts));
  }

  Hash value(ValueId id) {
    if (id == ValueId::kNone) return 0;
    switch (kind_of(id)) {
      case ValueKind::kConstant: return constant(as_constant(id));
      case ValueKind::kOverride: return overrides.at(index_of(id));
      case ValueKind::kInst: return insts.at(index_of(id));
      case ValueKind::kGlobal: break;
    }
    const Global& global = module.globals[as_global(id)];
    return mix(type(global.type), value(global.initializer), global.binding.group, global.binding.binding);
  }

  Hash select(Hash whole, const ir::Code& code, const Inst& inst) {
    const TypeId of = store_type(inst.type);
    if (inst.op == Op::kMember) return part(whole, inst.detail, of);
    const ValueId index = code.operands(inst)[1];
    if (is_constant(index)) return part(whole, module.constants[as_constant(index)].bits, of);
    Hash position = value(index);
    // The checker indexes a swizzle of a reference by way of a constant list of its components.
    if (const auto listed = listed_indices.find(position); listed != listed_indices.end() && vectors.contains(whole)) {
      const auto [list, place] = listed->second;
      std::vector<Hash> components;
      for (uint32_t i = 0; i < rows_of(module.constants.type(list)); ++i) {
        components.push_back(
            part(whole, module.constants[module.constants.element(list, i)].bits % vectors[whole].size(), of));
      }
      whole = vector(components);
      position = place;
    }
    const Hash element = opaque(mix(Op::kIndex, whole, position), of);
    const ConstId list = as_constant(code.operands(inst)[0]);
    if (list != ConstId::kNone && of == TypeId::kU32 && is_vector(module.constants.type(list))) {
      listed_indices[element] = {list, position};
    }
    return element;
  }

  Hash rearrange(const ir::Code& code, const Inst& inst) {
    std::vector<Hash> given;
    for (const ValueId operand : code.operands(inst)) {
      const Hash hash = value(operand);
      const TypeId of = module.type_of(operand);
      for (uint32_t i = 0; i < rows_of(of); ++i) {
        given.push_back(is_scalar(of) ? hash : part(hash, i, component_type(of)));
      }
    }
    std::vector<Hash> components;
    for (uint32_t i = 0; i < rows_of(inst.type); ++i) {
      components.push_back(given[inst.op == Op::kSwizzle ? swizzle_component(inst.detail, i) : i % given.size()]);
    }
    return vector(components);
  }

  // Of an instruction that depends only on its operands.
  Hash compute(const ir::Code& code, const Inst& inst) {
    const auto operands = code.operands(inst);
    if (inst.op == Op::kLet) return value(operands[0]);
    if (inst.op == Op::kMember || inst.op == Op::kIndex) return select(value(operands[0]), code, inst);
    if (inst.op == Op::kSwizzle || (inst.op == Op::kConstruct && is_vector(inst.type))) return rearrange(code, inst);
    if (inst.op == Op::kOverride) {
      const ir::Override& item = module.overrides[OverrideId{inst.detail}];
      return mix(std::hash<std::string_view>()(module.names[item.name]), item.id, item.type, value(item.initializer));
    }
    std::vector<Hash> given;
    for (const ValueId operand : operands) given.push_back(value(operand));
    Op op = inst.op;
    if (const auto negated = op == Op::kAdd ? inverses.find(given[1]) : inverses.end(); negated != inverses.end()) {
      op = Op::kSubtract;
      given[1] = negated->second;
    }
    const bool has_detail = op != Op::kCall && !info(op).has(kSubgroupMatrix);
    Hash hash = mix(op, type(inst.type), has_detail ? inst.detail : 0);
    for (const Hash operand : given) hash = mix(hash, operand);
    hash = opaque(hash, inst.type);
    if (op == Op::kNegate || op == Op::kNot) inverses[hash] = given[0];
    return hash;
  }

  const ir::Module& module;
  std::vector<Hash> insts = std::vector<Hash>(module.code.insts.size());
  std::vector<Hash> overrides{};
  std::vector<Summary> functions{};
  std::unordered_map<TypeId, Hash> types{};
  std::unordered_map<ConstId, Hash> constants{};
  std::unordered_map<Hash, std::vector<Hash>> vectors{};
  std::unordered_map<Hash, std::pair<ConstId, Hash>> listed_indices{};
  // An outermost loop and a variable that it writes; kNone for any that a callee may.
  std::set<std::pair<uint32_t, ValueId>> loop_writes{};
  std::unordered_map<Hash, Hash> inverses{};  // From `-x` or `!x` to `x`.
};

class Run {
 public:
  // What a function gives with another `memory` shows whether it reads any, and likewise for `lanes`.
  Run(Symbols& symbols, const Function& function, Hash memory, Hash lanes)
      : s_(symbols),
        code_(symbols.module.code),
        at_(function.body.first),
        end_(function.body.end()),
        result_(function.result),
        memory_(memory),
        lanes_(lanes) {}

  Summary summarize() {
    summary_.hash = mix(s_.type(result_));
    summary_.hash = mix(summary_.hash, block().hash);
    return summary_;
  }

 private:
  struct Block {
    Hash hash = 0;  // 0 if nothing happens in it.
    bool has_jumped = false;
  };

  [[nodiscard]] const Inst& next() const { return code_.insts[at_]; }
  [[nodiscard]] bool ends_block() const {
    return at_ == end_ || divides_construct(next().op) || closes_construct(next().op);
  }
  void skip_block() {
    for (uint32_t depth = 0; depth != 0 || !ends_block(); ++at_) {
      depth += opens_construct(next().op) ? 1 : 0;
      depth -= closes_construct(next().op) ? 1 : 0;
    }
  }

  [[nodiscard]] ValueId root(ValueId pointer) const {
    while (is_inst(pointer) && code_[pointer].op != Op::kVar && code_[pointer].op != Op::kParameter) {
      pointer = code_.operand(pointer, 0);
    }
    return pointer;
  }
  [[nodiscard]] bool is_own(ValueId variable) const { return code_.is(variable, Op::kVar); }

  // Follows the path of a pointer in the contents of its variable.
  Hash follow(ValueId pointer, Hash contents) {
    if (pointer == root(pointer)) return contents;
    const Inst& inst = code_[pointer];
    const Hash whole = follow(code_.operand(pointer, 0), contents);
    if (inst.op == Op::kMember || inst.op == Op::kIndex) return s_.select(whole, code_, inst);
    return inst.op == Op::kLet ? whole : s_.opaque(mix(whole, s_.value(pointer)), store_type(inst.type));
  }

  Hash load(ValueId pointer) {
    const ValueId variable = root(pointer);
    const TypeId type = s_.module.type_of(variable);
    Hash contents = s_.value(variable);
    if (is_own(variable)) {
      contents = contents_[variable];
    } else if (access_of(type) != Access::kRead) {
      contents = mix(contents, memory_, is_inst(variable) ? shared_version_ : mix(contents_[variable], call_version_));
    }
    // In a loop that changes it, a variable has another value in each lap.
    const bool may_repeat = access_of(type) != Access::kRead && loop_ != 0 && changes_in_loop(variable);
    if (may_repeat) contents = mix(contents, loop_);
    return follow(pointer, is_own(variable) && !may_repeat ? contents : s_.opaque(contents, store_type(type)));
  }

  [[nodiscard]] bool changes_in_loop(ValueId variable) const {
    return s_.loop_writes.contains({outer_loop_, variable}) ||
           (!is_own(variable) && s_.loop_writes.contains({outer_loop_, ValueId::kNone}));
  }

  void write(ValueId pointer) {
    const ValueId variable = root(pointer);
    contents_[variable] = s_.opaque(mix(Op::kStore, ++events_), store_type(s_.module.type_of(variable)));
    if (loop_ != 0) s_.loop_writes.emplace(outer_loop_, variable);
    if (is_own(variable)) return;
    summary_.has_effects = true;
    shared_version_ = events_;
    if (is_inst(variable)) call_version_ = events_;
  }

  // The variable and path of a pointer, and what is there now.
  Hash place(ValueId pointer) {
    const ValueId variable = root(pointer);
    const Hash whole = mix(s_.value(variable), is_own(variable) ? contents_[variable] : 0);
    return follow(pointer, s_.opaque(whole, store_type(s_.module.type_of(variable))));
  }

  // Gives the event, if it is one.
  Hash call(const Inst& inst, Hash& result) {
    const OpInfo& row = info(inst.op);
    Summary does = {
        .has_effects = inst.op == Op::kPrint || inst.op == Op::kDiscard ||
                       row.has(kWrites | kAtomic | kBarrier | kSubgroup | kSubgroupMatrix),
        .reads_memory = inst.op == Op::kTextureLoad &&
                        s_.module.types[s_.module.type_of(code_.operands(inst)[0])].texture.access != Access::kRead,
        .is_collective = row.has(kDerivative)};
    if (inst.op == Op::kFill) does = {.is_collective = true};
    if (inst.op == Op::kCall) does = s_.functions.at(inst.detail);
    if (!does.has_effects && !does.reads_memory && !does.is_collective && inst.op != Op::kCall) return 0;
    result = mix(result, does.hash, does.reads_memory ? mix(memory_, shared_version_) : 0,
                 does.is_collective ? mix(lanes_, guard_, branches_) : 0);
    for (const ValueId operand : code_.operands(inst)) {
      if (!is_pointer(s_.module.type_of(operand))) continue;
      if (does.has_effects || does.reads_memory) result = mix(result, place(operand));
      if (does.has_effects && inst.op == Op::kCall) write(operand);
    }
    summary_.has_effects |= does.has_effects;
    if (does.has_effects && loop_ != 0) s_.loop_writes.emplace(outer_loop_, ValueId::kNone);
    if (does.has_effects) result = mix(result, guard_, shared_version_ = call_version_ = ++events_);
    result = s_.opaque(result, inst.type);
    return does.has_effects ? result : 0;
  }

  Hash simple(const Inst& inst, Hash& result) {
    const auto operands = code_.operands(inst);
    switch (inst.op) {
      case Op::kParameter:
        summary_.hash = mix(summary_.hash, s_.type(inst.type));
        result = s_.opaque(summary_.hash, inst.type);
        return 0;
      case Op::kVar:
        contents_[make_value(ValueKind::kInst, at_)] = s_.value(operands[0]);
        result = s_.type(inst.type);
        return 0;
      case Op::kLoad: result = load(operands[0]); return 0;
      case Op::kPhony: return 0;
      case Op::kStore: {
        const Hash event = mix(place(operands[0]), s_.value(operands[1]));
        write(operands[0]);
        return event;
      }
      case Op::kReturn:
        if (operands.empty() && guard_ == 0 && depth_ == 0) return 0;
        break;
      default: break;
    }
    result = s_.compute(code_, inst);
    return is_control(inst.op) ? result : call(inst, result);
  }

  Block guarded(Hash condition) {
    const Hash outer = std::exchange(guard_, mix(guard_, condition));
    const Block inner = block();
    guard_ = outer;
    return inner;
  }

  // Whether the `if` that starts here is that of `&&` or `||`.
  bool yields() {
    const uint32_t here = at_;
    do {
      ++at_;
      skip_block();
    } while (next().op != Op::kEndIf);
    return code_.insts[std::exchange(at_, here)].type != TypeId::kVoid;
  }

  Hash short_circuit() {
    const Hash left = s_.value(code_.operands(next())[0]);
    const bool is_or = code_.insts[++at_].op == Op::kElse;
    at_ += is_or ? 1 : 0;
    const Block inner = guarded(mix(left, is_or));
    const Hash right = s_.value(code_.operands(next())[0]);
    at_ += is_or ? 0 : 1;
    s_.insts[at_++] = mix(mix(mix(is_or ? Op::kOr : Op::kAnd, s_.type(TypeId::kBool), 0), left), right);
    return inner.hash;
  }

  void branch(Block& outer) {
    const ValueId given = code_.operands(next())[0];
    Hash condition = s_.value(given);
    bool is_negated = false;
    for (; s_.inverses.contains(condition); is_negated = !is_negated) condition = s_.inverses[condition];
    std::array<Hash, 2> arms{};
    for (bool arm = true; next().op != Op::kEndIf; arm = false) {
      ++at_;
      if (!is_constant(given)) {
        arms[arm != is_negated ? 0 : 1] = guarded(mix(condition, arm != is_negated)).hash;
      } else if (s_.module.constants.as_bool(as_constant(given)) == arm) {
        statements(outer);
      } else {
        skip_block();
      }
    }
    ++at_;
    if (is_constant(given)) return;
    ++branches_;
    if (arms[0] != 0 || arms[1] != 0) outer.hash = mix(outer.hash, condition, arms[0], arms[1]);
  }

  // A `switch` or a loop.
  Hash construct() {
    const uint32_t outer = loop_;
    if (next().op == Op::kLoop) {
      if (loop_ == 0) outer_loop_ = at_;
      loop_ = ++branches_;
    }
    ++depth_;
    Hash hash = 0;
    while (!closes_construct(next().op)) {
      const bool is_default = next().op == Op::kCase && next().detail == 1;
      hash = mix(hash, next().op, is_default);
      for (const ValueId operand : code_.operands(next())) hash = is_default ? hash : mix(hash, s_.value(operand));
      ++at_;
      hash = mix(hash, guarded(hash).hash);
    }
    ++at_;
    ++branches_;
    --depth_;
    loop_ = outer;
    return hash;
  }

  void statements(Block& outer) {
    while (!ends_block()) {
      const Inst& inst = next();
      Hash event = 0;
      if (outer.has_jumped) {
        skip_block();
      } else if (inst.op == Op::kIf && !yields()) {
        branch(outer);
      } else if (opens_construct(inst.op)) {
        event = inst.op == Op::kIf ? short_circuit() : construct();
      } else {
        event = simple(inst, s_.insts[at_]);
        outer.has_jumped = is_jump(inst.op) && inst.op != Op::kBreakIf;
        ++at_;
      }
      if (event != 0) outer.hash = mix(outer.hash, event);
    }
  }

  Block block() {
    Block inner;
    statements(inner);
    return inner;
  }

  Symbols& s_;
  const ir::Code& code_;
  uint32_t at_;
  uint32_t end_;
  TypeId result_;
  Hash memory_;
  Hash lanes_;
  Summary summary_;
  std::unordered_map<ValueId, Hash> contents_;
  uint32_t events_ = 0;
  uint32_t shared_version_ = 0;  // The last event that wrote anything but the function's own variables.
  uint32_t call_version_ = 0;    // The last that may have written any of that.
  uint32_t branches_ = 0;
  uint32_t depth_ = 0;
  uint32_t loop_ = 0;
  uint32_t outer_loop_ = 0;  // Where the outermost loop starts.
  Hash guard_ = 0;           // The conditions under which the code runs.
};

Hash hash_of(Symbols& symbols, const EntryPoint& entry) {
  const ir::Module& module = symbols.module;
  Hash hash = mix(symbols.functions[raw(entry.function)].hash, entry.stage, hash_of(entry.result),
                  std::hash<std::string_view>()(module.names[module.functions[entry.function].name]));
  for (const Io& io : entry.parameters) hash = mix(hash, hash_of(io));
  for (const ValueId size :
       {entry.workgroup_size[0], entry.workgroup_size[1], entry.workgroup_size[2], entry.subgroup_size}) {
    hash = mix(hash, is_constant(size) ? module.constants[as_constant(size)].bits : symbols.value(size));
  }
  for (const GlobalId id : reach(module, {&entry.function, 1}).globals) {
    if (module.globals[id].space() != Space::kPrivate) hash += symbols.value(make_value(id));
  }
  return hash;
}

}  // namespace

std::vector<uint64_t> fingerprints(std::string_view source) {
  Diagnostics diagnostics;
  const minify::Program program(source, diagnostics);
  if (diagnostics.has_errors()) return {};
  const ir::Module& module = program.module;
  Symbols symbols = {module};
  for (const Inst& inst : module.override_code.insts) {
    symbols.overrides.push_back(symbols.compute(module.override_code, inst));
  }
  for (const Function& function : module.functions) {
    Run(symbols, function, 0, 0).summarize();  // It finds the writes in loops.
    Summary summary = Run(symbols, function, 0, 0).summarize();
    summary.reads_memory = Run(symbols, function, 1, 0).summarize().hash != summary.hash;
    summary.is_collective = Run(symbols, function, 0, 1).summarize().hash != summary.hash;
    symbols.functions.push_back(summary);
  }
  std::vector<uint64_t> hashes;
  for (const EntryPoint& entry : module.entry_points) hashes.push_back(hash_of(symbols, entry));
  if (hashes.empty()) {
    for (const Summary& function : symbols.functions) hashes.push_back(function.hash);
  }
  std::ranges::sort(hashes);
  return hashes;
}

}  // namespace woad::test
