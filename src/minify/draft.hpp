// Minified text with gaps for the names, which are chosen once all their uses are known.
#pragma once

#include <string>

#include "minify/plan.hpp"

namespace woad::minify {

// Something that has a name: a DeclId, or after those an alias that the minifier adds.
enum class SymbolId : uint32_t { kNone = kNoIndex };

struct Mark {
  enum class Kind : uint8_t {
    // Each of these is a word.
    kUse,           // SymbolId; also where a declaration that is not local gets its name.
    kLocal,         // SymbolId; a local is declared.
    kType,          // TypeId
    kInferredType,  // TypeId of a constructor whose arguments tell what its template list would.
    // These are not.
    kLocalConst,  // DeclId; its declaration goes here if anything uses it.
    kOpenScope,
    kCloseScope,
  };
  [[nodiscard]] bool is_type() const { return kind == Kind::kType || kind == Kind::kInferredType; }
  [[nodiscard]] bool is_word() const { return kind <= Kind::kInferredType; }

  uint32_t offset;  // In the text.
  Kind kind;
  uint32_t id;
};

class Draft {
 public:
  struct Position {
    uint32_t letters = 0;
    uint32_t marks = 0;
    char last = '\0';

    // As if each gap were one letter.
    [[nodiscard]] uint32_t size() const { return letters + marks; }
  };
  struct Stretch {
    Position begin;
    Position end;
  };

  // Adds tokens, after a space if they would otherwise run into the one before.
  void add(std::string_view tokens) {
    separate(tokens[0]);
    text_.append(tokens);
    last_ = tokens.back();
  }
  template <typename Id>
  void add(Mark::Kind kind, Id id) {
    const bool is_word = Mark{0, kind, 0}.is_word();
    if (is_word) separate('a');
    marks_.push_back({size32(text_), kind, raw(id)});
    if (is_word) last_ = 'a';
  }
  void add(Mark::Kind kind) { add(kind, 0U); }
  // Adds text that already has its spaces.
  void copy(std::string_view text) {
    text_.append(text);
    last_ = '\0';
  }

  [[nodiscard]] Position position() const { return {size32(text_), size32(marks_), last_}; }
  void go_back(Position to) {
    text_.truncate(to.letters);
    marks_.truncate(to.marks);
    last_ = to.last;
  }

  [[nodiscard]] std::string_view text() const { return {text_.data(), text_.size()}; }
  [[nodiscard]] std::span<const Mark> marks() const { return marks_; }

 private:
  static bool is_in_word(char letter) {
    const auto byte = static_cast<uint8_t>(letter);
    return byte >= 0x80 || ((byte | 32U) >= 'a' && (byte | 32U) <= 'z') || (byte >= '0' && byte <= '9') || byte == '_';
  }
  void separate(char next) {
    const bool joins = is_in_word(next)
                           ? is_in_word(last_)
                           : (next == last_ && (next == '-' || next == '&')) || (last_ == '/' && next == '*');
    if (joins) text_.push_back(' ');
  }

  SmallVector<char, 1024> text_;
  SmallVector<Mark, 128> marks_;
  char last_ = '\0';
};

// A module's declarations, in no order, and with types that are not spelled yet.
struct Printed {
  Draft draft;
  Draft::Stretch directives;
  IdVector<DeclId, Draft::Stretch> decls;  // Of those at module scope and of local constants; empty if unused.
};

// declarations.cpp
Printed print(const Program& p, const Plan& plan);

// assembly.cpp. Puts the declarations in order, and spells the types or gives them aliases, which it counts.
Draft assemble(const Program& p, const Plan& plan, const Printed& printed, uint32_t& aliases);

// naming.cpp
Wgsl fill_in_names(const Program& p, const Plan& plan, const Draft& draft, uint32_t aliases);

}  // namespace woad::minify
