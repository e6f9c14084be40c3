#include "support/specialize.hpp"

#include <algorithm>
#include <stdexcept>

#include "support/half.hpp"

namespace woad::test {
namespace {

SpecConstant encode(double value, std::string_view type) {
  if (type == "f16") return {to_half(static_cast<float>(value)), 2};
  if (type == "f32") return {std::bit_cast<uint32_t>(static_cast<float>(value)), 4};
  return {static_cast<uint32_t>(static_cast<int64_t>(value)), 4};
}

}  // namespace

SpecConstants specialize(std::string_view source, const std::vector<Override>& values) {
  const Module module = Module::check(source, "").value.value();
  const Reflection reflection = module.reflect({}, {.spec_constants = true}).value.value();
  SpecConstants constants;
  for (const Override& given : values) {
    const auto found = std::ranges::find_if(reflection.overrides, [&](const OverrideDeclaration& one) {
      return one.name == given.key || (one.id && std::to_string(*one.id) == given.key);
    });
    if (found == reflection.overrides.end()) throw std::runtime_error("no override is called " + given.key);
    constants[found->spec_id] = encode(given.value, reflection.types[found->type].name);
  }
  return constants;
}

}  // namespace woad::test
