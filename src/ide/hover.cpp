#include "base/format.hpp"
#include "base/wording.hpp"
#include "ide/answers.hpp"
#include "ide/describe.hpp"
#include "ir/builtin_values.hpp"

namespace woad::ide {
namespace {

using ir::TypeId;

void add_line(std::string& text, std::string_view line) {
  if (!line.empty()) text.append(text.empty() ? "" : "\n").append(line);
}

// WGSL "Memory Layout". Empty for a type that has none.
std::string layout_of(const ir::Types& types, TypeId id) {
  const ir::Type& type = types[id];
  if (id == TypeId::kError || type.has(ir::kOpaque | ir::kAbstract | ir::kOverrideSized | ir::kHasSubgroupMatrix)) {
    return "";
  }
  std::string size = woad::format("{}", type.size);
  if (type.has(ir::kRuntimeSized)) {
    const auto [offset, stride] = ir::runtime_array_layout(types, id);
    size = offset == 0 ? woad::format("{} * N", stride) : woad::format("{} + {} * N", offset, stride);
  }
  const std::string stride =
      type.kind == ir::TypeKind::kArray ? woad::format(", stride {}", types[type.element].stride()) : "";
  return woad::format("size {}, alignment {}{}", size, type.align, stride);
}

// Empty if the member's struct has an error, or is not in the checked module.
std::string member_layout(const Checked& checked, const Target& target) {
  const TypeId whole = checked.type(checked.declaration(*target.document, target->anchor + 1));
  const ir::Types& types = checked.module.types;
  if (whole == TypeId::kError || checked.declaration(*target.document, target->name) == DeclId::kNone) return "";
  for (const ir::Member& member : types.members(whole)) {
    if (checked.module.names[member.name] != target.name()) continue;
    const std::string own = types[member.type].has(ir::kRuntimeSized) ? layout_of(types, member.type) : "";
    return woad::format("offset {}, {}", member.offset,
                        own.empty() ? woad::format("size {}, alignment {}", member.size, member.align) : own);
  }
  return "";
}

// From its attributes to its name.
std::string head_of(const Target& target) {
  const Text& text = target.document->text;
  return text.spell(
      {text.span(text.attributes_start(target.document->lead(*target))).begin, text.span(target->name).end});
}

std::string struct_code(const Checked& checked, const Target& target) {
  constexpr size_t kMostMembers = 64;
  const std::vector<DeclarationId> members = target.document->parts(target.id);
  std::string code = head_of(target) + " {\n";
  for (size_t i = 0; i < std::min(members.size(), kMostMembers); ++i) {
    const Target member = {target.document, members[i]};
    const std::string layout = member_layout(checked, member);
    code += woad::format("    {}: {},{}{}\n", head_of(member), type_of(checked, member), layout.empty() ? "" : " // ",
                         layout.substr(0, layout.find(", alignment")));
  }
  return code + (members.size() > kMostMembers ? "    ...\n}" : "}");
}

std::string function_code(const Target& target) {
  constexpr size_t kWidest = 100;
  Signature signature = signature_of(target);
  signature.name = head_of(target);
  const CallSignature spelled = spell_signature(signature, "");
  if (spelled.label.size() <= kWidest || spelled.parameters.empty()) return spelled.label;
  std::string code = signature.name + "(\n";
  for (const TextRange& range : spelled.parameters) {
    code += woad::format("    {},\n", spelled.label.substr(range.begin, range.end - range.begin));
  }
  return code + spelled.label.substr(spelled.parameters.back().end);
}

// What it is declared to be, if that never changes, or is only a default.
std::string value_of(const Checked& checked, const Target& target, DeclId checked_id) {
  constexpr uint32_t kLongest = 200;
  if (checked_id != DeclId::kNone && checked.tree()[checked_id].value != ExprId::kNone &&
      target->kind != NameKind::kVar) {
    const ir::ValueId value = target->kind == NameKind::kConst
                                  ? checked.records.decls[checked_id].value
                                  : checked.records.exprs[checked.tree()[checked_id].value].converted_value;
    if (ir::is_constant(value)) return spell_constant(checked.module, ir::as_constant(value));
  }
  const bool is_early = target->kind == NameKind::kConst || target->kind == NameKind::kOverride;
  if (!is_early || target.node() == nullptr || target.node()->value == ExprId::kNone) return "";
  const Span span = target.document->tree.span(target.node()->value);
  return span.size() <= kLongest ? target.document->text.spell(span) : "";
}

Hover describe_target(const Checked& checked, const Target& target) {
  const DeclId id = checked.declaration(*target.document, target->name);
  const TypeId type = checked.type(id);
  const ir::Types& types = checked.module.types;
  Hover hover = {.documentation = documentation_of(target)};
  if (target->kind == NameKind::kFunction) {
    hover.code = function_code(target);
    return hover;
  }
  if (target->kind == NameKind::kStruct) {
    hover.code = struct_code(checked, target);
  } else {
    const std::string spelled = type_of(checked, target);
    const std::string value = value_of(checked, target, id);
    hover.code = head_of(target);
    if (types[type].has(ir::kAbstract)) {
      hover.facts = "type " + spelled;
    } else if (!spelled.empty()) {
      hover.code += (target->kind == NameKind::kType ? " = " : ": ") + spelled;
    }
    if (!value.empty()) hover.code += " = " + value;
  }
  if (target->kind == NameKind::kMember) {
    add_line(hover.facts, member_layout(checked, target));
  } else if (target->is_global && target->kind != NameKind::kConst && target->kind != NameKind::kOverride) {
    add_line(hover.facts, layout_of(types, type));
  }
  return hover;
}

std::optional<Hover> describe_expression(const Checked& checked, ExprId id) {
  if (checked.type(id) == TypeId::kError || checked.type(id) == TypeId::kVoid) return std::nullopt;
  const check::ExprRecord& record = checked.records.exprs[id];
  Hover hover = {.code = spell_type(checked, record.converted_type)};
  if (record.is_type) hover.facts = layout_of(checked.module.types, record.type);
  if (ir::is_constant(record.converted_value)) {
    hover.facts = "value " + spell_constant(checked.module, ir::as_constant(record.converted_value));
  }
  if (record.converted_type != record.type) add_line(hover.facts, "converted from " + spell_type(checked, record.type));
  return hover;
}

// The call whose callee is `name`, if that is called.
ExprId call_of(const Checked& checked, ExprId name) {
  for (uint32_t id = raw(name); id < checked.records.exprs.size(); ++id) {
    if (checked.tree()[ExprId{id}].left == name) {
      return checked.tree()[ExprId{id}].kind == syntax::ExprKind::kCall ? ExprId{id} : ExprId::kNone;
    }
  }
  return ExprId::kNone;
}

Hover describe_builtin(const Checked& checked, std::string_view name, ExprId call) {
  Hover hover = {.documentation = std::string(summary_of(name))};
  const ir::Texture* texture = nullptr;
  if (call != ExprId::kNone) {
    std::string arguments;
    for (const ExprId argument : checked.tree()[checked.tree()[call].arguments()]) {
      const TypeId type = checked.records.exprs[argument].converted_type;
      if (checked.module.types[type].kind == ir::TypeKind::kTexture) texture = &checked.module.types[type].texture;
      arguments.append(arguments.empty() ? "" : ", ").append(spell_type(checked, type));
    }
    if (const std::string result = spell_type(checked, checked.type(call)); !result.empty()) {
      hover.facts = woad::format("here {}({}) -> {}", name, arguments, result);
    }
    if (const ir::ValueId value = checked.records.exprs[call].value; ir::is_constant(value)) {
      add_line(hover.facts, "value " + spell_constant(checked.module, ir::as_constant(value)));
    }
  }
  for (const Signature& signature : predeclared_signatures(name, texture)) {
    const std::string label = spell_signature(signature, "fn ").label;
    add_line(hover.code, signature.variables.empty() ? label : woad::format("{} // {}", label, signature.variables));
  }
  add_line(hover.facts, restrictions_of(static_cast<ir::Op>(check::find_predeclared(name).value)));
  return hover;
}

std::optional<Hover> describe_builtin_value(const Checked& checked, std::string_view name) {
  const auto builtin = ir::parse_enum<ir::BuiltinValue>(ir::kBuiltinValueNames, name);
  if (!builtin || builtin == ir::BuiltinValue::kPointSize) return std::nullopt;
  const ir::BuiltinValueInfo info = ir::builtin_value_info(*builtin);
  const std::string type = info.type == TypeId::kVoid ? "array<f32, N>" : spell_type(checked, info.type);
  Hover hover = {.code = woad::format("@builtin({0}) {0}: {1}", name, type)};
  for (const auto& [stages, use] : {std::pair(info.inputs, "input"), std::pair(info.outputs, "output")}) {
    std::vector<std::string> names;
    for (uint32_t stage = 0; stage < ir::kStageNames.size(); ++stage) {
      if ((stages >> stage & 1) != 0) names.emplace_back(ir::kStageNames[stage]);
    }
    if (!names.empty()) add_line(hover.facts, woad::format("an {} of {} shaders", use, spell_list(names)));
  }
  if (info.extension) {
    add_line(hover.facts, woad::format("needs `enable {};`", ir::kExtensionNames[raw(*info.extension)]));
  }
  return hover;
}

std::optional<Hover> describe_module(Workspace& workspace, TokenId token) {
  for (const ModulePath& path : workspace.named_modules(workspace.root(), token)) {
    const Document* const module = workspace.open(path);
    if (module != nullptr) return Hover{.code = link::spell(path), .facts = "the module in " + module->text.file()};
  }
  return std::nullopt;
}

std::optional<Hover> describe_token(const Snapshot& snapshot, TokenId token) {
  const Document& document = snapshot.document();
  const Checked& checked = snapshot.checked();
  const std::string_view text = document.text[token];
  if (document[token].role == Word::Role::kFeature) {
    return Hover{.code = std::string(text),
                 .facts = woad::format("a feature that is {}", document.conditions.is_on(token) ? "on" : "off")};
  }
  if (document[token].role == Word::Role::kEnumerant) {
    return document.text[token - 2] == "builtin" ? describe_builtin_value(checked, text) : std::nullopt;
  }
  Workspace workspace(snapshot);
  const Meaning meaning = workspace.meaning(document, token);
  if (!meaning.targets.empty()) {
    const Target& target = meaning.targets[0];
    Hover hover = describe_target(checked, target);
    if (target.document != &document) add_line(hover.facts, "from " + link::spell(target.document->path));
    return hover;
  }
  if (auto module = describe_module(workspace, token)) return module;
  const ExprId expr = checked.expression(document, token);
  if (!meaning.is_predeclared) return describe_expression(checked, expr);
  if (predeclared_kind(text) == NameKind::kFunction) return describe_builtin(checked, text, call_of(checked, expr));
  const ExprId call = call_of(checked, expr);
  return describe_expression(checked, checked.type(call) != TypeId::kError ? call : expr);
}

}  // namespace

std::optional<Hover> hover(const Snapshot& snapshot, uint32_t position) {
  const Document& document = snapshot.document();
  const TokenId token = document.text.at(position);
  if (token == TokenId::kNone) return std::nullopt;
  const bool is_checked = document.conditions.is_active(token) || document[token].role == Word::Role::kFeature;
  std::optional<Hover> found = describe_token(
      is_checked ? snapshot : snapshot.variant(document.text.all(), document.text.span(token).begin), token);
  if (found) found->range = document.text.range(token);
  return found;
}

}  // namespace woad::ide
