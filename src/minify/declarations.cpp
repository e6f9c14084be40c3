// Directives and declarations. Each is printed when another first names it, so what folding leaves unused is dropped.
#include "ir/builtins.hpp"
#include "minify/printer.hpp"

namespace woad::minify {

void Printer::words(Range<TokenId> list, bool is_diagnostic) {
  for (uint32_t i = 0; i < list.count; ++i) {
    if (i != 0) out_.add(is_diagnostic && i == 2 ? "." : ",");
    out_.add(p_.text(p_[list][i]));
  }
}

void Printer::directives() {
  const auto& list = p_.tree.directives;
  const auto continues = [&](size_t i) {
    return i > 0 && i < list.size() && p_[list[i].keyword].kind != TokenKind::kDiagnostic &&
           p_[list[i].keyword].kind == p_[list[i - 1].keyword].kind;
  };
  for (size_t i = 0; i < list.size(); ++i) {
    const bool is_diagnostic = p_[list[i].keyword].kind == TokenKind::kDiagnostic;
    out_.add(is_diagnostic ? "diagnostic(" : continues(i) ? "," : p_.text(list[i].keyword));
    words(list[i].words, is_diagnostic);
    if (!continues(i + 1)) out_.add(is_diagnostic ? ");" : ";");
  }
}

void Printer::attributes(Range<syntax::Attribute> list) {
  for (const syntax::Attribute& attribute : p_[list]) {
    const std::string_view name = p_.text(attribute.name);
    if (name == "must_use" && !plan_.is_library) continue;
    out_.add("@");
    out_.add(name);
    auto arguments = p_[attribute.arguments];
    if (arguments.empty() && attribute.words.empty()) continue;
    while (arguments.size() > 1 && p_.is_constant(arguments.back()) &&
           p_.module.constants.as_integer(p_.constant(arguments.back())) == 1) {
      arguments = arguments.first(arguments.size() - 1);  // Only `@workgroup_size` has several.
    }
    out_.add("(");
    words(attribute.words, name == "diagnostic");
    for (const ExprId argument : arguments) {
      if (argument != arguments[0]) out_.add(",");
      expression(argument, Typing::kAnyInteger);
    }
    out_.add(")");
  }
}

void Printer::declared_name(DeclId id) { out_.add(p_.is_local(id) ? Mark::Kind::kLocal : Mark::Kind::kUse, id); }

void Printer::typed_names(Range<DeclId> list) {
  for (const DeclId id : p_[list]) {
    if (id != p_[list][0]) out_.add(",");
    attributes(p_[id].attributes);
    declared_name(id);
    out_.add(":");
    type(p_[id].type);
  }
}

void Printer::qualifiers(DeclId id) {
  const ir::Space space = ir::space_of(p_.type(id));
  if (space == ir::Space::kFunction || space == ir::Space::kHandle) return;
  out_.add("<");
  out_.add(ir::kSpaceNames[raw(space)]);
  out_.add(space == ir::Space::kStorage && ir::access_of(p_.type(id)) != ir::Access::kRead ? ",read_write>" : ">");
}

// The type is left out where the value can tell it.
void Printer::type_and_value(DeclId id) {
  const Decl& decl = p_[id];
  const bool is_told = decl.value != ExprId::kNone && (decl.type == ExprId::kNone || can_be_exact(shown(decl.value)));
  if (!is_told) {
    out_.add(":");
    type(decl.type);
  }
  if (decl.value == ExprId::kNone) return;
  out_.add("=");
  if (!is_told) return whole_expression(decl.value, Typing::kImplied);
  whole_expression(decl.value, decl.kind == DeclKind::kConst ? Typing::kExact : Typing::kDefault);
}

void Printer::function(DeclId id) {
  const Decl& decl = p_[id];
  out_.add(Mark::Kind::kOpenScope);
  out_.add("(");
  typed_names(decl.members);
  out_.add(")");
  if (decl.type != ExprId::kNone) {
    out_.add("->");
    attributes(decl.result_attributes);
    type(decl.type);
  }
  attributes(p_[decl.body].attributes);
  out_.add("{");
  for (const DeclId named : plan_[id].phonies.in(plan_.phonies)) {
    out_.add(p_[named].kind == DeclKind::kVar ? "_=&" : "_=");
    out_.add(Mark::Kind::kUse, named);
    out_.add(";");
  }
  statements(decl.body, true);
  out_.add("}");
  out_.add(Mark::Kind::kCloseScope);
}

// Without a final semicolon.
void Printer::declaration(DeclId id) {
  const Decl& decl = p_[id];
  attributes(decl.attributes);
  out_.add(p_.text(decl.keyword));
  if (decl.kind == DeclKind::kVar) qualifiers(id);
  declared_name(id);
  switch (decl.kind) {
    case DeclKind::kFunction: return function(id);
    case DeclKind::kStruct:
      out_.add("{");
      typed_names(decl.members);
      return out_.add("}");
    case DeclKind::kAlias: out_.add("="); return type(decl.type);
    default: return type_and_value(id);
  }
}

Printed print(const Program& p, const Plan& plan) {
  Printed printed;
  Draft& out = printed.draft;
  printed.decls.assign(p.tree.decls.size());
  Printer printer(p, plan, out);
  printer.directives();
  printed.directives.end = out.position();

  const auto print_once = [&](DeclId id) {
    if (id == DeclId::kNone || printed.decls[id].end.letters != 0) return;
    const DeclKind kind = p[id].kind;
    if (kind == DeclKind::kMember || (p.is_local(id) && kind != DeclKind::kConst)) return;
    printed.decls[id].begin = out.position();
    printer.declaration(id);
    if (kind != DeclKind::kFunction && kind != DeclKind::kStruct) out.add(";");
    printed.decls[id].end = out.position();
  };
  for (const DeclId id : p.tree.globals) {
    if (plan[id].is_root) print_once(id);
  }
  for (size_t i = 0; i < out.marks().size(); ++i) {
    const Mark mark = out.marks()[i];
    if (mark.kind == Mark::Kind::kUse) print_once(DeclId{mark.id});
    if (mark.is_type()) print_once(p.struct_in(TypeId{mark.id}));
  }
  return printed;
}

}  // namespace woad::minify
