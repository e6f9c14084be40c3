// SPIR-V "Physical Layout" and "Logical Layout of a Module": one walk that finds where everything is.
#include <cstring>

#include "lift/reader.hpp"

namespace woad::lift {
namespace {

constexpr uint32_t kHeaderWords = 5;

constexpr uint32_t bit_of(uint32_t kind) { return 1U << (kind % 32); }
constexpr auto key_of(const Decoration& item) { return std::pair(pair_key(item.target, item.member), item.kind); }
constexpr bool comes_before(const Decoration& a, const Decoration& b) { return key_of(a) < key_of(b); }

bool is_terminator(spv::Op op) { return (op >= spv::OpBranch && op <= spv::OpUnreachable) || is_kill(op); }
bool is_line(spv::Op op) { return op == spv::OpLine || op == spv::OpNoLine; }

bool is_text(std::string_view bytes) {
  const auto is_control = [](unsigned char byte) { return byte < '\t'; };
  return !bytes.empty() && std::ranges::none_of(bytes.substr(0, kHeaderWords * sizeof(uint32_t)), is_control);
}

// Its operand for the first string, if it has one that the reader needs.
std::optional<uint32_t> text_operand(spv::Op op) {
  if (op == spv::OpName || op == spv::OpString || op == spv::OpExtInstImport) return 1;
  return op == spv::OpMemberName || op == spv::OpEntryPoint ? std::optional(2) : std::nullopt;
}

class Decoder {
 public:
  explicit Decoder(Reader& r) : r_(r), binary_(r.binary) {}

  void run(std::string_view bytes) {
    if (!read_header(bytes)) return;
    const uint32_t* const end = binary_.words.data() + binary_.words.size();
    for (const uint32_t* next = binary_.words.data() + kHeaderWords; next != end && !r_.has_failed;) {
      const uint32_t count = *next >> spv::WordCountShift;
      r_.at = Instruction(next);
      if (count == 0) return void(corrupt(r_, "an instruction has a length of 0"));
      if (count > end - next) return void(corrupt(r_, "it is cut short, within an instruction"));
      read(r_.at);
      next += count;
    }
    r_.at = {};
    if (state_ != State::kModule) corrupt(r_, "it is cut short, within a function");
    if (binary_.entry_points.empty()) corrupt(r_, "it has no entry point");
    sort_decorations();
    if (!groups_.empty()) expand_groups();
    std::stable_sort(binary_.execution_modes.begin(), binary_.execution_modes.end(),
                     [](Instruction a, Instruction b) { return a[0] < b[0]; });
  }

 private:
  enum class State : uint8_t { kModule, kParameters, kPhis, kBlock, kAfterMerge, kBetweenBlocks };

  bool read_header(std::string_view bytes) {
    if (bytes.size() > limits::kSpirvBytes) {
      past_limit(r_, woad::format("the binary is larger than {} MiB", limits::kSpirvBytes >> 20));
      return false;
    }
    Vector<uint32_t>& words = r_.out.words;
    const size_t count = bytes.size() / sizeof(uint32_t);
    if (count != 0) std::memcpy(words.extend(count), bytes.data(), count * sizeof(uint32_t));
    if (count != 0 && words[0] == __builtin_bswap32(spv::MagicNumber)) {
      for (uint32_t& word : words) word = __builtin_bswap32(word);
    }
    binary_.words = words;
    if (count == 0 || words[0] != spv::MagicNumber) {
      corrupt(r_, is_text(bytes) ? "it is text; assembly is read as `spvasm`, and GLSL or HLSL must be compiled first"
                                 : "it does not start with the magic number 0x07230203");
    } else if (count < kHeaderWords || bytes.size() % sizeof(uint32_t) != 0) {
      corrupt(r_, count < kHeaderWords ? "it is cut short, within the header" : "it is cut short, within a word");
    } else if (words[1] < 0x10000 || words[1] > 0x10600) {
      corrupt(r_, woad::format("its version is {}.{}, and not from 1.0 to 1.6", words[1] >> 16, words[1] >> 8 & 0xFF));
    } else if (words[3] > limits::kSpirvIds + 1) {
      past_limit(r_, woad::format("the binary has more than {} ids", limits::kSpirvIds));
    } else {
      binary_.slots.assign(words[3], 0);
      binary_.nodes.reserve(std::min<size_t>(words[3], count / 2) + 1);
      binary_.nodes.push_back({});
    }
    return !r_.has_failed;
  }

  [[gnu::cold, gnu::noinline]] void refuse_id(Id id) {
    corrupt(r_, woad::format("the id %{} is not within the header's bound", id));
  }

  [[gnu::always_inline]] Node& mention(Id id) {
    if (id == 0 || id >= binary_.slots.size()) {
      refuse_id(id);
    } else if (binary_.slots[id] == 0) {
      binary_.slots[id] = size32(binary_.nodes);
      binary_.nodes.push_back({});
    }
    return binary_[id];
  }

  void read(Instruction instruction) {
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(instruction.op(), &has_result, &has_type);
    if (has_result) {
      const Id id = instruction[has_type ? 1 : 0];
      Node& node = mention(id);
      if (node.definition != Instruction()) corrupt(r_, woad::format("%{} is defined twice", id));
      node.definition = instruction;
    }
    if (r_.has_failed || is_line(instruction.op())) return;
    if (state_ == State::kModule) return read_at_module_scope(instruction, has_result);
    read_in_function(instruction);
  }

  void read_at_module_scope(Instruction instruction, bool has_result) {
    const auto text = text_operand(instruction.op());
    if (text &&
        text_at(instruction, *text, instruction.size()).size() / sizeof(uint32_t) + *text >= instruction.size()) {
      return void(corrupt(r_, "a string has no end"));
    }
    switch (instruction.op()) {
      case spv::OpName: mention(instruction[0]).name = binary_.offset(instruction); break;
      case spv::OpMemberName:
        return decorate({instruction[0], instruction[1], Decoration::kName, binary_.offset(instruction)});
      case spv::OpDecorate: return decorate({instruction[0], Decoration::kWhole, instruction[1], instruction[2]});
      case spv::OpMemberDecorate: return decorate({instruction[0], instruction[1], instruction[2], instruction[3]});
      case spv::OpGroupDecorate:
      case spv::OpGroupMemberDecorate: groups_.push_back(instruction); break;
      case spv::OpEntryPoint: return add_entry_point(instruction);
      case spv::OpExecutionMode:
      case spv::OpExecutionModeId: binary_.execution_modes.push_back(instruction); break;
      case spv::OpVariable: binary_.variables.push_back(instruction); break;
      case spv::OpTypeForwardPointer: binary_.declarations.push_back(instruction); break;
      case spv::OpFunction:
        r_.bind(instruction.result(), Kind::kFunction, size32(binary_.functions));
        binary_.functions.push_back(
            {instruction, {size32(binary_.parameters)}, {size32(binary_.blocks)}, {size32(binary_.callees)}});
        state_ = State::kParameters;
        break;
      case spv::OpNop:
      case spv::OpSourceContinued:
      case spv::OpSource:
      case spv::OpSourceExtension:
      case spv::OpString:
      case spv::OpModuleProcessed:
      case spv::OpCapability:
      case spv::OpExtension:
      case spv::OpMemoryModel:
      case spv::OpExtInst:
      case spv::OpDecorationGroup:
      case spv::OpDecorateId:
      case spv::OpDecorateString:
      case spv::OpMemberDecorateString: break;
      default:
        if (has_result) return void(binary_.declarations.push_back(instruction));
        if (binary_.first_unknown == Instruction()) binary_.first_unknown = instruction;
    }
  }

  void add_entry_point(Instruction instruction) {
    const uint32_t model = instruction[0];
    if (model != spv::ExecutionModelVertex && model != spv::ExecutionModelFragment &&
        model != spv::ExecutionModelGLCompute) {
      unsupported(r_, feature_of(static_cast<spv::ExecutionModel>(model & spv::ExecutionModelMax)));
    }
    binary_.entry_points.push_back(instruction);
  }

  void read_in_function(Instruction instruction) {
    Function& function = binary_.functions.back();
    const spv::Op op = instruction.op();
    if (state_ == State::kParameters || state_ == State::kBetweenBlocks) {
      if (op == spv::OpLabel) {
        r_.bind(instruction[0], Kind::kLabel, size32(binary_.blocks));
        binary_.blocks.push_back({instruction[0], instruction.next(), instruction.next()});
        ++function.blocks.count;
        state_ = State::kPhis;
      } else if (op == spv::OpFunctionParameter && state_ == State::kParameters) {
        binary_.parameters.push_back(instruction);
        ++function.parameters.count;
      } else if (op == spv::OpFunctionEnd) {
        state_ = State::kModule;
      } else if (op != spv::OpExtInst) {
        corrupt(r_, "an instruction of a function is in no block");
      }
      return;
    }
    Block& block = binary_.blocks.back();
    if (is_terminator(op)) {
      block.terminator = instruction;
      state_ = State::kBetweenBlocks;
    } else if (state_ == State::kAfterMerge || op == spv::OpLabel || op == spv::OpFunctionEnd) {
      corrupt(r_, "a block does not end with a branch or a return");
    } else if (op == spv::OpSelectionMerge || op == spv::OpLoopMerge) {
      block.merge = instruction;
      state_ = State::kAfterMerge;
    } else if (op == spv::OpPhi) {
      if (state_ != State::kPhis) corrupt(r_, "a phi is not at the start of its block");
      block.plain = instruction.next();
    } else if (op != spv::OpExtInst || text_at(binary_.definition(instruction[2]), 1).starts_with("GLSL")) {
      state_ = State::kBlock;
      binary_.has_atomics |= is_atomic(op);
      binary_.has_subgroup_operations |= is_subgroup_operation(op);
      if (op != spv::OpFunctionCall) return;
      binary_.callees.push_back(instruction[2]);
      ++function.callees.count;
    }
  }

  void decorate(const Decoration& decoration) {
    mention(decoration.target).decoration_kinds |= bit_of(decoration.kind);
    if (decoration.kind == Decoration::kName && r_.at.op() != spv::OpMemberName) return;
    binary_.has_spec_ids |= decoration.kind == spv::DecorationSpecId;
    if (decoration.kind != spv::DecorationRelaxedPrecision) binary_.decorations.push_back(decoration);
  }

  void sort_decorations() {
    Vector<Decoration>& all = binary_.decorations;
    std::stable_sort(all.begin(), all.end(), comes_before);
    for (uint32_t i = 0; i < all.size(); ++i) {
      Range<Decoration>& range = binary_[all[i].target].decorations;
      if (i == 0 || all[i].target != all[i - 1].target) range = {i, 0};
      ++range.count;
    }
  }

  void expand_groups() {
    for (const Instruction use : groups_) {
      r_.at = use;
      const Range<Decoration> group = binary_[use[0]].decorations;
      const bool is_for_members = use.op() == spv::OpGroupMemberDecorate;
      for (uint32_t target = 1; target < use.size(); target += is_for_members ? 2 : 1) {
        for (uint32_t i = group.first; i < group.end() && take_step(r_); ++i) {
          const Decoration item = binary_.decorations[i];
          decorate({use[target], is_for_members ? use[target + 1] : Decoration::kWhole, item.kind, item.value});
        }
      }
    }
    sort_decorations();
  }

  Reader& r_;
  Binary& binary_;
  State state_ = State::kModule;
  Vector<Instruction> groups_;
};

}  // namespace

void decode(Reader& r, std::string_view bytes) { Decoder(r).run(bytes); }

std::string_view text_at(Instruction instruction, uint32_t operand, size_t most_words) {
  static_assert(std::endian::native == std::endian::little, "a string's first letter is in the lowest byte of a word");
  const auto words = instruction.from(operand);
  const std::string_view rest(reinterpret_cast<const char*>(words.data()),
                              std::min(words.size(), most_words) * sizeof(uint32_t));
  return rest.substr(0, rest.find('\0'));
}

std::optional<uint32_t> Binary::decoration(Id id, uint32_t kind, uint32_t member) const {
  const Node& node = (*this)[id];
  if ((node.decoration_kinds & bit_of(kind)) == 0) return std::nullopt;
  const auto own = node.decorations.in(decorations);
  const Decoration wanted = {id, member, kind};
  const auto found = std::lower_bound(own.begin(), own.end(), wanted, comes_before);
  return found != own.end() && key_of(*found) == key_of(wanted) ? std::optional(found->value) : std::nullopt;
}

std::string_view Binary::name(Id id) const {
  const uint32_t at = (*this)[id].name;
  return at == 0 ? "" : text_at(Instruction(&words[at]), 1);
}

std::string_view Binary::member_name(Id id, uint32_t member) const {
  const auto at = decoration(id, Decoration::kName, member);
  return at ? text_at(Instruction(&words[*at]), 2) : "";
}

}  // namespace woad::lift
