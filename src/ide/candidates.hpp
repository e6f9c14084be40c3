// The words that a completion can offer. Whoever asks has worked out which kinds the place takes.
#pragma once

#include <unordered_set>

#include "check/predeclared.hpp"
#include "ide/workspace.hpp"

namespace woad::ide {

class Candidates {
 public:
  Candidates(const Snapshot& snapshot, std::string_view prefix) : workspace_(snapshot), prefix_(prefix) {}

  // Of two with one label, the first stays.
  void add(std::string_view label, NameKind kind, std::string detail = "");
  void add(std::span<const std::string_view> labels, NameKind kind) {
    for (const std::string_view label : labels) add(label, kind);
  }
  // Words with a space between them.
  void add_keywords(std::string_view words);

  // These three take the last token before the place.
  void add_names_in_scope(TokenId token, bool only_types);
  void add_members(TokenId dot);
  void add_path_segments(TokenId token, Analysis::Modules modules);

  void add_path_starts(Analysis::Modules modules);
  void add_features(TokenId except);
  void add_enumerants(check::Predeclared::Kind kind) { add_predeclared(kind, kind); }

  Completions finish();

 private:
  struct Candidate {
    Completion completion;
    std::optional<Target> target;  // Its detail waits until the list is cut.
    bool is_builtin = false;       // Likewise.
  };

  // Null if it is not wanted.
  Candidate* offer(std::string_view label, NameKind kind);
  void add_leaked_locals(TokenId last);
  void add_global(const Target& global, bool only_types);
  void add_exports(const ModulePath& path, bool only_types);
  // Those whose kinds are from `first` to `last`.
  void add_predeclared(check::Predeclared::Kind first, check::Predeclared::Kind last);
  void add_swizzles(const Checked& checked, ir::TypeId vector);

  Workspace workspace_;
  std::string_view prefix_;
  std::vector<Candidate> candidates_;
  std::unordered_set<std::string> labels_;
};

}  // namespace woad::ide
