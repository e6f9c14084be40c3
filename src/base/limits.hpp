// Every limit on a shader. docs/limits.md lists them for users.
#pragma once

#include <cstdint>

namespace woad::limits {

inline constexpr uint32_t kSourceBytes = 16U << 20;
inline constexpr uint32_t kTokens = 4'000'000;
inline constexpr uint32_t kNameBytes = 16384;
inline constexpr uint32_t kErrors = 100;
inline constexpr uint32_t kPathSegments = 64;
inline constexpr uint32_t kLinkedFiles = 16384;  // Together they are held to the limits of one source.

// These three bound all recursion. Chains of binary operators, `else if` and calls are walked by loops.
inline constexpr uint32_t kExpressionDepth = 512;
inline constexpr uint32_t kBlockDepth = 255;
inline constexpr uint32_t kTypeDepth = 250;

inline constexpr uint32_t kStageVariables = 256;           // Inputs, or outputs, of an entry point.
inline constexpr uint32_t kAllStageVariables = 1'000'000;  // Of all entry points together.
inline constexpr uint32_t kTypeBytes = UINT32_MAX;
inline constexpr uint32_t kSubgroupMatrixSide = 16384;
inline constexpr uint32_t kEvaluatedComponents = 4'000'000;  // Of the vectors and matrices in constant arithmetic.
inline constexpr uint32_t kAnalysisSteps = 40'000'000;       // Of the uniformity analysis, and of the alias analysis.
inline constexpr uint32_t kVariableUses =
    10'000'000;  // Pairs of a global, and an entry point or function that reaches it.
inline constexpr uint32_t kLoweredInstructions = 4'000'000;
inline constexpr uint32_t kSpirvBytes = 32U << 20;  // Of a binary that is read.
inline constexpr uint32_t kLiftingSteps = 4'000'000;
inline constexpr uint32_t kTextBytes = 128U << 20;
inline constexpr uint32_t kTextNesting = 200;  // Clang and DXC allow 256 brackets, with those of expressions.
inline constexpr uint32_t kDepthRangeOffset = 65536;
inline constexpr uint32_t kReflectionBytes = 64U << 20;
inline constexpr uint32_t kReflectedConstantParts = 1'000'000;  // The values of constants past this are left out.

// These keep within "Universal Limits" of SPIR-V, with room for what lowering adds.
inline constexpr uint32_t kBranchDepth = 1000;
inline constexpr uint32_t kStructMembers = 16383;
inline constexpr uint32_t kCaseSelectors = 16383;
inline constexpr uint32_t kParameters = 255;
inline constexpr uint32_t kArguments = 65000;
inline constexpr uint32_t kGlobalVariables = 48000;

// The "Universal Limits" that only the writer can check.
inline constexpr uint32_t kSpirvIds = 4'194'303;
inline constexpr uint32_t kSpirvGlobalVariables = 65535;
inline constexpr uint32_t kSpirvFunctionVariables = 524'287;
inline constexpr uint32_t kSpirvNameWords = 16U << 20;  // Names past this are left out.

}  // namespace woad::limits
