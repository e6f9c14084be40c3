// Expressions and types, with only the parentheses that the grammar needs.
#include "check/checker.hpp"
#include "ir/builtins.hpp"
#include "minify/printer.hpp"

namespace woad::minify {
namespace {

enum class Tier : uint8_t { kProduct, kSum, kShift, kComparison, kLogical, kBitwise };

Tier tier_of(TokenKind op) {
  if (op <= TokenKind::kOrOr) return Tier::kLogical;
  if (syntax::is_comparison(op)) return Tier::kComparison;
  if (op <= TokenKind::kMinus) return Tier::kSum;
  if (op <= TokenKind::kPercent) return Tier::kProduct;
  return op <= TokenKind::kCaret ? Tier::kBitwise : Tier::kShift;
}

// WGSL "Operator Precedence and Associativity".
bool fits(TokenKind op, Slot slot) {
  if (slot.kind == Slot::Kind::kFree) return true;
  const Tier inner = tier_of(op);
  if (slot.kind == Slot::Kind::kTemplate) return inner <= Tier::kSum;
  if (slot.kind > Slot::Kind::kRight) return false;
  const Tier outer = tier_of(slot.op);
  const bool is_left = slot.kind == Slot::Kind::kLeft;
  switch (outer) {
    case Tier::kProduct:
    case Tier::kSum: return inner < outer || (is_left && inner == outer);
    case Tier::kShift: return false;
    case Tier::kComparison: return inner < outer;
    case Tier::kLogical: return inner < outer || (is_left && op == slot.op);
    case Tier::kBitwise: break;
  }
  return is_left && op == slot.op;
}

bool starts_with_greater(TokenKind op) { return syntax::spelling(op)[0] == '>'; }

// What is abstract has no name, nor have the structs that builtin functions return.
bool is_spellable(const Program& p, TypeId type) {
  while (p.module.types[type].kind == TypeKind::kArray) type = p.module.types[type].element;
  const ir::Type& facts = p.module.types[type];
  return facts.kind == TypeKind::kStruct ? p.struct_in(type) != DeclId::kNone : !facts.has(ir::kAbstract);
}

constexpr std::string_view kComponents = "xyzw";

}  // namespace

template <typename Inside>
void Printer::enclose(std::string_view brackets, Inside inside) {
  const bool outer = std::exchange(follows_less_, false);
  out_.add(brackets.substr(0, 1));
  inside();
  out_.add(brackets.substr(1));
  follows_less_ = outer;
}

void Printer::whole_expression(ExprId id, Typing typing) {
  follows_less_ = false;
  expression(id, typing);
}

void Printer::expression(ExprId id, Typing typing, Slot slot) {
  id = shown(id);
  if (p_.is_constant(id)) return constant(id, typing, slot);
  operation(id, Typing::kOwn, slot);
}

void Printer::operation(ExprId id, Typing typing, Slot slot) {
  switch (p_[id].kind) {
    case ExprKind::kLiteral: return literal(id, typing);
    case ExprKind::kName: return p_.record(id).is_type ? type(id) : name(id);
    case ExprKind::kUnary: return unary(id, slot);
    case ExprKind::kBinary: return chain(id, slot);
    case ExprKind::kMember: return member(id, slot);
    case ExprKind::kIndex: return index(id);
    default: break;
  }
  if (const std::optional<Op> op = p_.builtin(id)) return builtin_call(id, *op);
  if (p_.function(id) == DeclId::kNone) return constructor(id, slot);
  name(p_[id].left);
  arguments(id, [](uint32_t /*index*/) { return Typing::kImplied; });
}

// A type that an override sizes is the same as another only by way of an alias, so it keeps its form.
void Printer::type(ExprId id) {
  id = p_.bare(id);
  const TypeId type = p_.record(id).type;
  if (plan_.hides_types || p_.module.types[ir::store_type(type)].has(ir::kOverrideSized)) return name(id);
  out_.add(Mark::Kind::kType, type);
}

void Printer::name(ExprId id) {
  const Expr& expr = p_[id];
  if (p_.target(id) != DeclId::kNone) return out_.add(Mark::Kind::kUse, p_.target(id));
  out_.add(p_.text(expr.token));
  if (expr.arguments().empty()) return;
  enclose("<>", [&] {
    for (const ExprId argument : p_[expr.arguments()]) {
      if (argument != p_[expr.arguments()][0]) out_.add(",");
      expression(argument, Typing::kAnyInteger, {Slot::Kind::kTemplate});
    }
  });
}

void Printer::unary(ExprId id, Slot slot) {
  const ExprId operand = shown(p_[id].left);
  const bool undoes =
      p_[operand].kind == ExprKind::kUnary && ((p_.op(id) == TokenKind::kStar && p_.op(operand) == TokenKind::kAnd) ||
                                               (p_.op(id) == TokenKind::kAnd && p_.op(operand) == TokenKind::kStar));
  if (undoes) return expression(p_[operand].left, Typing::kOwn, slot);
  if (slot.kind == Slot::Kind::kBase) return enclose("()", [&] { unary(id, {}); });
  out_.add(p_.text(p_[id].token));
  expression(operand, Typing::kOwn, {Slot::Kind::kUnary});
}

std::array<Typing, 4> Printer::operand_typings(ExprId binary) const {
  if (tier_of(p_.op(binary)) == Tier::kLogical) return {};
  return operand_typings(check::binary_op(p_.op(binary)), std::array{p_[binary].left, p_[binary].right()});
}

// A chain such as `a + b + c` leans left, and may be too long for recursion.
void Printer::chain(ExprId id, Slot slot) {
  ScratchList<ExprId> links(links_);
  bool has_greater = false;
  for (ExprId link = id;;) {
    links.add(link);
    has_greater |= starts_with_greater(p_.op(link));
    const Slot left = {Slot::Kind::kLeft, p_.op(link)};
    link = shown(p_[link].left);
    if (p_[link].kind != ExprKind::kBinary || !fits(p_.op(link), left) || p_.is_constant(link) != p_.is_constant(id)) {
      break;
    }
  }
  const auto print_links = [&] {
    for (uint32_t i = links.size(); i-- > 0;) {
      const ExprId link = links[i];
      const auto typings = operand_typings(link);
      TokenKind op = p_.op(link);
      ExprId right = shown(p_[link].right());
      if (i + 1 == links.size()) expression(p_[link].left, typings[0], {Slot::Kind::kLeft, op});
      if (op == TokenKind::kPlus && p_[right].kind == ExprKind::kUnary && p_.op(right) == TokenKind::kMinus &&
          p_.is_runtime(right)) {
        op = TokenKind::kMinus;
        right = p_[right].left;
      }
      out_.add(syntax::spelling(op));
      follows_less_ = op == TokenKind::kLess || (follows_less_ && tier_of(op) != Tier::kLogical);
      expression(right, typings[1], {Slot::Kind::kRight, op});
    }
  };
  if (fits(p_.op(id), slot) && !(has_greater && follows_less_)) return print_links();
  enclose("()", print_links);
}

// `(&a).b` is `a.b`.
void Printer::base(ExprId id) {
  id = shown(id);
  const bool is_address = p_[id].kind == ExprKind::kUnary && p_.op(id) == TokenKind::kAnd;
  expression(is_address ? p_[id].left : id, Typing::kOwn, {Slot::Kind::kBase});
}

void Printer::member(ExprId id, Slot slot) {
  const check::ExprRecord& record = p_.record(id);
  if (ir::is_vector(record.whole)) return swizzle({&id, 1}, slot);
  base(p_[id].left);
  out_.add(".");
  const DeclId whole = p_.struct_in(record.whole);
  if (whole == DeclId::kNone) return out_.add(p_.text(p_[id].token));
  out_.add(Mark::Kind::kUse, p_[p_[whole].members][record.member]);
}

// One swizzle for several of the same vector. It always takes `xyzw`, which compresses better than two sets do.
void Printer::swizzle(std::span<const ExprId> parts, Slot slot) {
  std::array<char, 4> letters{};
  size_t count = 0;
  for (const ExprId part : parts) {
    for (const char letter : p_.text(p_[p_.bare(part)].token)) {
      letters[count++] = letter >= 'w' ? letter : kComponents[std::string_view("rgba").find(letter)];
    }
  }
  const ExprId first = p_.bare(parts[0]);
  const ExprId vector = p_[first].left;
  const std::string_view text(letters.data(), count);
  const bool is_whole =
      ir::is_vector(p_.record(vector).type) && text == kComponents.substr(0, ir::rows_of(p_.record(vector).type));
  if (is_whole && slot.kind != Slot::Kind::kBase) return expression(vector, Typing::kOwn, slot);
  base(vector);
  out_.add(".");
  out_.add(text);
}

void Printer::index(ExprId id) {
  const ExprId whole = p_[id].left;
  const ExprId index = shown(p_[id].right());
  base(whole);
  if (p_.is_constant(index) && ir::is_vector(ir::store_type(p_.record(whole).type))) {
    out_.add(".");
    return out_.add(kComponents.substr(static_cast<size_t>(p_.module.constants.as_integer(p_.constant(index))), 1));
  }
  enclose("[]", [&] { expression(index, Typing::kAnyInteger); });
}

template <typename Choose>
void Printer::arguments(ExprId call, Choose choose_typing) {
  const auto list = p_[p_[call].arguments()];
  enclose("()", [&] {
    for (uint32_t i = 0, end = 0; i < list.size(); i = end) {
      if (i != 0) out_.add(",");
      for (end = i + 1; end < list.size() && plan_.is_merged[list[end]];) ++end;
      if (end == i + 1) {
        expression(list[i], choose_typing(i));
      } else {
        swizzle(list.subspan(i, end - i), {});
      }
    }
  });
}

void Printer::builtin_call(ExprId id, Op op) {
  name(p_[id].left);
  const auto list = p_[p_[id].arguments()];
  if (ir::info(op).has(ir::kTexture)) {
    return arguments(id, [&](uint32_t i) {
      const TypeId type = p_.record(shown(list[i])).converted_type;
      return ir::is_basic(type) && ir::scalar_of(type) != ir::Scalar::kU32 ? Typing::kImplied : Typing::kOwn;
    });
  }
  const auto typings = operand_typings(op, list);
  arguments(id, [&](uint32_t i) { return i < typings.size() ? typings[i] : Typing::kOwn; });
}

// The argument from which a constructor can infer its type, or kNoIndex. One that varies does so at no cost.
uint32_t Printer::find_anchor(std::span<const ExprId> arguments) const {
  uint32_t anchor = kNoIndex;
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    const ExprId argument = shown(arguments[i]);
    if (p_.record(argument).value == ir::ValueId::kNone) return kNoIndex;
    if (!p_.is_constant(argument)) return i;
    if (anchor == kNoIndex && can_be_exact(argument)) anchor = i;
  }
  return anchor;
}

void Printer::constructor(ExprId id, Slot slot) {
  const auto list = p_[p_[id].arguments()];
  const ExprId callee = p_[id].left;
  const TypeId made = p_.record(id).type;
  const ir::Type& facts = p_.module.types[made];
  const bool is_one_swizzle =
      list.size() > 1 && std::all_of(list.begin() + 1, list.end(), [&](ExprId part) { return plan_.is_merged[part]; });
  if (is_one_swizzle && slot.kind != Slot::Kind::kBase) return swizzle(list, slot);

  const bool converts =
      list.size() == 1 && ir::is_basic(made) && ir::is_scalar(made) == ir::is_scalar(p_.record(list[0]).type);
  const bool is_inferred = !p_.record(callee).is_type;
  const bool is_array = facts.kind == TypeKind::kArray;
  uint32_t anchor = kNoIndex;
  if (is_inferred && (plan_.hides_types || !is_spellable(p_, made))) {
    anchor = find_anchor(list);
    name(callee);
    if (anchor == kNoIndex) return arguments(id, [](uint32_t /*index*/) { return Typing::kOwn; });
  } else if (plan_.hides_types) {
    name(callee);
  } else {
    if (is_array || (ir::is_basic(made) && !converts)) anchor = find_anchor(list);
    // A suffix would cost a vector as much as its type does.
    if (anchor != kNoIndex && !is_array && p_.is_constant(shown(list[anchor]))) anchor = kNoIndex;
    out_.add(anchor != kNoIndex ? Mark::Kind::kInferredType : Mark::Kind::kType, made);
  }
  arguments(id, [&](uint32_t i) { return converts ? Typing::kOwn : i == anchor ? Typing::kExact : Typing::kImplied; });
}

}  // namespace woad::minify
