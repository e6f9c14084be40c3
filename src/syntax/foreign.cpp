#include "syntax/foreign.hpp"

#include <algorithm>
#include <array>

namespace woad::syntax {
namespace {

// `names` has a space after each. A name that is in no row translates to the empty text, which is the least of all.
struct Translation {
  std::string_view names;
  std::string_view wgsl;
};
template <size_t kCount>
std::string_view translate(const std::array<Translation, kCount>& table, std::string_view name) {
  for (const Translation& row : table) {
    for (std::string_view rest = row.names; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
      if (rest.substr(0, rest.find(' ')) == name) return row.wgsl;
    }
  }
  return "";
}

constexpr auto kScalarTypes = std::to_array<Translation>({
    {"float ", "f32"},
    {"half float16_t ", "f16"},
    {"int ", "i32"},
    {"uint ", "u32"},
    {"bool ", "bool"},
});
constexpr auto kGlslVectors = std::to_array<Translation>({
    {"vec ", "f32"},
    {"ivec ", "i32"},
    {"uvec ", "u32"},
    {"bvec ", "bool"},
});

// One name stands for the other.
constexpr auto kRenamed = std::to_array<Translation>({
    {"lerp ", "mix"},
    {"frac ", "fract"},
    {"mad ", "fma"},
    {"rsqrt ", "inverseSqrt"},
    {"roundEven rint ", "round"},
    {"fabs ", "abs"},
    {"ddx dFdx ", "dpdx"},
    {"ddy dFdy ", "dpdy"},
    {"ddx_coarse dFdxCoarse ", "dpdxCoarse"},
    {"ddy_coarse dFdyCoarse ", "dpdyCoarse"},
    {"ddx_fine dFdxFine ", "dpdxFine"},
    {"ddy_fine dFdyFine ", "dpdyFine"},
    {"bitCount countbits ", "countOneBits"},
    {"bitfieldReverse ", "reverseBits"},
    {"bitfieldExtract ", "extractBits"},
    {"bitfieldInsert ", "insertBits"},
    {"findMSB firstbithigh ", "firstLeadingBit"},
    {"findLSB firstbitlow ", "firstTrailingBit"},
    {"asuint floatBitsToUint ", "bitcast<u32>"},
    {"asint floatBitsToInt ", "bitcast<i32>"},
    {"asfloat uintBitsToFloat intBitsToFloat ", "bitcast<f32>"},
    {"packHalf2x16 ", "pack2x16float"},
    {"unpackHalf2x16 ", "unpack2x16float"},
    {"packUnorm4x8 ", "pack4x8unorm"},
    {"unpackUnorm4x8 ", "unpack4x8unorm"},
    {"barrier GroupMemoryBarrierWithGroupSync ", "workgroupBarrier"},
    {"memoryBarrierBuffer DeviceMemoryBarrierWithGroupSync ", "storageBarrier"},
    {"texelFetch imageLoad ", "textureLoad"},
    {"imageStore ", "textureStore"},
    {"textureSize imageSize ", "textureDimensions"},
    {"InterlockedAdd ", "atomicAdd"},
    {"SamplerState ", "sampler"},
    {"SamplerComparisonState ", "sampler_comparison"},
    {"storage_buffer ", "storage"},
    {"push_constant ", "immediate"},
    {"numthreads ", "workgroup_size"},
    {"vertex_id vertex_idx SV_VertexID ", "vertex_index"},
    {"instance_id instance_idx SV_InstanceID ", "instance_index"},
    {"frag_coord SV_Position ", "position"},
    {"SV_DispatchThreadID ", "global_invocation_id"},
});

constexpr auto kRenamedKeywords = std::to_array<Translation>({
    {"static_assert ", "const_assert"},
    {"elseif elif elsif ", "else if"},
    {"function func def ", "fn"},
});

constexpr auto kKeywordAdvice = std::to_array<Translation>({
    {"uniform cbuffer ConstantBuffer ",
     "declare `@group(0) @binding(0) var<uniform> name: Type;`, or a plain `var` for a texture or sampler"},
    {"column_major ", "WGSL's matrices are always by column; a subgroup matrix's layout is spelled `col_major`"},
    {"layout ", "WGSL has attributes for this: `@location(0)`, `@group(0) @binding(0)`, `@workgroup_size(64)`"},
    {"precision highp mediump lowp ", "WGSL has no precision qualifiers; the type says it, as `f32` or `f16`"},
    {"static ", "declare a `const`, or a `var<private>` if it changes"},
    {"type typedef using ", "name a type with `alias Name = Type;`"},
    {"import use ", "WGSL has no imports, but WESL has: a file whose name ends in `.wesl` may use `import a::b;`"},
    {"class ", "declare a `struct`"},
    {"enum ", "WGSL has no enums; declare a `const` for each value"},
    {"do ", "write `loop { ... continuing { break if !condition; } }`"},
    {"fallthrough ", "a case never falls through; list the selectors together, as in `case 1, 2 { ... }`"},
    {"sampler2D Texture2D ", "declare a `texture_2d<f32>`, and a `sampler` of its own"},
    {"image2D RWTexture2D ", "declare a storage texture, such as `texture_storage_2d<rgba8unorm, write>`"},
    {"StructuredBuffer RWStructuredBuffer ",
     "declare `@group(0) @binding(0) var<storage, read_write> name: array<T>;`"},
    {"in out input output varying attribute ",
     "inputs are the parameters of an entry point, and outputs its result, each with `@location` or `@builtin`"},
    {"groupshared shared threadgroup ", "declare `var<workgroup> name: Type;` at module scope"},
    {"pub export inline ", "remove it: every declaration at module scope is visible in the whole module"},
});

constexpr auto kAdvice = std::to_array<Translation>({
    {"void ", "a function that returns nothing has no `->` and no return type"},
    {"double f64 ", "WGSL has no 64-bit floats; use `f32`"},
    {"i8 u8 i16 u16 i64 u64 usize long short char ", "the integer types of WGSL are `i32` and `u32`"},
    {"subgroup_matrix ", "there are `subgroup_matrix_left`, `subgroup_matrix_right` and `subgroup_matrix_result`"},
    {"subgroupMatrixScalarDivide ", "use `subgroupMatrixScalarMultiply`, with `1.0 / x`"},
    {"mul ", "multiply matrices and vectors with `*`"},
    {"fmod ", "use the `%` operator"},
    {"mod ", "GLSL's `mod(x, y)` is `x - y * floor(x / y)`; the `%` operator differs from it for negative numbers"},
    {"rcp ", "write `1.0 / x`"},
    {"log10 ", "write `log(x) / log(10.0)`"},
    {"inverse ", "WGSL has no matrix inverse; compute it on the host, or write a function for it"},
    {"isnan isinf isNan isInf isFinite ", "WGSL has no such test, since a GPU may assume that every float is finite"},
    {"lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual ",
     "the operators `<`, `==` and the like compare vectors by component"},
    {"not ", "use the `!` operator"},
    {"ignore ", "to drop a value, write `_ = value;`"},
    {"clip ", "write `if x < 0.0 { discard; }`"},
    {"PI M_PI ", "WGSL has no predeclared constants; add `const PI = 3.141592653589793;`"},
    {"texture texture2D textureCube tex2D Sample ", "sample with `textureSample(texture, sampler, coords)`"},
    {"textureLod SampleLevel ", "sample with `textureSampleLevel(texture, sampler, coords, level)`"},
    {"block ", "remove it: a struct needs no attribute to be used in a buffer"},
    {"stride ", "to space the elements of an array, wrap each in a struct whose member has `@size`"},
    {"stage ", "name the stage itself: `@vertex`, `@fragment` or `@compute`"},
    {"gl_Position ", "return the position from the vertex shader, as `-> @builtin(position) vec4f`"},
    {"gl_FragColor fragColor ", "return the color from the fragment shader, as `-> @location(0) vec4f`"},
    {"gl_FragDepth ", "return it from the fragment shader, as `@builtin(frag_depth)`"},
    {"gl_FragCoord ", "take it as a parameter of the fragment shader: `@builtin(position) position: vec4f`"},
    {"gl_FrontFacing ", "take it as a parameter of the fragment shader: `@builtin(front_facing) is_front: bool`"},
    {"gl_VertexID gl_VertexIndex ", "take it as a parameter: `@builtin(vertex_index) index: u32`"},
    {"gl_InstanceID gl_InstanceIndex ", "take it as a parameter: `@builtin(instance_index) index: u32`"},
    {"gl_GlobalInvocationID ", "take it as a parameter: `@builtin(global_invocation_id) id: vec3u`"},
    {"gl_LocalInvocationID ", "take it as a parameter: `@builtin(local_invocation_id) id: vec3u`"},
    {"gl_LocalInvocationIndex ", "take it as a parameter: `@builtin(local_invocation_index) index: u32`"},
    {"gl_WorkGroupID ", "take it as a parameter: `@builtin(workgroup_id) id: vec3u`"},
});

bool is_size(char digit) { return digit >= '2' && digit <= '4'; }

std::string renamed(std::string_view name) {
  const std::string type = foreign_type(name);
  return type.empty() ? std::string(std::max(translate(kRenamed, name), translate(kRenamedKeywords, name))) : type;
}

std::string_view advice_for(std::string_view name) {
  return std::max(translate(kAdvice, name), translate(kKeywordAdvice, name));
}

}  // namespace

std::string foreign_type(std::string_view name) {
  const std::string_view whole = translate(kScalarTypes, name);
  if (!whole.empty()) return std::string(whole == name ? "" : whole);
  if (name.size() < 4 || !is_size(name.back())) return "";
  const std::string_view shape = name.substr(name.size() - 3);
  if (is_size(shape[0]) && shape[1] == 'x') {
    const std::string_view scalar = translate(kScalarTypes, name.substr(0, name.size() - 3));
    return scalar.starts_with('f') ? woad::format("mat{}{}", shape, scalar == "f16" ? 'h' : 'f') : "";
  }
  const std::string_view stem = name.substr(0, name.size() - 1);
  if (stem == "mat") return woad::format("mat{0}x{0}f", name.back());
  const std::string_view scalar = std::max(translate(kScalarTypes, stem), translate(kGlslVectors, stem));
  if (scalar.empty()) return "";
  return woad::format("vec{}{}", name.back(),
                      scalar == "bool"  ? "<bool>"
                      : scalar == "f16" ? "h"
                                        : scalar.substr(0, 1));
}

std::string native_type(std::string_view name) {
  const std::string type = foreign_type(name);
  return type.empty() ? std::string(name) : type;
}

bool looks_like_type(std::string_view name) {
  const bool is_sized_scalar =
      name.size() == 3 && (name.ends_with("32") || name.ends_with("16") || name.ends_with("64"));
  return !foreign_type(name).empty() || is_sized_scalar || name == "bool" || name == "double" || name == "auto" ||
         name.starts_with("vec") || name.starts_with("mat") || (!name.empty() && name[0] >= 'A' && name[0] <= 'Z');
}

bool is_foreign_keyword(std::string_view name) {
  return !translate(kRenamedKeywords, name).empty() || !translate(kKeywordAdvice, name).empty();
}

bool is_foreign(std::string_view name) { return !renamed(name).empty() || !advice_for(name).empty(); }

bool advise_on_foreign(Report report, std::string_view name, Span span) {
  if (const std::string wgsl = renamed(name); !wgsl.empty()) {
    report.guess(span, wgsl, woad::format("in WGSL this is `{}`", wgsl));
    return true;
  }
  const std::string_view advice = advice_for(name);
  if (!advice.empty()) report.help("{}", advice);
  return !advice.empty();
}

}  // namespace woad::syntax
