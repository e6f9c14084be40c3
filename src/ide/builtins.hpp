// The predeclared functions and constructors as people read them, made from the tables that the checker uses.
#pragma once

#include <string>
#include <vector>

#include "check/predeclared.hpp"
#include "ir/module.hpp"

namespace woad::ide {

struct Parameter {
  std::string name;
  std::string type;
};

struct Signature {
  std::string name;  // With any template list.
  std::vector<Parameter> parameters;
  std::string result;
  std::string variables;  // What the letters in it stand for, such as "S is f32 or f16".
};

// Empty if the name cannot be called. A `texture` leaves out the overloads for other types of texture.
std::vector<Signature> predeclared_signatures(std::string_view name, const ir::Texture* texture = nullptr);
// Where a function may be called, a fact a line.
std::string restrictions_of(ir::Op op);
// A sentence on what it gives. Empty where its name and parameters say enough.
std::string_view summary_of(std::string_view function);

}  // namespace woad::ide
