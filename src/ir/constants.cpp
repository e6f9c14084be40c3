#include "ir/constants.hpp"

#include <algorithm>

namespace woad::ir {

template <typename Matches>
uint32_t Constants::find(uint32_t hash, Matches matches) const {
  const uint32_t index = base_ != nullptr ? base_->index_.find(hash, matches) : kNoIndex;
  return index != kNoIndex ? index : index_.find(hash, matches);
}

ConstId Constants::add(uint32_t hash, const Constant& constant) {
  index_.insert(hash, size());
  return ConstId{constants_.add(constant)};
}

void Constants::reserve(uint32_t count) {
  constants_.reserve(count);
  index_.reserve(count);
}

ConstId Constants::intern(const Constant& constant) {
  const uint32_t hash = hash_mix(raw(constant.type), constant.bits);
  const uint32_t found = find(hash, [&](uint32_t index) {
    const Constant& other = constants_[index];
    return other.bits == constant.bits && other.type == constant.type && other.form == constant.form;
  });
  return found != kNoIndex ? ConstId{found} : add(hash, constant);
}

ConstId Constants::splat(TypeId type, ConstId element) {
  return intern({type, Constant::Form::kSplat, (*this)[element].is_zero, raw(element)});
}

ConstId Constants::composite(TypeId type, std::span<const ConstId> elements) {
  const auto is_like_first = [&](ConstId element) { return element == elements[0]; };
  if (std::all_of(elements.begin(), elements.end(), is_like_first)) return splat(type, elements[0]);

  uint32_t hash = raw(type);
  for (const ConstId element : elements) hash = hash_mix(hash, raw(element));
  const uint32_t found = find(hash, [&](uint32_t index) {
    const Constant& other = constants_[index];
    return other.type == type && other.form == Constant::Form::kList &&
           std::equal(elements.begin(), elements.end(), &elements_[static_cast<uint32_t>(other.bits)]);
  });
  if (found != kNoIndex) return ConstId{found};
  const bool is_zero = std::all_of(elements.begin(), elements.end(), [&](ConstId id) { return (*this)[id].is_zero; });
  return add(hash, {type, Constant::Form::kList, is_zero, elements_.append(elements)});
}

ConstId Constants::zero(const Types& types, TypeId type) {
  if (is_scalar(type)) return scalar(type, 0);
  if (types[type].kind != TypeKind::kStruct) return splat(type, zero(types, types[type].element));
  return zero_structs_.memoize(raw(type), [&] {
    SmallVector<ConstId, 8> members;
    for (const Member& member : types.members(type)) members.push_back(zero(types, member.type));
    return composite(type, members);
  });
}

}  // namespace woad::ir
