// A `texture_external` becomes three variables in a row: two planes, and a uniform that says how to combine them.
// docs/spirv.md gives the host's side.
#include <algorithm>

#include "lower/lowerer.hpp"

namespace woad::lower {
namespace {

using ir::Role;

constexpr TypeId kVec2f = ir::basic_type(Scalar::kF32, 2);
constexpr TypeId kVec3f = ir::basic_type(Scalar::kF32, 3);
constexpr TypeId kVec4f = ir::basic_type(Scalar::kF32, 4);

// The members of the uniform. A transfer function is the seven numbers of `TransferTerm`, and one of padding.
enum Field : uint8_t {
  kPlaneCount,
  kSkipsColorConversion,
  kYuvToRgb,
  kDecode,
  kEncode,
  kGamut,
  kSampleTransform,
  kLoadTransform,
  kPlane0Min,
  kPlane0Max,
  kPlane1Min,
  kPlane1Max,
  kLastTexel,
  kPlane1Scale,
};
constexpr std::array<std::string_view, 14> kFieldNames = {"plane_count",      "skips_color_conversion",
                                                          "yuv_to_rgb",       "decode",
                                                          "encode",           "gamut",
                                                          "sample_transform", "load_transform",
                                                          "plane0_min",       "plane0_max",
                                                          "plane1_min",       "plane1_max",
                                                          "last_texel",       "plane1_scale"};
enum TransferTerm : uint8_t { kG, kA, kB, kC, kD, kE, kF };

TypeId parameters_type(Lowerer& l) {
  if (l.external_parameters != TypeId::kError) return l.external_parameters;
  const TypeId transfer = l.out.types.array(TypeId::kF32, ir::Extent::fixed(8));
  const TypeId transform = ir::basic_type(Scalar::kF32, 2, 3);
  const NameId name = l.out.names.intern("ExternalTextureParameters");
  std::vector<ir::Member> members;
  for (const TypeId type : {TypeId::kU32, TypeId::kU32, ir::basic_type(Scalar::kF32, 4, 3), transfer, transfer,
                            ir::basic_type(Scalar::kF32, 3, 3), transform, transform, kVec2f, kVec2f, kVec2f, kVec2f,
                            ir::basic_type(Scalar::kU32, 2), kVec2f}) {
    members.push_back({l.out.names.intern(kFieldNames[members.size()]), type});
  }
  return l.external_parameters = l.out.types.add_struct(name, members);
}

class Planes {
 public:
  Planes(Lowerer& l, ValueId plane0) : l_(l), plane0_(plane0), parameters_(root_place(l, variable(2))) {}

  ValueId field(Field which) { return load_place(l_, part_place(l_, parameters_, which)); }

  ValueId load(ValueId coords) {
    const ValueId visible = l_.convert(l_.binary(Op::kMin, coords, field(kLastTexel)), Scalar::kF32);
    const ValueId at = l_.emit(Op::kRound, kVec2f, {transform(kLoadTransform, visible)});
    return combine([&](uint32_t plane) {
      ir::TextureOperands operands;
      operands[Role::kTexture] = variable(plane);
      operands[Role::kCoords] =
          float_to_integer(l_, plane == 0 ? at : l_.binary(Op::kMultiply, at, field(kPlane1Scale)), Scalar::kU32);
      operands[Role::kLevel] = l_.u32(0);
      return load_texel(l_, kVec4f, operands);
    });
  }

  ValueId sample(ValueId sampler, ValueId coords) {
    const ValueId at = transform(kSampleTransform, coords);
    return combine([&](uint32_t plane) {
      const ValueId low = field(plane == 0 ? kPlane0Min : kPlane1Min);
      ir::TextureOperands operands;
      operands[Role::kTexture] = variable(plane);
      operands[Role::kSampler] = sampler;
      operands[Role::kCoords] = clamp(l_, at, low, field(plane == 0 ? kPlane0Max : kPlane1Max));
      operands[Role::kLevel] = l_.zero(TypeId::kF32);
      return emit_texture_op(l_, Op::kTextureSampleLevel, kVec4f, operands);
    });
  }

 private:
  [[nodiscard]] ValueId variable(uint32_t index) const { return ValueId{raw(plane0_) + index}; }
  ValueId one() { return l_.number(TypeId::kF32, 1); }

  ValueId transform(Field matrix, ValueId coords) {
    return l_.emit(Op::kMultiply, kVec2f, {field(matrix), l_.emit(Op::kConstruct, kVec3f, {coords, one()})});
  }

  // sign(v) * (|v| < D ? C * |v| + F : pow(A * |v| + B, G) + E)
  ValueId transfer(Field function, ValueId color) {
    const PlaceId terms = part_place(l_, parameters_, function);
    const auto term = [&](TransferTerm which) {
      return l_.widen(load_place(l_, part_place(l_, terms, which)), kVec3f);
    };
    const ValueId size = l_.emit(Op::kAbs, kVec3f, {color});
    const ValueId line = l_.emit(Op::kFma, kVec3f, {term(kC), size, term(kF)});
    const ValueId power = l_.emit(Op::kPow, kVec3f, {l_.emit(Op::kFma, kVec3f, {term(kA), size, term(kB)}), term(kG)});
    const ValueId curve = l_.binary(Op::kAdd, power, term(kE));
    const ValueId chosen = l_.select(l_.compare(Op::kLess, size, term(kD)), line, curve);
    return l_.binary(Op::kMultiply, chosen, l_.emit(Op::kSign, kVec3f, {color}));
  }

  template <typename Fetch>
  ValueId combine(Fetch fetch) {
    const ValueId first = fetch(0);
    const auto from_yuv = [&] {
      const ValueId yuv = l_.emit(Op::kConstruct, kVec4f, {l_.member(first, 0), l_.swizzle(fetch(1), {0, 1}), one()});
      return l_.emit(Op::kConstruct, kVec4f, {l_.emit(Op::kMultiply, kVec3f, {yuv, field(kYuvToRgb)}), one()});
    };
    const ValueId color = l_.choose(
        l_.compare(Op::kEqual, field(kPlaneCount), 1), kVec4f, [&] { return first; }, from_yuv);
    const auto converted = [&] {
      const ValueId linear = transfer(kDecode, l_.swizzle(color, {0, 1, 2}));
      const ValueId encoded = transfer(kEncode, l_.emit(Op::kMultiply, kVec3f, {field(kGamut), linear}));
      return l_.emit(Op::kConstruct, kVec4f, {encoded, l_.member(color, 3)});
    };
    return l_.choose(
        l_.compare(Op::kNotEqual, field(kSkipsColorConversion), 0), kVec4f, [&] { return color; }, converted);
  }

  Lowerer& l_;
  ValueId plane0_;
  PlaceId parameters_;
};

}  // namespace

// After an error there is one target.
ValueId add_external_texture(Lowerer& l, ir::Global global, std::span<const ir::Binding> targets) {
  global.type = ir::with_store_type(global.type, l.out.types.texture({}));
  global.binding = targets.front();
  const ValueId plane0 = add_global(l, global);
  global.binding = targets[targets.size() / 2];
  global.name = l.out.names.intern("external_plane1");
  global.part = 1;
  add_global(l, global);
  global.binding = targets.back();
  global.name = l.out.names.intern("external_parameters");
  global.part = 2;
  global.type = ir::pointer_type(Space::kUniform, parameters_type(l), ir::Access::kRead);
  add_global(l, global);
  return plane0;
}

ValueId lower_external_call(Lowerer& l, Op op, const ir::TextureOperands& operands) {
  if (op == Op::kTextureDimensions) {
    return l.binary(Op::kAdd, Planes(l, operands[Role::kTexture]).field(kLastTexel), 1);
  }
  const bool loads = op == Op::kTextureLoad;
  Callee callee(l, loads ? Job::kLoadExternal : Job::kSampleExternal);
  callee.key.add(raw(operands[Role::kTexture]));
  callee.arguments.add(loads ? l.as_unsigned(operands[Role::kCoords]) : operands[Role::kCoords]);
  if (!loads) pass_handle(l, operands[Role::kSampler], callee);
  return l.call(callee, kVec4f);
}

void make_external_helper(Lowerer& l, Job job, KeyReader key) {
  const bool loads = job == Job::kLoadExternal;
  l.function.name = l.out.names.intern(loads ? "load_external" : "sample_external");
  l.function.result = kVec4f;
  const ValueId coords = l.parameter(loads ? ir::basic_type(Scalar::kU32, 2) : kVec2f);
  Planes texture(l, key.next<ValueId>());
  if (loads) return l.jump(Op::kReturn, texture.load(coords));
  const Lowered sampler = receive_handle(l, key);
  l.jump(Op::kReturn,
         texture.sample(sampler.value != ValueId::kNone ? sampler.value : load_place(l, sampler.place), coords));
}

}  // namespace woad::lower
