#include "ir/builtins.hpp"

#include <algorithm>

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
constexpr Pattern WideAtomicPointer = {Component::kWideAtomicPointer};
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
constexpr Scalars kOnlyU32 = only(Scalar::kU32);
constexpr uint16_t kReduction = kSubgroup | kSameInSubgroup;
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
  // With every size bound, in the one of kSizeChoices ways that `choice` stands for.
  static constexpr uint32_t kSizeChoices = 4 * 3 * 3 * 3;
  Unifier(Scalars components, uint32_t choice) : components_(components) {
    sizes_[raw(kAny)] = static_cast<uint8_t>(1 + choice % 4);
    choice /= 4;
    for (const Pattern::Size size : {kN, kC, kK}) {
      sizes_[raw(size)] = static_cast<uint8_t>(2 + choice % 3);
      choice /= 3;
    }
  }

  bool match(const Types& types, Pattern pattern, TypeId type) {
    if (pattern.is_pointer()) {
      const Type& store = types[store_type(type)];
      return is_pointer(type) && store.kind == TypeKind::kAtomic &&
             store.has(kHasWideAtomic) == (pattern.component == Component::kWideAtomicPointer) &&
             narrow(only(store.scalar));
    }
    if (!is_basic(type) || !bind(pattern.rows, rows_of(type)) || !bind(pattern.columns, columns_of(type))) return false;
    const Scalars conversions = conversions_of(scalar_of(type));
    if (pattern.component == Component::kVariable) return narrow(conversions);
    return (conversions & fixed_scalars(pattern.component)) != 0;
  }

  [[nodiscard]] Signature instantiate(const Overload& overload, std::span<const TypeId> arguments) const {
    Signature signature = {{}, overload.arity, instantiate(overload.result, TypeId::kVoid), overload.result.component};
    for (size_t i = 0; i < overload.arity; ++i) {
      signature.parameters[i] = instantiate(overload.parameters[i], arguments[i]);
    }
    return signature;
  }

 private:
  // `argument` is what was matched against the pattern, if anything was.
  [[nodiscard]] TypeId instantiate(Pattern pattern, TypeId argument) const {
    Scalar scalar = preferred(components_);
    switch (pattern.component) {
      case Component::kAtomicPointer:
      case Component::kWideAtomicPointer: return argument;
      case Component::kVoid: return TypeId::kVoid;
      case Component::kVariable:
      case Component::kFrexpResult:
      case Component::kModfResult:
      case Component::kExchangeResult: break;
      case Component::kExponent:
        // Browsers keep an abstract value abstract beside an i32 exponent, where the specification would not.
        scalar = is_abstract(scalar) && scalar_of(argument) != Scalar::kI32 ? Scalar::kAbstractInt : Scalar::kI32;
        break;
      case Component::kIndex: scalar = argument == TypeId::kU32 ? Scalar::kU32 : Scalar::kI32; break;
      default: scalar = preferred(fixed_scalars(pattern.component));
    }
    return basic_type(scalar, sizes_[raw(pattern.rows)], sizes_[raw(pattern.columns)]);
  }

  bool narrow(Scalars scalars) { return (components_ &= scalars) != 0; }

  bool bind(Pattern::Size size, uint32_t actual) {
    uint8_t& known = sizes_[raw(size)];
    if (known == 0 && (actual > 1 || size == kAny)) known = static_cast<uint8_t>(actual);
    return known == actual;
  }

  Scalars components_;
  std::array<uint8_t, raw(kAny) + 1> sizes_ = {0, 1, 2, 3, 4};  // By Pattern::Size; 0 is not bound yet.
};

// How far an argument is from a parameter, in the order in which authors err.
uint32_t mismatch_cost(TypeId argument, TypeId parameter) {
  if (argument == parameter) return 0;
  if (!is_basic(argument) || !is_basic(parameter)) return 64;
  const Scalar from = scalar_of(argument);
  const Scalar to = scalar_of(parameter);
  const bool is_splat = is_scalar(argument) && is_vector(parameter);
  const uint32_t shape_cost = with_scalar(argument, to) == parameter ? 0 : is_splat ? 12 : 40;
  if ((conversions_of(from) & only(to)) != 0) return shape_cost;
  if (from == Scalar::kBool || to == Scalar::kBool) return shape_cost + 34;
  return shape_cost + (is_float(from) && (is_integer(to) || to == Scalar::kF16) ? 32 : 16);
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

    return unifier.instantiate(overload, arguments);
  }
  return std::nullopt;
}

// Tries each overload with each component type and size. Of equals, the one that blames later arguments wins.
Signature nearest_signature(const Types& types, Op op, std::span<const TypeId> arguments) {
  Signature nearest{};
  uint64_t least = UINT64_MAX;
  for (const Overload& overload : info(op).overloads) {
    for (Scalars rest = overload.components & ~kAbstracts; rest != 0; rest &= rest - 1) {
      for (uint32_t sizes = 0; sizes < Unifier::kSizeChoices; ++sizes) {
        std::array<TypeId, kMostOverloadParameters> given = {TypeId::kVoid, TypeId::kVoid, TypeId::kVoid,
                                                             TypeId::kVoid};
        std::copy_n(arguments.begin(), std::min(arguments.size(), given.size()), given.begin());
        const Signature signature = Unifier(only(preferred(rest)), sizes).instantiate(overload, given);
        uint64_t cost = overload.arity == arguments.size() ? 0 : 1U << 20;
        for (size_t i = 0; i < overload.arity; ++i) {
          cost += mismatch_cost(given[i], signature.parameters[i]) * (32 - i);
          // An atomic decides the type of the other arguments.
          const bool is_atomic = overload.parameters[i].is_pointer();
          if (is_atomic && types[store_type(given[i])].scalar != preferred(rest)) cost += 1U << 16;
        }
        if (cost < least) nearest = signature;
        least = std::min(least, cost);
      }
    }
  }
  return nearest;
}

}  // namespace woad::ir
