#include "guards/binary.hpp"

namespace woad::test::guards {
namespace {

Instruction decode(std::span<const uint32_t> words) {
  Instruction inst{static_cast<spv::Op>(words[0] & spv::OpCodeMask)};
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(inst.op, &has_result, &has_type);
  size_t next = 1;
  if (has_type) inst.type = words[next++];
  if (has_result) inst.result = words[next++];
  inst.operands = words.subspan(next);
  return inst;
}

// Makes an ordinary instruction of a specialization constant.
void resolve(Instruction& inst, std::optional<uint32_t> spec_id, const SpecConstants& constants) {
  if (spec_id && constants.contains(*spec_id)) {
    inst.op = spv::OpConstant;
    inst.operands = {&constants.at(*spec_id).bits, 1};
  }
  switch (inst.op) {
    case spv::OpSpecConstant: inst.op = spv::OpConstant; break;
    case spv::OpSpecConstantComposite: inst.op = spv::OpConstantComposite; break;
    case spv::OpSpecConstantOp:
      inst.op = static_cast<spv::Op>(inst.operands[0]);
      inst.operands = inst.operands.subspan(1);
      break;
    default: break;
  }
}

uint32_t words_of(const Binary& binary, const Instruction& inst) {
  uint32_t words = 0;
  switch (inst.op) {
    case spv::OpTypeBool:
    case spv::OpTypeInt: return 1;
    case spv::OpTypePointer: return kPointerWords;
    case spv::OpTypeVector:
    case spv::OpTypeArray: return binary.count(inst) * binary.ids[inst.operands[0]].words;
    case spv::OpTypeStruct:
      for (const uint32_t member : inst.operands) words += binary.ids[member].words;
      return words;
    default: return binary.ids[inst.type].words;
  }
}

}  // namespace

Binary::Binary(std::span<const uint32_t> words, const SpecConstants& constants) : ids(words[3]) {
  for (words = words.subspan(5); !words.empty(); words = words.subspan(words[0] >> spv::WordCountShift)) {
    Instruction& inst = code.emplace_back(decode(words.first(words[0] >> spv::WordCountShift)));
    const auto operands = inst.operands;
    if (inst.op == spv::OpEntryPoint) entry_point = operands[1];
    if (inst.op == spv::OpDecorate && operands[1] == spv::DecorationBinding) ids[operands[0]].binding = operands[2];
    if (inst.op == spv::OpDecorate && operands[1] == spv::DecorationBuiltIn) ids[operands[0]].builtin = operands[2];
    if (inst.op == spv::OpDecorate && operands[1] == spv::DecorationSpecId) ids[operands[0]].spec_id = operands[2];
    if (inst.result == 0) continue;
    Definition& id = ids[inst.result];
    resolve(inst, id.spec_id, constants);
    id.at = code.size() - 1;
    id.words = words_of(*this, inst);
    id.cell = cells;
    if (inst.type != 0) cells += id.words;
    if (inst.op == spv::OpVariable) cells += ids[pointee(inst.result)].words;
  }
}

}  // namespace woad::test::guards
