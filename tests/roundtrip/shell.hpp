// A compute shader in SPIR-V's assembly, for a test to give the body of.
#pragma once

#include <spirv-tools/libspirv.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace woad::test {

// `body` starts within the block `%entry`. `%data` is binding 0, with an array of words, and `%k` is the override 0.
inline std::string in_shell(const std::string& body, const std::string& declarations = "",
                            const std::string& names = "") {
  return R"(
    OpCapability Shader
    %glsl = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    OpName %data "data"
    OpMemberName %Data 0 "words"
    OpName %k "k"
  )" + names +
         R"(
    OpDecorate %words ArrayStride 4
    OpDecorate %Data Block
    OpMemberDecorate %Data 0 Offset 0
    OpDecorate %data DescriptorSet 0
    OpDecorate %data Binding 0
    OpDecorate %k SpecId 0
    %void = OpTypeVoid
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %true = OpConstantTrue %bool
    %u0 = OpConstant %uint 0
    %u1 = OpConstant %uint 1
    %u2 = OpConstant %uint 2
    %u3 = OpConstant %uint 3
    %k = OpSpecConstant %uint 1
    %words = OpTypeRuntimeArray %uint
    %Data = OpTypeStruct %words
    %to_Data = OpTypePointer StorageBuffer %Data
    %to_uint = OpTypePointer StorageBuffer %uint
    %data = OpVariable %to_Data StorageBuffer
    %action = OpTypeFunction %void
  )" + declarations +
         "\n%main = OpFunction %void None %action\n%entry = OpLabel\n" + body + "\nOpFunctionEnd\n";
}

inline std::vector<uint32_t> assemble(const std::string& text) {
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  std::string faults;
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&, const char* fault) { faults += fault; });
  std::vector<uint32_t> words;
  if (!tools.Assemble(text, &words)) throw std::runtime_error(faults);
  return words;
}

}  // namespace woad::test
