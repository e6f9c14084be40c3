// What a generated program means, in a language far smaller than WGSL. The generator writes each construct both ways.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "generator/types.hpp"

namespace woad::test {

// Names a value, a variable, a pointer or a block.
using Id = uint32_t;

// When WGSL evaluates an expression.
enum class Stage : uint8_t { kConst, kOverride, kRuntime };

struct Function;

// Operands are evaluated from left to right.
struct Expression {
  enum class Kind : uint8_t {
    kOperation,    // `meaning`, with `{0}`, `{1}`... replaced by the operands. It has a value whatever they are.
    kConditional,  // `operands[0] ? operands[1] : operands[2]`.
    kName,         // What `id` is bound to.
    kPart,         // Of `operands[0]`: at the index `operands[1]` if there is one, and else the part number `id`.
    kAddress,      // Of `operands[0]`. It can only be bound.
    kCall,         // Of `callee`, with its parameters bound to the operands.
  };

  Kind kind;
  const Type* type;
  Stage stage;
  std::string text;  // As the program spells it.
  std::vector<Expression> operands;
  Id id = 0;
  std::string meaning;
  std::shared_ptr<const Function> callee;
};

struct Action;
using Actions = std::vector<Action>;

// Makes `id` name the memory at an address, or else new memory that holds the value.
struct Bind {
  Id id;
  Expression value;
};

struct Assign {
  Expression target;
  Expression value;
};

struct If {
  Expression condition;
  Actions then;
  Actions otherwise;
};

// Runs its body `laps` times, or until an `Exit` inside it names its label.
struct Block {
  Id label;
  Actions body;
  uint32_t laps = 1;
};

struct Exit {
  Id label;
};

struct Action : std::variant<Bind, Assign, If, Block, Exit> {
  using variant::variant;
};

struct Function {
  std::vector<Id> parameters;
  Actions body;
  Id result;  // The body binds it.
};

// `pattern`, with `{0}`, `{1}`... replaced.
std::string substitute(const std::string& pattern, const std::vector<std::string>& operands);

// An operation that the program spells as `pattern`. That is also its meaning, if none is given.
Expression operation(const Type* type, const std::string& pattern, std::vector<Expression> operands = {},
                     const std::string& meaning = "");
Expression part_of(const Expression& whole, uint32_t part);
Expression address_of(const Expression& place);

}  // namespace woad::test
