// Copies what is reached and kept into one tree. Each pool keeps its order, so tokens stay sorted by position.
#include "link/linker.hpp"

namespace woad::link {
namespace {

using syntax::Attribute;
using syntax::Token;
using syntax::Tree;

class Merger {
 public:
  Merger(Linker& l, const Unit& unit, Vector<Use>& uses)
      : l_(l),
        unit_(unit),
        from_(unit.tree),
        to_(l.program.tree),
        uses_(uses),
        names_(unit.bindings.size(), NameId::kNone) {}

  void run() {
    to_.includes_text |= from_.includes_text;
    for (uint32_t i = 0; i < from_.directives.size(); ++i) {
      const syntax::Directive& directive = from_.directives[i];
      if (!unit_.keeps(directive.keyword)) continue;
      copy(unit_.wesl.directives[i].extent);
      to_.directives.push_back({moved(directive.keyword), moved(directive.words, to_.token_lists)});
    }
    for (uint32_t i = 0; i < from_.globals.size(); ++i) {
      if (!unit_.is_reached[i]) continue;
      copy(unit_.wesl.globals[i].extent);
      to_.globals.push_back(moved(from_.globals[i]));
    }
  }

 private:
  static constexpr Pool pool_of(TokenId /*id*/) { return kTokenPool; }
  static constexpr Pool pool_of(ExprId /*id*/) { return kExprPool; }
  static constexpr Pool pool_of(StmtId /*id*/) { return kStmtPool; }
  static constexpr Pool pool_of(DeclId /*id*/) { return kDeclPool; }

  template <typename Id>
  [[nodiscard]] Fate fate(Id id) const {
    return id == Id::kNone ? Fate::kKept : unit_.fates[pool_of(id)][raw(id)];
  }
  // What is not kept gives the id of the next that is.
  template <typename Id>
  [[nodiscard]] Id moved(Id id) const {
    return id == Id::kNone ? id : Id{new_ids_[pool_of(id)][raw(id) - extent_.begin[pool_of(id)]]};
  }
  template <typename Id>
  Range<Id> moved(Range<Id> list, Vector<Id>& pool) {
    const uint32_t first = size32(pool);
    for (const Id id : from_[list]) {
      if (fate(id) == Fate::kKept) pool.push_back(moved(id));
    }
    return {first, size32(pool) - first};
  }
  Range<Attribute> moved(Range<Attribute> list) {
    const uint32_t first = size32(to_.attribute_lists);
    for (const Attribute& item : from_[list]) {
      if (!unit_.keeps(item.name)) continue;
      to_.attribute_lists.push_back(
          {moved(item.name), moved(item.arguments, to_.expr_lists), moved(item.words, to_.token_lists)});
    }
    return {first, size32(to_.attribute_lists) - first};
  }

  void copy(const Extent& extent) {
    extent_ = extent;
    copy_tokens();
    number(kExprPool, to_.exprs.size());
    number(kStmtPool, to_.stmts.size());
    number(kDeclPool, to_.decls.size());
    copy_nodes<ExprId>(to_.exprs);
    copy_nodes<StmtId>(to_.stmts);
    copy_nodes<DeclId>(to_.decls);
    for (; next_lost_ < from_.lost_names.size() && from_.lost_names[next_lost_] <= extent.last_token(); ++next_lost_) {
      const TokenId lost = from_.lost_names[next_lost_];
      if (lost >= extent.first_token() && unit_.keeps(lost)) to_.lost_names.push_back(moved(lost));
    }
  }

  void number(Pool pool, uint32_t next) {
    new_ids_[pool].clear();
    uint32_t* out = new_ids_[pool].extend(extent_.end[pool] - extent_.begin[pool] + 1);
    for (uint32_t id = extent_.begin[pool]; id < extent_.end[pool]; ++id) {
      *out++ = next;
      next += unit_.fates[pool][id] == Fate::kKept ? 1 : 0;
    }
    *out = next;
  }

  NameId name_of(const Token& token) {
    if (token.name() == NameId::kNone) return NameId::kNone;
    NameId& name = names_[token.name()];
    if (name == NameId::kNone) {
      name = l_.names.intern(l_.source.text(unit_.span(token.span)));
      if (from_.is_skipped(token.name())) to_.skip(name);
    }
    return name;
  }

  // A path becomes its last token, with the span of the whole.
  void copy_tokens() {
    Vector<uint32_t>& new_ids = new_ids_[kTokenPool];
    new_ids.clear();
    for (uint32_t index = extent_.begin[kTokenPool]; index < extent_.end[kTokenPool]; ++index) {
      const TokenId id{index};
      new_ids.push_back(to_.tokens.size());
      if (!unit_.keeps(id)) continue;
      const SymbolId symbol = unit_.symbols[id];
      const Token& token = from_[id];
      if (symbol == SymbolId::kNone) {
        to_.tokens.add(Token(token.kind, unit_.span(token.span), name_of(token)));
      } else {
        name_of(token);
        const Token named(TokenKind::kIdentifier, unit_.span(from_.path_start(id), id), NameId::kNone);
        uses_.push_back({to_.tokens.add(named), symbol});
      }
    }
    new_ids.push_back(to_.tokens.size());
  }

  template <typename Id, typename Nodes>
  void copy_nodes(Nodes& nodes) {
    constexpr Pool kPool = pool_of(Id::kNone);
    for (uint32_t id = extent_.begin[kPool]; id < extent_.end[kPool]; ++id) {
      if (unit_.fates[kPool][id] == Fate::kKept) nodes.add(moved(from_[Id{id}]));
    }
  }

  syntax::Expr moved(syntax::Expr expr) {
    if (expr.argument_count != 0) {
      expr.rest = moved(expr.arguments(), to_.expr_lists).first;
    } else {
      expr.rest = raw(moved(expr.right()));
    }
    expr.token = moved(expr.token);
    expr.left = moved(expr.left);
    return expr;
  }

  void add_children(const Stmt& stmt) {
    for (const StmtId child : from_[stmt.children]) {
      if (fate(child) == Fate::kOpened) add_children(from_[child]);
      if (fate(child) == Fate::kKept) to_.stmt_lists.push_back(moved(child));
      if (fate(child) == Fate::kDropped && stmt.kind == StmtKind::kFor) to_.stmt_lists.push_back(StmtId::kNone);
    }
  }

  Stmt moved(const Stmt& stmt) {
    const uint32_t first = size32(to_.stmt_lists);
    add_children(stmt);
    for (uint32_t i = first; i + 1 < to_.stmt_lists.size() && stmt.kind == StmtKind::kBlock; ++i) {
      const Stmt& child = to_[to_.stmt_lists[i]];
      if (child.kind != StmtKind::kContinuing && child.kind != StmtKind::kBreakIf) continue;
      refuse(to_[child.token].span, Code::kMisplacedStatement, "this must be the last statement that its block keeps");
    }
    return {stmt.kind,
            moved(stmt.token),
            moved(stmt.attributes),
            moved(stmt.target),
            moved(stmt.value),
            moved(stmt.decl),
            moved(stmt.body),
            {first, size32(to_.stmt_lists) - first},
            moved(stmt.selectors, to_.expr_lists)};
  }

  Decl moved(const Decl& decl) {
    const Decl made = {decl.kind,
                       decl.damage,
                       decl.may_lack_attributes,
                       moved(decl.keyword),
                       moved(decl.name),
                       moved(decl.type),
                       moved(decl.value),
                       moved(decl.body),
                       moved(decl.attributes),
                       moved(decl.result_attributes),
                       moved(decl.qualifiers, to_.expr_lists),
                       moved(decl.members, to_.decl_lists),
                       moved(decl.end_of_header)};
    if (made.kind == DeclKind::kStruct && made.members.empty()) {
      refuse(unit_.span(decl.name), Code::kEmptyStruct, "the conditions leave this struct without a member");
    }
    return made;
  }

  // What the parser refuses in plain WGSL, and the checker so relies on.
  void refuse(Span at, Code code, std::string_view message) {
    l_.diagnostics.error(at, code, "{}", message);
    to_.can_be_checked = false;
  }

  Linker& l_;
  const Unit& unit_;
  const Tree& from_;
  Tree& to_;
  Vector<Use>& uses_;
  IdVector<NameId, NameId> names_;
  Extent extent_;
  std::array<SmallVector<uint32_t, 256>, syntax::kPools> new_ids_;  // For the ids of `extent_`, and its end.
  size_t next_lost_ = 0;
};

void reserve(Linker& l) {
  std::array<size_t, syntax::kPools> sizes{};
  for (const SymbolId id : l.reached) {
    const Extent& extent = l.symbols[id].unit->wesl.globals[l.symbols[id].global].extent;
    for (size_t pool = 0; pool < sizes.size(); ++pool) sizes[pool] += extent.end[pool] - extent.begin[pool];
  }
  l.program.tree.tokens.reserve(sizes[kTokenPool] + 1);
  l.program.tree.exprs.reserve(sizes[kExprPool]);
  l.program.tree.stmts.reserve(sizes[kStmtPool]);
  l.program.tree.decls.reserve(sizes[kDeclPool]);
}

}  // namespace

Vector<Use> merge(Linker& l) {
  reserve(l);
  Vector<Use> uses;
  Tree& tree = l.program.tree;
  for (const Unit& unit : l.units) {
    if (unit.is_used && tree.tokens.size() <= limits::kTokens) Merger(l, unit, uses).run();
  }
  if (tree.tokens.size() > limits::kTokens) {
    l.diagnostics.error({}, Code::kPastLimit, "the linked module has more tokens than the limit of {}",
                        limits::kTokens);
    tree.can_be_checked = false;
  }
  tree.tokens.add(Token(TokenKind::kEnd, Span::at(size32(l.source.text())), NameId::kNone));
  return uses;
}

}  // namespace woad::link
