// The twin is in SSA form, with loops unrolled and calls inlined. It computes both sides of each branch, and a store
// keeps the old value unless the program gets there.
#include "generator/twin.hpp"

#include <fmt/format.h>

#include <map>
#include <span>
#include <utility>

namespace woad::test {
namespace {

// A const-expression that is cheap to repeat.
using Value = std::string;

struct Step {
  const Type* whole;
  uint32_t part;
  Value index;  // Empty if `part` says which.

  [[nodiscard]] std::string accessor() const { return index.empty() ? whole->accessor(part) : "[" + index + "]"; }
};

struct Location {
  size_t cell;
  std::vector<Step> path;
};

class Twin {
 public:
  std::string write(const Actions& actions, const Expression& result) {
    run(actions);
    const Value out = evaluate(result);
    return fmt::format("{}const out = {};\n", text_, out);
  }

 private:
  Value define(const std::string& expression) {
    Value name = fmt::format("t{}", count_++);
    text_ += fmt::format("const {} = {};\n", name, expression);
    return name;
  }

  // Unlike `select`, this takes any type.
  Value choose(const Value& condition, const Value& yes, const Value& no) {
    return define(fmt::format("array({}, {})[u32({})]", no, yes, condition));
  }

  Location allocate(const Value& value) {
    cells_.push_back(value);
    return {cells_.size() - 1};
  }

  [[nodiscard]] Value load(const Location& location) const {
    Value value = cells_[location.cell];
    for (const Step& step : location.path) value += step.accessor();
    return value;
  }

  Value replace(const Value& whole, std::span<const Step> path, const Value& value) {
    if (path.empty()) return choose(is_reached_, value, whole);
    const Step& step = path.front();
    const Value changed = replace(whole + step.accessor(), path.subspan(1), value);
    std::vector<Value> parts;
    for (uint32_t i = 0; i < step.whole->parts.size(); ++i) {
      const Value kept = whole + step.whole->accessor(i);
      if (step.index.empty()) {
        parts.push_back(i == step.part ? changed : kept);
      } else {
        parts.push_back(choose(fmt::format("{} == {}", step.index, i), changed, kept));
      }
    }
    return define(fmt::format("{}({})", step.whole->name, fmt::join(parts, ", ")));
  }

  Location locate(const Expression& expression) {
    if (expression.kind == Expression::Kind::kName) return bindings_.at(expression.id);
    if (expression.kind != Expression::Kind::kPart) return allocate(evaluate(expression));
    Location location = locate(expression.operands[0]);
    Step step = {expression.operands[0].type, expression.id};
    if (expression.operands.size() == 2) {
      // woad takes the last element for an index out of bounds.
      const Value index = evaluate(expression.operands[1]);
      step.index = define(fmt::format("min(u32({}), {})", index, step.whole->parts.size() - 1));
    }
    location.path.push_back(step);
    return location;
  }

  Location binding_for(const Expression& value) {
    return value.kind == Expression::Kind::kAddress ? locate(value.operands[0]) : allocate(evaluate(value));
  }

  Value call(const Function& function, const std::vector<Expression>& arguments) {
    // An argument may call the same function, so none is bound until all are known.
    std::vector<Location> locations;
    locations.reserve(arguments.size());
    for (const Expression& argument : arguments) locations.push_back(binding_for(argument));
    for (size_t i = 0; i < locations.size(); ++i) bindings_[function.parameters[i]] = locations[i];
    run(function.body);
    return load(bindings_.at(function.result));
  }

  template <typename Then, typename Otherwise>
  void branch(const Value& condition, Then then, Otherwise otherwise) {
    const Value before = is_reached_;
    is_reached_ = define(fmt::format("{} & {}", before, condition));
    then();
    const Value after_then = std::exchange(is_reached_, define(fmt::format("{} & !{}", before, condition)));
    otherwise();
    is_reached_ = define(fmt::format("{} | {}", after_then, is_reached_));
  }

  Value evaluate(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    std::vector<Value> values;
    const auto evaluate_next = [&] { values.push_back(evaluate(operands[values.size()])); };
    switch (expression.kind) {
      case Expression::Kind::kOperation:
        while (values.size() < operands.size()) evaluate_next();
        return define(substitute(expression.meaning, values));
      case Expression::Kind::kConditional:
        evaluate_next();
        branch(Value(values[0]), evaluate_next, evaluate_next);
        return choose(values[0], values[1], values[2]);
      case Expression::Kind::kCall: return call(*expression.callee, operands);
      default: return load(locate(expression));
    }
  }

  void run(const Actions& actions) {
    for (const Action& action : actions) std::visit([this](const auto& one) { run(one); }, action);
  }

  void run(const Bind& bind) { bindings_[bind.id] = binding_for(bind.value); }

  void run(const Assign& assign) {
    const Location location = locate(assign.target);
    const Value value = evaluate(assign.value);
    cells_[location.cell] = replace(cells_[location.cell], location.path, value);
  }

  void run(const If& choice) {
    const auto then = [&] { run(choice.then); };
    const auto otherwise = [&] { run(choice.otherwise); };
    branch(evaluate(choice.condition), then, otherwise);
  }

  void run(const Block& block) {
    has_exited_[block.label] = "false";
    for (uint32_t lap = 0; lap < block.laps; ++lap) run(block.body);
    is_reached_ = define(fmt::format("{} | {}", is_reached_, has_exited_[block.label]));
  }

  void run(const Exit& exit) {
    Value& has_exited = has_exited_.at(exit.label);
    has_exited = define(fmt::format("{} | {}", has_exited, std::exchange(is_reached_, "false")));
  }

  std::string text_;
  size_t count_ = 0;
  std::vector<Value> cells_;  // What each piece of memory now holds.
  std::map<Id, Location> bindings_;
  Value is_reached_ = "true";
  std::map<Id, Value> has_exited_;  // By the label of a block.
};

}  // namespace

std::string write_twin(const Actions& actions, const Expression& result) { return Twin().write(actions, result); }

}  // namespace woad::test
