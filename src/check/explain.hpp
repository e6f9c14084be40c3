// What the checker's messages share. None of it runs on a module without errors.
#pragma once

#include "check/checker.hpp"

namespace woad::check {

// quoting.cpp: types and text in the author's words.

// With its backticks; or words, for an abstract type. `written` may be the expression that names it.
std::string quote(const Checker& c, TypeId type, ExprId written = ExprId::kNone);
// The operand's type as the declaration that gave it has it.
std::string quote(const Checker& c, const Operand& operand);
// The same for what a reference or pointer refers to, or else for the value.
std::string quote_stored(const Checker& c, const Operand& operand);
// "`f32`, `i32`".
std::string quote_all(const Checker& c, std::span<const Operand> operands);
std::string_view snippet_or(const Checker& c, ExprId id, std::string_view otherwise);
// The declaration of a struct; null for one that a builtin returns.
const Decl* find_struct(const Checker& c, TypeId type);
// The declaration that an expression such as `a.b[i]` starts from, or kNone.
DeclId root_declaration(const Checker& c, ExprId id);
// Adds the fix `before expression after`.
Report wrap(const Checker& c, Report report, ExprId id, std::string_view before, std::string_view after,
            std::string_view message, bool is_certain = true);

// names.cpp

enum class Role : uint8_t { kValue, kType, kFunction, kSpace, kAccess, kFormat, kMajorness };
// Reports that a name is not declared, or is not what its place needs.
Report report_misused_name(Checker& c, ExprId id, Role needed);
Report report_unknown_word(Checker& c, TokenId word, std::span<const std::string_view> names, Code code,
                           std::string_view what);
Report report_unknown_member(Checker& c, const Operand& base, TokenId name);

// mismatch.cpp

// `written` may be the type expression that asks for `type`.
Report report_mismatch(Checker& c, const Operand& operand, TypeId type, ExprId written);
// Adds the way from the operand's type to `type`, if there is an evident one.
Report advise_on_conversion(Checker& c, Report report, const Operand& operand, TypeId type);
// For a float that meets `name`, which is an integer only because it was declared as `= 0`. Says whether that is so.
bool advise_on_integer_literal(const Checker& c, const Report& report, ExprId name);
Report report_no_overload(Checker& c, ExprId at, Op op, std::span<const Operand> arguments);

// layout.cpp

// A table of the members' offsets, sizes and alignments, for a note.
std::string describe_layout(const Checker& c, TypeId type);

}  // namespace woad::check
