// What the handlers of requests share: the client's capabilities, and LSP's positions and ranges.
#pragma once

#include "workspace.hpp"

namespace woad::lsp {

// What the client has said that it can do.
struct Client {
  Client() = default;
  explicit Client(Value capabilities);

  bool has_markdown = false;
  bool has_related_information = false;
  bool has_label_offsets = false;
  bool has_symbol_trees = false;
  bool has_code_actions = false;
  bool has_prepare_rename = false;
  bool has_versioned_edits = false;
  bool has_configuration = false;
  bool watches_files = false;
  bool refreshes_tokens = false;
  bool refreshes_hints = false;
};

// A request about one document.
struct Question {
  Workspace& workspace;
  const Client& client;
  Document& document;
  Value params;

  [[nodiscard]] const Analysis& analysis() const { return workspace.analyze(document); }
  [[nodiscard]] uint32_t offset() const;
  [[nodiscard]] TextRange range() const;
};

TextRange read_range(const Lines& lines, Value range);

Json point_json(Point point);
Json position_json(const Lines& lines, uint32_t offset);
Json range_json(const Lines& lines, TextRange range);
Json location_json(const Document& document, TextRange range);

// A `WorkspaceEdit`. It names the versions of open documents, so that the client refuses it if they have changed.
class Edits {
 public:
  // The edits of one document must follow each other.
  void add(const Document& document, TextRange range, const Json& text);
  [[nodiscard]] Json to_json(const Client& client) const;

 private:
  std::vector<std::pair<const Document*, Json>> documents_;
};

}  // namespace woad::lsp
