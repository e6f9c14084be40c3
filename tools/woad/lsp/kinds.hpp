// LSP's three classifications of names.
#pragma once

#include <array>

#include "woad/editor.hpp"

namespace woad::lsp {

struct Kinds {
  int completion;  // A `CompletionItemKind`.
  int symbol;      // A `SymbolKind`.
  uint32_t token;  // In `kTokenTypes`.
};

inline constexpr std::array kTokenTypes = {"namespace", "struct",     "type",      "function", "parameter", "variable",
                                           "property",  "enumMember", "decorator", "keyword",  "comment"};
inline constexpr uint32_t kCommentToken = kTokenTypes.size() - 1;

constexpr Kinds kinds_of(NameKind kind) {
  switch (kind) {
    case NameKind::kModule: return {9, 2, 0};      // Module
    case NameKind::kStruct: return {22, 23, 1};    // Struct
    case NameKind::kType: return {7, 5, 2};        // Class
    case NameKind::kFunction: return {3, 12, 3};   // Function
    case NameKind::kParameter: return {6, 13, 4};  // Variable
    case NameKind::kVar:
    case NameKind::kLet: return {6, 13, 5};  // Variable
    case NameKind::kConst:
    case NameKind::kOverride: return {21, 14, 5};   // Constant
    case NameKind::kMember: return {5, 8, 6};       // Field
    case NameKind::kEnumerant: return {20, 22, 7};  // EnumMember
    case NameKind::kAttribute: return {10, 7, 8};   // Property
    case NameKind::kKeyword: break;
  }
  return {14, 20, 9};  // Keyword, Key
}

}  // namespace woad::lsp
