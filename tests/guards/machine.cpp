#include "guards/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace woad::test::guards {

Machine::Machine(const Binary& binary, const Input& input)
    : binary_(&binary), input_(&input), cells_(binary.cells, kUnknown) {
  for (const Instruction& inst : binary.code) {
    if (inst.op == spv::OpFunction) break;
    if (inst.type != 0) compute_value(inst);
  }
  enter(binary.entry_point, {});
}

Buffers Machine::buffers() const {
  Buffers buffers = input_->buffers;
  for (uint32_t i = 0; i < kBuffers; ++i) {
    for (size_t k = 0; buffer_cells_[i] != 0 && k < buffers[i].size(); ++k) {
      const Word word = cells_[buffer_cells_[i] + k];
      if (word.unknown != 0) throw Trap("an undefined value is left in a buffer");
      buffers[i][k] = word.bits;
    }
  }
  return buffers;
}

bool Machine::widen(const Machine& other) {
  is_exact_ = false;
  bool has_changed = false;
  for (size_t i = 0; i < cells_.size(); ++i) {
    const Word joined = common_bits(cells_[i], other.cells_[i]);
    has_changed |= joined != std::exchange(cells_[i], joined);
  }
  return has_changed;
}

void Machine::set(uint32_t id, std::span<const Word> words) {
  std::copy_n(words.begin(), binary_->ids[id].words, value(id).begin());
}

void Machine::declare(const Instruction& inst) {
  const Definition& id = binary_->ids[inst.result];
  uint32_t first = id.cell + kPointerWords;
  uint32_t size = binary_->ids[binary_->pointee(inst.result)].words;
  const Words* given = nullptr;
  if (id.builtin) given = id.builtin == spv::BuiltInLocalInvocationId ? &input_->id : &input_->index;
  if (id.binding) {
    given = &input_->buffers.at(*id.binding);
    first = buffer_cells_[*id.binding] = cells_.size();
    size = given->size();
    cells_.resize(first + size);
  }
  for (uint32_t i = 0; i < size; ++i) {
    Word& word = cells_[first + i];
    word = inst.operands[0] == spv::StorageClassWorkgroup ? Word{} : kUnknown;
    if (given != nullptr) word = {given->at(i)};
    if (inst.operands.size() > 1) word = value(inst.operands[1])[i];
  }
  set(inst.result, std::array{Word{first}, Word{first}, Word{first + size}});
}

void Machine::enter(uint32_t function, std::span<const uint32_t> arguments) {
  uint32_t at = binary_->ids[function].at + 1;
  for (const uint32_t argument : arguments) set(binary_->code[at++].result, value(argument));
  position_ = {at + 1, binary_->code[at].result};
}

Machine::Event Machine::leave(const Instruction& inst) {
  if (callers_.empty()) return Event::kEnd;
  position_ = callers_.back();
  callers_.pop_back();
  if (inst.op == spv::OpReturnValue) set(last().result, value(inst.operands[0]));
  return Event::kNone;
}

// A block's phis all read before any writes.
void Machine::jump(uint32_t label) {
  const uint32_t first = binary_->ids[label].at + 1;
  uint32_t next = first;
  std::vector<Word> incoming;
  for (; binary_->code[next].op == spv::OpPhi; ++next) {
    auto pairs = binary_->code[next].operands;
    while (pairs[1] != position_.block) pairs = pairs.subspan(2);
    std::ranges::copy(value(pairs[0]), std::back_inserter(incoming));
  }
  // Their cells are side by side.
  if (next != first) std::ranges::copy(incoming, value(binary_->code[first].result).data());
  position_ = {next, label};
}

Machine::Event Machine::branch(const Instruction& inst) {
  const Word selector = value(inst.operands[0])[0];
  if (selector.unknown != 0) return Event::kUnknownBranch;
  uint32_t target = inst.operands[inst.op == spv::OpBranchConditional && selector.bits == 0 ? 2 : 1];
  for (size_t i = 2; inst.op == spv::OpSwitch && i < inst.operands.size(); i += 2) {
    if (inst.operands[i] == selector.bits) target = inst.operands[i + 1];
  }
  jump(target);
  return Event::kNone;
}

// A runtime-sized array reaches to `end`.
Machine::Part Machine::part(Part whole, Word index, uint32_t end) const {
  const Instruction& type = binary_->definition(whole.type);
  if (type.op == spv::OpTypeStruct) {
    for (const uint32_t member : type.operands.first(index.bits)) whole.offset.bits += binary_->ids[member].words;
    return {type.operands[index.bits], whole.offset};
  }
  const uint32_t stride = binary_->ids[type.operands[0]].words;
  const uint32_t count = type.op == spv::OpTypeRuntimeArray ? (end - whole.offset.bits) / stride : binary_->count(type);
  if (index.unknown != 0 && is_exact_) throw Trap("an index is undefined");
  if (index.unknown != 0) return {type.operands[0], kUnknown};
  if (index.bits >= count) throw Trap(fmt::format("index {} is out of the bounds of {} elements", index.bits, count));
  return {type.operands[0], {whole.offset.bits + index.bits * stride, whole.offset.unknown}};
}

uint32_t Machine::offset(uint32_t composite, std::span<const uint32_t> indices) const {
  Part found{binary_->definition(composite).type, {}};
  for (const uint32_t index : indices) found = part(found, {index}, 0);
  return found.offset.bits;
}

void Machine::access_memory(const Instruction& inst) {
  const std::span<Word> pointer = value(inst.operands[0]);
  const uint32_t end = pointer[2].bits;
  Part place{binary_->pointee(inst.operands[0]), pointer[0]};
  const bool is_known = place.offset.unknown == 0;
  const auto memory = std::span(cells_).subspan(is_known ? place.offset.bits : 0);
  if (inst.op == spv::OpLoad) {
    is_known ? set(inst.result, memory) : void(std::ranges::fill(value(inst.result), kUnknown));
    if (is_exact_ && std::ranges::any_of(value(inst.result), &Word::unknown)) {
      throw Trap("uninitialised memory is read");
    }
  } else if (inst.op == spv::OpStore && is_known) {
    std::ranges::copy(value(inst.operands[1]), memory.begin());
  } else if (inst.op == spv::OpStore) {
    std::fill(cells_.begin() + pointer[1].bits, cells_.begin() + end, kUnknown);
  } else if (inst.op == spv::OpArrayLength) {
    place = part(place, {inst.operands[1]}, end);
    value(inst.result)[0] = {(end - place.offset.bits) /
                             binary_->ids[binary_->definition(place.type).operands[0]].words};
  } else {
    for (const uint32_t index : inst.operands.subspan(1)) place = part(place, value(index)[0], end);
    set(inst.result, std::array{place.offset, pointer[1], pointer[2]});
  }
}

void Machine::access_component(const Instruction& inst) {
  const uint32_t vector = inst.operands[0];
  const Word at = part({binary_->definition(vector).type, {}}, value(inst.operands.back())[0], 0).offset;
  if (at.unknown != 0) {
    std::ranges::fill(value(inst.result), kUnknown);
  } else if (inst.op == spv::OpVectorExtractDynamic) {
    value(inst.result)[0] = value(vector)[at.bits];
  } else {
    set(inst.result, value(vector));
    value(inst.result)[at.bits] = value(inst.operands[1])[0];
  }
}

// A scalar operand serves for each component.
void Machine::compute_components(const Instruction& inst) {
  const bool is_extended = inst.op == spv::OpExtInst;
  const uint32_t op = is_extended ? kExtended + inst.operands[1] : static_cast<uint32_t>(inst.op);
  const auto operands = inst.operands.subspan(is_extended ? 2 : 0);
  const std::span<Word> result = value(inst.result);
  if (result.empty() || operands.size() > 3) throw Trap(fmt::format("the interpreter lacks opcode {}", op));
  const size_t count = op == spv::OpIAddCarry ? result.size() / 2 : result.size();
  for (size_t i = 0; i < count; ++i) {
    std::array<Word, 3> x{};
    for (size_t k = 0; k < operands.size(); ++k) x[k] = value(operands[k])[value(operands[k]).size() == 1 ? 0 : i];
    result[i] = compute(op == spv::OpIAddCarry ? uint32_t{spv::OpIAdd} : op, x[0], x[1], x[2]);
    if (op == spv::OpIAddCarry) result[count + i] = compute(spv::OpULessThan, result[i], x[0], {});
  }
}

void Machine::compute_value(const Instruction& inst) {
  const auto operands = inst.operands;
  const std::span<Word> result = value(inst.result);
  auto next = result.begin();
  switch (inst.op) {
    case spv::OpVariable: return declare(inst);
    case spv::OpUndef: std::ranges::fill(result, kUnknown); break;
    case spv::OpConstantFalse:
    case spv::OpConstantNull: std::ranges::fill(result, Word{}); break;
    case spv::OpConstantTrue: result[0] = {1}; break;
    case spv::OpConstant: result[0] = {operands[0]}; break;
    case spv::OpBitcast:
    case spv::OpCopyObject:
    case spv::OpCopyLogical:
    case spv::OpConstantComposite:
    case spv::OpCompositeConstruct:
      for (const uint32_t operand : operands) next = std::ranges::copy(value(operand), next).out;
      break;
    case spv::OpCompositeExtract:
      return set(inst.result, value(operands[0]).subspan(offset(operands[0], operands.subspan(1))));
    case spv::OpCompositeInsert:
      set(inst.result, value(operands[1]));
      std::ranges::copy(value(operands[0]), next + offset(operands[1], operands.subspan(2)));
      break;
    case spv::OpVectorShuffle:
      for (const uint32_t i : operands.subspan(2)) {
        const std::span<Word> left = value(operands[0]);
        *next++ = i == UINT32_MAX ? kUnknown : i < left.size() ? left[i] : value(operands[1])[i - left.size()];
      }
      break;
    case spv::OpVectorExtractDynamic:
    case spv::OpVectorInsertDynamic: return access_component(inst);
    case spv::OpAny:
    case spv::OpAll:
      result[0] = value(operands[0])[0];
      for (const Word word : value(operands[0])) {
        result[0] = compute(inst.op == spv::OpAny ? spv::OpLogicalOr : spv::OpLogicalAnd, result[0], word, {});
      }
      break;
    default: compute_components(inst);
  }
}

Machine::Event Machine::step() {
  const Instruction& inst = binary_->code[position_.next++];
  switch (inst.op) {
    case spv::OpSelectionMerge: break;
    case spv::OpLoopMerge: return Event::kLap;
    case spv::OpBranch: jump(inst.operands[0]); break;
    case spv::OpBranchConditional:
    case spv::OpSwitch: return branch(inst);
    case spv::OpFunctionCall:
      callers_.push_back(position_);
      enter(inst.operands[0], inst.operands.subspan(1));
      break;
    case spv::OpReturn:
    case spv::OpReturnValue: return leave(inst);
    case spv::OpUnreachable: throw Trap("OpUnreachable is reached");
    case spv::OpLoad:
    case spv::OpStore:
    case spv::OpArrayLength:
    case spv::OpAccessChain:
    case spv::OpInBoundsAccessChain: access_memory(inst); break;
    default: compute_value(inst);
  }
  return Event::kNone;
}

}  // namespace woad::test::guards
