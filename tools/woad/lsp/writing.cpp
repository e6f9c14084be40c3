#include "writing.hpp"

#include <algorithm>

#include "kinds.hpp"

namespace woad::lsp {
namespace {

// The fence is longer than any in the text, so that an author's comment stays text.
std::string fenced(std::string_view language, const std::string& text) {
  std::string fence = "```";
  while (text.find(fence) != std::string::npos) fence += fence;
  return fence + std::string(language) + '\n' + text + '\n' + fence;
}

Json text_or_absent(const std::string& text) { return text.empty() ? Json::absent() : Json(text); }

Json signature_json(const Client& client, const CallSignature& signature) {
  const Lines label(signature.label);
  Json parameters = Json::array();
  for (const TextRange range : signature.parameters) {
    const Json offsets = Json::array({label.point_of(range.begin).character, label.point_of(range.end).character});
    const Json text = signature.label.substr(range.begin, range.end - range.begin);
    parameters.push(Json::object({{"label", client.has_label_offsets ? offsets : text}}));
  }
  return Json::object({{"label", signature.label},
                       {"documentation", text_or_absent(signature.documentation)},
                       {"parameters", parameters}});
}

// Five numbers for each token, whose position counts from that of the one before.
class TokenStream {
 public:
  TokenStream(const Lines& lines, size_t count) : lines_(lines) { data_.reserve(count * 5); }

  // A token may not span lines.
  void add(TextRange range, uint32_t type, uint32_t modifiers) {
    const Point start = lines_.point_of(range.begin, last_.line);
    const uint32_t length = lines_.point_of(range.end, start.line).character - start.character;
    const uint32_t indent = start.line == last_.line ? start.character - last_.character : start.character;
    for (const uint32_t number : {start.line - last_.line, indent, length, type, modifiers}) data_.push_back(number);
    last_ = start;
  }

  void add_comment(TextRange range) {
    while (range.begin < range.end) {
      const uint32_t end = std::min<size_t>(lines_.text().find_first_of("\r\n", range.begin), range.end);
      if (end > range.begin) add({range.begin, end}, kCommentToken, 0);
      range.begin = end + 1;
    }
  }

  [[nodiscard]] Json to_json() const { return Json::object({{"data", Json::numbers(data_)}}); }

 private:
  const Lines& lines_;
  Point last_;
  std::vector<uint32_t> data_;
};

// The bits are in the order of the legend.
uint32_t modifiers_of(const SemanticToken& token) {
  return (token.is_declaration ? 1 : 0) | (token.is_read_only ? 2 : 0) | (token.is_predeclared ? 4 : 0) |
         (token.is_global ? 8 : 0);
}

}  // namespace

Json hover(const Question& question) {
  const std::optional<Hover> found = question.analysis().hover(question.offset());
  if (!found) return {};
  const bool is_markdown = question.client.has_markdown;
  std::string text = is_markdown ? fenced("wgsl", found->code) : found->code;
  for (const std::string& part : {found->facts, found->documentation}) {
    if (!part.empty()) text += "\n\n" + (is_markdown ? fenced("text", part) : part);
  }
  return Json::object({{"contents", Json::object({{"kind", is_markdown ? "markdown" : "plaintext"}, {"value", text}})},
                       {"range", range_json(question.document.lines, found->range)}});
}

Json completion(const Question& question) {
  const uint32_t offset = question.offset();
  const Lines& lines = question.document.lines;
  // `:` is a trigger only for the sake of `::`.
  const Value trigger = question.params["context"]["triggerCharacter"];
  const bool is_after_path = std::string_view(lines.text()).substr(0, offset).ends_with("::");
  if (trigger.is_string() && trigger.string() == ":" && !is_after_path) return {};

  const bool is_wesl = question.document.language == Language::kWesl;
  Scope* const scope = is_wesl ? question.workspace.scope_of(question.document) : nullptr;
  const Completions found =
      question.analysis().complete(offset, scope != nullptr ? scope->modules() : Analysis::Modules());
  const Json range = range_json(lines, found.range);
  Json items = Json::array();
  uint32_t rank = 1'000'000;  // Clients sort by text, so all have the same number of digits.
  for (const Completion& item : found.items) {
    const Json label = item.label;
    items.push(Json::object({{"label", label},
                             {"kind", kinds_of(item.kind).completion},
                             {"detail", text_or_absent(item.detail)},
                             {"sortText", std::to_string(rank++)},
                             {"textEdit", Json::object({{"range", range}, {"newText", label}})}}));
  }
  return Json::object({{"isIncomplete", found.is_incomplete}, {"items", items}});
}

Json signature_help(const Question& question) {
  const std::optional<SignatureHelp> help = question.analysis().signature_help(question.offset());
  if (!help) return {};
  Json signatures = Json::array();
  for (const CallSignature& signature : help->signatures) signatures.push(signature_json(question.client, signature));
  return Json::object({{"signatures", signatures},
                       {"activeSignature", help->active_signature},
                       {"activeParameter", help->active_parameter}});
}

Json inlay_hints(const Question& question) {
  Json hints = Json::array();
  for (const InlayHint& hint : question.analysis().inlay_hints(question.range())) {
    const bool is_type = hint.kind == InlayHint::Kind::kType;
    hints.push(Json::object({{"position", position_json(question.document.lines, hint.offset)},
                             {"label", hint.label},
                             {"kind", is_type ? 1 : 2},
                             {"paddingRight", is_type ? Json::absent() : Json(true)}}));
  }
  return hints;
}

// What `@if` leaves out is shown as a comment.
Json semantic_tokens(const Question& question) {
  const TextRange range = question.params["range"].is_null() ? TextRange{0, UINT32_MAX} : question.range();
  const std::vector<SemanticToken> tokens = question.analysis().semantic_tokens(range);
  TokenStream stream(question.document.lines, tokens.size());
  auto token = tokens.begin();
  const auto add_names_before = [&](uint32_t end) {
    for (; token != tokens.end() && token->range.begin < end; ++token) {
      stream.add(token->range, kinds_of(token->kind).token, modifiers_of(*token));
    }
  };
  for (const TextRange region : question.analysis().inactive_regions()) {
    add_names_before(region.begin);
    stream.add_comment({std::max(region.begin, range.begin), std::min(region.end, range.end)});
    while (token != tokens.end() && token->range.begin < region.end) ++token;
  }
  add_names_before(UINT32_MAX);
  return stream.to_json();
}

Json semantic_tokens_legend() {
  Json types = Json::array();
  for (const char* type : kTokenTypes) types.push(type);
  return Json::object({{"tokenTypes", types},
                       {"tokenModifiers", Json::array({"declaration", "readonly", "defaultLibrary", "static"})}});
}

}  // namespace woad::lsp
