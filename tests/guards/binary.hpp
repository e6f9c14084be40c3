// A valid SPIR-V module, decoded for the interpreter.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <vector>

#include "support/specialize.hpp"

namespace woad::test::guards {

struct Instruction {
  spv::Op op = spv::OpNop;
  uint32_t type = 0;
  uint32_t result = 0;
  std::span<const uint32_t> operands;
};

// A value is its scalars in order, whatever the layout of its type. With no recursion, each has a fixed place.
struct Definition {
  uint32_t at = 0;     // Its instruction.
  uint32_t words = 0;  // Of a type or value, without those of a runtime-sized array.
  uint32_t cell = 0;   // The first that holds a value. A variable's contents follow its pointer.
  std::optional<uint32_t> binding;
  std::optional<uint32_t> builtin;
  std::optional<uint32_t> spec_id;
};

// A pointer is an address, and the bounds of its variable.
constexpr uint32_t kPointerWords = 3;

struct Binary {
  // The words and the constants must outlive it.
  Binary(std::span<const uint32_t> words, const SpecConstants& constants);

  [[nodiscard]] const Instruction& definition(uint32_t id) const { return code[ids[id].at]; }
  [[nodiscard]] uint32_t pointee(uint32_t pointer) const { return definition(definition(pointer).type).operands[1]; }
  // Of a vector or a fixed-size array.
  [[nodiscard]] uint32_t count(const Instruction& type) const {
    return type.op == spv::OpTypeVector ? type.operands[1] : definition(type.operands[1]).operands[0];
  }

  std::vector<Instruction> code;
  std::vector<Definition> ids;
  uint32_t cells = 0;
  uint32_t entry_point = 0;
};

}  // namespace woad::test::guards
