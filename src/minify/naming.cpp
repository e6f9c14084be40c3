// Gives each symbol a short name. A local takes the first that hides nothing which is still needed, so that functions
// look alike, which compresses well. The busiest of the module's own symbols get the letters that are left.
#include "check/predeclared.hpp"
#include "minify/draft.hpp"

namespace woad::minify {
namespace {

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
constexpr uint32_t kFirstLetters = 52;
constexpr uint32_t kAnyLetter = kNoIndex - 1;  // In place of a name, until it is known which.

// The identifiers that are free to use, from the shortest on.
class ShortNames {
 public:
  explicit ShortNames(const Names& taken) : taken_(taken) {
    for (uint32_t i = 0; i < kFirstLetters; ++i) add_next();
  }

  [[nodiscard]] uint32_t single_letters() const { return single_letters_; }
  // Valid until a later one is asked for.
  std::string_view operator[](uint32_t index) {
    while (index >= names_.size()) add_next();
    return {names_[index].letters.data(), names_[index].size};
  }

 private:
  struct Name {
    std::array<char, 7> letters;
    uint8_t size;
  };

  void add_next() {
    Name name = {{kLetters[next_ % kFirstLetters]}, 1};
    for (uint32_t rest = next_++ / kFirstLetters; rest != 0; rest = (rest - 1) / size32(kLetters)) {
      name.letters[name.size++] = kLetters[(rest - 1) % kLetters.size()];
    }
    const std::string_view text(name.letters.data(), name.size);
    if (taken_.find(text) != NameId::kNone) return;
    if (name.size > 1 && (syntax::classify_word(text) != TokenKind::kIdentifier ||
                          check::find_predeclared(text).kind != check::Predeclared::Kind::kUnknown)) {
      return;
    }
    names_.push_back(name);
    single_letters_ += name.size == 1 ? 1 : 0;
  }

  const Names& taken_;
  SmallVector<Name, 64> names_;
  uint32_t next_ = 0;
  uint32_t single_letters_ = 0;
};

class Namer {
 public:
  Namer(const Program& program, const Plan& plan, const Draft& draft, uint32_t aliases)
      : p_(program), plan_(plan), draft_(draft), marks_(draft.marks()), symbols_(program.tree.decls.size() + aliases) {}

  Wgsl run() {
    for (const DeclId id : p_.tree.globals) {
      if (plan_[id].keeps_name) taken_.intern(p_.name(id));
    }
    ShortNames names(taken_);
    link_marks();
    name_locals(names.single_letters());  // Only to learn how much use they have for each letter.
    name_globals(names.single_letters());
    name_locals(names.single_letters());
    for (const DeclId id : p_.tree.globals) {
      if (p_[id].kind == DeclKind::kStruct) name_members(p_[p_[id].members], names.single_letters());
    }
    return write(names);
  }

 private:
  struct Symbol {
    uint32_t uses = 0;
    uint32_t name = kNoIndex;       // In the ShortNames.
    uint32_t next_mark = kNoIndex;  // The first that the walk has not passed.
    uint32_t first_mark = kNoIndex;
  };
  // What a name means at a place in the walk.
  struct Holder {
    SymbolId symbol = SymbolId::kNone;
    uint32_t depth = 0;
  };
  struct Hidden {
    uint32_t name;
    Holder holder;
  };
  struct Scope {
    uint32_t end;  // A mark.
    uint32_t first_hidden;
    uint32_t next_long_name;  // Those before it have been tried, which keeps the search linear.
  };

  [[nodiscard]] bool keeps_name(SymbolId id) const {
    return raw(id) < p_.tree.decls.size() && plan_[DeclId{raw(id)}].keeps_name;
  }

  // Links each mark of a symbol to its next, and each that opens a scope to the one that closes it.
  void link_marks() {
    next_.assign(marks_.size(), kNoIndex);
    SmallVector<uint32_t, 16> ends;
    for (uint32_t i = size32(marks_); i-- > 0;) {
      if (marks_[i].kind == Mark::Kind::kCloseScope) {
        ends.push_back(i);
      } else if (marks_[i].kind == Mark::Kind::kOpenScope) {
        next_[i] = ends.back();
        ends.pop_back();
      } else {
        Symbol& symbol = symbols_[SymbolId{marks_[i].id}];
        next_[i] = std::exchange(symbol.first_mark, i);
        ++symbol.uses;
      }
    }
  }

  Holder& holder(uint32_t name) {
    if (name >= holders_.size()) holders_.resize(name + 1);
    return holders_[name];
  }

  bool is_free(uint32_t name) {
    const Holder held = holder(name);
    return held.symbol == SymbolId::kNone ||
           (held.depth != scopes_.size() && symbols_[held.symbol].next_mark > scopes_.back().end);
  }

  void name_local(SymbolId id, uint32_t letters) {
    uint32_t name = 0;
    while (name < letters && !is_free(name)) ++name;
    if (name == letters) {
      uint32_t& next = scopes_.back().next_long_name;
      while (!is_free(next)) ++next;
      name = next++;
    } else {
      letter_uses_[name] += symbols_[id].uses;
    }
    hidden_.push_back({name, std::exchange(holder(name), {id, size32(scopes_)})});
    symbols_[id].name = name;
  }

  void name_locals(uint32_t letters) {
    for (uint32_t i = 0; i < symbols_.size(); ++i) symbols_[SymbolId{i}].next_mark = symbols_[SymbolId{i}].first_mark;
    for (uint32_t i = 0; i < marks_.size(); ++i) {
      const Mark& mark = marks_[i];
      if (mark.kind == Mark::Kind::kOpenScope) {
        scopes_.push_back({next_[i], size32(hidden_), scopes_.empty() ? letters : scopes_.back().next_long_name});
      } else if (mark.kind == Mark::Kind::kCloseScope) {
        for (; hidden_.size() > scopes_.back().first_hidden; hidden_.pop_back()) {
          holder(hidden_.back().name) = hidden_.back().holder;
        }
        scopes_.pop_back();
      } else {
        symbols_[SymbolId{mark.id}].next_mark = next_[i];
        if (mark.kind == Mark::Kind::kLocal) name_local(SymbolId{mark.id}, letters);
      }
    }
  }

  // The `count` that have most uses, from the busiest on.
  void find_busiest(std::span<const SymbolId> ids, size_t count, Vector<SymbolId>& busiest) const {
    busiest.append(ids);
    std::sort(busiest.begin(), busiest.end(), [&](SymbolId a, SymbolId b) {
      return symbols_[a].uses != symbols_[b].uses ? symbols_[a].uses > symbols_[b].uses : a < b;
    });
    busiest.truncate(std::min(count, ids.size()));
  }

  // They take capitals, and then small letters, as long as they have more use for one than locals have.
  void name_globals(uint32_t letters) {
    SmallVector<SymbolId, 64> globals;
    const auto consider = [&](SymbolId id) {
      if (symbols_[id].uses != 0 && !keeps_name(id)) globals.push_back(id);
    };
    for (uint32_t alias = p_.tree.decls.size(); alias < symbols_.size(); ++alias) consider(SymbolId{alias});
    for (const DeclId id : p_.tree.globals) consider(SymbolId{raw(id)});
    SmallVector<SymbolId, 64> busiest;
    find_busiest(globals, letters, busiest);
    size_t count = 0;
    while (count < busiest.size() && symbols_[busiest[count]].uses >= letter_uses_[letters - 1 - count]) {
      symbols_[busiest[count++]].name = kAnyLetter;
    }
    uint32_t next_letter = std::min(letters - static_cast<uint32_t>(count), kFirstLetters / 2);
    uint32_t next_long = letters;
    for (const SymbolId id : globals) {
      symbols_[id].name = symbols_[id].name == kAnyLetter ? next_letter++ : next_long++;
      holder(symbols_[id].name) = {id, 0};
    }
  }

  void name_members(std::span<const DeclId> decls, uint32_t letters) {
    SmallVector<SymbolId, 64> members;
    for (const DeclId id : decls) members.push_back(SymbolId{raw(id)});
    SmallVector<SymbolId, 64> busiest;
    find_busiest(members, letters, busiest);
    for (const SymbolId id : busiest) symbols_[id].name = kAnyLetter;
    uint32_t next_letter = 0;
    uint32_t next_long = letters;
    for (const SymbolId id : members) symbols_[id].name = symbols_[id].name == kAnyLetter ? next_letter++ : next_long++;
  }

  Wgsl write(ShortNames& names) const {
    Wgsl result;
    const std::string_view text = draft_.text();
    result.code.reserve(text.size() + 2 * marks_.size());
    uint32_t copied = 0;
    for (const Mark& mark : marks_) {
      if (!mark.is_word()) continue;
      const SymbolId id{mark.id};
      result.code.append(text.substr(copied, mark.offset - copied));
      result.code.append(keeps_name(id) ? p_.name(DeclId{mark.id}) : names[symbols_[id].name]);
      copied = mark.offset;
    }
    result.code.append(text.substr(copied));
    for (const DeclId id : p_.tree.globals) {
      const uint32_t name = symbols_[SymbolId{raw(id)}].name;
      if (name == kNoIndex || public_kind(p_, id).empty()) continue;
      result.renamed.push_back({std::string(public_kind(p_, id)), std::string(p_.name(id)), std::string(names[name])});
    }
    return result;
  }

  const Program& p_;
  const Plan& plan_;
  const Draft& draft_;
  std::span<const Mark> marks_;
  IdVector<SymbolId, Symbol> symbols_;
  SmallVector<uint32_t, 128> next_;  // By mark.
  Names taken_;
  std::array<uint32_t, kFirstLetters> letter_uses_{};  // By locals.
  SmallVector<Holder, 64> holders_;                    // By name.
  SmallVector<Hidden, 64> hidden_;
  SmallVector<Scope, 16> scopes_;
};

}  // namespace

Wgsl fill_in_names(const Program& p, const Plan& plan, const Draft& draft, uint32_t aliases) {
  return Namer(p, plan, draft, aliases).run();
}

}  // namespace woad::minify
