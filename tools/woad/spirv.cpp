#include "spirv.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <spirv-tools/libspirv.hpp>
#include <stdexcept>

#include "matrix_text.hpp"
#include "report.hpp"
#include "text.hpp"
#include "words.hpp"

namespace woad::cli {
namespace {

constexpr uint32_t kOpEntryPoint = 15;
constexpr size_t kMaxInstructionWords = 0xFFFF;

spv_target_env environment_for(SpirvVersion version) {
  switch (version) {
    case SpirvVersion::k1_3: return SPV_ENV_VULKAN_1_1;
    case SpirvVersion::k1_4: return SPV_ENV_VULKAN_1_1_SPIRV_1_4;
    case SpirvVersion::k1_5: return SPV_ENV_VULKAN_1_2;
    case SpirvVersion::k1_6: break;
  }
  return SPV_ENV_VULKAN_1_3;
}

// Its words are the opcode, the stage, the function, the name and then the interface.
std::vector<uint32_t> with_name(std::span<const uint32_t> entry_point, std::string_view name) {
  constexpr size_t kNameAt = 3;
  std::vector<uint32_t> words(entry_point.begin(), entry_point.begin() + kNameAt);
  words.resize(kNameAt + name.size() / 4 + 1);
  for (size_t i = 0; i < name.size(); ++i) words[kNameAt + i / 4] |= static_cast<uint32_t>(name[i]) << (8 * (i % 4));
  const auto last_of_name = std::ranges::find_if(entry_point.subspan(kNameAt), [](uint32_t w) { return w >> 24 == 0; });
  words.insert(words.end(), last_of_name + 1, entry_point.end());
  if (words.size() > kMaxInstructionWords) {
    throw std::runtime_error("--rename-all: an entry point has no room for the name");
  }
  set_opcode(words, kOpEntryPoint);
  return words;
}

bool tools_know_matrices() {
  std::vector<uint32_t> words;
  return spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6).Assemble("OpCapability CooperativeMatrixKHR", &words);
}

std::string text_from_tools(const std::vector<uint32_t>& words) {
  std::string text;
  const uint32_t style = SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT;
  if (!spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6).Disassemble(words, &text, style)) {
    throw std::runtime_error("SPIRV-Tools cannot disassemble the result");
  }
  return text;
}

// Assembly has its version only in the comment that a disassembler puts first.
spv_target_env environment_of(std::string_view assembly) {
  constexpr std::string_view kComment = "; Version: 1.";
  constexpr std::array kByMinor = {SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2,
                                   SPV_ENV_UNIVERSAL_1_3, SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5};
  const size_t at = assembly.substr(0, assembly.find("Op")).find(kComment);
  const std::string_view minor = at == std::string_view::npos ? "" : assembly.substr(at + kComment.size(), 1);
  const size_t index = minor.empty() ? kByMinor.size() : static_cast<size_t>(minor[0] - '0');
  return index < kByMinor.size() ? kByMinor[index] : SPV_ENV_UNIVERSAL_1_6;
}

}  // namespace

bool is_spirv(std::string_view bytes) { return bytes.starts_with("\3\2#\7") || bytes.starts_with("\7#\2\3"); }

Result<std::string> assemble(std::string_view text, const std::string& file) {
  Diagnostic problem = {.code = "bad-assembly", .file = file};
  if (const size_t nul = text.find('\0'); nul != std::string_view::npos) {
    problem.message = is_spirv(text) ? "this is a SPIR-V binary, and not text" : "SPIR-V assembly cannot hold a NUL";
    return {std::nullopt, {problem}};
  }
  const std::string_view code = without_byte_order_mark(text);
  spvtools::SpirvTools tools(environment_of(code));
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t& place, const char* message) {
    problem.location = location_in(file, code, place.index, code.find_first_of(" \t\r\n", place.index));
    problem.message = "SPIRV-Tools cannot assemble this: " + printable(message);
  });
  std::vector<uint32_t> words;
  if (!tools.Assemble(code.data(), code.size(), &words, SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS)) {
    return {std::nullopt, {problem}};
  }
  return {bytes_of(words)};
}

std::string disassemble(const std::vector<uint32_t>& words) {
  if (tools_know_matrices()) return text_from_tools(words);
  const MatrixStandIns stand_ins(words);
  return stand_ins.restore(text_from_tools(stand_ins.words()));
}

std::optional<std::string> why_tools_cannot_validate(const std::vector<uint32_t>& words) {
  if (tools_know_matrices() || MatrixStandIns(words).empty()) return std::nullopt;
  return std::string("this woad was built with SPIRV-Tools ") + spvSoftwareVersionString() +
         ", which predates SPV_KHR_cooperative_matrix";
}

std::optional<std::string> find_invalid(const std::vector<uint32_t>& words, SpirvVersion version) {
  std::string complaint;
  spvtools::SpirvTools tools(environment_for(version));
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* message) { complaint = message; });
  if (tools.Validate(words)) return std::nullopt;
  return complaint.erase(complaint.find_last_not_of('\n') + 1);
}

std::vector<uint32_t> rename_entry_points(const std::vector<uint32_t>& words) {
  std::map<uint32_t, size_t> count_by_stage;
  return edit_instructions(words, [&](std::vector<uint32_t>& instruction) {
    if (opcode_of(instruction) != kOpEntryPoint) return;
    const size_t earlier = count_by_stage[instruction[1]]++;
    instruction = with_name(instruction, "tint_entry_point" + (earlier == 0 ? "" : '_' + std::to_string(earlier)));
  });
}

}  // namespace woad::cli
