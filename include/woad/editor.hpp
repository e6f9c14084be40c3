// What an editor asks about a shader, answered by the compiler's own parser and checker, also in a half-typed file.
// A position is an offset in the bytes of a file as it was given, so a byte order mark counts. Any offset may be asked.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "woad/project.hpp"

namespace woad {

// The bytes from `begin` up to, but without, `end`.
struct TextRange {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool operator==(const TextRange&) const = default;
};

struct FileRange {
  std::string file;  // As `File::name`.
  TextRange range;

  bool operator==(const FileRange&) const = default;
};

// What a word stands for.
enum class NameKind : uint8_t {
  kModule,  // Also a package.
  kStruct,
  kType,  // An alias, or a predeclared type.
  kFunction,
  kParameter,
  kVar,
  kLet,
  kConst,
  kOverride,
  kMember,     // Also a swizzle.
  kEnumerant,  // An address space, access mode or texel format; a word in an attribute or directive; a feature.
  kAttribute,
  kKeyword,
};

struct Hover {
  TextRange range;
  std::string code;           // WGSL: the declaration with its type and value, or a builtin's overloads, one a line.
  std::string facts;          // Plain text, such as "offset 16, size 12, alignment 16"; a fact a line. May be empty.
  std::string documentation;  // The author's comment above the declaration, without its marks. May be empty.
};

struct Completion {
  std::string label;  // Also what is inserted.
  NameKind kind = NameKind::kKeyword;
  std::string detail;  // Its type or signature, on one line. May be empty.
};

struct Completions {
  TextRange range;  // The word that an item replaces. It holds the offset, and is empty where no word is begun.
  // The nearest in scope come first. Once a word is begun, only those that have its letters, in order and in any case.
  std::vector<Completion> items;
  bool is_incomplete = false;  // There were too many, so ask again after the next letter.
};

struct CallSignature {
  std::string label;                  // Such as "fn mix(e1: T, e2: T, e3: T) -> T".
  std::vector<TextRange> parameters;  // In `label`.
  std::string documentation;          // Plain text. May be empty.
};

struct SignatureHelp {
  std::vector<CallSignature> signatures;  // At least one.
  uint32_t active_signature = 0;
  uint32_t active_parameter = 0;  // May be past the last.
};

struct Reference {
  FileRange place;
  bool is_declaration = false;
  bool is_write = false;  // It, or a part of it, is assigned here.
};

// The edits are made by putting the new name in each of `places`.
struct Renaming {
  std::vector<FileRange> places;
  std::string refusal;  // If it is not empty, why nothing is renamed: a sentence for the user, without a full stop.
};

struct Symbol {
  std::string name;
  NameKind kind = NameKind::kFunction;
  std::string detail;  // Its type or signature. May be empty.
  TextRange range;     // The whole declaration.
  TextRange name_range;
  std::vector<Symbol> children;  // A struct's members.
};

struct InlayHint {
  enum class Kind : uint8_t { kType, kParameter };
  uint32_t offset = 0;
  Kind kind = Kind::kType;
  std::string label;  // ": vec3f" after a name, or "color:" before an argument.
};

// A name. Keywords, numbers and comments need no analysis, and have none.
struct SemanticToken {
  TextRange range;
  NameKind kind = NameKind::kVar;
  bool is_declaration = false;
  bool is_read_only = false;
  bool is_predeclared = false;
  bool is_global = false;  // The author declares it at module scope.
};

// One version of one document. It is immutable and cheap to copy, and any thread may call any member.
// Lists are in the order of the text, file by file.
class Analysis {
 public:
  // Plain WGSL, as for `Module::check`.
  WOAD_API Analysis(std::string_view source, std::string_view file, const CheckOptions& options = {});
  // A module of a project, as the root for `Project::check`. Answers may read more of the project, so make a new
  // analysis when any of its modules changes.
  WOAD_API Analysis(const Project& project, const ModulePath& module, const LinkOptions& link = {},
                    const CheckOptions& options = {});

  // Exactly what `check` gives. In a project, some may be in other files.
  [[nodiscard]] WOAD_API const std::vector<Diagnostic>& diagnostics() const;
  // As `Linked::files`: those whose change may change the diagnostics.
  [[nodiscard]] WOAD_API const std::vector<std::string>& files() const;

  // Wherever it is asked for, `modules` lists those of the workspace, which a Project cannot do. It may be empty, and
  // plain WGSL ignores it. Paths are completed from it, and uses are also looked for in it.
  using Modules = std::span<const ModulePath>;

  // A word is found from any offset within it, or at its end.
  [[nodiscard]] WOAD_API std::optional<Hover> hover(uint32_t offset) const;
  [[nodiscard]] WOAD_API Completions complete(uint32_t offset, Modules modules = {}) const;
  [[nodiscard]] WOAD_API std::optional<SignatureHelp> signature_help(uint32_t offset) const;
  // The name in the declaration, or the start of a module's file. Under `@if` there may be several.
  [[nodiscard]] WOAD_API std::vector<FileRange> definitions(uint32_t offset) const;
  // With the declarations, and with what is in imports and in code that `@if` leaves out.
  [[nodiscard]] WOAD_API std::vector<Reference> references(uint32_t offset, Modules modules = {}) const;
  // Gives the word at the offset as its one place, or says why that word cannot be renamed.
  [[nodiscard]] WOAD_API Renaming prepare_rename(uint32_t offset) const;
  // It is refused if `name` is not valid, or if any name would come to mean something else.
  [[nodiscard]] WOAD_API Renaming rename(uint32_t offset, std::string_view name, Modules modules = {}) const;

  // The declarations at module scope.
  [[nodiscard]] WOAD_API std::vector<Symbol> symbols() const;
  [[nodiscard]] WOAD_API std::vector<InlayHint> inlay_hints(TextRange range = {0, UINT32_MAX}) const;
  [[nodiscard]] WOAD_API std::vector<SemanticToken> semantic_tokens(TextRange range = {0, UINT32_MAX}) const;
  // What `@if`, `@elif` and `@else` leave out with these features. They do not overlap.
  [[nodiscard]] WOAD_API std::vector<TextRange> inactive_regions() const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace woad
