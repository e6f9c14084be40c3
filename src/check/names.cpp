// Names that are not declared, or not what their place needs, and what the author may have meant.
#include <algorithm>

#include "base/wording.hpp"
#include "check/explain.hpp"
#include "ir/subgroup_matrix.hpp"
#include "syntax/foreign.hpp"

namespace woad::check {
namespace {

using Kind = Predeclared::Kind;

// What a declaration or a predeclared name can be used as.
Role role_of(DeclKind kind) {
  if (kind == DeclKind::kAlias || kind == DeclKind::kStruct) return Role::kType;
  return kind == DeclKind::kFunction ? Role::kFunction : Role::kValue;
}

Role role_of(Kind kind) {
  switch (kind) {
    case Kind::kFunction: return Role::kFunction;
    case Kind::kSpace: return Role::kSpace;
    case Kind::kAccess: return Role::kAccess;
    case Kind::kFormat: return Role::kFormat;
    case Kind::kMajorness: return Role::kMajorness;
    default: return Role::kType;
  }
}

bool serves(Role role, Role needed) { return role == needed || (role == Role::kType && needed == Role::kFunction); }

std::string_view noun(Role role) {
  constexpr std::array<std::string_view, 7> kNouns = {"value",       "type",         "function",     "address space",
                                                      "access mode", "texel format", "matrix layout"};
  return kNouns[raw(role)];
}

std::string with_article(Role role) { return woad::format("{} {}", noun(role)[0] == 'a' ? "an" : "a", noun(role)); }

// Each error searches the declarations, so only so many are searched, which is all of them in any real module.
constexpr uint32_t kMostSearched = 20'000;

std::span<const DeclId> searched_globals(const Checker& c) {
  return std::span(c.tree.globals).first(std::min(size32(c.tree.globals), kMostSearched));
}

// Calls `visit` with each parameter and local of the function that is being checked, the last first.
template <typename Visit>
void for_each_local(const Checker& c, Visit visit) {
  if (c.global == DeclId::kNone || c.tree[c.global].kind != DeclKind::kFunction) return;
  for (uint32_t id = raw(c.global); id-- > 0 && raw(c.global) - id <= kMostSearched;) {
    const Decl& decl = c.tree[DeclId{id}];
    if (decl.name == TokenId::kNone) continue;
    if (decl.name < c.tree[c.global].name) return;
    visit(DeclId{id});
  }
}

bool is_in_scope(const Checker& c, DeclId local, ExprId use) {
  return use >= c.tree[c.global].end_of_header && use >= c.tree[local].end_of_header &&
         use < c.resolution.visibility[local].end;
}

bool note_out_of_scope(const Checker& c, const Report& report, ExprId use) {
  DeclId nearest = DeclId::kNone;
  for_each_local(c, [&](DeclId id) {
    const bool is_better = nearest == DeclId::kNone || c.tree[nearest].name > c.tree[use].token;
    if (is_better && c.tree[c.tree[id].name].name() == c.tree[c.tree[use].token].name()) nearest = id;
  });
  if (nearest == DeclId::kNone) return false;
  report.note(c.span(c.tree[nearest].name), "{}",
              use < c.resolution.visibility[nearest].end ? "it can be used only after its declaration"
                                                         : "this declaration holds only within its own block");
  return true;
}

std::string find_similar(const Checker& c, ExprId use, Role needed) {
  ClosestName closest(c.text(c.tree[use].token));
  for_each_local(c, [&](DeclId id) {
    if (needed == Role::kValue && is_in_scope(c, id, use)) closest.consider(c.text(c.tree[id].name));
  });
  for (const DeclId id : searched_globals(c)) {
    const Decl& decl = c.tree[id];
    if (decl.name != TokenId::kNone && id != c.global && serves(role_of(decl.kind), needed)) {
      closest.consider(c.text(decl.name));
    }
  }
  for (const std::string& name : predeclared_names()) {
    const Kind kind = c.find_visible(name).kind;
    if (kind != Kind::kUnknown && serves(role_of(kind), needed)) closest.consider(name);
  }
  if (needed == Role::kValue) {
    closest.consider("true");
    closest.consider("false");
  }
  return closest.best();
}

// `color`, where `input.color` was meant.
std::string find_as_member(const Checker& c, ExprId use) {
  const TokenId name = c.tree[use].token;
  std::string found;
  const auto consider = [&](DeclId id) {
    const TypeId type = ir::store_type(c.entities[id].type);
    if (found.empty() && role_of(c.tree[id].kind) == Role::kValue && c[type].kind == TypeKind::kStruct &&
        find_member(c, type, c.tree[name].name()) != kNoIndex) {
      found = woad::format("{}.{}", c.text(c.tree[id].name), c.text(name));
    }
  };
  for_each_local(c, [&](DeclId id) {
    if (is_in_scope(c, id, use)) consider(id);
  });
  for (const DeclId id : searched_globals(c)) consider(id);
  return found;
}

// In text that a syntax error has kept out of the tree.
bool may_be_declared(const Checker& c, TokenId name, Role needed) {
  const bool is_foreign_type =
      needed == Role::kType && (c.text(name) == "void" || !syntax::foreign_type(c.text(name)).empty());
  return c.tree.is_skipped(c.tree[name].name()) && !is_foreign_type;
}

Report report_undeclared(Checker& c, ExprId use, Role needed) {
  const TokenId token = c.tree[use].token;
  if (c.tree.includes_text && !syntax::is_foreign(c.text(token))) return {};
  // `u8` by itself is more likely a habit from another language.
  const Predeclared hidden = find_predeclared(c.text(token));
  const bool is_habit = syntax::is_foreign(c.text(token)) && (c.missing_extras >> raw(hidden.extra) & 1) == 0;
  if (hidden.extra != Extra::kNone && serves(role_of(hidden.kind), needed) && !is_habit) {
    return c.report_missing(hidden.extra, token, c.text(token));
  }
  const uint64_t key = pair_key(c.global, c.tree[token].name());
  if (c.undeclared_variables.find(key)) return {};
  const Report report = c.error(token, Code::kUnknownName, "there is no {} `{}`",
                                needed == Role::kValue ? "variable or constant" : noun(needed), c.text(token));
  if (!report.is_kept() || (needed == Role::kValue && note_out_of_scope(c, report, use))) return report;
  const std::string member = needed == Role::kValue ? find_as_member(c, use) : "";
  if (!member.empty()) return report.did_you_mean(c.span(token), member);
  if (syntax::advise_on_foreign(report, c.text(token), c.span(token))) return report;
  const std::string similar = find_similar(c, use, needed);
  if (similar.empty() && needed == Role::kValue && c.tree[TokenId{raw(token) + 1}].kind == TokenKind::kEqual) {
    c.undeclared_variables.insert(key, true);
    return report.guess(Span::at(c.position(token)), "var ", "declare it");
  }
  if (similar.empty() && needed == Role::kSpace) {
    report.note({}, "the address spaces are {}", quote_list(std::span(ir::kSpaceNames).first(raw(Space::kHandle))));
  }
  if (similar.empty() && needed == Role::kAccess) {
    report.note({}, "the access modes are {}", quote_list(ir::kAccessNames));
  }
  if (similar.empty() && needed == Role::kMajorness) {
    report.note({}, "the layouts are {}", quote_list(ir::kMajornessNames));
  }
  return report.did_you_mean(c.span(token), similar);
}

}  // namespace

Report report_misused_name(Checker& c, ExprId id, Role needed) {
  if (c.tree[id].kind == ExprKind::kError || c.diagnostics.is_full()) return {};
  if (c.tree[id].kind != ExprKind::kName) return c.error(id, Code::kMisusedName, "expected {}", with_article(needed));
  const TokenId token = c.tree[id].token;
  const DeclId decl = c.resolution.targets[id];
  if (decl == DeclId::kNone ? may_be_declared(c, token, needed) : c.resolution.visibility[decl].is_ambiguous) return {};
  const Kind kind = c.look_up(c.tree[token].name()).kind;
  if (decl == DeclId::kNone && kind == Kind::kUnknown) return report_undeclared(c, id, needed);

  const Role role = decl != DeclId::kNone ? role_of(c.tree[decl].kind) : role_of(kind);
  const Report report = c.error(token, Code::kMisusedName, "expected {}, but `{}` is {}", with_article(needed),
                                c.text(token), with_article(role));
  if (decl != DeclId::kNone) {
    const bool hides = kind != Kind::kUnknown && serves(role_of(kind), needed);
    report.note(c.span(c.tree[decl].name), "{}",
                hides ? woad::format("this declaration hides the built-in `{}`; rename it", c.text(token))
                      : "it is declared here");
  }
  if (needed == Role::kValue && report.is_kept() && serves(role, Role::kFunction) &&
      !note_out_of_scope(c, report, id)) {
    if (role == Role::kType && c.tree[TokenId{raw(token) + 1}].kind == TokenKind::kLess) {
      return report.help("the `<` after it is never closed with `>`");
    }
    report.help("to get a value, call it: `{}(...)`", c.text(token));
  }
  return report;
}

Report report_unknown_word(Checker& c, TokenId word, std::span<const std::string_view> names, Code code,
                           std::string_view what) {
  const Report report = c.error(word, code, "`{}` is not {}", c.text(word), what);
  if (!report.is_kept()) return report;
  const std::string similar = closest_name(c.text(word), names);
  if (!similar.empty()) return report.did_you_mean(c.span(word), similar);
  // A proposal's name, which lacks its vendor's prefix.
  const auto longer = std::ranges::find_if(
      names, [&](std::string_view name) { return name.starts_with("chromium_") && name.ends_with(c.text(word)); });
  if (longer != names.end()) return report.did_you_mean(c.span(word), *longer);
  if (syntax::advise_on_foreign(report, c.text(word), c.span(word))) return report;
  return report.help("use {}", quote_list(names, "or"));
}

Report report_unknown_member(Checker& c, const Operand& base, TokenId name) {
  const Report report =
      c.error(name, Code::kUnknownMember, "{} has no member `{}`", quote_stored(c, base), c.text(name));
  const TypeId type = ir::store_type(base.type);
  if (!report.is_kept()) return report;
  if (c[type].kind == TypeKind::kStruct) {
    std::vector<std::string_view> names;
    for (const ir::Member& member : c.module.types.members(type)) names.push_back(c.module.names[member.name]);
    const std::string similar = closest_name(c.text(name), names);
    if (similar.empty()) report.note({}, "it has {}", quote_list(names));
    return report.did_you_mean(c.span(name), similar);
  }
  if (c[type].kind == TypeKind::kArray) {
    const bool wants_length = c.text(name) == "length" || c.text(name) == "len" || c.text(name) == "size";
    if (!wants_length) return report.help("take an element first, with `[index]`");
    if (c[type].has(ir::kRuntimeSized)) {
      return report.help("its length is `arrayLength(&{})`", snippet_or(c, base.expr, "array"));
    }
    return report.help("its length is part of its type; name it with a `const`");
  }
  if (ir::is_scalar(type) && c.text(name).find_first_not_of("xr") == std::string_view::npos &&
      c.text(name).size() > 1) {
    report.help("a scalar has no swizzles; write `vec{}({})`", c.text(name).size(), snippet_or(c, base.expr, "value"));
  }
  return ir::is_matrix(type) ? report.help("index a matrix as `m[column][row]`") : report;
}

}  // namespace woad::check
