// The module as a whole, and what is named at its scope.
#include "text/printer.hpp"

namespace woad::text {

Printer::Printer(const Input& input, Namer::Rules rules)
    : Input(input), names(rules), globals_(module.globals.size()), functions_(module.functions.size()) {}

std::string_view Printer::type(TypeId id) {
  if (id >= TypeId::kFirstInterned) return types_.memoize(raw(id), [&] { return names.keep(spell_type(id)); });
  std::string_view& spelled = predeclared_types_[raw(id)];
  return spelled.empty() ? spelled = names.keep(spell_type(id)) : spelled;
}

std::span<const std::string_view> Printer::member_names(TypeId id) {
  return members_.memoize(raw(id), [&] {
    std::vector<std::string_view>& list = member_lists_.emplace_back();
    names.begin_members();
    for (const ir::Member& member : module.types.members(id)) list.push_back(names.member(module.names[member.name]));
    return std::span<const std::string_view>(list);
  });
}

std::string_view Printer::name_struct(TypeId id) {
  std::string_view wanted = module.names[(*this)[id].name];
  // The results of builtins start with two underscores.
  if (wanted.starts_with("__")) wanted.remove_prefix(2);
  return names.type(wanted);
}

std::string_view Printer::declare_struct(TypeId id) {
  const auto members = module.types.members(id);
  for (const ir::Member& member : members) type(member.type);
  const std::string_view name = name_struct(id);
  declare([&] {
    out << "struct " << name << " {\n";
    for (uint32_t i = 0; i < members.size(); ++i) {
      out << "    " << type(members[i].type) << ' ' << member_name(id, i) << ";\n";
    }
    out << "};\n";
  });
  return name;
}

std::string_view Printer::global_name(GlobalId id) {
  if (globals_[id].name.empty()) globals_[id].name = names.global(module.names[module.globals[id].name]);
  return globals_[id].name;
}

std::string_view Printer::global(GlobalId id) {
  if (globals_[id].reference.empty()) globals_[id].reference = names.keep(spell_global(id));
  return globals_[id].reference;
}

void Printer::forget_interface(const ir::EntryPoint& entry) {
  for (const GlobalId id : entry.interface) globals_[id].reference = {};
}

std::string_view Printer::function_name(FunctionId id) {
  if (functions_[id].empty()) functions_[id] = names.global(module.names[module.functions[id].name]);
  return functions_[id];
}

void Printer::signature(FunctionId id) {
  const ir::Function& function = module.functions[id];
  out << type(function.result) << ' ' << function_name(id) << '(';
  for (uint32_t i = 0; i < function.parameter_count; ++i) {
    if (i != 0) out << ", ";
    if (ir::is_pointer(body_[i].type)) {
      reference_parameter(ir::store_type(body_[i].type), locals_[i], calls_.writes_through(id, i));
    } else {
      out << type(body_[i].type) << ' ' << locals_[i];
    }
  }
  more_parameters(id, function.parameter_count == 0 ? "" : ", ");
  out << ')';
}

void Printer::helper(std::string_view definition, TypeId for_type) {
  const uint64_t key = pair_key(for_type, static_cast<uint32_t>(reinterpret_cast<uintptr_t>(definition.data())));
  if (!std::exchange(helpers_[key], true)) declare([&] { pattern(definition, for_type, {}); });
}

// A blank line sets off each declaration of several lines.
void Printer::move_to_declarations(size_t start) {
  const std::string_view text = out.view().substr(start);
  const bool is_long = text.find('\n') + 1 < text.size();
  if (is_long && !declarations.empty() && !declarations.view().ends_with("\n\n")) declarations << '\n';
  declarations << text << (is_long ? "\n" : "");
  out.truncate(start);
}

Vector<GlobalId> Printer::globals_of(FunctionId id) {
  std::optional<Vector<GlobalId>> globals = global_uses_.of(id);
  if (globals) return std::move(*globals);
  if (!diagnostics.has_errors()) ir::report_too_many_uses(module, id, diagnostics);
  return {};
}

TargetResource Printer::describe_resource(GlobalId id) const {
  constexpr std::array<std::string_view, 3> kRoles = {"binding", "plane1", "parameters"};
  const ir::Global& global = module.globals[id];
  const ir::Type& store = (*this)[ir::store_type(global.type)];
  TargetResource resource;
  resource.role = global.is_resource() ? kRoles[global.part] : "immediate";
  resource.slot = {global.binding.group, global.binding.binding};
  if (store.kind == TypeKind::kBindingArray) resource.array_size = store.count;
  if (global.origin == GlobalId::kNone) return resource;
  const ir::Global& origin = checked.globals[global.origin];
  resource.name = checked.names[origin.name];
  if (origin.is_resource()) resource.source = {origin.binding.group, origin.binding.binding};
  return resource;
}

Report Printer::unsupported(std::string_view what, std::string_view language, uint32_t position) {
  if (position == kNoIndex) position = position_;
  // One error for each thing is enough.
  if (std::exchange(reported_[hash_text(what, kFixedKey)], true)) return {};
  return diagnostics.error(Span::at(position), Code::kUnsupportedByTarget, "{} cannot be expressed in {}", what,
                           language);
}

bool Printer::is_past_limit() {
  if (is_abandoned_) return true;
  const bool is_too_deep = depth_ > limits::kTextNesting;
  if (!is_too_deep && out.size() + declarations.size() <= limits::kTextBytes) return false;
  is_abandoned_ = true;
  if (is_too_deep) {
    diagnostics
        .error(Span::at(position_), Code::kPastLimit, "the output's blocks nest deeper than the limit of {}",
               limits::kTextNesting)
        .note({}, "an `else if` is a level if its condition needs statements");
  } else {
    diagnostics.error(Span::at(position_), Code::kPastLimit, "the output is larger than the limit of {} MiB",
                      limits::kTextBytes >> 20);
  }
  return true;
}

Translation Printer::print() {
  out.reserve(module.code.insts.size() * 12);
  Translation translation;
  IdMap<const ir::EntryPoint*> entries;
  // Entry points and resources have the first choice of names, since the host asks for them.
  for (const ir::EntryPoint& entry : module.entry_points) {
    entries.insert(raw(entry.function), &entry);
    TargetEntryPoint& item = translation.entry_points.emplace_back();
    item.name = module.names[module.functions[entry.function].name];
    item.target_name = function_name(entry.function);
    item.stage = static_cast<Stage>(entry.stage);
    for (size_t i = 0; i < item.workgroup_size.size() && entry.stage == ir::Stage::kCompute; ++i) {
      item.workgroup_size[i] =
          static_cast<uint32_t>(module.constants.as_integer(ir::as_constant(entry.workgroup_size[i])));
    }
  }
  for (uint32_t i = 0; i < module.globals.size(); ++i) {
    if (module.globals[GlobalId{i}].origin != GlobalId::kNone) global_name(GlobalId{i});
  }
  for (const FunctionId id : calls_.order()) {
    if (!is_past_limit()) function(id, entries.find(raw(id)).value_or(nullptr));
  }
  entry_point = nullptr;
  const size_t functions_end = out.size();
  std::string& code = translation.code = finish(translation.entry_points);
  code.reserve(code.size() + declarations.size() + functions_end + 2);
  for (const std::string_view section : {declarations.view(), out.view().substr(0, functions_end)}) {
    if (!section.empty() && !code.empty() && !code.ends_with("\n\n")) code += '\n';
    code += section;
  }
  return translation;
}

}  // namespace woad::text
