// WESL "Only-conflict mangling": a declaration keeps its name unless that would change what some name means.
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "link/linker.hpp"

namespace woad::link {
namespace {

// The host's names come first, and then those that it may be using all the same.
enum class Turn : uint8_t { kExposed, kPipelineRelevant, kOther };

Turn turn_of(const Symbol& symbol) {
  if (symbol.is_exposed) return Turn::kExposed;
  return is_pipeline_relevant(*symbol.unit, symbol.decl()) ? Turn::kPipelineRelevant : Turn::kOther;
}

// The host may have put any bytes into the path of a module.
bool can_start_name(std::string_view text) {
  if (text.empty() || find_bad_byte(text) != text.size() || !is_xid_start(decode(text.data()).value)) return false;
  for (size_t at = 0; at < text.size(); at += decode(&text[at]).size) {
    if (!is_xid_continue(decode(&text[at]).value)) return false;
  }
  return true;
}

class Namer {
 public:
  explicit Namer(Linker& l) : l_(l) {}

  void run() {
    for (const SymbolId id : l_.reached) l_.symbols[id].name = l_.names.intern(l_.source.text(l_.symbols[id].spelling));
    owners_.assign(l_.names.size(), {});
    for (const SymbolId id : l_.reached) want(id);
    for (const FreeName& free : l_.free_names) reserve(free);
    for (const Turn turn : {Turn::kExposed, Turn::kPipelineRelevant, Turn::kOther}) {
      for (const SymbolId id : l_.reached) {
        if (turn_of(l_.symbols[id]) == turn) claim(l_.symbols[id]);
      }
    }
    Symbol& failed = l_.symbols[SymbolId::kFailed];
    if (l_.diagnostics.has_errors()) l_.program.tree.skip(failed.name = l_.names.intern("?"));
  }

  NameId name_of(SymbolId id) {
    Symbol& symbol = l_.symbols[id];
    if (symbol.name == NameId::kNone) {
      const std::string_view text = l_.source.text(symbol.spelling);
      const NameId own = l_.names.intern(text);
      // Locals of one name get one new name, so that they hide each other as before.
      const auto rename = [&] { return make_name(std::string(text), text); };
      symbol.name = symbol.needs_new_name ? new_local_names_.memoize(raw(own), rename) : own;
    }
    return symbol.name;
  }

 private:
  struct Owner {
    SymbolId wanted_by = SymbolId::kNone;
    SymbolId unexposed = SymbolId::kNone;  // An override or a resource that wants it.
    Span taken_at;
  };

  // Of two that the host may be using, neither keeps the name. Or a feature could move it from one to the other.
  void want(SymbolId id) {
    Symbol& symbol = l_.symbols[id];
    Owner& owner = owners_[symbol.name];
    owner.wanted_by = id;
    if (turn_of(symbol) != Turn::kPipelineRelevant || symbol.needs_new_name) return;
    const SymbolId rival = std::exchange(owner.unexposed, id);
    if (rival != SymbolId::kNone) symbol.needs_new_name = l_.symbols[rival].needs_new_name = true;
  }

  // It must go on meaning what WGSL predeclares, or nothing.
  void reserve(const FreeName& free) {
    const std::string_view text = free.unit->text(free.token);
    const NameId name = l_.names.find(text);
    if (name == NameId::kNone) return;
    owners_[name].taken_at = free.unit->span(free.token);
    if (!l_.is_predeclared(text) && explain_unknown(free, owners_[name].wanted_by)) l_.program.tree.skip(name);
  }

  // Reports a name about which the linker knows more than the checker will. False if it leaves it to the checker.
  bool explain_unknown(const FreeName& free, SymbolId namesake) {
    Unit& unit = *free.unit;
    const std::string_view text = unit.text(free.token);
    const Span at = unit.span(free.token);
    if (unit.tree.is_skipped(unit.tree[free.token].name()) || l_.program.tree.includes_text) return true;
    const auto error = [&] {
      return l_.diagnostics.error(at, Code::kUnknownName, "`{}` is neither declared nor imported here", text);
    };
    if (const TokenId left_out = unit.binding(free.token).left_out; left_out != TokenId::kNone) {
      error().note(unit.span(left_out), "a false condition leaves this one out");
    } else if (l_.constant_names.find(text) != NameId::kNone) {
      error().guess(Span::at(at.begin), "constants::", "the host's constant starts with `constants::`");
    } else if (namesake != SymbolId::kNone) {
      error().guess(Span::at(unit.base), woad::format("import {};\n", path_to(unit, l_.symbols[namesake])),
                    "import it");
    } else if (l_.feature_names.find(text) != NameId::kNone) {
      error().help("only a condition can test a feature, as in `@if({})`", text);
    } else if (const std::string meant = closest_unlinked(unit, text); !meant.empty()) {
      error().did_you_mean(at, meant);
    } else {
      return false;
    }
    return true;
  }

  // Of the module's own names, if the checker will not see it.
  std::string closest_unlinked(const Unit& unit, std::string_view text) {
    if (l_.purpose == Purpose::kText || ++searches_ > limits::kErrors) return "";
    ClosestName closest(text);
    for (uint32_t id = 0; id < unit.bindings.size(); ++id) {
      const Binding& binding = unit.bindings[NameId{id}];
      if (binding.global != kNoIndex || binding.import != kNoIndex) closest.consider(unit.file->names[NameId{id}]);
    }
    const NameId linked = l_.names.find(closest.best());
    return linked == NameId::kNone || owners_[linked].wanted_by == SymbolId::kNone ? closest.best() : "";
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
    symbol.name = make_name((can_start_name(module) ? module : "module") + '_' + std::string(text), text);
  }

  // One that nothing else has.
  NameId make_name(const std::string& stem, std::string_view authors) {
    std::string name = stem;
    uint32_t& number = numbers_[stem];
    while (l_.names.find(name) != NameId::kNone || l_.is_predeclared(name) ||
           syntax::classify_word(name) != TokenKind::kIdentifier) {
      name = woad::format("{}_{}", stem.starts_with("__") ? "name" : stem, ++number);
    }
    Text::MadeName& made = l_.program.text.made_names.emplace_front(Text::MadeName{std::move(name), authors});
    return made.id = l_.names.intern(made.text);
  }

  Linker& l_;
  IdVector<NameId, Owner> owners_;
  uint32_t searches_ = 0;
  IdMap<NameId> new_local_names_;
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
