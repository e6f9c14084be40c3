// What the parts of the generator share. Each `pick` function makes something valid where the scope now is.
#pragma once

#include <functional>
#include <optional>
#include <set>

#include "generator/choices.hpp"
#include "generator/core.hpp"
#include "generator/forms.hpp"

namespace woad::test {

// kNone is for what the program may only read by name: a `const`, `override`, `let`, parameter or loop counter.
enum class Space : uint8_t { kNone, kUniform, kReadStorage, kStorage, kWorkgroup, kPrivate, kFunction };

constexpr bool is_writable(Space space) { return space >= Space::kStorage; }

// Anything with a name. That of a pointer is spelled `(*name)`.
struct Variable {
  Expression name;
  Space space;
  Id root;  // As in WGSL's alias analysis.
  bool is_global = false;
};

// Statements, as the program spells them and as what they mean.
struct Code {
  std::string text;
  Actions actions;

  Code& operator+=(const Code& more) {
    text += more.text;
    actions.insert(actions.end(), more.actions.begin(), more.actions.end());
    return *this;
  }
};

// A function that is finished, and may be called again.
struct Callee {
  std::string name;
  const Type* result;  // Null if it has none.
  std::vector<Variable> parameters;
  std::set<Id> globals;  // That it or its callees mention.
  int cost;
  std::shared_ptr<const Function> function;
};

struct Scope {
  std::vector<Variable> variables;
  Stage latest = Stage::kRuntime;
  std::optional<Id> break_label;
  std::optional<Id> continue_label;
  std::optional<Id> return_label;
  std::optional<Expression> result;  // What `return` assigns to.
  int depth = 0;                     // Of blocks and calls.
  int copies = 1;                    // How often the twin repeats this code.
};

struct Generator {
  explicit Generator(std::span<const uint8_t> bytes) : choices(bytes) {}

  Id new_id() { return id_count++; }
  Expression new_name(const Type* type, Stage stage = Stage::kRuntime) {
    const Id id = new_id();
    return {.kind = Expression::Kind::kName, .type = type, .stage = stage, .text = "v" + std::to_string(id), .id = id};
  }
  [[nodiscard]] bool can_nest() const { return fuel > 0 && scope.depth < 4; }

  Choices choices;
  Types types;
  std::vector<const Type*> composites;  // The arrays and structs to choose from.
  bool has_robustness = true;
  Id id_count = 0;
  int fuel = 1500;  // Bounds the size of the twin, in expressions.
  Scope scope;
  std::set<Id> mentioned_globals;  // By the function that is being made.
  std::vector<Callee> callees;
  std::string functions;            // Their declarations.
  std::vector<Expression> outputs;  // The elements of the buffer `out`.
};

// Puts the scope back as it was.
class NestedScope {
 public:
  explicit NestedScope(Generator& g) : scope_(g.scope), outer_(g.scope) {}
  NestedScope(const NestedScope&) = delete;
  NestedScope& operator=(const NestedScope&) = delete;
  ~NestedScope() { scope_ = std::move(outer_); }

 private:
  Scope& scope_;
  Scope outer_;
};

// values.cpp
struct Literal {
  Expression expression;
  std::vector<uint8_t> bytes;  // As in a buffer.
  double number = 0;           // Of a scalar.
};
const Type* pick_type(Generator& g);
const Type* pick_composite(Generator& g);
Literal pick_literal(Generator& g, const Type* type);
Expression zero(const Type* type);
Expression construct(const Type* type, std::vector<Expression> parts);

// expressions.cpp
constexpr int kExpressionDepth = 3;
Expression pick_expression(Generator& g, const Type* type, int depth = kExpressionDepth);
Expression pick_early_expression(Generator& g, const Type* type, Stage latest);
// `operands` fill the first holes.
Expression fill(Generator& g, const Form& form, const Type* type, int depth, std::vector<Expression> operands = {});

// places.cpp
std::optional<Variable> pick_variable(Generator& g, const std::function<bool(const Variable&)>& fits);
// `whole` holds `type`.
Expression pick_part_of_type(Generator& g, Expression whole, const Type* type, int depth);
// With `needs_address`, it is no component of a vector.
Expression pick_any_part(Generator& g, Expression whole, bool needs_address);

// calls.cpp
// `result` is null for a function without one.
Expression pick_call(Generator& g, const Type* result);

// statements.cpp
// Declares `keyword name = value;` in the scope.
Code declare(Generator& g, const std::string& keyword, const Expression& value);
// Mixes the value into a new element of `out`.
Code observe(Generator& g, const Expression& value);
Code pick_statement(Generator& g);

// control_flow.cpp
// Statements in a scope of their own, without the braces.
Code pick_block(Generator& g);
Code pick_statements(Generator& g);
Code pick_return(Generator& g, Id label);
Code pick_if(Generator& g);
Code pick_switch(Generator& g);
Code pick_loop(Generator& g);

}  // namespace woad::test
