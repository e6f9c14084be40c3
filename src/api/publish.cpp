#include "api/publish.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace woad {
namespace {

static_assert(raw(Level::kWarning) == raw(Severity::kWarning) && raw(Level::kInfo) == raw(Severity::kInfo));

// Where the line ends, or where `most` code points after `at` do.
uint32_t walk_forward(std::string_view text, uint32_t at, uint32_t most) {
  constexpr uint32_t kLongestCodePoint = 4;
  const size_t limit = std::min<size_t>(text.size(), at + most * kLongestCodePoint);
  for (; at < limit && line_break_size(text.substr(at)) == 0; ++at) {
    if (starts_code_point(text[at]) && most-- == 0) break;
  }
  return at;
}

// A line of ordinary length is shown whole.
Excerpt excerpt_of(std::string_view text, const LineTable::Place& begin, uint32_t end) {
  constexpr uint32_t kWidest = 160;
  constexpr uint32_t kContext = 40;
  const auto ends_line = [&](uint32_t at) { return at == text.size() || line_break_size(text.substr(at)) != 0; };
  const bool is_long = !ends_line(walk_forward(text, begin.line_begin, kWidest));
  uint32_t first = is_long ? begin.offset - std::min(kContext, begin.offset - begin.line_begin) : begin.line_begin;
  while (first < begin.offset && !starts_code_point(text[first])) ++first;
  const uint32_t last = walk_forward(text, begin.offset, is_long ? kContext * 2 : kWidest);
  end = std::min(end, last);
  const auto piece = [&](uint32_t from, uint32_t to) { return printable(text.substr(from, to - from)); };
  return {(first > begin.line_begin ? "..." : "") + piece(first, begin.offset), piece(begin.offset, end),
          piece(end, last) + (ends_line(last) ? "" : "...")};
}

class Publisher {
 public:
  explicit Publisher(const Source& source) : source_(source), lines_(source) {}

  [[nodiscard]] Diagnostic publish(const Finding& finding) const {
    Diagnostic item = {static_cast<Severity>(finding.level), name_of(finding.code),
                       source_.file_at(finding.span.is_in_source() ? finding.span.begin : 0).name,
                       locate_if_in_source(finding.span), finding.message};
    for (const Finding::Note& note : finding.notes) {
      item.notes.push_back(
          {note.is_help ? Note::Kind::kHelp : Note::Kind::kNote, locate_if_in_source(note.span), note.message});
    }
    for (const Finding::Fix& fix : finding.fixes) {
      item.fixes.push_back({fix.message, locate(fix.span), fix.replacement, fix.is_certain});
    }
    return item;
  }

 private:
  [[nodiscard]] Location locate(Span span) const {
    const LineTable::Place begin = lines_.locate(span.begin);
    const LineTable::Place end = lines_.locate(span.end);
    const Source::File& file = source_.file_at(span.begin);
    return {file.name,
            {file.saved_offset(begin.offset), begin.line, begin.column},
            {file.saved_offset(end.offset), end.line, end.column},
            excerpt_of(source_.text(), begin, end.offset)};
  }
  [[nodiscard]] std::optional<Location> locate_if_in_source(Span span) const {
    return span.is_in_source() ? std::optional(locate(span)) : std::nullopt;
  }

  const Source& source_;
  LineTable lines_;
};

}  // namespace

std::vector<Diagnostic> publish(const Source& source, const Diagnostics& diagnostics) {
  std::vector<Diagnostic> published;
  if (diagnostics.findings().empty()) return published;
  std::vector<std::pair<uint32_t, const Finding*>> order;
  for (const Finding& finding : diagnostics.findings()) order.emplace_back(finding.span.begin, &finding);
  std::sort(order.begin(), order.end());
  const Publisher publisher(source);
  for (const auto& [position, finding] : order) published.push_back(publisher.publish(*finding));
  return published;
}

}  // namespace woad
