#include "resolve/resolve.hpp"

#include <algorithm>
#include <utility>

#include "resolve/scope_walk.hpp"

namespace woad::resolve {
namespace {

using syntax::Decl;
using syntax::DeclId;
using syntax::DeclKind;
using syntax::ExprId;
using syntax::Stmt;
using syntax::StmtId;
using syntax::StmtKind;
using syntax::TokenId;

class Resolver : ScopeWalk<Resolver> {
  friend ScopeWalk;

 public:
  Resolver(const syntax::Tree& tree, const Names& names, Diagnostics& diagnostics, Resolution& result)
      : ScopeWalk(tree), names_(names), diagnostics_(diagnostics), result_(result), visible_(names.size()) {
    result_.targets.assign(tree.exprs.size(), DeclId::kNone);
    result_.visibility.assign(tree.decls.size());
    globals_.resize(tree.globals.size());
  }

  void run() {
    for (uint32_t global = 0; global < tree_.globals.size(); ++global) declare(tree_.globals[global], global);
    for (current_ = 0; current_ < tree_.globals.size(); ++current_) {
      const Decl& decl = tree_[tree_.globals[current_]];
      const uint32_t first_use = size32(uses_);
      sweep_to(decl.end_of_header);
      if (decl.kind == DeclKind::kFunction) function(decl);
      globals_[current_].uses = {first_use, size32(uses_) - first_use};
    }
    sort_globals();
  }

 private:
  struct Binding {
    DeclId decl = DeclId::kNone;
    uint32_t depth = 0;          // Of its scope.
    uint32_t global = kNoIndex;  // Its place in `Tree::globals`.
  };
  struct Shadowed {
    NameId name;
    Binding binding;
  };
  struct Use {
    uint32_t global;
    TokenId token;
  };
  struct Global {
    enum class State : uint8_t { kWaiting, kOpen, kSorted };
    Range<Use> uses;
    uint32_t last_user = kNoIndex;
    State state = State::kWaiting;
  };
  struct Loop {
    uint32_t body_depth;
    TokenId first_continue = TokenId::kNone;
    bool in_continuing = false;
  };

  void declare(DeclId id, uint32_t global = kNoIndex) {
    if (tree_[id].name == TokenId::kNone) return;
    const syntax::Token& token = tree_[tree_[id].name];
    Binding& binding = visible_[token.name()];
    if (binding.decl != DeclId::kNone && binding.depth == depth_) {
      report_redeclaration(id, binding.decl);
      result_.visibility[binding.decl].is_ambiguous = depth_ == 0;
      if (depth_ == 0) return;
    }
    if (depth_ != 0) shadowed_.push_back({token.name(), binding});
    binding = {id, depth_, global};
  }

  void report_redeclaration(DeclId id, DeclId first) {
    const syntax::Token& token = tree_[tree_[id].name];
    const Report report =
        diagnostics_
            .error(token.span, Code::kRedeclared, "`{}` is already declared in this scope", names_[token.name()])
            .note(tree_[tree_[first].name].span, "it is first declared here");
    if (tree_[id].kind == DeclKind::kFunction && tree_[first].kind == DeclKind::kFunction) {
      report.help("WGSL has no overloading; give each function a name of its own");
    } else if (depth_ != 0 && tree_[id].kind != DeclKind::kParameter) {
      report.help("only an inner block may reuse a name; choose another{}",
                  tree_[first].kind == DeclKind::kVar ? ", or assign to the first" : "");
    }
  }

  template <typename Inside>
  void in_scope(Inside inside) {
    const size_t outer = shadowed_.size();
    ++depth_;
    inside();
    --depth_;
    for (; shadowed_.size() > outer; shadowed_.pop_back()) {
      const Binding inner = std::exchange(visible_[shadowed_.back().name], shadowed_.back().binding);
      result_.visibility[inner.decl].end = ExprId{cursor_};
    }
  }

  void sweep_to(ExprId end) {
    for (; cursor_ < raw(end); ++cursor_) {
      const syntax::Expr& expr = tree_[ExprId{cursor_}];
      if (expr.kind != syntax::ExprKind::kName) continue;
      const Binding& binding = visible_[tree_[expr.token].name()];
      if (!tree_.lost_names.empty() && may_be_hidden(binding, expr.token)) continue;
      result_.targets[ExprId{cursor_}] = binding.decl;
      if (binding.global != kNoIndex) {
        if (std::exchange(globals_[binding.global].last_user, current_) != current_) {
          uses_.push_back({binding.global, expr.token});
        }
      } else if (open_continuings_ != 0 && binding.decl != DeclId::kNone) {
        check_not_skipped(binding, expr.token);
      }
    }
  }

  // By a later declaration in this function that a syntax error has kept out of the tree.
  bool may_be_hidden(const Binding& binding, TokenId use) {
    last_lost_.resize(names_.size());
    for (; next_lost_ < tree_.lost_names.size() && tree_.lost_names[next_lost_] < use; ++next_lost_) {
      last_lost_[raw(tree_[tree_.lost_names[next_lost_]].name())] = tree_.lost_names[next_lost_];
    }
    if (binding.decl == DeclId::kNone) return false;
    const TokenId lost = last_lost_[raw(tree_[use].name())];
    return lost > (binding.global != kNoIndex ? tree_[tree_.globals[current_]].keyword : tree_[binding.decl].name);
  }

  // WGSL "Continue Statement": it must not pass a declaration that the continuing statement uses.
  void check_not_skipped(const Binding& binding, TokenId use) {
    for (Loop& loop : loops_) {
      const TokenId name = tree_[binding.decl].name;
      if (!loop.in_continuing || loop.body_depth != binding.depth || name < loop.first_continue) continue;
      diagnostics_
          .error(tree_[loop.first_continue].span, Code::kSkippedDeclaration,
                 "this `continue` skips the declaration of `{}`", names_[tree_[name].name()])
          .note(tree_[use].span, "`continuing` uses it here");
      loop.first_continue = TokenId::kNone;
    }
  }

  void statement(StmtId id) {
    const Stmt& stmt = tree_[id];
    if (stmt.kind == StmtKind::kContinue && !loops_.empty()) {
      loops_.back().first_continue = std::min(loops_.back().first_continue, stmt.token);
    }
    if (stmt.kind != StmtKind::kContinuing) return ScopeWalk::statement(id);
    loops_.back().in_continuing = true;
    ++open_continuings_;
    statement(stmt.body);
    --open_continuings_;
  }

  void loop_body(StmtId id) {
    loops_.push_back({.body_depth = depth_ + 1});
    statement(id);
    loops_.pop_back();
  }

  // A depth-first search with its own stack, since chains of declarations may be long.
  void sort_globals() {
    result_.order.reserve(globals_.size());
    SmallVector<uint32_t, 16> path;
    for (uint32_t root = 0; root < globals_.size(); ++root) {
      if (globals_[root].state == Global::State::kWaiting) path.push_back(root);
      while (!path.empty()) {
        Global& global = globals_[path.back()];
        global.state = Global::State::kOpen;
        if (global.uses.empty()) {
          global.state = Global::State::kSorted;
          result_.order.push_back(tree_.globals[path.back()]);
          path.pop_back();
          continue;
        }
        const Use use = uses_[global.uses.first++];
        --global.uses.count;
        if (globals_[use.global].state == Global::State::kWaiting) path.push_back(use.global);
        if (globals_[use.global].state == Global::State::kOpen) report_cycle(use, path);
      }
    }
  }

  [[nodiscard]] std::string_view name_of(uint32_t global) const {
    return names_[tree_[tree_[tree_.globals[global]].name].name()];
  }

  // The last on `path` has just named one that is earlier on it.
  void report_cycle(Use use, std::span<const uint32_t> path) {
    constexpr size_t kMostShown = 8;
    if (diagnostics_.is_full()) return;
    path = {std::find(path.begin(), path.end(), use.global), path.end()};
    const bool is_call = tree_[tree_.globals[use.global]].kind == DeclKind::kFunction;
    const Report report = diagnostics_.error(
        tree_[use.token].span, Code::kCycle, "`{}` {} itself{}", name_of(use.global), is_call ? "calls" : "depends on",
        path.size() == 1 ? "" : woad::format(" through `{}`", name_of(path.back())));
    for (size_t i = 0; i + 1 < path.size() && i < kMostShown; ++i) {
      const Use link = uses_[globals_[path[i]].uses.first - 1];
      report.note(tree_[link.token].span, "`{}` uses `{}` here", name_of(path[i]), name_of(link.global));
    }
    if (is_call) report.help("WGSL has no recursion; use a loop, with an array for a stack if it needs one");
  }

  const Names& names_;
  Diagnostics& diagnostics_;
  Resolution& result_;
  IdVector<NameId, Binding, 256> visible_;
  SmallVector<Shadowed, 128> shadowed_;
  SmallVector<Global, 64> globals_;
  SmallVector<Use, 256> uses_;
  SmallVector<Loop, 8> loops_;
  std::vector<TokenId> last_lost_;  // By NameId.
  uint32_t next_lost_ = 0;
  uint32_t cursor_ = 0;
  uint32_t depth_ = 0;
  uint32_t current_ = 0;
  uint32_t open_continuings_ = 0;
};

}  // namespace

Resolution resolve(const syntax::Tree& tree, const Names& names, Diagnostics& diagnostics) {
  Resolution result;
  Resolver(tree, names, diagnostics, result).run();
  return result;
}

}  // namespace woad::resolve
