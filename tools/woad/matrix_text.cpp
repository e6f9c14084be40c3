#include "matrix_text.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "words.hpp"

namespace woad::cli {
namespace {

struct StandIn {
  uint32_t number;
  std::string_view name;
  uint32_t older_number;
  std::string_view older_name;  // woad writes none of these.
};

constexpr uint32_t kOpCapability = 17;
constexpr StandIn kCapability = {6022, "CooperativeMatrixKHR", 5357, "CooperativeMatrixNV"};
constexpr StandIn kMulAdd = {4459, "OpCooperativeMatrixMulAddKHR", 5361, "OpCooperativeMatrixMulAddNV"};
constexpr size_t kMulAddMaskAt = 6;
constexpr auto kInstructions = std::to_array<StandIn>({
    {4456, "OpTypeCooperativeMatrixKHR", 5913, "OpAliasScopeListDeclINTEL"},  // A result, and any number of ids.
    {4457, "OpCooperativeMatrixLoadKHR", 5359, "OpCooperativeMatrixLoadNV"},
    {4458, "OpCooperativeMatrixStoreKHR", 5360, "OpCooperativeMatrixStoreNV"},
    kMulAdd,
    {4460, "OpCooperativeMatrixLengthKHR", 5362, "OpCooperativeMatrixLengthNV"},
});

std::string signs_as_text(uint32_t mask) {
  std::string text;
  for (const std::string matrix : {"A", "B", "C", "Result"}) {
    if ((mask & 1) != 0) text += (text.empty() ? " Matrix" : "|Matrix") + matrix + "SignedComponentsKHR";
    mask >>= 1;
  }
  return text.empty() ? " NoneKHR" : text;
}

// Debug information quotes the source, which may say anything.
size_t find_outside_strings(std::string_view text, std::string_view wanted) {
  bool is_in_string = false;
  for (size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    is_in_string ^= text[at] == '"';
    if (!is_in_string && text.substr(at).starts_with(wanted)) return at;
  }
  throw std::runtime_error("SPIRV-Tools cannot disassemble the result");
}

}  // namespace

MatrixStandIns::MatrixStandIns(const std::vector<uint32_t>& module) {
  words_ = edit_instructions(module, [&](std::vector<uint32_t>& instruction) {
    if (opcode_of(instruction) == kOpCapability && instruction[1] == kCapability.number) {
      instruction[1] = kCapability.older_number;
      repairs_.push_back({kCapability.older_name, kCapability.name});
    }
    const auto* const row = std::ranges::find(kInstructions, opcode_of(instruction), &StandIn::number);
    if (row == kInstructions.end()) return;
    repairs_.push_back({row->older_name, row->name});
    if (row->number == kMulAdd.number && instruction.size() > kMulAddMaskAt) {
      repairs_.back().last_operand = signs_as_text(instruction[kMulAddMaskAt]);
      instruction.pop_back();
    }
    set_opcode(instruction, row->older_number);
  });
}

std::string MatrixStandIns::restore(std::string_view text) const {
  std::string restored;
  for (const Repair& repair : repairs_) {
    const size_t start = find_outside_strings(text, ' ' + std::string(repair.stand_in)) + 1;
    const size_t operands = start + repair.stand_in.size();
    const size_t end = text.find('\n', operands);
    restored.append(text, 0, start).append(repair.name).append(text, operands, end - operands);
    restored += repair.last_operand;
    text.remove_prefix(end);
  }
  return restored.append(text);
}

}  // namespace woad::cli
