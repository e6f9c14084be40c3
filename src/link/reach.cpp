// Finds the declarations that the root uses, and the symbol that each of their names means.
#include "link/linker.hpp"
#include "resolve/scope_walk.hpp"

namespace woad::link {
namespace {

using syntax::Condition;

// Goes through one module-scope declaration, and calls `meet` with the token of each name that is no local.
template <typename Meet>
class Walker : resolve::ScopeWalk<Walker<Meet>> {
  using Base = resolve::ScopeWalk<Walker<Meet>>;
  friend Base;

 public:
  Walker(Linker& l, Unit& unit, Meet meet) : Base(unit.tree), l_(l), unit_(unit), meet_(meet) {}

  void run(uint32_t global) {
    const Decl& decl = unit_.global(global);
    cursor_ = unit_.wesl.globals[global].extent.begin[kExprPool];
    sweep_to(decl.end_of_header);
    if (decl.kind == DeclKind::kFunction) Base::function(decl);
  }

 private:
  void statement(StmtId id) {
    const Fate fate = unit_.fates[kStmtPool][raw(id)];
    if (fate == Fate::kKept) Base::statement(id);
    if (fate == Fate::kOpened) Base::children(unit_.tree[id]);
  }

  template <typename Inside>
  void in_scope(Inside inside) {
    const size_t outer = locals_.size();
    inside();
    for (; locals_.size() > outer; locals_.pop_back()) locals_.back()->local = l_.symbols[locals_.back()->local].hidden;
  }

  void declare(DeclId id) {
    const TokenId name = unit_.tree[id].name;
    if (name == TokenId::kNone || !unit_.keeps(name)) return;
    Binding& binding = *locals_.push_back(&unit_.binding(name));
    // It follows one that is renamed, or declaring a name twice in a scope would be no error.
    const bool is_renamed = binding.local != SymbolId::kNone && l_.symbols[binding.local].needs_new_name;
    binding.local = unit_.symbols[name] = l_.symbols.add(
        {.unit = &unit_, .spelling = unit_.span(name), .hidden = binding.local, .needs_new_name = is_renamed});
  }

  void sweep_to(ExprId end) {
    for (; cursor_ < raw(end); ++cursor_) {
      const syntax::Expr& expr = unit_.tree[ExprId{cursor_}];
      if (expr.kind != syntax::ExprKind::kName || unit_.fates[kExprPool][cursor_] != Fate::kKept) continue;
      const bool is_path = unit_.tree.path_start(expr.token) != expr.token;
      unit_.symbols[expr.token] = is_path ? SymbolId::kNone : unit_.binding(expr.token).local;
      if (unit_.symbols[expr.token] == SymbolId::kNone) meet_(expr.token, is_path);
    }
  }

  Linker& l_;
  Unit& unit_;
  Meet meet_;
  SmallVector<Binding*, 64> locals_;
  uint32_t cursor_ = 0;
};

// kNone unless the subject is a block that the condition keeps, with no other attribute.
StmtId conditional_block(const Unit& unit, const Condition& condition) {
  if (condition.subject.begin[kStmtPool] == condition.subject.end[kStmtPool]) return StmtId::kNone;
  const StmtId last{condition.subject.end[kStmtPool] - 1};
  const Stmt& stmt = unit.tree[last];
  const bool is_bare = stmt.kind == StmtKind::kBlock && stmt.attributes.empty();
  return is_bare && unit.fates[kStmtPool][raw(last)] == Fate::kKept ? last : StmtId::kNone;
}

// Bevy uses a name after the conditional block that declares it. The specification makes that an error, so giving such
// a function the meaning that its author expects changes no other.
void open_blocks_if_needed(Linker& l, Unit& unit, uint32_t global, std::span<const Condition> conditions) {
  bool may_leak = false;
  for (const Condition& condition : conditions) {
    const StmtId block = conditional_block(unit, condition);
    if (block == StmtId::kNone) continue;
    for (const StmtId child : unit.tree[unit.tree[block].children]) {
      const DeclId decl = unit.tree[child].decl;
      if (decl == DeclId::kNone || unit.tree[decl].name == TokenId::kNone) continue;
      unit.binding(unit.tree[decl].name).leaks_in = global;
      may_leak = true;
    }
  }
  if (!may_leak) return;
  bool is_needed = false;
  Walker(l, unit, [&](TokenId token, bool is_path) {
    const Binding& binding = unit.binding(token);
    is_needed |= !is_path && binding.leaks_in == global && binding.global == kNoIndex && binding.import == kNoIndex &&
                 binding.imported == SymbolId::kNone && !l.is_predeclared(unit.text(token));
  }).run(global);
  for (const Condition& condition : conditions) {
    const StmtId block = is_needed ? conditional_block(unit, condition) : StmtId::kNone;
    if (block == StmtId::kNone) continue;
    unit.fates[kStmtPool][raw(block)] = Fate::kOpened;
    unit.drop(unit.tree[block].token);
    // After a syntax error, a `}` may be missing or be another's.
    if (!unit.file->diagnostics.has_errors()) unit.drop(condition.subject.last_token());
  }
}

class Reacher {
 public:
  explicit Reacher(Linker& l) : l_(l) {}

  void run() {
    Unit& root = l_.root_unit();
    if (!root.tree.can_be_checked) return;
    use(root);
    expose_imports(root);
    for (const DeclId id : root.tree.globals) {
      const TokenId name = root.tree[id].name;
      if (name != TokenId::kNone && root.keeps(name)) {
        reach(declared_symbol(l_, root, root.binding(name)), root.span(name));
      }
    }
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (size_t i = 0; i < work_.size() && !l_.diagnostics.is_full(); ++i) walk(*work_[i].unit, work_[i].global);
  }

 private:
  struct Work {
    Unit* unit;
    uint32_t global;
  };

  // WESL "Side-effects and const_assert".
  void use(Unit& unit) {
    if (std::exchange(unit.is_used, true)) return;
    read_directives(l_, unit);
    bind_wildcards(l_, unit);
    check_builtin_shadows(l_, unit);
    for (uint32_t global = 0; global < unit.tree.globals.size(); ++global) {
      const Decl& decl = unit.global(global);
      if (decl.kind == DeclKind::kConstAssert && unit.keeps(decl.keyword)) work_.push_back({&unit, global});
    }
  }

  void expose_imports(Unit& root) {
    for (uint32_t index = 0; index < root.wesl.imports.size(); ++index) {
      const syntax::Import& import = root.wesl.imports[index];
      const bool is_wildcard = root.tree[import.name].kind == TokenKind::kStar;
      if (!is_public(root, import) || !root.keeps(import.name) || is_wildcard) continue;
      const SymbolId id = follow_import(l_, root, index, import.name);
      if (id != SymbolId::kFailed) expose(id, root.span(import.name));
    }
  }

  void expose(SymbolId id, Span name) {
    Symbol& symbol = l_.symbols[id];
    if (!symbol.is_reached && symbol.unit != &l_.root_unit()) symbol.spelling = name;
    symbol.is_exposed = is_pipeline_relevant(*symbol.unit, symbol.decl());
    if (const std::string_view known = l_.source.text(symbol.spelling);
        symbol.is_exposed && known != l_.source.text(name)) {
      l_.diagnostics.error(name, Code::kNameClash, "the host knows this as `{}`, and it can have only one name", known)
          .note(symbol.spelling, "it gets that name here");
    }
    reach(id, name);
  }

  void reach(SymbolId id, Span at) {
    if (id == SymbolId::kFailed || std::exchange(l_.symbols[id].is_reached, true)) return;
    l_.reached.push_back(id);
    Symbol& symbol = l_.symbols[id];
    Unit& unit = *symbol.unit;
    settle_exposure(l_, symbol, at);
    for (uint32_t global = symbol.global; global != kNoIndex; global = unit.next_namesake[global]) {
      unit.symbols[unit.global(global).name] = id;
      work_.push_back({&unit, global});
    }
    use(unit);
  }

  void walk(Unit& unit, uint32_t global) {
    unit.is_reached[global] = true;
    const TokenId visibility = unit.wesl.globals[global].visibility;
    if (visibility != TokenId::kNone) unit.drop(visibility);
    open_blocks_if_needed(l_, unit, global, apply_inner_conditions(l_, unit, global));
    Walker(l_, unit, [&](TokenId token, bool is_path) { meet(unit, token, is_path); }).run(global);
    if (const Decl& decl = unit.global(global); decl.kind == DeclKind::kAlias) {
      l_.symbols[unit.symbols[decl.name]].aliased = unit.symbols[unit.tree[decl.type].token];
    }
  }

  void meet(Unit& unit, TokenId token, bool is_path) {
    const SymbolId id = unit.symbols[token] = look_up(l_, unit, token);
    unit.drop(Extent{{raw(unit.tree.path_start(token))}, {raw(token)}});
    Binding& binding = unit.binding(token);
    if (id == SymbolId::kNone && !std::exchange(binding.is_noted_as_free, true)) {
      l_.free_names.push_back({&unit, token});
    }
    if (id == SymbolId::kNone || id == SymbolId::kFailed) return;
    // WESL "Name mangling": the root's `as` renames.
    if (!l_.symbols[id].is_reached && !is_path && &unit == &l_.root_unit()) l_.symbols[id].spelling = unit.span(token);
    reach(id, unit.span(token));
    // In plain WGSL a local would hide it.
    if (const Binding* const namesake = unit.find(l_.source.text(l_.symbols[id].spelling))) {
      for (SymbolId local = namesake->local; local != SymbolId::kNone; local = l_.symbols[local].hidden) {
        if (std::exchange(l_.symbols[local].needs_new_name, true)) break;
      }
    }
  }

  Linker& l_;
  Vector<Work> work_;
};

}  // namespace

void reach_from_root(Linker& l) { Reacher(l).run(); }

}  // namespace woad::link
