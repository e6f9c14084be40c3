// What the reader says about a binary: what is wrong or missing, and where.
#include "base/unicode.hpp"
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

struct Feature {
  uint32_t first;
  uint32_t last;
  std::string_view name;
};

// Some are numbers, since they are newer than the oldest headers that woad builds with.
constexpr auto kInstructionFeatures = std::to_array<Feature>({
    {spv::OpImageTexelPointer, spv::OpImageTexelPointer, "atomics on an image"},
    {spv::OpPtrAccessChain, spv::OpPtrAccessChain, "pointer arithmetic"},
    {spv::OpImageQueryLod, spv::OpImageQueryLod, "a query for the level of detail"},
    {spv::OpConvertPtrToU, spv::OpConvertPtrToU, "physical pointers"},
    {spv::OpConvertUToPtr, spv::OpConvertUToPtr, "physical pointers"},
    {spv::OpEmitVertex, spv::OpEndStreamPrimitive, "the geometry stage"},
    {spv::OpImageSparseSampleImplicitLod, spv::OpImageSparseTexelsResident, "sparse textures"},
    {spv::OpImageSparseRead, spv::OpImageSparseRead, "sparse textures"},
    {spv::OpPtrEqual, spv::OpPtrDiff, "a comparison of pointers"},
    {spv::OpSubgroupBallotKHR, spv::OpSubgroupAllEqualKHR, "the subgroup extensions from before Vulkan 1.1"},
    {spv::OpGroupNonUniformRotateKHR, spv::OpGroupNonUniformRotateKHR, "a rotation within a subgroup"},
    {spv::OpTraceRayKHR, spv::OpTerminateRayKHR, "ray tracing"},
    {spv::OpSDot, spv::OpSUDotAccSat, "a saturating or mixed integer dot product"},
    {4456, 4460, "cooperative matrices"},
    {spv::OpTypeRayQueryKHR, spv::OpRayQueryGetIntersectionTypeKHR, "ray queries"},
    {spv::OpReadClockKHR, spv::OpReadClockKHR, "the shader clock"},
    {spv::OpReportIntersectionKHR, spv::OpExecuteCallableNV, "ray tracing"},
    {spv::OpTypeCooperativeMatrixNV, spv::OpCooperativeMatrixLengthNV, "cooperative matrices"},
    {spv::OpBeginInvocationInterlockEXT, spv::OpEndInvocationInterlockEXT, "fragment shader interlock"},
    {spv::OpIsHelperInvocationEXT, spv::OpIsHelperInvocationEXT, "a test for helper invocations"},
    {spv::OpAtomicFMinEXT, spv::OpAtomicFMaxEXT, "atomics on floats"},
    {spv::OpRayQueryGetRayTMinKHR, spv::OpRayQueryGetIntersectionWorldToObjectKHR, "ray queries"},
    {spv::OpAtomicFAddEXT, spv::OpAtomicFAddEXT, "atomics on floats"},
});

constexpr auto kBuiltinFeatures = std::to_array<Feature>({
    {spv::BuiltInClipDistance, spv::BuiltInClipDistance, "the built-in `ClipDistance` as an input"},
    {spv::BuiltInCullDistance, spv::BuiltInCullDistance, "the built-in `CullDistance`"},
    {spv::BuiltInLayer, spv::BuiltInLayer, "the built-in `Layer`"},
    {spv::BuiltInViewportIndex, spv::BuiltInViewportIndex, "the built-in `ViewportIndex`"},
    {spv::BuiltInPointCoord, spv::BuiltInPointCoord, "the built-in `PointCoord`"},
    {spv::BuiltInSamplePosition, spv::BuiltInSamplePosition, "the built-in `SamplePosition`"},
    {spv::BuiltInHelperInvocation, spv::BuiltInHelperInvocation, "the built-in `HelperInvocation`"},
    {spv::BuiltInDrawIndex, spv::BuiltInDrawIndex, "the built-in `DrawIndex`"},
    {spv::BuiltInPrimitiveShadingRateKHR, spv::BuiltInPrimitiveShadingRateKHR, "variable-rate shading"},
    {spv::BuiltInDeviceIndex, spv::BuiltInDeviceIndex, "the built-in `DeviceIndex`"},
    {spv::BuiltInViewIndex, spv::BuiltInViewIndex, "multiview's built-in `ViewIndex`"},
    {spv::BuiltInShadingRateKHR, spv::BuiltInShadingRateKHR, "variable-rate shading"},
    {spv::BuiltInFragStencilRefEXT, spv::BuiltInFragStencilRefEXT, "a stencil reference as an output"},
    {spv::BuiltInFullyCoveredEXT, spv::BuiltInFullyCoveredEXT, "conservative rasterization"},
    {spv::BuiltInBaryCoordKHR, spv::BuiltInBaryCoordNoPerspKHR, "barycentric coordinates"},
});

constexpr auto kStageFeatures = std::to_array<Feature>({
    {spv::ExecutionModelTessellationControl, spv::ExecutionModelTessellationEvaluation, "a tessellation stage"},
    {spv::ExecutionModelGeometry, spv::ExecutionModelGeometry, "the geometry stage"},
    {spv::ExecutionModelKernel, spv::ExecutionModelKernel, "OpenCL's kernel model"},
    {spv::ExecutionModelTaskNV, spv::ExecutionModelMeshNV, "a mesh shading stage"},
    {spv::ExecutionModelRayGenerationKHR, spv::ExecutionModelCallableKHR, "a ray tracing stage"},
    {spv::ExecutionModelTaskEXT, spv::ExecutionModelMeshEXT, "a mesh shading stage"},
});

std::string find_feature(std::span<const Feature> features, std::string_view what, uint32_t code) {
  for (const Feature& feature : features) {
    if (code >= feature.first && code <= feature.last) return std::string(feature.name);
  }
  return woad::format("{} {}", what, code);
}

std::string quote_name(std::string_view name) {
  constexpr size_t kLongest = 80;
  return woad::format("`{}`", printable(name.substr(0, std::min(kLongest, name.find('(')))));
}

std::string quote_id(const Reader& r, Id id) {
  const std::string_view name = r.binary.name(id);
  return name.empty() ? woad::format("%{}", id) : quote_name(name);
}

std::string describe_user(const Reader& r) {
  if (r.at.op() == spv::OpEntryPoint) return "the entry point " + quote_name(text_at(r.at, 2));
  if (r.source != nullptr) return "the function " + quote_id(r, r.source->definition.result());
  return r.subject != 0 ? "the variable " + quote_id(r, r.subject) : "the module";
}

// SPIR-V's own debug information: the last OpLine of the function before the instruction.
std::string describe_line(const Reader& r) {
  if (r.source == nullptr) return "";
  Instruction line;
  for (Instruction next = r.source->definition; next.words() < r.at.words(); next = next.next()) {
    if (next.op() == spv::OpLine || next.op() == spv::OpNoLine) line = next;
  }
  const Instruction file = r.binary.definition(line[0]);
  return file.op() == spv::OpString ? woad::format(", from line {} of {}", line[1], quote_name(text_at(file, 1))) : "";
}

Report locate(const Reader& r, Report report) {
  if (r.at == Instruction()) return report;
  return report.note({}, "the instruction is at byte {:#x}, as `spirv-dis --offsets` shows{}",
                     r.binary.offset(r.at) * sizeof(uint32_t), describe_line(r));
}

Report fail(Reader& r, Code code, const std::string& message) {
  if (std::exchange(r.has_failed, true)) return {};
  return locate(r, r.diagnostics.error({}, code, "{}", message));
}

ValueId stand_in(Reader& r) { return ir::make_value(r.module.constants.integer(TypeId::kU32, 0)); }

}  // namespace

ValueId corrupt(Reader& r, std::string_view why) {
  const Report report = fail(r, Code::kInvalidSpirv, woad::format("this is not valid SPIR-V: {}", why));
  if (r.source != nullptr) report.note({}, "it is in the function {}", quote_id(r, r.source->definition.result()));
  return stand_in(r);
}

ValueId unsupported(Reader& r, std::string_view feature, std::string_view help) {
  if (r.has_failed) return stand_in(r);
  const Report report = fail(r, Code::kUnsupportedSpirv,
                             woad::format("{} uses {}, which WGSL cannot express", describe_user(r), feature));
  if (r.source != nullptr && r.subject != 0) report.note({}, "it is in the variable {}", quote_id(r, r.subject));
  if (!help.empty()) report.help("{}", help);
  return stand_in(r);
}

ValueId past_limit(Reader& r, std::string_view what) {
  fail(r, Code::kPastLimit, woad::format("{}, which is past woad's limits", what));
  return stand_in(r);
}

ValueId wrong_id(Reader& r, Id id, std::string_view wanted) {
  if (r.has_failed) return stand_in(r);
  const Node& node = r[id];
  if (node.kind == Kind::kRefused) {
    if (node.definition.op() == spv::OpVariable) r.subject = id;
    return unsupported(r, r.refusals[node.index]);
  }
  if (node.definition != Instruction()) return corrupt(r, woad::format("%{} is not {} here", id, wanted));
  if (r.binary.first_unknown != Instruction()) return unsupported(r, feature_of(r.binary.first_unknown.op()));
  return corrupt(r, id == 0 ? "an instruction lacks an operand" : woad::format("%{} is not defined", id));
}

ValueId wrong_types(Reader& r) { return corrupt(r, "an instruction's operands or result have the wrong type"); }

void warn(Reader& r, std::string_view message, std::string_view help) {
  if (r.has_failed || r.diagnostics.is_full(Level::kWarning)) return;
  for (const Finding& finding : r.diagnostics.findings()) {
    if (finding.message == message) return;
  }
  const Report report =
      locate(r, r.diagnostics.report(Level::kWarning, {}, Code::kInexactSpirv, "{}", printable(message)));
  if (!help.empty()) report.help("{}", help);
}

std::string feature_of(spv::Op op) { return find_feature(kInstructionFeatures, "the instruction with opcode", op); }
std::string feature_of(spv::BuiltIn builtin) { return find_feature(kBuiltinFeatures, "the built-in value", builtin); }
std::string feature_of(spv::ExecutionModel model) { return find_feature(kStageFeatures, "the execution model", model); }

}  // namespace woad::lift
