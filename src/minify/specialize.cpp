#include "minify/specialize.hpp"

#include "minify/numbers.hpp"
#include "syntax/comments.hpp"

namespace woad::minify {
namespace {

// Whose the comments between two declarations are.
struct Gap {
  uint32_t end_of_earlier;  // Its comments end with its line. The blank lines after that go with it too.
  uint32_t begin_of_later;  // Its comments follow the last blank line.
  uint32_t last_line;
};

Gap divide_gap(std::string_view text, Span span) {
  Gap gap = {span.begin, span.begin, span.begin};
  bool is_blank = false;
  for (uint32_t at = span.begin; at < span.end;) {
    if (const uint32_t size = line_break_size(text.substr(at)); size != 0) {
      at += size;
      const bool is_first = gap.last_line == span.begin;
      if (is_first || (is_blank && gap.end_of_earlier == gap.last_line)) gap.end_of_earlier = at;
      if (is_first || is_blank) gap.begin_of_later = at;
      gap.last_line = at;
      is_blank = true;
      continue;
    }
    is_blank &= text[at] != '/';
    at = text[at] == '/' ? syntax::end_of_comment(text, at) : at + 1;
  }
  return gap;
}

std::string constant_text(const ir::Constants& constants, ConstId id) {
  const ir::Scalar scalar = ir::scalar_of(constants.type(id));
  if (ir::is_float(scalar)) {
    return woad::format("{}{}", fewest_digits(constants.as_float(id), scalar), suffix_of(scalar));
  }
  const Literal literal(constants, id, Shows::kType);
  return std::string(literal.text().empty() ? "-2147483647i - 1" : literal.text());
}

class Specializer {
 public:
  Specializer(const Program& program, const Specialization& wanted)
      : p_(program), wanted_(wanted), globals_(program.tree.globals) {}

  std::string run() {
    find_fixed_values();
    for (uint32_t i = 0; i < globals_.size(); ++i) edit_declaration(i);
    for (uint32_t id = 0; id < p_.tree.exprs.size(); ++id) keep_type(ExprId{id});
    if (!wanted_.roots.empty()) drop_unreached();
    return edited_text();
  }

 private:
  struct Edit {
    Span span;
    std::string text;
  };

  [[nodiscard]] TokenId first_token(uint32_t global) const {
    if (global == globals_.size()) return TokenId{p_.tree.tokens.size() - 1};
    const Decl& decl = p_[globals_[global]];
    return decl.attributes.empty() ? decl.keyword : TokenId{raw(p_[decl.attributes][0].name) - 1};
  }
  // The comments and blanks before a declaration, or before the end of the text.
  [[nodiscard]] Span gap_before(uint32_t global) const {
    const TokenId first = first_token(global);
    return {raw(first) == 0 ? 0 : p_[TokenId{raw(first) - 1}].span.end, p_[first].span.begin};
  }

  // Whether it is an override-expression that becomes a const-expression.
  [[nodiscard]] bool is_fixed(ir::ValueId value) const {
    return ir::kind_of(value) == ir::ValueKind::kOverride && is_fixed_[ir::index_of(value)];
  }

  void find_fixed_values() {
    const ir::Code& code = p_.module.override_code;
    for (const ir::Inst& inst : code.insts) {
      bool is_known = inst.op != Op::kOverride || wanted_.overrides[inst.detail] != ConstId::kNone;
      for (const ir::ValueId operand : code.operands(inst)) is_known &= ir::is_constant(operand) || is_fixed(operand);
      is_fixed_.push_back(is_known);
    }
  }

  [[nodiscard]] bool is_fixed_override(DeclId id) const {
    return p_[id].kind == DeclKind::kOverride && is_fixed(p_.records.decls[id].value);
  }

  void edit_declaration(uint32_t global) {
    const DeclId id = globals_[global];
    const ir::ValueId value = p_.records.decls[id].value;
    if (is_fixed_override(id)) {
      const ConstId given = wanted_.overrides[p_.module.override_code[value].detail];
      edits_.push_back({{gap_before(global).end, gap_before(global + 1).begin},
                        woad::format("const {} = {};", p_.name(id), constant_text(*wanted_.constants, given))});
    } else if (p_.is_binding(id)) {
      const ir::Binding from = p_.module.globals[ir::as_global(value)].binding;
      const ir::Binding to = wanted_.remaps.find(pair_key(from.group, from.binding)).value_or(from);
      for (const syntax::Attribute& attribute : p_[p_[id].attributes]) {
        const auto part = p_.text(attribute.name) == "group" ? &ir::Binding::group : &ir::Binding::binding;
        if (from.*part == to.*part) continue;
        edits_.push_back({p_.tree.span(p_[attribute.arguments][0]),
                          woad::format("{}{}", to.*part, to.*part > INT32_MAX ? "u" : "")});
      }
    }
  }

  // WGSL "Overload Resolution": only a const-expression may be abstract. So an override makes `1 << n` an i32, which
  // it would cease to be. These are the operations whose type can come from other operands than the override.
  [[nodiscard]] bool would_become_abstract(ExprId id) const {
    const Expr& expr = p_[id];
    const auto is_abstract = [&](ExprId operand) {
      return p_.module.types[p_.record(operand).type].has(ir::kAbstract);
    };
    if (expr.kind == ExprKind::kBinary) {
      return (p_.op(id) == TokenKind::kShiftLeft || p_.op(id) == TokenKind::kShiftRight) && is_abstract(expr.left);
    }
    if (expr.kind == ExprKind::kIndex) return is_abstract(expr.left);
    if (expr.kind != ExprKind::kCall) return false;
    const std::optional<Op> op = p_.builtin(id);
    const auto arguments = p_[expr.arguments()];
    if (op == Op::kSelect) return is_abstract(arguments[0]) && is_abstract(arguments[1]);
    return op == Op::kLdexp && is_abstract(arguments[0]);
  }

  void keep_type(ExprId id) {
    if (!is_fixed(p_.record(id).value) || !would_become_abstract(id)) return;
    const TypeId type = p_.record(id).type;
    const Span span = p_.tree.span(id);
    const syntax::Token& before = p_[TokenId{raw(p_.tree.first_token(id)) - 1}];
    if (syntax::is_word(before.kind) && before.span.end == span.begin) {
      edits_.push_back({before.span, woad::format("{} ", syntax::spelling(before.kind))});
    }
    const std::string name = p_.module.spell_as_source(type);
    // An array has no conversion, but the element of another is converted.
    const bool is_array = !ir::is_basic(type);
    edits_.push_back({Span::at(span.begin), is_array ? woad::format("array<{}, 1>(", name) : name + "("});
    edits_.push_back({Span::at(span.end), is_array ? ")[0]" : ")"});
  }

  // For each module-scope declaration, those that it names.
  void find_uses() {
    uses_of_.assign(p_.tree.decls.size());
    uint32_t next = 0;
    for (uint32_t global = 0; global < globals_.size(); ++global) {
      const uint32_t first = size32(uses_);
      const TokenId end = first_token(global + 1);
      for (; next < p_.tree.exprs.size() && p_[ExprId{next}].token < end; ++next) {
        const DeclId used = p_.target(ExprId{next});
        if (used != DeclId::kNone && !p_.is_local(used)) uses_.push_back(used);
      }
      if (!is_fixed_override(globals_[global])) uses_of_[globals_[global]] = {first, size32(uses_) - first};
    }
  }

  void drop_unreached() {
    find_uses();
    IdVector<DeclId, bool> stays(p_.tree.decls.size());
    for (const DeclId id : wanted_.roots) stays[id] = true;
    for (size_t i = p_.resolution.order.size(); i-- > 0;) {
      const DeclId id = p_.resolution.order[i];
      for (const DeclId used : uses_of_[id].in(uses_)) stays[used] |= stays[id];
    }
    for (uint32_t global = 0; global < globals_.size(); ++global) {
      const DeclId id = globals_[global];
      if (p_[id].kind == DeclKind::kConstAssert) {
        stays[id] = std::ranges::all_of(uses_of_[id].in(uses_), [&](DeclId used) { return stays[used]; });
      }
      if (stays[id]) continue;
      const Gap before = divide_gap(p_.source.text(), gap_before(global));
      const Gap after = divide_gap(p_.source.text(), gap_before(global + 1));
      // The comment that opens a file may be its licence.
      const bool opens_file = raw(first_token(global)) == 0;
      edits_.push_back({{opens_file ? before.last_line : before.begin_of_later, after.end_of_earlier}, ""});
    }
  }

  // An edit within another is void. Of two that open a conversion at one place, the outer was made last.
  std::string edited_text() {
    SmallVector<uint32_t, 64> order;
    for (uint32_t i = 0; i < edits_.size(); ++i) order.push_back(i);
    std::sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) {
      if (edits_[a].span.begin != edits_[b].span.begin) return edits_[a].span.begin < edits_[b].span.begin;
      if (edits_[a].span.end != edits_[b].span.end) return edits_[a].span.end > edits_[b].span.end;
      return edits_[a].text.starts_with(')') ? a < b : a > b;
    });
    const std::string_view text = p_.source.text();
    std::string result;
    uint32_t copied = 0;
    for (const uint32_t i : order) {
      const Edit& edit = edits_[i];
      if (edit.span.begin < copied) continue;
      result.append(text.substr(copied, edit.span.begin - copied)).append(edit.text);
      copied = edit.span.end;
    }
    return result.append(text.substr(copied));
  }

  const Program& p_;
  const Specialization& wanted_;
  std::span<const DeclId> globals_;
  std::vector<Edit> edits_;
  SmallVector<bool, 64> is_fixed_;  // By instruction of the override code.
  IdVector<DeclId, Range<DeclId>> uses_of_;
  SmallVector<DeclId, 64> uses_;
};

}  // namespace

std::string specialize(const Program& program, const Specialization& wanted) {
  return Specializer(program, wanted).run();
}

}  // namespace woad::minify
