// Declarations, types and values in words, for hovers, lists and hints.
#pragma once

#include "ide/builtins.hpp"
#include "ide/workspace.hpp"

namespace woad::ide {

// Empty for the error type.
std::string spell_type(const Checked& checked, ir::TypeId type);
// As a WGSL expression, which is cut if it is long.
std::string spell_constant(const ir::Module& module, ir::ConstId id);

// As the author has written it, or else as the checker has found it. Empty if it is not known.
std::string type_of(const Checked& checked, const Target& target);
// Of a function, or a struct's constructor, with the parameters that the features keep.
Signature signature_of(const Target& target);
// "name(a: A, b: B) -> R", after `prefix`.
CallSignature spell_signature(const Signature& signature, std::string_view prefix);
// What a list shows beside the name.
std::string detail_of(const Checked& checked, const Target& target);
std::string documentation_of(const Target& target);
// With its attributes.
Span extent_of(const Target& target);

}  // namespace woad::ide
