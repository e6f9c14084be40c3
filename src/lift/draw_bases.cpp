// `BaseVertex` and `BaseInstance`. WGSL has neither, so only a sum in which they cancel has a value: Slang's
// `SV_VertexID + SV_StartVertexLocation` is `VertexIndex - BaseVertex + BaseVertex`. Any other use is an error.
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

bool has_base(const Reader& r, Id id) { return r.kind(id) == Kind::kBaseSum; }

BaseSum as_sum(Reader& r, Id id, TypeId type) {
  BaseSum sum = has_base(r, id) ? r.base_sums[r[id].index] : BaseSum{value(r, id)};
  sum.rest = retype(r, sum.rest, type);
  return sum;
}

void define_sum(Reader& r, Instruction instruction, BaseSum sum) {
  if (sum.vertices == 0 && sum.instances == 0) return define(r, instruction, sum.rest);
  r.bind(instruction.result(), Kind::kBaseSum, size32(r.base_sums));
  r.base_sums.push_back(sum);
}

}  // namespace

void load_draw_base(Reader& r, Instruction load) {
  const bool is_vertex = r[load[2]].index == spv::BuiltInBaseVertex;
  define_sum(r, load, {zero(r, value_type(r, load.type())), uint32_t{is_vertex}, uint32_t{!is_vertex}});
}

bool lift_base_sum(Reader& r, Instruction instruction) {
  const bool is_cast = instruction.op() == spv::OpBitcast;
  if (!has_base(r, instruction[2]) && (is_cast || !has_base(r, instruction[3]))) return false;
  const TypeId type = value_type(r, instruction.type());
  if (!ir::is_scalar(type) || !holds_integers(type)) return false;
  BaseSum sum = as_sum(r, instruction[2], type);
  if (!is_cast) {
    const BaseSum other = as_sum(r, instruction[3], type);
    const bool adds = instruction.op() == spv::OpIAdd;
    sum.vertices += adds ? other.vertices : 0 - other.vertices;
    sum.instances += adds ? other.instances : 0 - other.instances;
    if (adds && known_integer(r, sum.rest) == 0) {
      sum.rest = other.rest;
    } else if (known_integer(r, other.rest) != 0) {
      sum.rest = apply(r, adds ? Op::kAdd : Op::kSubtract, {sum.rest, other.rest});
    }
  }
  define_sum(r, instruction, sum);
  return true;
}

ValueId refuse_draw_base(Reader& r, bool is_vertex) {
  return unsupported(r, woad::format("the built-in `Base{}`", is_vertex ? "Vertex" : "Instance"),
                     woad::format("WGSL's `{1}_index` includes it, as Vulkan's does. In Slang, write `SV_Vulkan{0}ID` "
                                  "for `SV_{0}ID`; with DXC, leave out `-fvk-support-nonzero-base-{1}`. If the shader "
                                  "needs the base itself, pass it in a uniform",
                                  is_vertex ? "Vertex" : "Instance", is_vertex ? "vertex" : "instance"));
}

}  // namespace woad::lift
