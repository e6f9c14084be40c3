// Which struct a member belongs to. The checker knows that only of code that is linked, kept and without errors, and a
// rename must also reach the rest. A struct's values come only from what is declared to have it, so this follows those.
#include "ide/workspace.hpp"

namespace woad::ide {
namespace {

using syntax::ExprKind;

class StructFinder {
 public:
  explicit StructFinder(Workspace& workspace) : workspace_(workspace) {}

  void start_at(const Document& document, ExprId expr) { add({&document, expr, kNoIndex}, expr); }
  void start_at(const Target& target) { declaration(target, kNoIndex); }

  Meaning run() {
    // Declarations may form a cycle.
    constexpr uint32_t kMostSteps = 10'000;
    for (uint32_t steps = 0; !trails_.empty() && steps < kMostSteps; ++steps) {
      const Trail trail = trails_.back();
      trails_.pop_back();
      step(trail);
    }
    found_.is_unknown |= !trails_.empty();
    return std::move(found_);
  }

 private:
  // A value or type, and the members that are still to be selected from it.
  struct Trail {
    const Document* document;
    ExprId expr;
    uint32_t selection;
  };
  struct Selection {
    std::string_view member;
    uint32_t next;
  };

  void add(Trail trail, ExprId expr) {
    trail.expr = expr;
    if (expr != ExprId::kNone) trails_.push_back(trail);
  }

  void step(Trail trail) {
    const syntax::Tree& tree = trail.document->tree;
    const syntax::Expr& expr = tree[trail.expr];
    switch (expr.kind) {
      case ExprKind::kMember:
        selections_.push_back({trail.document->text[expr.token], trail.selection});
        trail.selection = size32(selections_) - 1;
        [[fallthrough]];
      case ExprKind::kParen:
      case ExprKind::kUnary:
      case ExprKind::kIndex: return add(trail, expr.left);
      case ExprKind::kCall: return name(trail, tree[expr.left], tree[expr.arguments()]);
      case ExprKind::kName: return name(trail, expr, {});
      case ExprKind::kError: found_.is_unknown = true; return;
      default: return;
    }
  }

  void name(const Trail& trail, const syntax::Expr& name, std::span<const ExprId> arguments) {
    const Meaning meaning = workspace_.meaning(*trail.document, name.token);
    // A name that is plainly undeclared is no struct of the author's.
    const syntax::Tree& tree = trail.document->tree;
    found_.is_unknown |= meaning.is_unknown && tree.is_skipped(tree[name.token].name());
    for (const Target& target : meaning.targets) declaration(target, trail.selection);
    if (!meaning.is_predeclared) return;
    const std::string_view text = trail.document->text[name.token];
    const auto templates = tree[name.arguments()];
    if (const size_t index = text == "ptr" ? 1 : 0; index < templates.size()) {
      add(trail, templates[index]);
    } else if (!arguments.empty() && (text == "array" || text == "workgroupUniformLoad")) {
      add(trail, arguments[0]);
    }
  }

  void declaration(const Target& target, uint32_t selection) {
    const syntax::Decl* const node = target.node();
    if (target->kind == NameKind::kStruct && selection == kNoIndex) {
      if (!has_target(found_.targets, target)) found_.targets.push_back(target);
    } else if (target->kind == NameKind::kStruct) {
      const Document& document = *target.document;
      const auto [name, next] = selections_[selection];
      for (DeclarationId id = document.member(target.id, name); id != DeclarationId::kNone;
           id = document[id].namesake) {
        declaration({&document, id}, next);
      }
    } else if (node == nullptr || node->damage == syntax::Damage::kSignature) {
      found_.is_unknown = true;
    } else {
      add({target.document, ExprId::kNone, selection}, node->type != ExprId::kNone ? node->type : node->value);
    }
  }

  Workspace& workspace_;
  SmallVector<Trail, 8> trails_;
  SmallVector<Selection, 8> selections_;
  Meaning found_;
};

}  // namespace

Meaning Workspace::structs_of(const Document& document, ExprId expr) {
  StructFinder finder(*this);
  finder.start_at(document, expr);
  return finder.run();
}

Meaning Workspace::structs_at(const Document& document, TokenId token) {
  for (uint32_t id = 0; document.tree.can_be_checked && id < document.tree.exprs.size(); ++id) {
    if (document.tree[ExprId{id}].token == token) return structs_of(document, ExprId{id});
  }
  StructFinder finder(*this);
  for (const Target& target : meaning(document, token).targets) finder.start_at(target);
  return finder.run();
}

}  // namespace woad::ide
