// How lifted WGSL reads, and that it turns nothing into an error.
#include <gtest/gtest.h>

#include "roundtrip/shell.hpp"
#include "support/compile.hpp"

namespace woad::test {
namespace {

// `%x` is a word that is known only at run time, and `%f` the same as a float. The code's `%result` is stored.
std::string lifted(const std::string& code, const std::string& declarations = "", const std::string& names = "") {
  const std::string body = "%p = OpAccessChain %to_uint %data %u0 %u0 %x = OpLoad %uint %p %f = OpBitcast %float %x\n";
  return lift_to_wgsl(assemble(in_shell(body + code + "\nOpStore %p %result OpReturn", declarations, names)));
}

std::string body_of(const std::string& wgsl) {
  const size_t start = wgsl.find("fn main() {\n") + 11;
  return wgsl.substr(start, wgsl.find("\n}", start) - start);
}

const std::string kNumbers = R"(
  %u40 = OpConstant %uint 40
  %largest_word = OpConstant %uint 0xffffffff
  %f0 = OpConstant %float 0
  %f1 = OpConstant %float 1
  %largest = OpConstant %float 0x1.fffffep+127
  %infinity = OpConstant %float 0x1p+128
  %nan = OpConstant %float -0x1.8p+128
  %pair = OpTypeArray %uint %u2
  %to_pair = OpTypePointer Private %pair
  %to_part = OpTypePointer Private %uint
  %two = OpVariable %to_pair Private)";

TEST(Printer, NothingFailsBeforeTheShaderRuns) {
  const std::string as_word = " %result = OpBitcast %uint %r";
  for (const std::string& code : std::vector<std::string>{
           "%result = OpUDiv %uint %u1 %u0",
           "%result = OpUMod %uint %x %u0",
           "%result = OpUDiv %uint %x %k",
           "%d = OpIMul %uint %k %u2 %result = OpUDiv %uint %x %d",
           "%result = OpShiftLeftLogical %uint %x %u40",
           "%result = OpShiftLeftLogical %uint %largest_word %u1",
           "%result = OpShiftRightLogical %uint %x %k",
           "%result = OpBitFieldUExtract %uint %x %u40 %u1",
           "%result = OpBitFieldInsert %uint %x %x %k %u1",
           "%result = OpExtInst %uint %glsl UClamp %x %u3 %u1",
           "%result = OpExtInst %uint %glsl UClamp %x %k %u1",
           "%q = OpAccessChain %to_part %two %u3 %result = OpLoad %uint %q",
           "%q = OpAccessChain %to_part %two %k %result = OpLoad %uint %q",
           "%r = OpFDiv %float %f1 %f0" + as_word,
           "%r = OpFAdd %float %largest %largest" + as_word,
           "%c = OpConvertUToF %float %k %r = OpFMul %float %c %largest" + as_word,
           "%c = OpConvertUToF %float %k %r = OpExtInst %float %glsl Log %c" + as_word,
           "%r = OpExtInst %float %glsl SmoothStep %f1 %f1 %f" + as_word,
           "%r = OpExtInst %float %glsl Ldexp %f %largest_word" + as_word,
           "%c = OpBitcast %float %largest_word %r = OpFAdd %float %c %f1" + as_word,
           "%r = OpFAdd %float %infinity %nan" + as_word,
       }) {
    SCOPED_TRACE(code);
    const Module module = Module::check(lifted(code, kNumbers), "").value.value();
    for (const double k : {0, 40}) EXPECT_EQ(describe(module.check_pipeline({.overrides = {{"0", k}}})), "");
  }
}

TEST(Printer, InfinitiesAndNansKeepTheirBits) {
  const std::string wgsl =
      lifted("%a = OpFAdd %float %f %infinity %b = OpFAdd %float %a %nan %result = OpBitcast %uint %b", kNumbers);
  EXPECT_NE(wgsl.find("0x7f800000u"), std::string::npos) << wgsl;
  EXPECT_NE(wgsl.find("0xffc00000u"), std::string::npos) << wgsl;
}

TEST(Printer, ArgumentsNeverLookLikeATemplateList) {
  EXPECT_EQ(body_of(lifted(R"(
    %a = OpULessThan %bool %k %x
    %b = OpUGreaterThan %bool %x %u1
    %both = OpCompositeConstruct %bools %a %b
    %all = OpAll %bool %both
    %result = OpSelect %uint %all %u2 %u3)",
                           "%bools = OpTypeVector %bool 2")),
            R"(
    let value = data.words[0];
    data.words[0] = select(3u, 2u, all(vec2<bool>((k < value), value > 1u)));)");
}

TEST(Printer, PhisBecomeTheVariablesOfAForLoop) {
  EXPECT_EQ(body_of(lifted(R"(
    OpBranch %head
    %head = OpLabel
    %result = OpPhi %uint %x %entry %joined %next
    %i = OpPhi %uint %u0 %entry %more %next
    %goes_on = OpULessThan %bool %i %k
    OpLoopMerge %end %next None
    OpBranchConditional %goes_on %body %end
    %body = OpLabel
    %is_late = OpUGreaterThan %bool %i %u1
    OpSelectionMerge %both None
    OpBranchConditional %is_late %right %both
    %right = OpLabel
    %is_large = OpUGreaterThan %bool %result %u3
    OpBranch %both
    %both = OpLabel
    %adds = OpPhi %bool %is_late %body %is_large %right
    OpSelectionMerge %join None
    OpBranchConditional %adds %add %join
    %add = OpLabel
    %sum = OpIAdd %uint %result %i
    OpBranch %join
    %join = OpLabel
    %joined = OpPhi %uint %sum %add %result %both
    OpBranch %next
    %next = OpLabel
    %more = OpIAdd %uint %i %u1
    OpBranch %head
    %end = OpLabel)",
                           "", R"(OpName %result "total")")),
            R"(
    var total = data.words[0];
    for (var i = 0u; i < k; i++) {
        if i > 1u && total > 3u {
            total += i;
        }
    }
    data.words[0] = total;)");
}

// `x < k ? words[x] : 0`, and `x < k && words[x] > 1`, where that load may also have a second use.
TEST(Printer, AnIndexStaysBehindItsTest) {
  const auto with_arm = [](const std::string& rest, const std::string& merge) {
    return body_of(
        lifted(R"(%fits = OpULessThan %bool %x %k OpSelectionMerge %end None OpBranchConditional %fits %arm %end
      %arm = OpLabel %q = OpAccessChain %to_uint %data %u0 %x %y = OpLoad %uint %q )" +
               rest + " OpBranch %end %end = OpLabel " + merge));
  };
  const std::string both = "%both = OpPhi %bool %fits %entry %more %arm %result = OpSelect %uint %both %u2 %u3";
  const std::string branch = "if value < k {\n        ";
  EXPECT_NE(with_arm("", "%result = OpPhi %uint %u0 %entry %y %arm").find(branch + "value_1 = data.words[value];"),
            std::string::npos);
  EXPECT_NE(with_arm("%more = OpUGreaterThan %bool %y %u1", both).find("value < k && data.words[value] > 1u"),
            std::string::npos);
  EXPECT_NE(with_arm("%z = OpIMul %uint %y %y %more = OpUGreaterThan %bool %z %u1", both)
                .find("{\n        let value_1 = data.words[value];"),
            std::string::npos);
}

TEST(Printer, DerivedConstantsWithoutNamesAreInline) {
  const std::string wgsl = lifted("%result = OpIMul %uint %x %d",
                                  "%c = OpSpecConstantOp %uint IAdd %k %u1 %d = OpSpecConstantOp %uint IMul %c %u2");
  EXPECT_EQ(body_of(wgsl), "\n    data.words[0] *= (k + 1u) * 2u;");
  EXPECT_EQ(wgsl.find("override"), wgsl.rfind("override"));
}

TEST(Printer, MasksAreHexadecimal) {
  EXPECT_EQ(
      body_of(lifted("%low = OpBitwiseAnd %uint %x %u3 %result = OpBitwiseXor %uint %low %largest_word", kNumbers)),
      "\n    data.words[0] = (data.words[0] & 3u) ^ 0xffffffffu;");
}

TEST(Printer, ASelectTakesOneConditionForAllComponents) {
  const std::string code = R"(%c = OpULessThan %bool %x %u2  %cc = OpCompositeConstruct %bool2 %c %c
      %v = OpSelect %uint2 %cc %up %down  %result = OpCompositeExtract %uint %v 1)";
  const std::string declarations = R"(%bool2 = OpTypeVector %bool 2  %uint2 = OpTypeVector %uint 2
      %up = OpConstantComposite %uint2 %u1 %u2  %down = OpConstantComposite %uint2 %u2 %u1)";
  EXPECT_EQ(body_of(lifted(code, declarations)),
            "\n    data.words[0] = select(vec2u(2u, 1u), vec2u(1u, 2u), data.words[0] < 2u).y;");
}

TEST(Printer, ASwitchThatOnlyMergesReturnsGoes) {
  EXPECT_EQ(body_of(lift_to_wgsl(assemble(in_shell(R"(
    OpSelectionMerge %end None OpSwitch %u0 %all
    %all = OpLabel %stops = OpIEqual %bool %k %u1 OpBranchConditional %stops %end %rest
    %rest = OpLabel %p = OpAccessChain %to_uint %data %u0 %u0 OpStore %p %u2 OpBranch %end
    %end = OpLabel OpReturn)")))),
            R"(
    if k == 1u {
        return;
    }
    data.words[0] = 2u;)");
}

TEST(Printer, NamesStayAsFarAsWgslAllows) {
  EXPECT_EQ(body_of(lifted(R"(
    %a = OpIAdd %uint %x %u1
    %b = OpExtInst %uint %glsl UMin %a %u2
    %c = OpIAdd %uint %b %u1
    %d = OpIAdd %uint %c %u1
    %e = OpIAdd %uint %d %u1
    %result = OpIAdd %uint %e %u1)",
                           "", R"(
    OpName %a "loop" OpName %b "min" OpName %c "max" OpName %d "__größe.x" OpName %e "9*/" OpName %result "data")")),
            R"(
    let loop_1 = data.words[0] + 1u;
    let min_1 = min(loop_1, 2u);
    let max = min_1 + 1u;
    let _größe_x = max + 1u;
    let _9__ = _größe_x + 1u;
    let data_1 = _9__ + 1u;
    data.words[0] = data_1;)");
}

}  // namespace
}  // namespace woad::test
