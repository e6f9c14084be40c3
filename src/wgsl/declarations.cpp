// The module, and what is at its scope.
#include "wgsl/print.hpp"
#include "wgsl/printer.hpp"

namespace woad::wgsl {

namespace {

bool is_builtin_result(std::string_view name) {
  return name.starts_with("__frexp") || name.starts_with("__modf") || name.starts_with("__atomic");
}

}  // namespace

std::string print(const ir::Module& module) { return Printer(module).print(); }

Printer::Printer(const ir::Module& module) : module_(module), work_(&module) {
  for (const ir::Global& global : module.globals) work_.globals.add(global);
  work_.override_code.insts.append(module.override_code.insts);
  work_.override_code.operand_pool.append(module.override_code.operand_pool);
  out_.reserve(12 * module.code.insts.size() + 64 * size_t{module.globals.size()});
}

std::string Printer::print() {
  name_module();
  declare_overrides();
  if (!out_.empty() && !module_.globals.empty()) out_ << '\n';
  for (uint32_t i = 0; i < module_.globals.size(); ++i) declare_global(ir::GlobalId{i});
  IdVector<ir::FunctionId, const ir::EntryPoint*, 16> entries(module_.functions.size());
  for (const ir::EntryPoint& entry : module_.entry_points) entries[entry.function] = &entry;
  for (uint32_t i = 0; i < entries.size(); ++i) function(ir::FunctionId{i}, entries[ir::FunctionId{i}]);

  Text directives;
  for (uint32_t i = 0; i < ir::kExtensionNames.size(); ++i) {
    if ((module_.enables >> i & 1) != 0) directives << "enable " << ir::kExtensionNames[i] << ";\n";
  }
  std::string whole;
  whole.reserve(directives.size() + structs_.size() + constants_.size() + out_.size() + helpers_.size() + 4);
  for (const Text* section : {&directives, &structs_, &constants_, &out_, &helpers_}) {
    if (!whole.empty() && !section->empty()) whole += '\n';
    whole += section->view();
  }
  return whole;
}

void Printer::move_to(Text& section, size_t start) {
  if (!section.empty() && &section != &constants_) section << '\n';
  section << out_.view().substr(start);
  out_.truncate(start);
}

std::string_view Printer::type(TypeId id) {
  if (raw(id) >= predeclared_types_.size()) {
    return types_.memoize(raw(id), [&] {
      return work_.types[id].kind == TypeKind::kStruct ? declare_struct(id) : names_.keep(spell_type(id));
    });
  }
  std::string_view& known = predeclared_types_[raw(id)];
  if (known.empty()) known = names_.keep(work_.spell_as_source(id));
  return known;
}

std::string Printer::spell_type(TypeId id) {
  const ir::Type info = work_.types[id];
  const size_t start = out_.size();
  if (info.kind == TypeKind::kPointer) {
    out_ << "ptr<" << ir::kSpaceNames[raw(ir::space_of(id))] << ", " << type(ir::store_type(id));
    if (ir::space_of(id) == ir::Space::kStorage) out_ << ", " << ir::kAccessNames[raw(ir::access_of(id))];
  } else if (info.kind == TypeKind::kArray) {
    out_ << "array<" << type(info.element);
    if (!info.has(ir::kRuntimeSized)) out_ << ", ";
    if (info.has(ir::kOverrideSized)) expression(ir::extent_of(info), Binds::kSum);
    if (info.has_creation_fixed_size()) out_ << info.count;
  } else {
    return work_.spell_as_source(id);
  }
  std::string spelled((out_ << '>').view().substr(start));
  out_.truncate(start);
  return spelled;
}

std::string_view Printer::declare_struct(TypeId id) {
  const auto members = work_.types.members(id);
  for (const ir::Member& member : members) type(member.type);
  const uint32_t first = first_members_.insert(raw(id), size32(member_names_));
  names_.begin_members();
  for (const ir::Member& member : members) member_names_.push_back(names_.member(identifier(member.name, "field")));
  const NameId given = work_.types[id].name;
  // That of a builtin function is never spelled.
  if (given != NameId::kNone && is_builtin_result(work_.names[given])) return {};

  const std::string_view name = names_.global(identifier(given, "Struct"));
  const size_t start = out_.size();
  out_ << "struct " << name << " {\n";
  for (uint32_t i = 0; i < members.size(); ++i) {
    const ir::Member& member = members[i];
    out_ << "    ";
    if (member.align != work_.types[member.type].align) out_ << "@align(" << member.align << ") ";
    if (member.size != work_.types[member.type].size) out_ << "@size(" << member.size << ") ";
    attributes(member.io);
    out_ << member_names_[first + i] << ": " << type(member.type) << ",\n";
  }
  out_ << "}\n";
  move_to(structs_, start);
  return name;
}

// Each with a space after it.
void Printer::attributes(const ir::Io& io) {
  if (io.is_builtin()) {
    out_ << "@builtin(" << ir::kBuiltinValueNames[raw(io.builtin)];
    if (io.depth_mode != ir::DepthMode::kAny) out_ << ", " << ir::kDepthModeNames[raw(io.depth_mode)];
    out_ << ") ";
  }
  if (io.has_location) out_ << "@location(" << io.location << ") ";
  if (io.blend_src) out_ << "@blend_src(" << uint32_t{*io.blend_src} << ") ";
  if (io.has_interpolate) {
    out_ << "@interpolate(" << ir::kInterpolationNames[raw(io.interpolation)];
    const bool is_default = io.sampling == ir::Sampling::kCenter || io.sampling == ir::Sampling::kFirst;
    if (!is_default) out_ << ", " << ir::kSamplingNames[raw(io.sampling)];
    out_ << ") ";
  }
  if (io.invariant) out_ << "@invariant ";
}

// An override-expression is a graph, so one that would be long to print is an override too.
void Printer::declare_overrides() {
  constexpr uint32_t kHeaviest = 24;
  const ir::Code& code = work_.override_code;
  SmallVector<uint32_t, 16> weights;
  for (const Inst& inst : code.insts) {
    uint32_t weight = 1;
    for (const ValueId operand : code.operands(inst)) {
      if (ir::kind_of(operand) == ir::ValueKind::kOverride) weight += weights[ir::index_of(resolve(operand))];
    }
    const size_t at = weights.size();
    const bool is_named = inst.op != Op::kOverride && weight > kHeaviest && ir::is_scalar(inst.type);
    weights.push_back(is_named || inst.op == Op::kOverride ? 0 : weight);
    if (is_named) {
      out_ << "override " << (override_names_[at] = names_.global("derived")) << " = ";
      expression(operation_of(code, inst));
      out_ << ";\n";
    }
  }
  for (const ir::Override& item : module_.overrides) {
    if (override_names_[ir::index_of(item.value)].empty()) continue;
    if (item.id != kNoIndex) out_ << "@id(" << item.id << ") ";
    out_ << "override " << override_names_[ir::index_of(item.value)] << ": " << type(item.type);
    if (item.initializer != ValueId::kNone) {
      out_ << " = ";
      expression(item.initializer);
    }
    out_ << ";\n";
  }
}

void Printer::declare_global(ir::GlobalId id) {
  const ir::Global& global = module_.globals[id];
  if (global.is_resource()) {
    out_ << "@group(" << global.binding.group << ") @binding(" << global.binding.binding << ") ";
  }
  out_ << "var";
  if (global.space() != ir::Space::kHandle) {
    const bool is_written = global.space() == ir::Space::kStorage && ir::access_of(global.type) != ir::Access::kRead;
    out_ << '<' << ir::kSpaceNames[raw(global.space())] << (is_written ? ", read_write>" : ">");
  }
  out_ << ' ' << global_names_[id] << ": " << type(ir::store_type(global.type));
  const ConstId value = ir::as_constant(global.initializer);
  if (value != ConstId::kNone && !folder_.is_finite(value)) {
    late_globals_.push_back(id);
  } else if (global.initializer != ValueId::kNone && (value == ConstId::kNone || !work_.constants[value].is_zero)) {
    out_ << " = ";
    expression(global.initializer);
  }
  out_ << ";\n";
}

void Printer::stage_attributes(const ir::EntryPoint& entry) {
  const auto size = [&](ValueId value, bool is_bare) {
    is_bare ? void(out_ << work_.constants.as_integer(ir::as_constant(value))) : expression(value);
  };
  const auto is_one = [&](ValueId value) {
    return value == ValueId::kNone ||
           (ir::is_constant(value) && work_.constants.as_integer(ir::as_constant(value)) == 1);
  };
  out_ << '@' << ir::kStageNames[raw(entry.stage)];
  if (entry.stage == ir::Stage::kCompute) {
    size_t count = entry.workgroup_size.size();
    while (count > 1 && is_one(entry.workgroup_size[count - 1])) --count;
    for (size_t i = 0; i < count; ++i) {
      out_ << (i == 0 ? " @workgroup_size(" : ", ");
      size(entry.workgroup_size[i], ir::is_constant(entry.workgroup_size[i]));
    }
    out_ << ')';
  }
  if (entry.subgroup_size != ValueId::kNone) {
    out_ << " @subgroup_size(";
    size(entry.subgroup_size, ir::is_constant(entry.subgroup_size));
    out_ << ')';
  }
  out_ << '\n';
}

void Printer::signature(ir::FunctionId id, const ir::EntryPoint* entry) {
  const ir::Function& function = module_.functions[id];
  if (entry != nullptr) stage_attributes(*entry);
  const bool is_tall = entry != nullptr && function.parameter_count > 1;
  out_ << "fn " << function_names_[id] << (is_tall ? "(\n" : "(");
  for (uint32_t i = 0; i < function.parameter_count; ++i) {
    out_ << (is_tall ? "    " : i != 0 ? ", " : "");
    if (entry != nullptr) attributes(entry->parameters[i]);
    out_ << name_local(i) << ": " << type(code_.insts[i].type) << (is_tall ? ",\n" : "");
  }
  out_ << ") ";
  if (function.result == TypeId::kVoid) return;
  out_ << "-> ";
  if (entry != nullptr) attributes(entry->result);
  out_ << type(function.result) << ' ';
}

void Printer::function(ir::FunctionId id, const ir::EntryPoint* entry) {
  tidy_.copy(module_.functions[id]);
  conducts_.summarize(id, plan_.make());
  locals_.assign(code_.insts.size(), {});
  if (!out_.empty()) out_ << '\n';
  const uint32_t outer = names_.open_scope();
  signature(id, entry);
  out_ << "{\n";
  depth_ = 1;
  for (size_t i = 0; entry != nullptr && i < late_globals_.size(); ++i) {
    begin_line();
    assignment(ir::make_value(late_globals_[i]), module_.globals[late_globals_[i]].initializer);
    out_ << ";\n";
  }
  for (const ir::GlobalId resource : plan_.idle_resources) {
    const bool is_handle = module_.globals[resource].space() == ir::Space::kHandle;
    begin_line() << (is_handle ? "_ = " : "_ = &") << global_names_[resource] << ";\n";
  }
  sequence(0);
  names_.close_scope(outer);
  out_ << "}\n";
}

}  // namespace woad::wgsl
