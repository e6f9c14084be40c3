// WGSL "Variable and Value Declarations", structs, aliases and assertions.
#include <algorithm>

#include "check/attributes.hpp"

namespace woad::check {
namespace {

using ir::ValueKind;

NameId name_of(const Checker& c, const Decl& decl) { return c.tree[decl.name].name; }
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
    if (decl.type == ExprId::kNone) c.error(decl.name, "`{}` needs a type or an initializer", c.text(decl.name));
    return {declared};
  }
  Operand value = require_early(c, check_value(c, decl.value), latest, what);
  if (decl.type != ExprId::kNone) return {declared, convert(c, value, declared).value};
  if (decl.kind != DeclKind::kConst) value = concretize(c, value);
  return {value.type, value.value};
}

Entity check_const(Checker& c, const Decl& decl) {
  const auto [type, value] = check_typed_initializer(c, decl, ValueKind::kConstant, "the value of a `const`");
  return value == ValueId::kNone ? Entity{} : Entity{type, value};
}

Entity check_let(Checker& c, const Decl& decl) {
  const auto [type, value] = check_typed_initializer(c, decl, ValueKind::kInst, "");
  if (!c[type].is_constructible() && !ir::is_pointer(type) && !c[type].is_handle()) return {};
  return {type, c.emit(decl.name, Op::kLet, type, {value}, raw(name_of(c, decl)))};
}

Entity check_override(Checker& c, const Decl& decl) {
  const Attributes attributes(c, decl.attributes, attr_set(Attr::kId), "an `override`");
  const uint32_t id = attributes.number(Attr::kId, 0, UINT16_MAX).value_or(kNoIndex);
  if (id != kNoIndex) {
    const TokenId first = c.override_ids.memoize(id, [&] { return decl.name; });
    if (first != decl.name) c.error(attributes.token(Attr::kId), "`{}` already has `@id({})`", c.text(first), id);
  }
  const auto [type, initializer] = check_typed_initializer(c, decl, ValueKind::kOverride, "the value of an `override`");
  if (type == TypeId::kError) return {};
  if (!ir::is_scalar(type)) {
    return {c.error(type_source(decl), "an `override` must be a scalar, not `{}`", c.spell(type)).type};
  }
  const uint32_t position = c.position(decl.name);
  const ir::OverrideId index = c.module.overrides.add({name_of(c, decl), type, initializer, id, position});
  return {type, ir::make_value(ValueKind::kOverride,
                               c.module.override_code.add(Op::kOverride, type, {}, raw(index), position))};
}

// The type of a pointer to the variable.
TypeId check_variable_type(Checker& c, const Decl& decl, TypeId store, bool at_module_scope) {
  const auto qualifiers = c.tree[decl.qualifiers];
  if (qualifiers.size() > 2) return c.error(qualifiers[2], "`var` takes only an address space and an access mode").type;
  TypeId view = at_module_scope ? ir::pointer_type(Space::kHandle, TypeId::kVoid, ir::Access::kRead)
                                : ir::pointer_type(Space::kFunction, TypeId::kVoid, ir::Access::kReadWrite);
  if (!qualifiers.empty()) {
    view = check_memory_view(c, qualifiers[0], qualifiers.size() == 2 ? qualifiers[1] : ExprId::kNone);
  }
  if (view == TypeId::kError || store == TypeId::kError) return TypeId::kError;

  const Space space = ir::space_of(view);
  if ((space == Space::kFunction) == at_module_scope) {
    return c
        .error(qualifiers[0], "a `{}` variable must be declared {}", ir::kSpaceNames[raw(space)],
               at_module_scope ? "in a function" : "at module scope")
        .type;
  }
  if (ir::is_pointer(store)) return c.error(type_source(decl), "a `var` cannot hold a pointer").type;
  if (space == Space::kHandle && !c[store].is_handle()) {
    return c.error(decl.keyword, "a `var` at module scope needs an address space, such as `var<private>`").type;
  }
  if (decl.value != ExprId::kNone && space != Space::kFunction && space != Space::kPrivate) {
    return c.error(decl.value, "only `function` and `private` variables can have an initializer").type;
  }
  const TypeId pointer = ir::with_store_type(view, store);
  return check_store_type(c, pointer, type_source(decl), true) ? pointer : TypeId::kError;
}

ir::Binding check_binding(Checker& c, const Decl& decl, bool is_resource) {
  const Attributes attributes(c, decl.attributes, is_resource ? attr_set(Attr::kGroup, Attr::kBinding) : 0,
                              "this variable");
  if (is_resource && (!attributes.has(Attr::kGroup) || !attributes.has(Attr::kBinding))) {
    c.error(decl.name, "`{}` is a resource, so it needs `@group` and `@binding`", c.text(decl.name));
  }
  return {attributes.number(Attr::kGroup).value_or(0), attributes.number(Attr::kBinding).value_or(0)};
}

Entity check_var(Checker& c, const Decl& decl, bool at_module_scope) {
  auto [store, value] = check_typed_initializer(c, decl, at_module_scope ? ValueKind::kOverride : ValueKind::kInst,
                                                "the initializer of a module-scope `var`");
  const TypeId type = check_variable_type(c, decl, store, at_module_scope);
  if (type == TypeId::kError) return {};
  if (value == ValueId::kNone && ir::space_of(type) <= Space::kPrivate) {
    value = ir::make_value(c.module.constants.zero(c.module.types, store));
  }
  if (!at_module_scope) return {type, c.emit(decl.name, Op::kVar, type, {value}, raw(name_of(c, decl)))};

  if (c.module.globals.size() == limits::kGlobalVariables) {
    c.error(decl.name, "there are more module-scope variables than the limit of {}", limits::kGlobalVariables);
  }
  ir::Global global = {.name = name_of(c, decl), .type = type, .initializer = value, .position = c.position(decl.name)};
  global.binding = check_binding(c, decl, global.is_resource());
  return {type, ir::make_value(c.module.globals.add(global))};
}

ir::Member check_struct_member(Checker& c, const Decl& decl, bool is_last) {
  const Attributes attributes(c, decl.attributes, kIoAttrs | attr_set(Attr::kAlign, Attr::kSize, Attr::kBlendSrc),
                              "a member");
  ir::Member member = {name_of(c, decl), check_type(c, decl.type)};
  member.io = attributes.io(member.type);
  member.align = attributes.number(Attr::kAlign, 1).value_or(0);
  member.size = attributes.number(Attr::kSize, 1).value_or(0);

  const ir::Type& type = c[member.type];
  if (type.has(ir::kOpaque | ir::kOverrideSized) || (type.has(ir::kRuntimeSized) && type.kind != TypeKind::kArray)) {
    member.type = c.error(decl.type, "`{}` cannot be a member of a struct", c.spell(member.type)).type;
  } else if (type.has(ir::kRuntimeSized) && !is_last) {
    member.type = c.error(decl.type, "only the last member can be a runtime-sized array").type;
  } else if (member.align != 0 && (!std::has_single_bit(member.align) || member.align < type.align)) {
    member.type = c.error(attributes.token(Attr::kAlign), "`@align` must be a power of two, and at least {} for `{}`",
                          type.align, c.spell(member.type))
                      .type;
  } else if (member.size != 0 && type.has(ir::kRuntimeSized)) {
    c.error(attributes.token(Attr::kSize), "a runtime-sized array cannot have `@size`");
  } else if (member.size != 0 && member.size < type.size) {
    c.error(attributes.token(Attr::kSize), "`@size` must be at least {} for `{}`", type.size, c.spell(member.type));
  }
  return member;
}

void check_distinct_members(Checker& c, const Decl& decl) {
  std::vector<uint64_t> names;
  names.reserve(decl.members.count);
  for (const DeclId id : c.tree[decl.members]) names.push_back(pair_key(name_of(c, c.tree[id]), c.tree[id].name));
  std::sort(names.begin(), names.end());
  for (size_t i = 1; i < names.size(); ++i) {
    const TokenId token{static_cast<uint32_t>(names[i])};
    if (names[i] >> 32 == names[i - 1] >> 32) c.error(token, "there is already a member `{}`", c.text(token));
  }
}

TypeId check_struct(Checker& c, const Decl& decl) {
  if (decl.members.count > limits::kStructMembers) {
    return c.error(decl.name, "this struct has more members than the limit of {}", limits::kStructMembers).type;
  }
  std::vector<ir::Member> members;
  members.reserve(decl.members.count);
  for (const DeclId id : c.tree[decl.members]) {
    members.push_back(check_struct_member(c, c.tree[id], members.size() + 1 == decl.members.count));
  }
  check_distinct_members(c, decl);
  check_struct_locations(c, decl, members);
  if (std::any_of(members.begin(), members.end(), [](const ir::Member& m) { return m.type == TypeId::kError; })) {
    return TypeId::kError;
  }
  const TypeId type = c.module.types.add_struct(name_of(c, decl), members);
  if (type == TypeId::kError) {
    report_oversized_type(c, decl.name);
  } else {
    index_members(c, type);
  }
  return type;
}

void check_assertion(Checker& c, const Decl& decl) {
  const Operand claim =
      convert(c, require_early(c, check_value(c, decl.value), ValueKind::kConstant, "an assertion"), TypeId::kBool);
  if (claim.ok() && !c.module.constants.as_bool(ir::as_constant(claim.value))) {
    c.error(decl.value, "this assertion is false");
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
    case DeclKind::kAlias: c.entities[id] = {check_type(c, decl.type)}; break;
    case DeclKind::kStruct: c.entities[id] = {check_struct(c, decl)}; break;
    case DeclKind::kFunction: check_function(c, id); break;
    case DeclKind::kConstAssert: check_assertion(c, decl); break;
    case DeclKind::kMember:
    case DeclKind::kParameter: break;  // Their parents check these.
  }
}

}  // namespace woad::check
