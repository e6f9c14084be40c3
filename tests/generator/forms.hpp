// The operators, builtin functions and assignments that generated programs use.
//
// In a form, `$` and a letter is a hole for an operand, and `#` and a letter is the name of a type:
//   T              the form's own type               t              its scalar
//   U, I, B, F, H  that shape, of u32, i32,          u, i, b, f, h  those scalars
//                  bool, f32 or f16                  2, 3, 4        that many of `t`
//   M              a matrix with the rows of T,      V              a vector as long as a row of M
//                  or T if it is one                 W              the transpose of M
// Marks between `$` and the letter narrow the operand:
//   !  a runtime expression          %  below 32          +  not zero
//
// Every float is a whole number from -16 to 16, so that even in f16 no operation rounds.
#pragma once

#include <string>
#include <vector>

#include "generator/types.hpp"

namespace woad::test {

struct Form {
  std::string pattern;
  // Some operations are defined at run time for operands that are errors in a const-expression. Such a form has a `!`
  // to keep the program valid, and its meaning says what WGSL does in terms of `{0}`, `{1}`...
  std::string meaning;
};

// None for an array or struct.
std::vector<Form> expression_forms(const Type& type);
// The first hole is the target, and the meaning is its new value.
std::vector<Form> assignment_forms(const Type& type);
// Makes a scalar other than u32 from one.
Form form_from_word(const Type& type);

}  // namespace woad::test
