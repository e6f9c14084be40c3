#include "ide/document.hpp"

namespace woad::ide {

using enum TokenKind;

namespace {

using Place = Word::Place;
using Role = Word::Role;

std::optional<NameKind> kind_declared_by(TokenKind keyword) {
  switch (keyword) {
    case kVar: return NameKind::kVar;
    case kLet: return NameKind::kLet;
    case kConst: return NameKind::kConst;
    case kOverride: return NameKind::kOverride;
    case kAlias: return NameKind::kType;
    case kStruct: return NameKind::kStruct;
    case kFn: return NameKind::kFunction;
    default: return std::nullopt;
  }
}

// The tree says what the words in it are. One sweep over the tokens then follows the scopes, and judges any other word
// by its neighbours.
class Outliner {
 public:
  // `leaking` is from `leaking_functions`.
  Outliner(Document& document, std::span<const TokenId> leaking)
      : d_(document),
        text_(document.text),
        tree_(document.tree),
        leaking_(leaking),
        visible_(d_.names.size(), DeclarationId::kNone) {}

  void run() {
    d_.words.assign(tree_.tokens.size());
    d_.globals.assign(d_.names.size(), DeclarationId::kNone);
    d_.declarations.truncate(0);
    d_.declarations.reserve(tree_.decls.size());
    d_.members = {};
    d_.wildcards.clear();
    if (tree_.can_be_checked) mark_tree();
    for (TokenId token{0}; token < text_.end(); ++token) {
      const TokenKind kind = tree_[token].kind;
      if (place_ != Place::kImport || !in_import(token, kind)) {
        const bool is_plain_name = kind == kIdentifier || kind == kReservedWord;
        if (list_ != Role::kNone) in_word_list(token, kind);
        is_plain_name ? word(token) : other_token(token, kind);
      }
      d_.words[token].place = place_;
      d_.words[token].is_in_condition = list_ == Role::kFeature && list_depth_ > 0;
      d_.words[token].innermost = innermost_;
    }
    if (tree_.wesl != nullptr && tree_.can_be_checked) declare_imports(*tree_.wesl);
    // So that each chain of namesakes is in source order.
    for (uint32_t i = d_.declarations.size(); i-- > 0;) {
      Declaration& declaration = d_.declarations[DeclarationId{i}];
      if (declaration.is_global) {
        declaration.namesake = std::exchange(d_.globals[name_of(declaration)], DeclarationId{i});
      }
    }
  }

 private:
  struct Scope {
    TokenId opener;  // `fn`, `struct`, `for` or `{`.
    DeclarationId outer;
    TokenId anchor = opener;  // That of the scope around it, if it leaks.
  };

  [[nodiscard]] NameId name_of(const Declaration& declaration) const { return tree_[declaration.name].name(); }

  void mark(TokenId token, Role role, uint32_t link) {
    d_.words[token] = {.role = role, .is_lost = false, .link = link};
  }

  void mark_tree() {
    for (uint32_t id = 0; id < tree_.exprs.size(); ++id) {
      const syntax::Expr& expr = tree_[ExprId{id}];
      if (expr.kind == syntax::ExprKind::kName) mark(expr.token, Role::kName, id);
      if (expr.kind == syntax::ExprKind::kMember) mark(expr.token, Role::kMember, id);
    }
    for (uint32_t id = 0; id < tree_.decls.size(); ++id) {
      if (const TokenId name = tree_[DeclId{id}].name; name != TokenId::kNone) mark(name, Role::kDeclaration, id);
    }
    for (const syntax::Stmt& stmt : tree_.stmts) {
      for (ExprId id = stmt.target; id != ExprId::kNone; id = tree_[id].left) d_.words[tree_[id].token].is_write = true;
    }
  }

  void declare_imports(const syntax::Wesl& wesl) {
    for (const syntax::Import& import : wesl.imports) {
      const TokenId last = wesl.segments[import.path].token;
      if (text_.kind(import.name) == kStar) {
        d_.wildcards.push_back(last);
        continue;
      }
      const bool is_public = wesl.import_statements[import.statement].visibility != TokenId::kNone;
      const DeclarationId id = d_.declarations.add(
          {.name = import.name, .kind = NameKind::kModule, .is_global = true, .is_public = is_public, .anchor = last});
      d_.words[last].is_lost = d_.words[import.name].is_lost = false;
      if (import.name == last) continue;
      d_.words[import.name].role = Role::kDeclaration;
      d_.words[import.name].link = raw(id);
    }
  }

  // False if the import has ended before this token.
  bool in_import(TokenId token, TokenKind kind) {
    Word& word = d_.words[token];
    if (kind == kSemicolon || kind == kAt || syntax::is_keyword(kind) || text_[token] == "import") {
      place_ = Place::kModule;
      return false;
    }
    const uint32_t previous = d_.words[token - 1].link;
    if (kind == kLeftBrace) open_paths_.push_back(previous);
    if (kind == kRightBrace && !open_paths_.empty()) open_paths_.pop_back();
    word.link = kind == kColonColon                      ? raw(token - 1)
                : kind == kComma && !open_paths_.empty() ? open_paths_.back()
                                                         : previous;
    if (syntax::is_word(kind) && text_[token] != "as" && text_[token - 1] != "as") {
      word.role = text_.kind(token + 1) == kColonColon ? Role::kModule : Role::kItem;
    }
    return true;
  }

  // The context-dependent names of a directive or attribute.
  void in_word_list(TokenId token, TokenKind kind) {
    if (kind == kLeftParen) ++list_depth_;
    const bool is_closed = kind == kRightParen && --list_depth_ <= 0;
    if (is_closed || bounds_expression(kind) || kind == kAt || text_.kind(token + 1) == kColon) list_ = Role::kNone;
  }

  void begin_word_list(Role role) {
    list_ = role;
    list_depth_ = 0;
  }

  void attribute(TokenId token) {
    d_.words[token].role = Role::kAttribute;
    if (text_.kind(token + 1) != kLeftParen) return;
    const std::string_view name = text_[token];
    if (name == "if" || name == "elif") begin_word_list(Role::kFeature);
    if (name == "builtin" || name == "interpolate" || name == "diagnostic") begin_word_list(Role::kEnumerant);
  }

  void other_token(TokenId token, TokenKind kind) {
    if (kind == kColonColon) d_.words[token].link = raw(token - 1);
    if (kind == kDiagnostic) begin_word_list(Role::kEnumerant);
    if (syntax::is_keyword(kind) && text_.kind(token - 1) == kAt) return attribute(token);
    if (!bounds_expression(kind)) return;
    bring_into_scope();
    switch (kind) {
      case kEnable:
      case kRequires: return begin_word_list(Role::kEnumerant);
      case kFn:
      case kStruct:
        leave_all();
        place_ = kind == kFn ? Place::kSignature : Place::kStruct;
        return scopes_.push_back({token, innermost_});
      case kLeftBrace:
        // The parameters are in the scope of the body.
        if (place_ == Place::kSignature) return void(place_ = Place::kBody);
        if (place_ == Place::kBody && d_.conditions.is_block(token) &&
            std::binary_search(leaking_.begin(), leaking_.end(), scopes_[0].opener)) {
          return scopes_.push_back({token, innermost_, scopes_.back().anchor});
        }
        [[fallthrough]];
      case kFor:
        if (place_ == Place::kBody) scopes_.push_back({token, innermost_});
        return;
      case kRightBrace:
        leave_loops();
        if (!scopes_.empty()) leave();
        return leave_loops();
      default: return;
    }
  }

  void word(TokenId token) {
    Word& word = d_.words[token];
    const TokenKind before = text_.kind(token - 1);
    if (before == kAt || (before == kBang && text_.kind(token - 2) == kAt)) return attribute(token);
    if (list_ != Role::kNone) return void(word.role = list_);
    if (text_.kind(token + 1) == kColonColon || before == kColonColon) {
      word.role = text_.kind(token + 1) == kColonColon ? Role::kModule : Role::kItem;
      word.link = before == kColonColon ? raw(token - 2) : kNoIndex;
      return;
    }
    if (word.is_lost) judge(token, before);
    if (word.role == Role::kDeclaration) declare(token);
    if (word.role != Role::kName) return;
    // The parser has supplied a `;` before it.
    if (!word.is_lost && ExprId{word.link} >= end_of_pending_) bring_into_scope();
    word.link = raw(visible_[tree_[token].name()]);
  }

  void judge(TokenId token, TokenKind before) {
    Word& word = d_.words[token];
    if (text_.kind(token) == kReservedWord) {
      if (tree_.wesl == nullptr || text_[token] != "import") return;
      leave_all();
      open_paths_.clear();
      place_ = Place::kImport;
    } else if (before == kDot) {
      word.role = Role::kMember;
    } else if (kind_declared_by(text_.kind(d_.lead({.name = token}))) ||
               (text_.kind(token + 1) == kColon && (place_ == Place::kStruct || place_ == Place::kSignature))) {
      word.role = Role::kDeclaration;
    } else if (text_[token] != "private" || !kind_declared_by(text_.kind(token + 1))) {
      word.role = Role::kName;
    }
  }

  void declare(TokenId token) {
    Word& word = d_.words[token];
    Declaration declaration = {.name = token, .node = DeclId{word.link}};
    const TokenId lead = d_.lead(declaration);
    declaration.kind = kind_declared_by(text_.kind(lead))
                           .value_or(place_ == Place::kStruct ? NameKind::kMember : NameKind::kParameter);
    const bool has_parts = declaration.kind == NameKind::kFunction || declaration.kind == NameKind::kStruct;
    declaration.is_global = word.is_lost
                                ? has_parts || (scopes_.empty() && declaration.kind != NameKind::kLet)
                                : std::binary_search(tree_.globals.begin(), tree_.globals.end(), declaration.node);
    declaration.is_public = text_[lead - 1] == "public";
    declaration.is_private = text_[lead - 1] == "private";
    if (declaration.is_global && !has_parts) leave_all();
    if (!scopes_.empty()) declaration.anchor = scopes_.back().anchor;
    const DeclarationId id = d_.declarations.add(declaration);
    word.link = raw(id);
    if (declaration.kind == NameKind::kMember) return index_member(id);
    if (declaration.is_global) return;
    pending_.push_back(id);
    const bool is_statement = !word.is_lost && declaration.kind != NameKind::kParameter;
    end_of_pending_ = is_statement ? tree_[declaration.node].end_of_header : ExprId::kNone;
  }

  void index_member(DeclarationId id) {
    Declaration& member = d_.declarations[id];
    const uint64_t key = pair_key(member.anchor, name_of(member));
    member.namesake = d_.members.find(key).value_or(DeclarationId::kNone);
    d_.members[key] = id;
  }

  // WGSL "Declaration and Scope": a local is in scope from the end of its declaration.
  void bring_into_scope() {
    for (const DeclarationId id : pending_) {
      Declaration& local = d_.declarations[id];
      local.earlier = std::exchange(innermost_, id);
      local.namesake = std::exchange(visible_[name_of(local)], id);
    }
    pending_.clear();
  }

  void forget_locals(DeclarationId outer) {
    for (; innermost_ != outer; innermost_ = d_[innermost_].earlier) {
      visible_[name_of(d_[innermost_])] = d_[innermost_].namesake;
    }
  }

  void leave() {
    if (scopes_.back().anchor == scopes_.back().opener) forget_locals(scopes_.back().outer);
    scopes_.pop_back();
    if (scopes_.empty()) place_ = Place::kModule;
  }

  void leave_loops() {
    while (!scopes_.empty() && text_.kind(scopes_.back().opener) == kFor) leave();
  }

  void leave_all() {
    pending_.clear();
    scopes_.clear();
    forget_locals(DeclarationId::kNone);
    place_ = Place::kModule;
  }

  Document& d_;
  const Text& text_;
  const syntax::Tree& tree_;
  std::span<const TokenId> leaking_;
  Place place_ = Place::kModule;
  std::vector<Scope> scopes_;
  IdVector<NameId, DeclarationId> visible_;
  DeclarationId innermost_ = DeclarationId::kNone;
  std::vector<DeclarationId> pending_;
  ExprId end_of_pending_ = ExprId::kNone;
  std::vector<uint32_t> open_paths_;  // What comes before each open `{` of an import.
  Role list_ = Role::kNone;
  int32_t list_depth_ = 0;
};

// The `fn` of each function that uses a name after the conditional block that declares it, and has no other meaning
// for it. The linker gives the statements of such a function's conditional blocks to the blocks around them.
std::vector<TokenId> leaking_functions(const Document& d) {
  std::vector<TokenId> functions;
  if (d.tree.wesl == nullptr || d.tree.wesl->conditions.empty()) return functions;
  IdVector<NameId, TokenId> declared_in(d.names.size(), TokenId::kNone);
  TokenId function = TokenId::kNone;
  for (TokenId token{0}; token < d.text.end(); ++token) {
    const NameId name = d.tree[token].name();
    if (d.text.kind(token) == kFn) function = token;
    if (d[token].place != Place::kBody || (!functions.empty() && functions.back() == function)) continue;
    if (d[token].role == Role::kDeclaration && d.conditions.is_block(d[DeclarationId{d[token].link}].anchor)) {
      declared_in[name] = function;
    }
    if (d[token].role != Role::kName || declared_in[name] != function || d.globals[name] != DeclarationId::kNone) {
      continue;
    }
    SmallVector<TokenId, 8> locals;
    for (DeclarationId id{d[token].link}; id != DeclarationId::kNone; id = d[id].namesake) locals.push_back(d[id].name);
    if (!predeclared_kind(d.text[token]) && d.conditions.can_keep(token, locals)) functions.push_back(function);
  }
  return functions;
}

}  // namespace

Document::Document(std::shared_ptr<const void> holder, const Source& source, const Names& its_names,
                   const syntax::Tree& its_tree, ModulePath module, const LinkOptions& link)
    : owner(std::move(holder)),
      names(its_names),
      tree(its_tree),
      path(std::move(module)),
      text(source, tree.tokens),
      conditions(tree, names, link) {
  Outliner(*this, {}).run();
  if (const std::vector<TokenId> leaking = leaking_functions(*this); !leaking.empty()) Outliner(*this, leaking).run();
}

std::vector<DeclarationId> Document::parts(DeclarationId whole) const {
  std::vector<DeclarationId> found;
  for (uint32_t i = raw(whole) + 1; i < declarations.size(); ++i) {
    const NameKind kind = declarations[DeclarationId{i}].kind;
    if (kind != NameKind::kMember && kind != NameKind::kParameter) break;
    found.push_back(DeclarationId{i});
  }
  return found;
}

TokenId Document::lead(const Declaration& declaration) const {
  const TokenId name = declaration.name;
  const TokenId keyword = text.kind(name - 1) == kTemplateEnd ? text.opener(name - 1, Text::kNear) - 1 : name - 1;
  const bool is_keyword =
      keyword == name - 1 ? kind_declared_by(text.kind(keyword)).has_value() : text.kind(keyword) == kVar;
  return is_keyword ? keyword : name;
}

TokenId Document::last_token(const Declaration& declaration) const {
  if (declaration.kind != NameKind::kFunction && declaration.kind != NameKind::kStruct) {
    TokenId token = declaration.name;
    if (declaration.node != DeclId::kNone) {
      const syntax::Decl& node = tree[declaration.node];
      const ExprId last = node.value != ExprId::kNone ? node.value : node.type;
      if (last != ExprId::kNone) token = text.before(tree.span(last).end);
    }
    return text.kind(token + 1) == kSemicolon || text.kind(token + 1) == kComma ? token + 1 : token;
  }
  for (TokenId token = declaration.name + 1; token < text.end(); ++token) {
    const Word& word = words[token];
    if (word.role == Role::kDeclaration && declarations[DeclarationId{word.link}].is_global) {
      return std::max(declaration.name, text.attributes_start(lead({.name = token})) - 1);
    }
    if (word.place == Place::kModule) return token;
  }
  return text.end() - 1;
}

}  // namespace woad::ide
