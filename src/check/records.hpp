// What the checker finds out about each node of a tree, for editors and the minifier. The IR has folded it away.
#pragma once

#include "ir/module.hpp"
#include "syntax/tree.hpp"

namespace woad::check {

// What a declaration has been found to mean.
struct Entity {
  ir::TypeId type = ir::TypeId::kError;  // Of a value; a variable's pointer; a function's result; or the type itself.
  ir::ValueId value = ir::ValueId::kNone;
  ir::FunctionId function = ir::FunctionId::kNone;
};

// The default stands for an expression with an error, an enumerant, or a callee that is not a whole type.
struct ExprRecord {
  // Of its value, which for a reference is what loading gives; or the type that it names.
  ir::TypeId type = ir::TypeId::kError;
  // Its kind tells const-, override- and runtime expressions apart, and `ir::as_constant` gives a constant.
  // kNone for a type, and on the right of a constant `&&` or `||` that is not evaluated.
  ir::ValueId value = ir::ValueId::kNone;
  // Those two after the automatic conversion of an abstract value. Without one, they are the same.
  ir::TypeId converted_type = ir::TypeId::kError;
  ir::ValueId converted_value = ir::ValueId::kNone;
  // Of a kMember: the struct or vector that it selects from, even if that has no such member; and a struct's member.
  ir::TypeId whole = ir::TypeId::kError;
  uint32_t member = kNoIndex;
  bool is_type = false;
  bool is_reference = false;
};

// They are filled in after errors too.
struct Records {
  // A conversion is recorded within any parentheses, and not on them.
  IdVector<syntax::ExprId, ExprRecord> exprs;
  IdVector<syntax::DeclId, Entity> decls;  // Also of parameters, and the types of members.
  IdMap<syntax::DeclId> struct_decls;      // By TypeId. The structs that builtins return have none.
};

}  // namespace woad::check
