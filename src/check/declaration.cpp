// WGSL "Variable and Value Declarations", structs, aliases and assertions.
#include <algorithm>

#include "check/attributes.hpp"

namespace woad::check {
namespace {

using ir::ValueKind;

NameId name_of(const Checker& c, const Decl& decl) { return c.tree[decl.name].name(); }
// Where a wrong type is reported.
ExprId type_source(const Decl& decl) { return decl.type != ExprId::kNone ? decl.type : decl.value; }

struct Initialized {
  TypeId type;
  ValueId value = ValueId::kNone;
};

// WGSL "effective-value-type", with the initializer converted to it. The value is kNone if there is none, or it is
// wrong.
Initialized check_typed_initializer(Checker& c, const Decl& decl, ValueKind latest, std::string_view what) {
  const TypeId declared = decl.type != ExprId::kNone ? check_type(c, decl.type) : TypeId::kError;
  if (decl.value == ExprId::kNone) {
    if (decl.type == ExprId::kNone) {
      c.error(decl.name, Code::kMissingInitializer, "`{}` needs a type or an initializer", c.text(decl.name));
    }
    return {declared};
  }
  Operand value = check_value(c, decl.value);
  if (value.ok() && ir::kind_of(value.value) < latest) {
    const Report report = report_too_late(c, value, latest, what);
    if (decl.kind == DeclKind::kConst && c.tree[c.global].kind == DeclKind::kFunction) {
      report.guess(c.span(decl.keyword), "let", "declare it with `let`");
    }
    value = report;
  }
  if (decl.type != ExprId::kNone) return {declared, convert(c, value, declared, decl.type).value};
  if (decl.kind != DeclKind::kConst) value = concretize(c, value);
  return {value.type, value.value};
}

Entity check_const(Checker& c, const Decl& decl) {
  const auto [type, value] = check_typed_initializer(c, decl, ValueKind::kConstant, "the value of a `const`");
  return value == ValueId::kNone ? Entity{} : Entity{type, value};
}

Entity check_let(Checker& c, const Decl& decl) {
  const auto [type, value] = check_typed_initializer(c, decl, ValueKind::kInst, "");
  if (c[type].is_handle()) c.require(ir::Feature::kHandleLet, decl.name, "a `let` of a texture or sampler");
  if (type == TypeId::kError || (value == ValueId::kNone && !c[type].is_constructible())) return {};
  return {type, c.emit(decl.name, Op::kLet, type, {value}, raw(name_of(c, decl)))};
}

Entity check_override(Checker& c, const Decl& decl) {
  const Attributes attributes(c, decl, attr_set(Attr::kId), "an `override`");
  const uint32_t id = attributes.number(Attr::kId, 0, UINT16_MAX).value_or(kNoIndex);
  if (id != kNoIndex) {
    const TokenId first = c.override_ids.memoize(id, [&] { return decl.name; });
    if (first != decl.name) {
      c.error(attributes.span(Attr::kId), Code::kDuplicateId, "`{}` already has `@id({})`", c.text(first), id)
          .note(c.span(first), "it is declared here");
    }
  }
  const auto [type, initializer] = check_typed_initializer(c, decl, ValueKind::kOverride, "the value of an `override`");
  if (type == TypeId::kError) return {};
  if (!ir::is_scalar(type)) {
    c.error(type_source(decl), Code::kBadDeclaredType, "an `override` must be a scalar, not {}",
            quote(c, type, decl.type))
        .help("declare one for each component");
    return {};
  }
  const uint32_t position = c.position(decl.name);
  const ValueId value = ir::make_value(
      ValueKind::kOverride, c.module.override_code.add(Op::kOverride, type, {}, c.module.overrides.size(), position));
  c.module.overrides.add({name_of(c, decl), type, initializer, value, id, position});
  return {type, value};
}

Report report_missing_space(Checker& c, const Decl& decl, TypeId store) {
  const Report report =
      c.error(decl.keyword, Code::kMissingAddressSpace, "a `var` at module scope needs an address space");
  if (decl.attributes.empty()) {
    return report.guess(c.span(decl.keyword), "var<private>",
                        "for a variable of each invocation, write `var<private>`");
  }
  if (!c[store].has(ir::kRuntimeSized | ir::kHasAtomic)) {
    report.guess(c.span(decl.keyword), "var<uniform>", "for a uniform buffer, write `var<uniform>`");
  }
  return report.guess(c.span(decl.keyword), "var<storage, read_write>",
                      "for a storage buffer, write `var<storage>` or `var<storage, read_write>`");
}

// The type of a pointer to the variable.
TypeId check_variable_type(Checker& c, const Decl& decl, TypeId store, bool at_module_scope) {
  const auto qualifiers = c.tree[decl.qualifiers];
  if (qualifiers.size() > 2) {
    return c.error(qualifiers[2], Code::kTemplateArguments, "`var` takes only an address space and an access mode");
  }
  TypeId view = at_module_scope ? ir::pointer_type(Space::kHandle, TypeId::kVoid, ir::Access::kRead)
                                : ir::pointer_type(Space::kFunction, TypeId::kVoid, ir::Access::kReadWrite);
  if (!qualifiers.empty()) {
    view = check_memory_view(c, qualifiers[0], qualifiers.size() == 2 ? qualifiers[1] : ExprId::kNone);
  }
  if (view == TypeId::kError || store == TypeId::kError) return TypeId::kError;

  const Space space = ir::space_of(view);
  if ((space == Space::kFunction) == at_module_scope) {
    return c.error(qualifiers[0], Code::kMisplacedDeclaration, "a `{}` variable must be declared {}",
                   ir::kSpaceNames[raw(space)],
                   at_module_scope ? "in a function" : "at module scope, outside all functions");
  }
  if (ir::is_pointer(store)) {
    const Report report = c.error(type_source(decl), Code::kBadDeclaredType, "a `var` cannot hold a pointer");
    return at_module_scope || !qualifiers.empty() ? report
                                                  : report.guess(c.span(decl.keyword), "let", "declare it with `let`");
  }
  if (space == Space::kHandle && !c[store].is_handle()) return report_missing_space(c, decl, store);
  if (decl.value != ExprId::kNone && space != Space::kFunction && space != Space::kPrivate) {
    return c
        .error(decl.value, Code::kMisplacedInitializer,
               "only `function` and `private` variables can have an initializer")
        .note({}, "{}",
              space == Space::kWorkgroup ? "`workgroup` memory starts as zeros" : "the host provides its contents");
  }
  const TypeId pointer = ir::with_store_type(view, store);
  return check_store_type(c, pointer, type_source(decl), true) ? pointer : TypeId::kError;
}

// Absent after an error.
std::optional<ir::Binding> check_binding(Checker& c, const Decl& decl, bool is_resource) {
  const Attributes attributes(c, decl, is_resource ? attr_set(Attr::kGroup, Attr::kBinding) : 0, "this variable");
  if (!is_resource) return ir::Binding{};
  if (!attributes.may_have(Attr::kGroup) || !attributes.may_have(Attr::kBinding)) {
    const std::string missing = woad::format("{}{}", attributes.has(Attr::kGroup) ? "" : "@group(0) ",
                                             attributes.has(Attr::kBinding) ? "" : "@binding(0) ");
    c.error(decl.name, Code::kMissingBinding, "`{}` is a resource, so it needs `@group` and `@binding`",
            c.text(decl.name))
        .guess(Span::at(c.position(decl.keyword)), missing, "say where the host binds it");
  }
  const auto group = attributes.number(Attr::kGroup);
  const auto binding = attributes.number(Attr::kBinding);
  return group && binding ? std::optional(ir::Binding{*group, *binding}) : std::nullopt;
}

Entity check_var(Checker& c, const Decl& decl, bool at_module_scope) {
  auto [store, value] = check_typed_initializer(c, decl, at_module_scope ? ValueKind::kOverride : ValueKind::kInst,
                                                "the initializer of a module-scope `var`");
  const TypeId type = check_variable_type(c, decl, store, at_module_scope);
  if (type == TypeId::kError) {
    Attributes(c, decl, attr_set(Attr::kGroup, Attr::kBinding), "a variable");
    return {};
  }
  if (value == ValueId::kNone && ir::space_of(type) <= Space::kPrivate) value = zero_value(c, decl.name, store);
  if (!at_module_scope) return {type, c.emit(decl.name, Op::kVar, type, {value}, raw(name_of(c, decl)))};

  if (c.module.globals.size() == limits::kGlobalVariables) {
    c.error(decl.name, Code::kPastLimit, "there are more module-scope variables than the limit of {}",
            limits::kGlobalVariables);
  }
  ir::Global global = {.name = name_of(c, decl), .type = type, .initializer = value, .position = c.position(decl.name)};
  const std::optional<ir::Binding> binding = check_binding(c, decl, global.is_resource());
  // After an error, a slot that no other variable has.
  global.binding = binding.value_or(ir::Binding{kNoIndex, c.module.globals.size()});
  return {type, ir::make_value(c.module.globals.add(global))};
}

ir::Member check_struct_member(Checker& c, const Decl& decl, bool is_last, std::vector<Report>& layout_errors) {
  const Attributes attributes(c, decl, kIoAttrs | attr_set(Attr::kAlign, Attr::kSize, Attr::kBlendSrc), "a member");
  ir::Member member = {name_of(c, decl), check_type(c, decl.type)};
  member.io = attributes.io(member.type);
  member.align = attributes.number(Attr::kAlign, 1).value_or(0);
  member.size = attributes.number(Attr::kSize, 1).value_or(0);

  const ir::Type& type = c[member.type];
  if (type.has(ir::kOpaque | ir::kOverrideSized) || (type.has(ir::kRuntimeSized) && type.kind != TypeKind::kArray)) {
    const Report report =
        c.error(decl.type, Code::kBadMemberType, "{} cannot be a member of a struct", quote(c, member.type, decl.type));
    if (type.is_handle()) report.help("declare each texture and sampler as a `var` of its own");
    member.type = type.has(ir::kRuntimeSized | ir::kOverrideSized) ? report.note({}, "it has no fixed size") : report;
  } else if (type.has(ir::kRuntimeSized) && !is_last) {
    member.type = c.error(decl.type, Code::kBadMemberType, "only the last member can be a runtime-sized array")
                      .help("move it to the end, or give it a size, as in `array<T, 16>`");
  } else if (member.align != 0 && (!std::has_single_bit(member.align) || member.align < type.align)) {
    layout_errors.push_back(c.error(attributes.span(Attr::kAlign), Code::kMemberLayout,
                                    "`@align` must be a power of two, and at least {} for {}", type.align,
                                    quote(c, member.type, decl.type)));
    member.align = 0;
  } else if (member.size != 0 && type.has(ir::kRuntimeSized)) {
    c.error(attributes.span(Attr::kSize), Code::kMemberLayout, "a runtime-sized array cannot have `@size`");
  } else if (member.size != 0 && member.size < type.size) {
    layout_errors.push_back(c.error(attributes.span(Attr::kSize), Code::kMemberLayout,
                                    "`@size` must be at least {} for {}", type.size, quote(c, member.type, decl.type)));
    member.size = 0;
  }
  return member;
}

bool check_distinct_members(Checker& c, const Decl& decl) {
  SmallVector<uint64_t, 32> names;
  names.reserve(decl.members.count);
  for (const DeclId id : c.tree[decl.members]) names.push_back(pair_key(name_of(c, c.tree[id]), c.tree[id].name));
  std::sort(names.begin(), names.end());
  bool are_distinct = true;
  for (size_t i = 1; i < names.size(); ++i) {
    if (names[i] >> 32 != names[i - 1] >> 32) continue;
    const TokenId token{static_cast<uint32_t>(names[i])};
    c.error(token, Code::kRedeclared, "there is already a member `{}`", c.text(token))
        .note(c.span(TokenId{static_cast<uint32_t>(names[i - 1])}), "it is first declared here");
    are_distinct = false;
  }
  return are_distinct;
}

TypeId check_struct(Checker& c, DeclId id) {
  const Decl& decl = c.tree[id];
  if (decl.members.count > limits::kStructMembers) {
    return c.error(decl.name, Code::kPastLimit, "this struct has more members than the limit of {}",
                   limits::kStructMembers);
  }
  const uint32_t earlier_errors = c.diagnostics.error_count();
  SmallVector<ir::Member, 32> members;
  std::vector<Report> layout_errors;
  members.reserve(decl.members.count);
  for (const DeclId member : c.tree[decl.members]) {
    members.push_back(check_struct_member(c, c.tree[member], members.size() + 1 == decl.members.count, layout_errors));
    c.entities[member].type = members.back().type;
  }
  const bool has_types =
      std::none_of(members.begin(), members.end(), [](const ir::Member& m) { return m.type == TypeId::kError; });
  check_struct_locations(c, decl, members, has_types && c.diagnostics.error_count() == earlier_errors);
  if (!check_distinct_members(c, decl) || !has_types) return TypeId::kError;
  const TypeId type = c.module.types.add_struct(name_of(c, decl), members);
  if (type == TypeId::kError) return report_oversized_type(c, decl.name);
  index_members(c, type);
  c.struct_decls.insert(raw(type), id);
  if (c.diagnostics.error_count() != earlier_errors) c.faulty_structs.insert(raw(type), true);
  for (const Report& report : layout_errors) {
    if (report.is_kept()) report.note({}, "without it, {}", describe_layout(c, type));
  }
  return type;
}

void check_assertion(Checker& c, const Decl& decl) {
  const Operand claim =
      convert(c, require_early(c, check_value(c, decl.value), ValueKind::kConstant, "an assertion"), TypeId::kBool);
  if (claim.ok() && !c.module.constants.as_bool(ir::as_constant(claim.value))) {
    c.error(decl.value, Code::kFalseAssertion, "this assertion is false");
  }
}

}  // namespace

void check_declaration(Checker& c, DeclId id, bool at_module_scope) {
  const Decl& decl = c.tree[id];
  switch (decl.kind) {
    case DeclKind::kVar: c.entities[id] = check_var(c, decl, at_module_scope); break;
    case DeclKind::kLet: c.entities[id] = check_let(c, decl); break;
    case DeclKind::kConst: c.entities[id] = check_const(c, decl); break;
    case DeclKind::kOverride: c.entities[id] = check_override(c, decl); break;
    case DeclKind::kAlias: c.entities[id] = {check_type_or_component(c, decl.type)}; break;
    case DeclKind::kStruct: c.entities[id] = {check_struct(c, id)}; break;
    case DeclKind::kFunction: check_function(c, id); break;
    case DeclKind::kConstAssert: check_assertion(c, decl); break;
    case DeclKind::kMember:
    case DeclKind::kParameter: break;  // Their parents check these.
  }
}

}  // namespace woad::check
