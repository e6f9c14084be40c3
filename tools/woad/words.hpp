// The layout of a SPIR-V module that woad has written.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace woad::cli {

inline constexpr size_t kHeaderWords = 5;

inline std::string bytes_of(std::span<const uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

inline uint32_t opcode_of(std::span<const uint32_t> instruction) { return instruction[0] & 0xFFFF; }

// Its first word also holds its length.
inline void set_opcode(std::vector<uint32_t>& instruction, uint32_t opcode) {
  instruction[0] = static_cast<uint32_t>(instruction.size()) << 16 | opcode;
}

// A copy of the module, after `edit` has had each instruction as a vector of words.
std::vector<uint32_t> edit_instructions(const std::vector<uint32_t>& module, auto edit) {
  std::vector<uint32_t> edited(module.begin(), module.begin() + kHeaderWords);
  std::vector<uint32_t> instruction;
  for (size_t at = kHeaderWords; at < module.size(); at += module[at] >> 16) {
    instruction.assign(&module[at], &module[at] + (module[at] >> 16));
    edit(instruction);
    edited.insert(edited.end(), instruction.begin(), instruction.end());
  }
  return edited;
}

}  // namespace woad::cli
