#include "guards/reference.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace woad::test::guards {
namespace {

int64_t widen(uint32_t word, const Type* type) {
  return scalar_of(type) == &kI32 ? int64_t{static_cast<int32_t>(word)} : int64_t{word};
}

int64_t extract_bits(int64_t value, int64_t offset, int64_t count, bool is_signed) {
  count = std::min(count, 32 - offset);
  if (count <= 0) return 0;
  const int64_t field = (value >> offset) & ((int64_t{1} << count) - 1);
  return is_signed && (field >> (count - 1)) != 0 ? field - (int64_t{1} << count) : field;
}

uint32_t reverse_bits(uint32_t bits) {
  uint32_t reversed = 0;
  for (int i = 0; i < 32; ++i) reversed = (reversed << 1) | ((bits >> i) & 1);
  return reversed;
}

// In 64 bits, signedness needs no cases, and the lowest i32 over -1 wraps around to what WGSL asks for.
int64_t compute(const Node& node, int64_t a, int64_t b, int64_t c) {
  const auto bits = static_cast<uint32_t>(a);
  switch (node.op) {
    case Op::kAdd: return a + b;
    case Op::kSubtract: return a - b;
    case Op::kMultiply: return bits * static_cast<uint32_t>(b);
    case Op::kDivide: return b == 0 ? a : a / b;
    case Op::kRemainder: return b == 0 ? 0 : a % b;
    case Op::kAnd: return a & b;
    case Op::kOr: return a | b;
    case Op::kXor: return a ^ b;
    case Op::kShiftLeft: return bits << (b % 32);
    case Op::kShiftRight: return a >> (b % 32);
    case Op::kLess: return a < b;
    case Op::kLessEqual: return a <= b;
    case Op::kGreater: return a > b;
    case Op::kGreaterEqual: return a >= b;
    case Op::kEqual: return a == b;
    case Op::kNotEqual: return a != b;
    case Op::kMin: return std::min(a, b);
    case Op::kMax: return std::max(a, b);
    case Op::kClamp: return std::min(std::max(a, b), c);
    case Op::kSelect: return c != 0 ? b : a;
    case Op::kExtractBits: return extract_bits(a, b, c, scalar_of(node.type) == &kI32);
    case Op::kNot: return a == 0;
    case Op::kNegate: return -a;
    case Op::kSign: return std::clamp<int64_t>(a, -1, 1);
    case Op::kComplement: return ~a;
    case Op::kAbs: return a < 0 ? -a : a;
    case Op::kReverseBits: return reverse_bits(bits);
    case Op::kCountOnes: return std::popcount(bits);
    case Op::kLeadingZeros: return std::countl_zero(bits);
    case Op::kTrailingZeros: return std::countr_zero(bits);
    case Op::kFirstLeading: return 31 - std::countl_zero(a < 0 ? ~bits : bits);
    case Op::kFirstTrailing: return a == 0 ? -1 : std::countr_zero(bits);
    default: return scalar_of(node.type) == &kBool ? int64_t{a != 0} : a;
  }
}

struct OutOfLaps {};

class Evaluator {
 public:
  Evaluator(const Program& program, uint32_t laps, Observations& seen)
      : program_(program), laps_(laps), seen_(seen), variables_(program.variables) {}

  Buffers run(const Input& input) {
    for (uint32_t i = 0; i < kBuffers; ++i) variables_[i] = holding(input.buffers[i]);
    variables_[kBuffers] = holding(input.id);
    variables_[kBuffers + 1] = holding(input.index);
    seen_.has_passed_every_value = false;
    execute(program_.globals);
    execute(program_.functions.back().body);
    Buffers buffers;
    for (uint32_t i = 0; i < kBuffers; ++i) buffers[i] = variables_[i].own;
    return buffers;
  }

 private:
  using Place = std::span<uint32_t>;
  // A pointer has no words of its own.
  struct Variable {
    Words own;
    Place place;
  };

  struct Comparison {
    int64_t left;
    int64_t right;
    uint32_t verdict;
  };

  static Variable holding(Words words) {
    Variable variable{std::move(words)};
    variable.place = variable.own;
    return variable;
  }
  Variable bind(const Node& node) {
    return node.kind == Kind::kAddress ? Variable{{}, place(node.children[0])} : holding(value(node));
  }

  void note_guard(const Node& node, bool fires) {
    if (node.children[1].access != Access::kConstant) seen_.fired[&node] |= fires;
  }

  void note_comparison(const Node& node, const Comparison& now) {
    const Comparison last = std::exchange(comparisons_.try_emplace(&node, now).first->second, now);
    const int64_t distance = std::abs(now.left - last.left + now.right - last.right);
    seen_.has_passed_every_value |= now.verdict == last.verdict &&
                                    (now.left == last.left) != (now.right == last.right) &&
                                    std::has_single_bit(static_cast<uint64_t>((int64_t{1} << 32) - distance));
  }

  Place place(const Node& node) {
    if (node.kind == Kind::kName) return variables_[node.number].place;
    const Place whole = place(node.children[0]);
    const size_t words = node.type->words;
    if (node.kind == Kind::kMember) return whole.subspan(node.number, words == 0 ? std::dynamic_extent : words);
    const size_t index = value(node.children[1])[0];
    const size_t last = whole.size() / words - 1;
    note_guard(node, index > last);
    return whole.subspan(std::min(index, last) * words, words);
  }

  Words operate(const Node& node, const Type* type) {
    std::array<Words, 3> operands;
    for (size_t k = 0; k < node.children.size(); ++k) operands[k] = value(node.children[k]);
    return operate(node, type, operands);
  }

  Words operate(const Node& node, const Type* type, const std::array<Words, 3>& operands) {
    Words result(type->words);
    for (size_t i = 0; i < result.size(); ++i) {
      std::array<int64_t, 3> x{};
      for (size_t k = 0; k < node.children.size(); ++k) {
        x[k] = widen(operands[k][i % operands[k].size()], node.children[k].type);
      }
      if (node.op == Op::kShiftLeft || node.op == Op::kShiftRight) note_guard(node, x[1] >= 32);
      if (node.op == Op::kDivide || node.op == Op::kRemainder) {
        note_guard(node, x[1] == 0 || (x[0] == INT32_MIN && x[1] == -1));
      }
      result[i] = static_cast<uint32_t>(compute(node, x[0], x[1], x[2]));
      if (node.op >= Op::kLess && node.op <= Op::kGreaterEqual) note_comparison(node, {x[0], x[1], result[i]});
    }
    return result;
  }

  Words watch(const Node& node) {
    Words words = value(node.children[0]);
    Observations::Range& range = seen_.watched[node.number];
    range.least = std::min(range.least, widen(words[0], node.type));
    range.greatest = std::max(range.greatest, widen(words[0], node.type));
    return words;
  }

  Words construct(const Node& node) {
    Words words;
    for (const Node& part : node.children) std::ranges::copy(value(part), std::back_inserter(words));
    words.resize(node.type->words);
    return words;
  }

  Words call(const Node& node) {
    const Function& function = program_.functions[node.number];
    std::vector<Variable> arguments(node.children.size());
    for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = bind(node.children[i]);
    for (size_t i = 0; i < arguments.size(); ++i) variables_[function.parameters[i].number] = std::move(arguments[i]);
    execute(function.body);
    return returned_;
  }

  bool holds(const Node& condition) { return value(condition)[0] != 0; }

  Words value(const Node& node) {
    const std::vector<Node>& children = node.children;
    switch (node.kind) {
      case Kind::kLiteral: return {node.number};
      case Kind::kEdge: return {program_.edges[node.number].value};
      case Kind::kWatch: return watch(node);
      case Kind::kLength: return {static_cast<uint32_t>(place(children[0]).size() / children[0].type->element->words)};
      case Kind::kOperation: return operate(node, node.type);
      case Kind::kLogical: return value(children[0])[0] == node.number ? Words{node.number} : value(children[1]);
      case Kind::kAny: return {std::ranges::max(value(children[0]))};
      case Kind::kConstruct: return construct(node);
      case Kind::kCall: return call(node);
      default: const Place words = place(node); return {words.begin(), words.end()};
    }
  }

  void assign(const Node& node) {
    const Place target = place(node.children[0]);
    const Words before(target.begin(), target.end());
    const Words right = value(node.children[1]);
    const Words after = node.kind == Kind::kUpdate ? operate(node, node.children[0].type, {before, right}) : right;
    std::ranges::copy(after, target.begin());
  }

  Kind run_switch(const Node& node) {
    const uint32_t selector = value(node.children[0])[0];
    const auto cases = std::span(node.children).subspan(1);
    auto chosen = std::ranges::find_if(cases, [&](const Node& arm) {
      return std::ranges::count(std::span(arm.children).subspan(1), selector, &Node::number) != 0;
    });
    if (chosen == cases.end()) chosen = std::ranges::find(cases, 1U, &Node::number);
    const Kind jump = execute(chosen->children[0]);
    return jump == Kind::kBreak ? Kind::kBlock : jump;
  }

  Kind run_loop(const Node& node) {
    bool& fired = seen_.fired[&node];
    do {
      if (laps_-- == 0) {
        fired = true;
        throw OutOfLaps();
      }
      const Kind jump = holds(node.children[0]) ? execute(node.children[1]) : Kind::kBreak;
      if (jump == Kind::kReturn) return jump;
      if (jump == Kind::kBreak) break;
      execute(node.children[2]);
    } while (!holds(node.children[3]));
    return Kind::kBlock;
  }

  // The jump that ends the statement, or else kBlock.
  Kind execute(const Node& node) {
    switch (node.kind) {
      case Kind::kBlock:
        for (const Node& statement : node.children) {
          if (const Kind jump = execute(statement); jump != Kind::kBlock) return jump;
        }
        break;
      case Kind::kDeclare: variables_[node.number] = bind(node.children[0]); break;
      case Kind::kAssign:
      case Kind::kUpdate: assign(node); break;
      case Kind::kCall: call(node); break;
      case Kind::kIf: return execute(node.children[holds(node.children[0]) ? 1 : 2]);
      case Kind::kSwitch: return run_switch(node);
      case Kind::kLoop: return run_loop(node);
      default:
        if (!node.children.empty()) returned_ = value(node.children[0]);
        return node.kind;
    }
    return Kind::kBlock;
  }

  const Program& program_;
  uint32_t laps_;
  Observations& seen_;
  std::vector<Variable> variables_;  // WGSL has no recursion, so each needs only one place.
  Words returned_;
  std::map<const Node*, Comparison> comparisons_;  // The last of each.
};

}  // namespace

std::optional<Buffers> evaluate(const Program& program, const Input& input, uint32_t laps, Observations& seen) {
  try {
    return Evaluator(program, laps, seen).run(input);
  } catch (const OutOfLaps&) {
    return std::nullopt;
  }
}

}  // namespace woad::test::guards
