#include "roundtrip/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "generator/choices.hpp"
#include "roundtrip/shell.hpp"

namespace woad::test {
namespace {

class GraphGenerator {
 public:
  explicit GraphGenerator(std::span<const uint8_t> bytes) : choices_(bytes) {}

  std::string run() {
    for (size_t i = 0; i < values_.size(); ++i) values_[i] = define("OpLoad %uint " + word(i));
    bool is_open = true;
    while (is_open && !choices_.empty()) is_open = sequence({}, 0);
    if (is_open) finish();
    return in_shell(fmt::format("{}", fmt::join(lines_, "\n")));
  }

 private:
  using Values = std::array<std::string, 3>;  // Variables, as they are in SSA form.
  struct Target {
    std::string label;
    std::vector<std::pair<std::string, Values>> edges;
  };
  // Those of the constructs around, where a branch may go to them.
  struct Exits {
    Target* selection = nullptr;
    Target* cases = nullptr;
    Target* loop = nullptr;
    Target* continuing = nullptr;
    bool can_return = true;  // Not in a continue construct, which may not have an unreachable block either.
  };

  std::string fresh() { return fmt::format("%n{}", count_++); }
  std::string define(const std::string& instruction) {
    std::string id = fresh();
    lines_.push_back(id + " = " + instruction);
    return id;
  }
  std::string word(size_t index) { return define(fmt::format("OpAccessChain %to_uint %data %u0 %u{}", index)); }
  std::string operand() {
    return choices_.one_in(4) ? fmt::format("%u{}", choices_.below(4)) : choices_.among(values_);
  }
  std::string binary(std::string_view op) {
    const std::string left = choices_.among(values_);
    return define(fmt::format("{} {} {}", op, left, operand()));
  }
  std::string low_bits() { return define("OpBitwiseAnd %uint " + choices_.among(values_) + " %u3"); }
  std::string comparison() {
    const std::string bits = low_bits();
    return define(fmt::format("OpULessThan %bool {} %u{}", bits, 1 + choices_.below(3)));
  }

  // As glslang writes `&&` and `||`.
  std::string condition() {
    std::string left = comparison();
    if (!choices_.one_in(5)) return left;
    Target right = {fresh()};
    Target merge = {fresh()};
    const std::string header = label_;
    const std::string test = choices_.one_in(2) ? define("OpLogicalNot %bool " + left) : left;
    lines_.push_back("OpSelectionMerge " + merge.label + " None");
    split(test, right, merge);
    begin(right);
    const std::string value = condition();
    const std::string end = label_;
    branch(merge);
    begin(merge);
    return define(fmt::format("OpPhi %bool {} {} {} {}", left, header, value, end));
  }

  std::string edge(Target& target) {
    if (target.edges.empty() || target.edges.back().first != label_) target.edges.emplace_back(label_, values_);
    return target.label;
  }
  void branch(Target& target) { lines_.push_back("OpBranch " + edge(target)); }
  void split(const std::string& test, Target& first, Target& second) {
    const bool swaps = choices_.one_in(2);
    lines_.push_back(
        fmt::format("OpBranchConditional {} {} {}", test, edge(swaps ? second : first), edge(swaps ? first : second)));
  }

  // This and the statements say whether a block is open afterwards.
  bool begin(const Target& target) {
    lines_.push_back((label_ = target.label) + " = OpLabel");
    if (target.edges.empty()) lines_.emplace_back("OpUnreachable");
    for (size_t i = 0; i < values_.size() && !target.edges.empty(); ++i) {
      values_[i] = target.edges[0].second[i];
      const auto is_same = [&](const auto& edge) { return edge.second[i] == values_[i]; };
      if (std::ranges::all_of(target.edges, is_same) && !choices_.one_in(16)) continue;
      std::string phi = "OpPhi %uint";
      for (const auto& [from, values] : target.edges) phi += fmt::format(" {} {}", values[i], from);
      values_[i] = define(phi);
    }
    return !target.edges.empty();
  }

  void finish() {
    for (size_t i = 0; i < values_.size(); ++i) lines_.push_back(fmt::format("OpStore {} {}", word(i), values_[i]));
    lines_.emplace_back("OpReturn");
  }

  void compute() {
    constexpr std::array<std::string_view, 3> kOps = {"OpIAdd %uint", "OpBitwiseXor %uint", "OpISub %uint"};
    std::string& value = values_[choices_.below(values_.size())];
    const uint32_t kind = choices_.below(6);
    if (kind < 3) value = binary(kOps[kind]);
    if (kind == 3) std::swap(value, values_[0]);
    if (kind < 4) return;
    const std::string trace = word(3);
    const std::string old = define("OpLoad %uint " + trace);
    if (kind == 4) return void(value = old);
    const std::string shifted = define("OpIMul %uint " + old + " %u3");
    lines_.push_back(fmt::format("OpStore {} {}", trace, define("OpIAdd %uint " + shifted + " " + value)));
  }

  bool leave(const Exits& exits, bool is_certain) {
    Target* const target = choices_.among(std::array{exits.selection, exits.cases, exits.loop, exits.continuing});
    if (target == nullptr) return true;
    if (is_certain && exits.can_return) {
      choices_.one_in(4) ? finish() : branch(*target);
      return false;
    }
    const std::string test = condition();
    Target rest = {fresh()};
    split(test, *target, rest);
    return begin(rest);
  }

  bool sequence(const Exits& exits, int depth) {
    bool is_open = true;
    for (uint32_t left = choices_.below(5); is_open && left != 0; --left) {
      switch (choices_.below(depth < 4 ? 12 : 8)) {
        case 5:
        case 6: is_open = leave(exits, false); break;
        case 7: is_open = leave(exits, true); break;
        case 8:
        case 9: is_open = selection(exits, depth + 1); break;
        case 10: is_open = cases(exits, depth + 1); break;
        case 11: is_open = loop(exits.can_return, depth + 1); break;
        default: compute();
      }
    }
    return is_open;
  }

  // A block that no edge leads to is left out.
  void arm(const Target& start, Target& end, const Exits& exits, int depth) {
    if (!start.edges.empty() && begin(start) && sequence(exits, depth)) branch(end);
  }

  bool selection(Exits exits, int depth) {
    const std::string test = condition();
    Target first = {fresh()};
    Target second = {fresh()};
    Target meeting = {fresh()};
    Target merge = {fresh()};
    exits.selection = &merge;
    Target& end = choices_.one_in(4) ? meeting : merge;
    lines_.push_back("OpSelectionMerge " + merge.label + " None");
    split(test, first, choices_.one_in(3) ? end : second);
    arm(first, end, exits, depth);
    arm(second, end, exits, depth);
    arm(meeting, merge, exits, depth);
    return begin(merge);
  }

  bool cases(Exits exits, int depth) {
    std::vector<Target> arms(1 + choices_.below(4));
    for (Target& item : arms) item.label = fresh();
    Target merge = {fresh()};
    exits.selection = nullptr;
    exits.cases = &merge;
    const size_t fallback = choices_.below(arms.size() + 1);
    std::string text = "OpSwitch " + low_bits();
    text += " " + edge(fallback < arms.size() ? arms[fallback] : merge);
    for (size_t i = 0; i < arms.size(); ++i) {
      if (i != fallback) text += fmt::format(" {} {}", i, edge(arms[i]));
    }
    lines_.push_back("OpSelectionMerge " + merge.label + " None\n" + text);
    for (size_t i = 0; i < arms.size(); ++i) {
      arm(arms[i], i + 1 < arms.size() && choices_.one_in(2) ? arms[i + 1] : merge, exits, depth);
    }
    return begin(merge);
  }

  bool loop(bool can_return, int depth) {
    Target header = {fresh()};
    Target body = {fresh()};
    Target continuing = {fresh()};
    Target merge = {fresh()};
    const std::string entry = label_;
    branch(header);
    lines_.push_back((label_ = header.label) + " = OpLabel");
    const size_t first_phi = lines_.size();
    for (std::string& value : values_) value = define(fmt::format("OpPhi %uint {} {}", value, entry));
    const Values at_header = values_;
    const std::string lap = define("OpPhi %uint %u0 " + entry);
    const std::string goes_on = define("OpULessThan %bool " + lap + " %u2");
    const bool tests_first = choices_.one_in(2);
    lines_.push_back(fmt::format("OpLoopMerge {} {} None", merge.label, continuing.label));
    tests_first ? split_in_order(goes_on, body, merge) : branch(body);
    arm(body, continuing, {.loop = &merge, .continuing = &continuing, .can_return = can_return}, depth);

    const bool is_reached = begin(continuing);
    if (!is_reached) {
      lines_.pop_back();
      values_ = at_header;
    }
    if (is_reached) sequence({.can_return = false}, depth + 1);
    const std::string next_lap = is_reached ? define("OpIAdd %uint " + lap + " %u1") : lap;
    for (size_t i = 0; i <= values_.size(); ++i) {
      lines_[first_phi + i] += fmt::format(" {} {}", i < values_.size() ? values_[i] : next_lap, label_);
    }
    tests_first || !is_reached ? branch(header) : split_in_order(goes_on, header, merge);
    return begin(merge);
  }

  void split_in_order(const std::string& test, Target& if_true, Target& if_false) {
    lines_.push_back(fmt::format("OpBranchConditional {} {} {}", test, edge(if_true), edge(if_false)));
  }

  Choices choices_;
  std::vector<std::string> lines_;
  std::string label_ = "%entry";
  Values values_;
  uint32_t count_ = 0;
};

}  // namespace

std::string generate_graph(std::span<const uint8_t> bytes) { return GraphGenerator(bytes).run(); }

}  // namespace woad::test
