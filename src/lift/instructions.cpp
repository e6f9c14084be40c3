// Which file lifts each instruction of a block; and variables, loads and stores.
#include "lift/reader.hpp"

namespace woad::lift {
namespace {

void declare_local(Reader& r, Instruction variable) {
  const Id id = variable.result();
  if ((r[id].uses & kIsUsed) == 0 || (r[id].uses & kIsTemporary) != 0) return;
  if (variable[2] != spv::StorageClassFunction) return void(corrupt(r, "a variable in a function is not local"));
  // The error is at its first use, which has a line.
  if (r[variable.type()].kind == Kind::kRefused) return r.bind(id, Kind::kRefused, r[variable.type()].index);
  if (r[variable.type()].kind != Kind::kPointerType) return void(wrong_id(r, variable.type(), "a pointer type"));
  if (r[r.binary.pointee(id)].kind == Kind::kHandleType) {
    unsupported(r, "a texture or sampler in a local variable", "`spirv-opt --legalize-hlsl` may remove it");
  }
  const TypeId type = value_type(r, r.binary.pointee(id));
  const ValueId initial = variable.size() > 3 ? value(r, variable[3], type) : ValueId::kNone;
  r.bind(id, Kind::kPlace, raw(add_root(r, add_variable(r, type, name_of(r, id), initial))));
}

// WGSL lets a driver fuse and reorder any arithmetic, and round a conversion either way.
void check_rounding(Reader& r, Instruction instruction) {
  const Id id = instruction.result();
  if (r[id].decorations.empty()) return;
  if (r.binary.has(id, spv::DecorationFPRoundingMode)) unsupported(r, "a conversion with `FPRoundingMode`");
  if (r.binary.has(id, spv::DecorationNoContraction) && ir::is_float(r[value_type(r, instruction.type())].scalar)) {
    warn(r, "WGSL has no `NoContraction` (`precise`), so a driver may fuse or reorder this arithmetic");
  }
}

void lift_store(Reader& r, Id pointer, ValueId stored) {
  if ((r[pointer].uses & kIsTemporary) == 0) return store(r, place(r, pointer), stored);
  r.bind(pointer, Kind::kPlace, raw(add_root(r, stored, ShapeId::kValue)));
}

// A pointer or a handle is no value in the IR, so its copy is only another name for it.
void lift_copy(Reader& r, Instruction instruction) {
  const Id source = instruction[2];
  const Kind kind = r.kind(source);
  if (kind == Kind::kHandle) return r.bind(instruction.result(), kind, r[source].index);
  if (instruction.op() == spv::OpLoad) {
    if (kind == Kind::kDerivedInput && is_draw_base(r[source].index)) return load_draw_base(r, instruction);
    const uint32_t first_new = size32(r.module.code.insts);
    const ValueId loaded = load(r, place(r, source));
    if (r.block_has_uniform_loads && ir::index_of(loaded) >= first_new) make_load_uniform(r, loaded);
    return define(r, instruction, loaded);
  }
  if (kind == Kind::kPlace || kind == Kind::kDerivedInput) {
    return r.bind(instruction.result(), Kind::kPlace, raw(place(r, source)));
  }
  define(r, instruction, value(r, source));
}

// naga packs and unpacks through vectors of bytes. Says whether the instruction makes or takes one.
bool lift_bytes(Reader& r, Instruction instruction) {
  const Instruction type = r.binary.definition(instruction.type());
  const Instruction component = r.binary.definition(type[1]);
  const bool makes =
      type.op() == spv::OpTypeVector && type[2] == 4 && component.op() == spv::OpTypeInt && component[1] == 8;
  const bool takes = r.kind(instruction[2]) == Kind::kBytes;
  if (!makes && !takes) return false;
  const bool keeps_bits = instruction.op() == spv::OpBitcast;
  const ValueId word = takes        ? ValueId{r[instruction[2]].index}
                       : keeps_bits ? bitcast(r, value(r, instruction[2]), TypeId::kU32)
                                    : apply(r, Op::kPack4xU8, {integers(r, instruction[2], Scalar::kU32)});
  if (makes) {
    r.bind(instruction.result(), Kind::kBytes, raw(word));
  } else {
    const Op unpack = instruction.op() == spv::OpSConvert ? Op::kUnpack4xI8 : Op::kUnpack4xU8;
    define(r, instruction, keeps_bits ? bitcast(r, word, value_type(r, instruction.type())) : apply(r, unpack, {word}));
  }
  return true;
}

bool is_image_operation(spv::Op op) {
  return op >= spv::OpSampledImage && op <= spv::OpImageQuerySamples && op != spv::OpImageQueryFormat &&
         op != spv::OpImageQueryOrder && op != spv::OpImageQueryLod;
}

}  // namespace

void lift_instruction(Reader& r, Instruction instruction) {
  const spv::Op op = instruction.op();
  switch (op) {
    case spv::OpNop:
    case spv::OpLine:
    case spv::OpNoLine:
    case spv::OpSelectionMerge:
    case spv::OpLoopMerge: return;
    case spv::OpVariable: return declare_local(r, instruction);
    case spv::OpLoad: note_memory_operands(r, instruction, instruction[2], 3); [[fallthrough]];
    case spv::OpCopyObject: return lift_copy(r, instruction);
    case spv::OpStore:
      note_memory_operands(r, instruction, instruction[0], 2);
      return lift_store(r, instruction[0], value(r, instruction[1]));
    case spv::OpCopyMemory: return lift_store(r, instruction[0], load(r, place(r, instruction[1])));
    case spv::OpAccessChain:
    case spv::OpInBoundsAccessChain: return lift_access_chain(r, instruction);
    case spv::OpArrayLength: return define(r, instruction, lift_array_length(r, instruction));
    case spv::OpFunctionCall: return lift_call(r, instruction);
    case spv::OpExtInst: return lift_extended(r, instruction);
    case spv::OpControlBarrier:
    case spv::OpMemoryBarrier: return lift_barrier(r, instruction);
    case spv::OpDemoteToHelperInvocation: return void(add(r, Op::kDiscard));
    case spv::OpIAdd:
    case spv::OpISub:
      if (lift_base_sum(r, instruction)) return;
      break;
    case spv::OpBitcast:
      if (lift_base_sum(r, instruction)) return;
      [[fallthrough]];
    case spv::OpUConvert:
    case spv::OpSConvert:
      if (lift_bytes(r, instruction)) return;
      break;
    case spv::OpUndef:
      // Only a use is an error.
      if (r[instruction.type()].kind == Kind::kType) break;
      if (r[instruction.type()].kind != Kind::kRefused) return refuse(r, instruction.result(), "an undefined pointer");
      return r.bind(instruction.result(), Kind::kRefused, r[instruction.type()].index);
    default: break;
  }
  if (is_atomic(op)) return lift_atomic(r, instruction);
  if (is_image_operation(op)) return lift_image_operation(r, instruction);
  if (is_subgroup_operation(op)) return define(r, instruction, lift_subgroup_operation(r, instruction));
  define(r, instruction, lift_operation(r, instruction));
  check_rounding(r, instruction);
}

}  // namespace woad::lift
