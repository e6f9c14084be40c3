// WESL "Only-conflict mangling": a declaration keeps its name unless that would change what some name means.
#include "link/linker.hpp"

namespace woad::link {
namespace {

class Namer {
 public:
  explicit Namer(Linker& l) : l_(l) {}

  void run() {
    for (const SymbolId id : l_.reached) l_.symbols[id].name = l_.names.intern(l_.source.text(l_.symbols[id].spelling));
    owners_.assign(l_.names.size(), {});
    for (const SymbolId id : l_.reached) owners_[l_.symbols[id].name].wanted_by = id;
    for (const FreeName& free : l_.free_names) reserve(free);
    // The host's names come first, and then those that it may be using all the same.
    for (const uint32_t turn : {0, 1, 2}) {
      for (const SymbolId id : l_.reached) {
        Symbol& symbol = l_.symbols[id];
        if (turn == (symbol.is_exposed ? 0U : is_pipeline_relevant(*symbol.unit, symbol.decl()) ? 1U : 2U))
          claim(symbol);
      }
    }
    Symbol& failed = l_.symbols[SymbolId::kFailed];
    if (l_.diagnostics.has_errors()) l_.program.tree.skip(failed.name = l_.names.intern("?"));
  }

  NameId name_of(SymbolId id) {
    Symbol& symbol = l_.symbols[id];
    if (symbol.name == NameId::kNone) {
      const std::string_view text = l_.source.text(symbol.spelling);
      symbol.name = symbol.needs_new_name ? make_name(std::string(text)) : l_.names.intern(text);
    }
    return symbol.name;
  }

 private:
  struct Owner {
    SymbolId wanted_by = SymbolId::kNone;
    Span taken_at;
  };

  // It must go on meaning what WGSL predeclares, or nothing.
  void reserve(const FreeName& free) {
    Unit& unit = *free.unit;
    const std::string_view text = unit.text(free.token);
    const NameId name = l_.names.find(text);
    if (name == NameId::kNone) return;
    Owner& owner = owners_[name];
    owner.taken_at = unit.span(free.token);
    const TokenId left_out = unit.binding(free.token).left_out;
    if ((owner.wanted_by == SymbolId::kNone && left_out == TokenId::kNone) || l_.is_predeclared(text)) return;
    if (!unit.tree.is_skipped(unit.tree[free.token].name()) && !l_.program.tree.includes_text) {
      const Report report =
          l_.diagnostics.error(owner.taken_at, Code::kUnknownName, "`{}` is neither declared nor imported here", text);
      if (left_out != TokenId::kNone) {
        report.note(unit.span(left_out), "a false condition leaves this one out");
      } else {
        report.guess(Span::at(unit.base), woad::format("import {};\n", path_to(unit, l_.symbols[owner.wanted_by])),
                     "import it");
      }
    }
    l_.program.tree.skip(name);
  }

  void claim(Symbol& symbol) {
    const std::string_view text = l_.names[symbol.name];
    Span& taken_at = owners_[symbol.name].taken_at;
    const bool is_reserved = syntax::classify_word(text) != TokenKind::kIdentifier;
    if (!taken_at.is_in_source() && !symbol.needs_new_name && !is_reserved) {
      taken_at = symbol.spelling;
      return;
    }
    if (symbol.is_exposed && !l_.diagnostics.has_errors()) {
      const Report report =
          l_.diagnostics.error(symbol.spelling, Code::kNameClash,
                               "the host knows this as `{}`, but the linked module cannot call it that", text);
      is_reserved ? report.note({}, "it is a reserved word")
                  : report.note(taken_at, "the name has another meaning here");
      report.help("choose another name");
    }
    const ModulePath& path = symbol.unit->path;
    const std::string& module = path.segments.empty() ? path.package : path.segments.back();
    const bool is_plain = !module.empty() && std::isalpha(static_cast<unsigned char>(module[0])) != 0 &&
                          module.find_first_not_of(kNameCharacters) == std::string::npos;
    symbol.name = make_name((is_plain ? module : "module") + '_' + std::string(text));
  }

  // One that nothing else has.
  NameId make_name(const std::string& stem) {
    std::string name = stem;
    uint32_t& number = numbers_[stem];
    while (l_.names.find(name) != NameId::kNone || l_.is_predeclared(name) ||
           syntax::classify_word(name) != TokenKind::kIdentifier) {
      name = woad::format("{}_{}", stem.starts_with("__") ? "name" : stem, ++number);
    }
    return l_.names.intern(l_.program.text.made_names.emplace_front(std::move(name)));
  }

  static constexpr std::string_view kNameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

  Linker& l_;
  IdVector<NameId, Owner> owners_;
  std::unordered_map<std::string, uint32_t> numbers_;
};

}  // namespace

void choose_names(Linker& l, std::span<const Use> uses) {
  Namer namer(l);
  namer.run();
  for (const Use& use : uses) {
    syntax::Token& token = l.program.tree.tokens[use.token];
    token = syntax::Token(token.kind, token.span, namer.name_of(use.symbol));
  }
}

}  // namespace woad::link
