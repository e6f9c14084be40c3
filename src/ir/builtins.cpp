#include "ir/builtins.hpp"

#include <fmt/core.h>

namespace woad::ir {
namespace {

using Component = Pattern::Component;
using enum Pattern::Size;

// The words of builtins.def, which are short so that its rows read like the specification.
// NOLINTBEGIN(readability-identifier-naming)
constexpr Pattern S = {};
constexpr Pattern Bool = {Component::kBool};
constexpr Pattern I32 = {Component::kI32};
constexpr Pattern U32 = {Component::kU32};
constexpr Pattern F32 = {Component::kF32};
constexpr Pattern Index = {Component::kIndex};
constexpr Pattern Exponent = {Component::kExponent};
constexpr Pattern AtomicPointer = {Component::kAtomicPointer};
constexpr Pattern Void = {Component::kVoid};
constexpr Pattern FrexpResult = {Component::kFrexpResult};
constexpr Pattern ModfResult = {Component::kModfResult};
constexpr Pattern ExchangeResult = {Component::kExchangeResult};
constexpr Pattern vec(Pattern::Size rows, Pattern scalar = S) { return {scalar.component, rows}; }
constexpr Pattern mat(Pattern::Size columns, Pattern::Size rows) { return {Component::kVariable, rows, columns}; }
constexpr Pattern like_t(Pattern scalar) { return vec(kAny, scalar); }
constexpr Pattern T = like_t(S);
constexpr Pattern V = vec(kN);
constexpr Pattern M = mat(kC, kN);
// NOLINTEND(readability-identifier-naming)

constexpr Scalars kBools = only(Scalar::kBool);
constexpr Scalars kOnlyF32 = only(Scalar::kF32);
constexpr Scalars kSigned = kNumbers & ~only(Scalar::kU32);
constexpr Scalars kConcreteNumbers = kNumbers & ~kAbstracts;
constexpr uint16_t kNamesLane = kSubgroup | kReadsLane | kChecksOperands;

template <typename... Parameters>
constexpr Overload fn(Scalars components, Pattern result, Parameters... parameters) {
  return {components, sizeof...(parameters), result, {parameters...}};
}

template <typename... Overloads>
constexpr std::array<Overload, sizeof...(Overloads)> overloads(Overloads... all) {
  return {all...};
}

#define WOAD_BUILTIN(op, name, traits, ...) constexpr auto k##op##Overloads = overloads(__VA_ARGS__);
#include "ir/builtins.def"
#undef WOAD_BUILTIN

}  // namespace

constexpr std::array<OpInfo, raw(Op::kCount)> kOpTable = {{
#define WOAD_OP(op, name) {name, 0, {}},
#include "ir/ops.def"
#undef WOAD_OP
#define WOAD_BUILTIN(op, name, traits, ...) {name, traits, k##op##Overloads},
#include "ir/builtins.def"
#undef WOAD_BUILTIN
}};

namespace {

constexpr auto kFunctionsByName = [] {
  StaticMap<Op, 512> map;
  for (uint32_t op = 0; op < raw(Op::kCount); ++op) {
    if (is_builtin_function(static_cast<Op>(op))) map.insert(kOpTable[op].name, static_cast<Op>(op));
  }
  return map;
}();

// The scalars that a pattern takes, other than the overload's component type.
constexpr Scalars fixed_scalars(Component component) {
  switch (component) {
    case Component::kBool: return kBools;
    case Component::kU32: return only(Scalar::kU32);
    case Component::kF32: return kOnlyF32;
    case Component::kIndex: return kIntegers32;
    default: return only(Scalar::kI32);
  }
}

// What the arguments seen so far require of an overload's variables.
class Unifier {
 public:
  explicit Unifier(Scalars components) : components_(components) {}

  bool match(const Types& types, Pattern pattern, TypeId type) {
    if (pattern.component == Component::kAtomicPointer) {
      if (!is_pointer(type) || types[store_type(type)].kind != TypeKind::kAtomic) return false;
      return narrow(only(types[store_type(type)].scalar));
    }
    if (!is_basic(type) || !bind(pattern.rows, rows_of(type)) || !bind(pattern.columns, columns_of(type))) return false;
    const Scalars conversions = conversions_of(scalar_of(type));
    if (pattern.component == Component::kVariable) return narrow(conversions);
    if (pattern.component == Component::kExponent && scalar_of(type) == Scalar::kI32) return narrow(kConcreteNumbers);
    return (conversions & fixed_scalars(pattern.component)) != 0;
  }

  // `argument` is what was matched against the pattern, if anything was.
  [[nodiscard]] TypeId instantiate(Pattern pattern, TypeId argument) const {
    Scalar scalar = preferred(components_);
    switch (pattern.component) {
      case Component::kAtomicPointer: return argument;
      case Component::kVoid: return TypeId::kVoid;
      case Component::kVariable:
      case Component::kFrexpResult:
      case Component::kModfResult:
      case Component::kExchangeResult: break;
      case Component::kExponent: scalar = is_abstract(scalar) ? Scalar::kAbstractInt : Scalar::kI32; break;
      case Component::kIndex: scalar = preferred(conversions_of(scalar_of(argument)) & kIntegers32); break;
      default: scalar = preferred(fixed_scalars(pattern.component));
    }
    return basic_type(scalar, sizes_[raw(pattern.rows)], sizes_[raw(pattern.columns)]);
  }

 private:
  bool narrow(Scalars scalars) { return (components_ &= scalars) != 0; }

  bool bind(Pattern::Size size, uint32_t actual) {
    uint8_t& known = sizes_[raw(size)];
    if (known == 0 && (actual > 1 || size == kAny)) known = static_cast<uint8_t>(actual);
    return known == actual;
  }

  Scalars components_;
  std::array<uint8_t, raw(kAny) + 1> sizes_ = {0, 1, 2, 3, 4};  // By Pattern::Size; 0 is not bound yet.
};

std::string spell_pattern(Pattern pattern) {
  constexpr std::array<std::string_view, 7> kComponentNames = {"T", "bool", "i32", "u32", "f32", "i32 or u32", "i32"};
  constexpr std::string_view kSizeNames = " 1234NCKN";
  if (pattern.component == Component::kAtomicPointer) return "ptr<AS, atomic<T>>";
  const std::string_view scalar = kComponentNames[raw(pattern.component)];
  const char rows = kSizeNames[raw(pattern.rows)];
  if (pattern.columns != k1) return fmt::format("mat{}x{}<{}>", kSizeNames[raw(pattern.columns)], rows, scalar);
  return pattern.rows == k1 ? std::string(scalar) : fmt::format("vec{}<{}>", rows, scalar);
}

}  // namespace

std::optional<Op> find_builtin_function(std::string_view name) { return kFunctionsByName.find(name); }

// The overloads of one op differ in their shapes, so at most one matches, and only its component type needs ranking.
std::optional<Signature> resolve_overload(const Types& types, Op op, std::span<const TypeId> arguments,
                                          bool all_const) {
  for (const Overload& overload : info(op).overloads) {
    if (overload.arity != arguments.size()) continue;
    Unifier unifier(all_const ? overload.components : overload.components & ~kAbstracts);
    size_t matched = 0;
    while (matched < overload.arity && unifier.match(types, overload.parameters[matched], arguments[matched])) {
      ++matched;
    }
    if (matched < overload.arity) continue;

    Signature signature = {{}, unifier.instantiate(overload.result, TypeId::kVoid), overload.result.component};
    for (size_t i = 0; i < matched; ++i) {
      signature.parameters[i] = unifier.instantiate(overload.parameters[i], arguments[i]);
    }
    return signature;
  }
  return std::nullopt;
}

std::string spell_overload(Op op, const Overload& overload) {
  std::string text = fmt::format("{}(", info(op).name);
  for (size_t i = 0; i < overload.arity; ++i) text += (i == 0 ? "" : ", ") + spell_pattern(overload.parameters[i]);
  text += ')';
  if (overload.parameters[0].rows == kAny) text += ", or the same on scalars";
  if (overload.components == kScalars || overload.arity == 0) return text;
  std::string_view separator = ", where T is ";
  for (Scalars rest = overload.components & ~kAbstracts; rest != 0; rest &= rest - 1) {
    text.append(separator).append(kScalarNames[raw(preferred(rest))]);
    separator = std::popcount(rest) == 2 ? " or " : ", ";
  }
  return text;
}

}  // namespace woad::ir
