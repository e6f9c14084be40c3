// Interned constant values. Two constants have the same type and bits when their ids are equal.
#pragma once

#include <bit>
#include <span>

#include "ir/types.hpp"

namespace woad::ir {

enum class ConstId : uint32_t { kNone = kNoIndex };

struct Constant {
  enum class Form : uint8_t {
    kScalar,  // `bits` is an int64_t (0 or 1 for a bool) or a double, whatever the width of the type.
    kSplat,   // `bits` is the ConstId of every element. A list of equal elements always has this form.
    kList,    // `bits` is where the elements start.
  };
  TypeId type;
  Form form;
  bool is_zero;  // Every bit of every scalar is 0.
  uint64_t bits;
};
static_assert(sizeof(Constant) == 16);

// Adding a constant invalidates references to the others.
class Constants {
 public:
  Constants() = default;
  explicit Constants(const Constants* base) : constants_(&base->constants_), elements_(&base->elements_), base_(base) {}

  // The value must be one that the scalar type can hold exactly.
  ConstId integer(TypeId type, int64_t value) { return scalar(type, static_cast<uint64_t>(value)); }
  ConstId floating(TypeId type, double value) { return scalar(type, std::bit_cast<uint64_t>(value)); }
  ConstId boolean(bool value) { return scalar(TypeId::kBool, value ? 1 : 0); }
  ConstId splat(TypeId type, ConstId element);
  // One element for each component, column, array element or member.
  ConstId composite(TypeId type, std::span<const ConstId> elements);
  ConstId zero(const Types& types, TypeId type);

  const Constant& operator[](ConstId id) const { return constants_[raw(id)]; }
  [[nodiscard]] TypeId type(ConstId id) const { return (*this)[id].type; }
  [[nodiscard]] int64_t as_integer(ConstId id) const { return static_cast<int64_t>((*this)[id].bits); }
  [[nodiscard]] double as_float(ConstId id) const { return std::bit_cast<double>((*this)[id].bits); }
  [[nodiscard]] bool as_bool(ConstId id) const { return (*this)[id].bits != 0; }
  // A scalar is every element of itself, which suits operations that mix scalars and vectors.
  [[nodiscard]] ConstId element(ConstId id, uint32_t index) const {
    const Constant& constant = (*this)[id];
    const auto payload = static_cast<uint32_t>(constant.bits);
    if (constant.form == Constant::Form::kScalar) return id;
    return constant.form == Constant::Form::kSplat ? ConstId{payload} : elements_[payload + index];
  }
  [[nodiscard]] uint32_t size() const { return constants_.size(); }
  void reserve(uint32_t count);

 private:
  ConstId scalar(TypeId type, uint64_t bits) { return intern({type, Constant::Form::kScalar, bits == 0, bits}); }
  ConstId intern(const Constant& constant);
  template <typename Matches>
  uint32_t find(uint32_t hash, Matches matches) const;
  ConstId add(uint32_t hash, const Constant& constant);

  LayeredVector<Constant, 32> constants_;
  LayeredVector<ConstId, 32> elements_;
  HashIndex index_;
  IdMap<ConstId> zero_structs_;
  const Constants* base_ = nullptr;
};

}  // namespace woad::ir
