#include "syntax/token.hpp"

#include <array>

namespace woad::syntax {
namespace {

#define WOAD_SPELLING(name, text) std::string_view(text),
constexpr std::array kSpellings = {WOAD_KEYWORDS(WOAD_SPELLING) WOAD_PUNCTUATORS(WOAD_SPELLING)};
#undef WOAD_SPELLING

// WGSL "Reserved Words".
constexpr std::string_view kReservedWords =
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become cast catch "
    "class co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast "
    "consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum "
    "explicit export extends extern external fallthrough filter final finally friend from fxgroup get goto "
    "groupshared highp impl implements import inline instanceof interface layout lowp macro macro_rules match "
    "mediump meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent "
    "noncoherent noperspective null nullptr of operator package packoffset partition pass patch pixelfragment "
    "precise precision premerge priv protected pub public readonly ref regardless register reinterpret_cast "
    "require resource restrict self set shared sizeof smooth snorm static static_assert static_cast std "
    "subroutine super target template this thread_local throw trait try type typedef typeid typename typeof union "
    "unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield ";

constexpr auto kWordKinds = [] {
  StaticMap<TokenKind, 512> kinds;
#define WOAD_INSERT(name, text) kinds.insert(text, TokenKind::k##name);
  WOAD_KEYWORDS(WOAD_INSERT)
#undef WOAD_INSERT
  kinds.insert("_", TokenKind::kUnderscore);
  for (size_t begin = 0, end = 0; end < kReservedWords.size(); ++end) {
    if (kReservedWords[end] != ' ') continue;
    kinds.insert(kReservedWords.substr(begin, end - begin), TokenKind::kReservedWord);
    begin = end + 1;
  }
  return kinds;
}();

}  // namespace

std::string_view spelling(TokenKind kind) { return kSpellings[raw(kind) - raw(TokenKind::kAlias)]; }

TokenKind classify_word(std::string_view word) {
  return word.starts_with("__") ? TokenKind::kReservedWord : kWordKinds.find(word).value_or(TokenKind::kIdentifier);
}

}  // namespace woad::syntax
