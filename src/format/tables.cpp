#include "format/tables.hpp"

namespace woad::formatter {
namespace {

// Rows of numbers that all have as many may pass the line width, up to this: wrapping them would spoil the table.
constexpr uint32_t kWidestTable = 160;

class Table {
 public:
  Table(const Outline& outline, uint32_t open) : outline_(outline) {
    const uint32_t close = outline[open].partner;
    for (uint32_t first = open + 1, end = 0; first < close; first = end + 1) {
      end = outline.end_of_item(first, close);
      if (rows_.empty() || outline.starts_row(first)) rows_.push_back({.first = first, .last_of_first = end - 1});
      const bool has_comma = end != close && !outline[end].is_dropped;
      rows_.back().last = has_comma ? end : end - 1;
      rows_.back().tail = has_comma ? 0 : 1;
      ++rows_.back().items;
      is_numbers_ &= outline[outline[first].expression].is_numbers;
    }
  }

  bool write(Writer& out, uint32_t indent) {
    const bool were_lines =
        !has_any([](const Piece& piece, bool is_first) { return !is_first && (piece.had_break || piece.must_break); });
    const auto shifts_columns = [](const Piece& piece, bool) { return piece.has_comments || piece.is_dropped; };
    const uint32_t limit = std::max(were_lines && is_numbers_ && is_regular() ? kWidestTable : 0, last_column(indent));
    const bool keeps_columns =
        were_lines && !has_any(shifts_columns) && find_padding() && indent + padded_width() <= limit;
    for (const Row& row : rows_) {
      if (indent + outline_.width(row.first, row.last) + row.tail > limit && !keeps_columns) return false;
    }
    for (const Row& row : rows_) {
      out.line(indent, &row == rows_.data() ? Blank::kNever : Blank::kAsItWas);
      if (keeps_columns) {
        out.token_after(row.offset);
        for_each_gap(row, [&](uint32_t, uint32_t spaces) { out.token_after(spaces); });
      } else {
        out.tokens_through(row.last);
      }
    }
    return true;
  }

 private:
  struct Row {
    uint32_t first;
    uint32_t last_of_first;  // Of its first item.
    uint32_t last = 0;
    uint32_t tail = 0;  // For a comma that is yet to be added.
    uint32_t items = 0;
    uint32_t column = 0;  // In the source.
    uint32_t offset = 0;  // The spaces that align its first item with those of the other rows.
  };

  [[nodiscard]] std::string_view text(uint32_t begin, uint32_t end) const {
    return outline_.text().substr(begin, end - begin);
  }

  [[nodiscard]] bool is_regular() const {
    const uint32_t items = rows_[0].items;
    const auto is_full = [&](const Row& row) { return row.items == items; };
    return rows_.back().items <= items && std::all_of(rows_.begin(), rows_.end() - 1, is_full);
  }

  // `test` is given each token, and whether it is the first of its row.
  template <typename Test>
  [[nodiscard]] bool has_any(Test test) const {
    for (const Row& row : rows_) {
      for (uint32_t token = row.first; token <= row.last; ++token) {
        if (test(outline_[token], token == row.first)) return true;
      }
    }
    return false;
  }

  // Calls `visit` with each token but the first, and the columns before it in the source.
  template <typename Visit>
  void for_each_gap(const Row& row, Visit visit) const {
    uint32_t column = row.column;
    for (uint32_t token = row.first + 1; token <= row.last; ++token) {
      const uint32_t end = column + outline_.width(token - 1, token - 1);
      column = column_after(text(outline_.span(token - 1).end, outline_.span(token).begin), end);
      visit(token, column - end);
    }
  }

  // Whether the author aligned the columns: with more spaces than usual, or with a sign in the place of a space.
  bool find_padding() {
    bool is_padded = find_offsets();
    bool has_space_after_comma = false;
    bool has_sign_after_comma = false;
    for (const Row& row : rows_) {
      for_each_gap(row, [&](uint32_t token, uint32_t spaces) {
        const bool follows_comma = outline_[token - 1].kind == TokenKind::kComma;
        is_padded |= spaces > uint32_t{outline_[token].has_space};
        has_space_after_comma |= follows_comma && spaces != 0;
        has_sign_after_comma |= follows_comma && spaces == 0 && outline_[token].kind == TokenKind::kMinus;
      });
    }
    return is_padded || (has_space_after_comma && has_sign_after_comma);
  }

  // A row keeps the spaces before it if they stand for a sign, or align its first item on the right.
  bool find_offsets() {
    const auto is_signed = [&](const Row& row) { return outline_[row.first].kind == TokenKind::kMinus; };
    const auto first_width = [&](const Row& row) { return outline_.width(row.first, row.last_of_first); };
    uint32_t margin = kNoIndex;
    uint32_t widest = 0;
    for (Row& row : rows_) {
      row.column = source_column(outline_.text(), outline_.span(row.first).begin);
      margin = std::min(margin, row.column);
      widest = std::max(widest, first_width(row));
    }
    const bool has_sign = std::any_of(rows_.begin(), rows_.end(), is_signed);
    bool has_offset = false;
    for (Row& row : rows_) {
      const uint32_t offset = row.column - margin;
      if (offset + first_width(row) == widest || (offset == 1 && has_sign && !is_signed(row))) row.offset = offset;
      has_offset |= row.offset != 0;
    }
    return has_offset;
  }

  [[nodiscard]] uint32_t padded_width() const {
    uint32_t widest = 0;
    for (const Row& row : rows_) {
      uint32_t width = row.offset + outline_.width(row.first, row.first) + row.tail;
      for_each_gap(row, [&](uint32_t token, uint32_t spaces) { width += spaces + outline_.width(token, token); });
      widest = std::max(widest, width);
    }
    return widest;
  }

  const Outline& outline_;
  Vector<Row> rows_;
  bool is_numbers_ = true;
};

}  // namespace

bool write_whole_rows(const Outline& outline, Writer& out, uint32_t indent) {
  return Table(outline, out.next() - 1).write(out, indent);
}

}  // namespace woad::formatter
