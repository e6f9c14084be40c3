// Puts the printed declarations in order, and spells each type, or gives it an alias where that pays.
#include "minify/draft.hpp"

namespace woad::minify {
namespace {

// Compression takes care of a few repeats, so an alias has to save this many characters more than it costs.
constexpr int64_t kAliasMargin = 40;

class Assembler {
 public:
  Assembler(const Program& program, const Plan& plan, const Printed& printed)
      : p_(program), plan_(plan), printed_(printed) {}

  Draft run(uint32_t& aliases) {
    count_types();
    if (!plan_.is_library) choose_aliases();
    copy(printed_.directives);
    for (const TypeId type : aliased_) {
      out_.add("alias");
      this->type(type);
      out_.add("=");
      spell(type);
      out_.add(";");
    }
    for (const DeclId id : p_.tree.globals) copy(printed_.decls[id]);
    aliases = size32(aliased_);
    return std::move(out_);
  }

 private:
  struct Uses {
    uint32_t count = 0;
    uint32_t inferred = 0;  // Of those.
    bool refuses_alias = false;
    SymbolId alias = SymbolId::kNone;
    Range<char> text;  // In `spellings_`, for a type without an inner one.
  };

  // The type within an array or a pointer, which may have a name of its own; else kVoid.
  [[nodiscard]] TypeId inner(TypeId type) const {
    if (ir::is_pointer(type)) return ir::store_type(type);
    return p_.module.types[type].kind == TypeKind::kArray ? p_.module.types[type].element : TypeId::kVoid;
  }

  void meet(TypeId type) {
    for (; type != TypeId::kVoid && !uses_.find(raw(type)); type = inner(type)) {
      const uint32_t first = size32(spellings_);
      if (inner(type) == TypeId::kVoid && p_.module.types[type].kind != TypeKind::kStruct) {
        for (const char letter : p_.module.types.spell(type, p_.module.names, true)) {
          if (letter != ' ') spellings_.push_back(letter);
        }
      }
      uses_.insert(raw(type), {.text = {first, size32(spellings_) - first}});
      types_.push_back(type);
    }
  }

  void count_types() {
    for (const Mark& mark : printed_.draft.marks()) {
      if (!mark.is_type()) continue;
      meet(TypeId{mark.id});
      Uses& uses = uses_[mark.id];
      ++uses.count;
      uses.inferred += mark.kind == Mark::Kind::kInferredType ? 1 : 0;
    }
  }

  // naga takes an array of an alias for another type than the same array when it is inferred. So an array's type is
  // inferred only if nothing else has it, and an abstract array is never converted to one of an alias.
  void keep_arrays_apart() {
    for (const check::ExprRecord& record : p_.records.exprs) {
      if (record.type == record.converted_type || ir::is_basic(record.type) ||
          !uses_.find(raw(record.converted_type))) {
        continue;
      }
      for (TypeId part = inner(record.converted_type); part != TypeId::kVoid; part = inner(part)) {
        uses_[raw(part)].refuses_alias = true;
      }
    }
  }

  // A type has a higher id than those within it, so its choice is made before they are counted.
  void choose_aliases() {
    keep_arrays_apart();
    std::sort(types_.begin(), types_.end(), std::greater());
    for (const TypeId type : types_) {
      const Draft::Position start = out_.position();
      spell(type);
      const int64_t size = out_.position().size() - start.size();
      out_.go_back(start);
      Uses& uses = uses_[raw(type)];
      const int64_t saved = uses.count * (size - 1) - uses.inferred;
      if (!uses.refuses_alias && saved > size + int64_t{sizeof "alias a=;"} + kAliasMargin) {
        uses.alias = SymbolId{p_.tree.decls.size() + size32(aliased_)};
        aliased_.push_back(type);
      }
      const uint32_t spelled = uses.alias == SymbolId::kNone ? uses.count : 1;
      if (inner(type) != TypeId::kVoid) uses_[raw(inner(type))].count += spelled;
    }
  }

  void spell(TypeId id) {
    const ir::Type& facts = p_.module.types[id];
    if (facts.kind == TypeKind::kStruct) return out_.add(Mark::Kind::kUse, p_.struct_in(id));
    if (facts.kind == TypeKind::kPointer) {
      out_.add(woad::format("ptr<{},", ir::kSpaceNames[raw(ir::space_of(id))]));
      type(inner(id));
      const bool writes = ir::space_of(id) == ir::Space::kStorage && ir::access_of(id) != ir::Access::kRead;
      return out_.add(writes ? ",read_write>" : ">");
    }
    if (facts.kind != TypeKind::kArray) return out_.add(text_of(id));
    out_.add("array<");
    type(inner(id));
    out_.add(facts.has(ir::kRuntimeSized) ? ">"
                                          : woad::format(",{}{}>", facts.count, facts.count > INT32_MAX ? "u" : ""));
  }

  [[nodiscard]] std::string_view text_of(TypeId id) {
    const Range<char> text = uses_[raw(id)].text;
    return {spellings_.data() + text.first, text.count};
  }

  void type(TypeId id, bool is_inferred = false) {
    if (const SymbolId alias = uses_[raw(id)].alias; alias != SymbolId::kNone) return out_.add(Mark::Kind::kUse, alias);
    if (!is_inferred || (!ir::is_basic(id) && uses_[raw(id)].count > 1)) return spell(id);
    if (!ir::is_basic(id)) return out_.add("array");
    out_.add(text_of(id).substr(0, ir::is_matrix(id) ? sizeof "mat4x4" - 1 : sizeof "vec4" - 1));
  }

  void copy(const Draft::Stretch& stretch) {
    const Draft& from = printed_.draft;
    uint32_t copied = stretch.begin.letters;
    for (const Mark& mark : from.marks().subspan(stretch.begin.marks, stretch.end.marks - stretch.begin.marks)) {
      out_.copy(from.text().substr(copied, mark.offset - copied));
      copied = mark.offset;
      switch (mark.kind) {
        case Mark::Kind::kType:
        case Mark::Kind::kInferredType: type(TypeId{mark.id}, mark.kind == Mark::Kind::kInferredType); break;
        case Mark::Kind::kLocalConst: copy(printed_.decls[DeclId{mark.id}]); break;
        default: out_.add(mark.kind, mark.id);
      }
    }
    out_.copy(from.text().substr(copied, stretch.end.letters - copied));
  }

  const Program& p_;
  const Plan& plan_;
  const Printed& printed_;
  Draft out_;
  IdMap<Uses> uses_;  // By TypeId.
  SmallVector<TypeId, 32> types_;
  SmallVector<TypeId, 8> aliased_;
  SmallVector<char, 256> spellings_;
};

}  // namespace

Draft assemble(const Program& p, const Plan& plan, const Printed& printed, uint32_t& aliases) {
  return Assembler(p, plan, printed).run(aliases);
}

}  // namespace woad::minify
