// Inputs and outputs. SPIR-V has them in variables of any type; WGSL has parameters and a result, which hold only
// scalars and vectors. An input is its parameter and an output is a local variable, unless another function uses them
// too.
#include "ir/builtin_values.hpp"
#include "lift/parts.hpp"

namespace woad::lift {
namespace {

using ir::BuiltinValue;

constexpr uint32_t kWhole = Decoration::kWhole;

bool is_builtin_block(const Reader& r, Id type) {
  return r.binary.definition(type).op() == spv::OpTypeStruct && r.binary.has(type, spv::DecorationBuiltIn, 0);
}

// A variable, or a member of a block of built-in values, each of which is kept apart.
struct Port {
  Id variable;
  Id decorated;  // The variable or the block.
  uint32_t member;
  Id type;
  std::optional<uint32_t> builtin;
  bool is_used;
};

template <typename Visit>
void for_each_port(Reader& r, Id variable, Visit visit) {
  const Binary& binary = r.binary;
  const Id type = binary.pointee(variable);
  const bool is_used = (r[variable].uses & kIsUsed) != 0;
  if (!is_builtin_block(r, type)) {
    return visit(Port{variable, variable, kWhole, type, binary.decoration(variable, spv::DecorationBuiltIn), is_used});
  }
  const auto members = binary.definition(type).from(1);
  for (uint32_t i = 0; i < members.size() && take_step(r); ++i) {
    visit(Port{variable, type, i, members[i], binary.decoration(type, spv::DecorationBuiltIn, i).value_or(kNoIndex),
               (r[variable].used_members >> i % 32 & 1) != 0});
  }
}

NameId port_name(Reader& r, const Port& port) {
  const NameId given = port.member == kWhole ? name_of(r, port.variable)
                                             : intern_name(r, r.binary.member_name(port.decorated, port.member));
  const BuiltinValue builtin = builtin_value(port.builtin.value_or(kNoIndex));
  return given != NameId::kNone || builtin == BuiltinValue::kNone
             ? given
             : intern_name(r, ir::kBuiltinValueNames[raw(builtin)]);
}

// Makes the variable's place, from `make_root(port, initial value or kNone)` for each port that needs one.
template <typename MakeRoot>
void bind_ports(Reader& r, Instruction variable, MakeRoot make_root) {
  const Id id = variable.result();
  const uint32_t first = r.places.size();
  const ValueId initial =
      variable.size() > 3 ? value(r, variable[3], value_type(r, r.binary.pointee(id))) : ValueId::kNone;
  for_each_port(r, id, [&](const Port& port) {
    if (port.builtin == spv::BuiltInPointSize) return void(add_root(r, u32(r, 0), ShapeId::kPointSize));
    if (port.builtin && port.builtin != spv::BuiltInPosition && !port.is_used &&
        (port.member != kWhole || initial == ValueId::kNone)) {
      return void(add_root(r, zero(r, value_type(r, port.type)), ShapeId::kValue));
    }
    make_root(port, initial == ValueId::kNone || port.member == kWhole ? initial : member(r, initial, port.member));
  });
  auto root = PlaceId{first};
  if (is_builtin_block(r, r.binary.pointee(id))) {
    const Shape block = {Shape::Form::kSeparate, value_type(r, r.binary.pointee(id)), {first, r.places.size() - first}};
    root = add_root(r, u32(r, 0), add_shape(r, block));
  }
  r.bind(id, Kind::kPlace, raw(root));
}

// The roots of the ports are made in order, and then that of their block.
PlaceId port_place(Reader& r, const Port& port) {
  const uint32_t root = r[port.variable].index;
  return PlaceId{port.member == kWhole ? root : root - r[value_type(r, port.decorated)].count + port.member};
}

// The parameters, or the members of the result, of one entry point.
class Direction {
 public:
  Direction(Reader& r, ir::Stage stage, bool is_input) : r_(r), stage_(stage), is_input_(is_input) {}

  // Says whether the port has anything in WGSL.
  bool add(const Port& port) {
    if (!port.builtin) {
      ir::Io io;
      add_located(port.type, decorate(io, port.variable, kWhole), port_name(r_, port));
      return true;
    }
    const BuiltinValue builtin = builtin_value(*port.builtin);
    const ir::BuiltinValueInfo info = ir::builtin_value_info(builtin);
    const bool is_allowed =
        builtin != BuiltinValue::kNone && ((is_input_ ? info.inputs : info.outputs) >> raw(stage_) & 1) != 0;
    if (port.builtin == spv::BuiltInPointSize || (!port.is_used && !matters_unused(port, builtin))) return false;
    if (!is_allowed) {
      if (port.is_used) unsupported(r_, feature_of(static_cast<spv::BuiltIn>(*port.builtin & spv::BuiltInMax)));
      return false;
    }
    const bool is_invariant = !is_input_ && builtin == BuiltinValue::kPosition &&
                              r_.binary.has(port.decorated, spv::DecorationInvariant, port.member);
    add_builtin(builtin, info.type == TypeId::kVoid ? value_type(r_, port.type) : info.type, port_name(r_, port));
    leaves.back().io.invariant = is_invariant;
    return true;
  }

  void add_builtin(BuiltinValue builtin, TypeId type, NameId name) {
    if (const auto extension = ir::builtin_value_info(builtin).extension) r_.enable(*extension);
    leaves.push_back({.name = name, .type = type, .io = {.builtin = builtin}});
  }

  [[nodiscard]] uint32_t find(BuiltinValue builtin) const {
    const auto* const found =
        std::ranges::find(leaves, builtin, [](const ir::Member& leaf) { return leaf.io.builtin; });
    return found == leaves.end() ? kNoIndex : static_cast<uint32_t>(found - leaves.begin());
  }

  SmallVector<ir::Member, 8> leaves;

 private:
  // To declare the sample's index is to ask for a shader to run for each sample.
  bool matters_unused(const Port& port, BuiltinValue builtin) {
    if (is_input_) return builtin == BuiltinValue::kSampleIndex;
    return builtin == BuiltinValue::kPosition ||
           (port.member == kWhole && r_.binary.definition(port.variable).size() > 3);
  }

  ir::Io& decorate(ir::Io& io, Id id, uint32_t member) {
    const Binary& binary = r_.binary;
    if (const auto location = binary.decoration(id, spv::DecorationLocation, member)) {
      io.location = *location;
      io.has_location = true;
    }
    if (binary.decoration(id, spv::DecorationComponent, member).value_or(0) != 0) {
      unsupported(r_, "an input or output that starts within a location, by `Component`");
    }
    if (!is_input_ && binary.has(id, spv::DecorationInvariant, member)) {
      warn(r_, "in WGSL only the position can be `Invariant`, so other outputs may differ between pipelines");
    }
    if (binary.has(id, spv::DecorationPerVertexKHR, member)) unsupported(r_, "an input for each vertex");
    if (binary.decoration(id, spv::DecorationIndex, member).value_or(0) != 0) io.blend_src = 1;
    if (binary.has(id, spv::DecorationNoPerspective, member)) io.interpolation = ir::Interpolation::kLinear;
    if (binary.has(id, spv::DecorationFlat, member)) io.interpolation = ir::Interpolation::kFlat;
    if (binary.has(id, spv::DecorationCentroid, member)) io.sampling = ir::Sampling::kCentroid;
    if (binary.has(id, spv::DecorationSample, member)) io.sampling = ir::Sampling::kSample;
    return io;
  }

  void add_leaf(TypeId type, ir::Io io, NameId name) {
    if (!io.has_location) corrupt(r_, "an input or output has no location");
    if (leaves.size() >= limits::kStageVariables) past_limit(r_, "an entry point has too many inputs or outputs");
    if (ir::is_integer(ir::scalar_of(type))) io.interpolation = ir::Interpolation::kFlat;
    if (io.interpolation == ir::Interpolation::kFlat) io.sampling = ir::Sampling::kFirst;
    if ((stage_ == ir::Stage::kFragment) != is_input_) {
      io = {.location = io.location, .has_location = true, .blend_src = io.blend_src};
    }
    io.has_interpolate = io.interpolation != ir::Interpolation::kPerspective || io.sampling != ir::Sampling::kCenter;
    leaves.push_back({.name = name, .type = type, .io = io});
  }

  // Vulkan "Location Assignment": each vector takes the next location.
  void add_located(Id id, ir::Io& io, NameId name) {
    const TypeId type = value_type(r_, id);
    if (ir::is_scalar(type) || ir::is_vector(type)) {
      add_leaf(type, io, name);
      return void(++io.location);
    }
    const Instruction definition = r_.binary.definition(id);
    const std::string_view stem = name == NameId::kNone ? "" : r_.module.names[name];
    for (uint32_t i = 0; i < r_[type].count && !r_.has_failed; ++i) {
      if (definition.op() != spv::OpTypeStruct) {
        add_located(definition[1], io, stem.empty() ? name : make_name(r_, woad::format("{:.200}_{}", stem, i)));
        continue;
      }
      const std::string_view own = r_.binary.member_name(id, i);
      ir::Io inner = io;
      add_located(definition[i + 1], decorate(inner, id, i),
                  stem.empty() || own.empty() ? intern_name(r_, own.empty() ? stem : own)
                                              : make_name(r_, woad::format("{:.200}_{}", stem, own)));
      io.location = inner.location;
      io.has_location = inner.has_location;
    }
  }

  Reader& r_;
  ir::Stage stage_;
  bool is_input_;
};

// SPIR-V's sample mask is an array, of which WebGPU needs one element.
ValueId from_builtin(Reader& r, ValueId parameter, TypeId type) {
  if (r[type].kind != TypeKind::kArray) return retype(r, parameter, type);
  return from_parts(r, type, false, [&](ValueId index) {
    return known_integer(r, index) == 0 ? retype(r, parameter, r[type].element) : zero(r, r[type].element);
  });
}

ValueId from_leaves(Reader& r, TypeId type, uint32_t& next) {
  if (ir::is_scalar(type) || ir::is_vector(type)) return ir::make_value(ir::ValueKind::kInst, next++);
  return from_parts(r, type, false, [&](ValueId index) {
    return from_leaves(r, r.module.types.part(type, known_integer(r, index).value_or(0)), next);
  });
}

void add_leaves(Reader& r, ValueId whole, Vector<ValueId>& leaves) {
  const TypeId type = r.type_of(whole);
  if (ir::is_scalar(type) || ir::is_vector(type)) return void(leaves.push_back(whole));
  for_each_part(r, type, false, [&](ValueId index) { add_leaves(r, element(r, whole, index), leaves); });
}

class EntryInterface {
 public:
  EntryInterface(Reader& r, Instruction declaration, ir::Function& function, ir::EntryPoint& entry)
      : r_(r), function_(function), entry_(entry), inputs_(r, entry.stage, true), outputs_(r, entry.stage, false) {
    const size_t name_words = text_at(declaration, 2, declaration.size()).size() / sizeof(uint32_t) + 1;
    IdMap<bool> is_listed;
    for (const Id id : declaration.from(2 + static_cast<uint32_t>(name_words))) {
      const Instruction variable = r.binary.definition(id);
      if (variable.op() != spv::OpVariable) wrong_id(r, id, "a variable");
      const bool is_port = variable[2] == spv::StorageClassInput || variable[2] == spv::StorageClassOutput;
      if (is_port && !std::exchange(is_listed[id], true)) variables_.push_back(variable);
    }
  }

  void begin() {
    for (const Instruction variable : variables_) declare(variable);
    r_.subject = 0;
    add_parameters();
    for (const Instruction variable : variables_) {
      if (r_.has_failed) return;
      if (r_.kind(variable.result()) != Kind::kDerivedInput) connect(variable);
    }
    add_result();
  }

 private:
  void declare(Instruction variable) {
    const Id id = r_.subject = variable.result();
    if (r_[id].kind == Kind::kRefused) wrong_id(r_, id, "a variable");
    if (r_.has_failed || r_.kind(id) == Kind::kDerivedInput) return;
    const bool is_input = variable[2] == spv::StorageClassInput;
    Direction& direction = is_input ? inputs_ : outputs_;
    for_each_port(r_, id, [&](const Port& port) {
      const uint32_t first = size32(direction.leaves);
      if (direction.add(port)) first_leaves_.insert(pair_key(id, port.member), first);
    });
  }

  void add_parameters() {
    for (uint32_t wanted = r_.source->passed_inputs; wanted != 0; wanted &= wanted - 1) {
      const auto builtin = static_cast<BuiltinValue>(std::countr_zero(wanted));
      if (inputs_.find(builtin) != kNoIndex) continue;
      inputs_.add_builtin(builtin, ir::builtin_value_info(builtin).type, input_name(builtin));
    }
    for (const ir::Member& leaf : inputs_.leaves) {
      const ValueId parameter = add_parameter(r_, function_, leaf.type, leaf.name);
      if (leaf.io.is_builtin()) r_.passed_inputs[raw(leaf.io.builtin)] = parameter;
      entry_.parameters.push_back(leaf.io);
    }
  }

  NameId input_name(BuiltinValue builtin) {
    for (const Instruction variable : variables_) {
      const auto declared = r_.binary.decoration(variable.result(), spv::DecorationBuiltIn);
      const NameId name =
          declared && builtin_value(*declared) == builtin ? name_of(r_, variable.result()) : NameId::kNone;
      if (name != NameId::kNone) return name;
    }
    return intern_name(r_, ir::kBuiltinValueNames[raw(builtin)]);
  }

  ValueId input_value(const Port& port) {
    const TypeId type = value_type(r_, port.type);
    const auto first = first_leaves_.find(pair_key(port.variable, port.member));
    if (!first) return zero(r_, type);
    uint32_t next = function_.body.first + *first;
    return port.builtin ? from_builtin(r_, ir::make_value(ir::ValueKind::kInst, next), type)
                        : from_leaves(r_, type, next);
  }

  void connect(Instruction variable) {
    const Id id = variable.result();
    const bool is_input = variable[2] == spv::StorageClassInput;
    const bool is_shared = (r_[id].uses & kIsShared) != 0;
    if (!is_shared) {
      bind_ports(r_, variable, [&](const Port& port, ValueId initial) {
        if (is_input) return void(add_root(r_, input_value(port), ShapeId::kValue));
        add_root(r_, add_variable(r_, value_type(r_, port.type), port_name(r_, port), initial));
      });
    }
    if (r_.kind(id) != Kind::kPlace) wrong_id(r_, id, "a variable");
    for_each_port(r_, id, [&](const Port& port) {
      if (r_.has_failed || !first_leaves_.find(pair_key(id, port.member))) return;
      if (!is_input) r_.outputs.push_back({port_place(r_, port), builtin_value(port.builtin.value_or(kNoIndex))});
      if (is_input && is_shared && port.is_used) store(r_, port_place(r_, port), input_value(port));
    });
  }

  void add_result() {
    Vector<ir::Member>& leaves = outputs_.leaves;
    if (entry_.stage == ir::Stage::kVertex && outputs_.find(BuiltinValue::kPosition) == kNoIndex) {
      const TypeId type = ir::builtin_value_info(BuiltinValue::kPosition).type;
      outputs_.add_builtin(BuiltinValue::kPosition, type, intern_name(r_, "position"));
      r_.outputs.push_back({add_root(r_, zero(r_, type), ShapeId::kValue), BuiltinValue::kPosition});
    }
    if (std::ranges::any_of(leaves, [](const ir::Member& leaf) { return leaf.io.blend_src.has_value(); })) {
      r_.enable(ir::Extension::kDualSourceBlending);
      for (ir::Member& leaf : leaves) {
        if (leaf.io.has_location) leaf.io.blend_src = leaf.io.blend_src.value_or(0);
      }
    }
    if (leaves.size() == 1 && !leaves[0].io.blend_src) {
      function_.result = leaves[0].type;
      entry_.result = leaves[0].io;
    } else if (!leaves.empty()) {
      const NameId name = intern_name(r_, entry_.stage == ir::Stage::kVertex ? "VertexOutput" : "FragmentOutput");
      function_.result = r_.module.types.add_struct(name, leaves);
      if (function_.result == TypeId::kError) wrong_types(r_);
    }
  }

  Reader& r_;
  ir::Function& function_;
  ir::EntryPoint& entry_;
  Direction inputs_;
  Direction outputs_;
  SmallVector<Instruction, 16> variables_;
  IdMap<uint32_t> first_leaves_;  // Of each port that has any, by variable and member.
};

}  // namespace

void declare_stage_variable(Reader& r, Instruction variable) {
  const Id id = variable.result();
  const uint32_t builtin = r.binary.decoration(id, spv::DecorationBuiltIn).value_or(kNoIndex);
  const bool is_derived =
      is_passed_input(builtin_value(builtin)) || inputs_for_subgroup_mask(builtin) != 0 || is_draw_base(builtin);
  if (variable[2] == spv::StorageClassInput && is_derived) return r.bind(id, Kind::kDerivedInput, builtin);
  if ((r[id].uses & kIsShared) == 0) return;
  bind_ports(r, variable, [&](const Port& port, ValueId initial) {
    add_root(r, add_private(r, value_type(r, port.type), port_name(r, port), initial));
  });
}

ValueId derived_input(Reader& r, Id variable) {
  const uint32_t builtin = r[variable].index;
  const TypeId type = value_type(r, r.binary.pointee(variable));
  if (is_draw_base(builtin)) return refuse_draw_base(r, builtin == spv::BuiltInBaseVertex);
  const bool is_mask = inputs_for_subgroup_mask(builtin) != 0;
  return retype(r, is_mask ? subgroup_mask(r, builtin) : passed_input(r, builtin_value(builtin)), type);
}

void begin_entry_point(Reader& r, Instruction declaration, ir::Function& function, ir::EntryPoint& entry) {
  r.at = declaration;
  function.name = intern_name(r, text_at(declaration, 2, declaration.size()));
  entry.stage = declaration[0] == spv::ExecutionModelVertex     ? ir::Stage::kVertex
                : declaration[0] == spv::ExecutionModelFragment ? ir::Stage::kFragment
                                                                : ir::Stage::kCompute;
  EntryInterface(r, declaration, function, entry).begin();
  apply_execution_modes(r, declaration[1], entry);
}

ValueId gather_outputs(Reader& r) {
  SmallVector<ValueId, 16> leaves;
  for (const Output& output : r.outputs) {
    const ValueId whole = load(r, output.place);
    if (output.builtin == BuiltinValue::kNone) {
      add_leaves(r, whole, leaves);
    } else if (output.builtin == BuiltinValue::kSampleMask && !ir::is_scalar(r.type_of(whole))) {
      leaves.push_back(retype(r, member(r, whole, 0), TypeId::kU32));
    } else {
      leaves.push_back(output.builtin == BuiltinValue::kSampleMask ? retype(r, whole, TypeId::kU32) : whole);
    }
  }
  return construct(r, r.result, leaves);
}

}  // namespace woad::lift
