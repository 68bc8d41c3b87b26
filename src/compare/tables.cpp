#include "compare/tables.h"

#include <csv.h>
#include <fmt/format.h>

#include <deque>
#include <vector>

#include "core/text.h"

namespace seep {
namespace {

/// Gives a CSV's rows in turn.
class CsvRows {
 public:
  using Row = std::vector<std::string>;

  explicit CsvRows(std::string_view text) : rest_(without_bom(text)) { csv_init(&parser_, 0); }
  CsvRows(const CsvRows&) = delete;
  CsvRows& operator=(const CsvRows&) = delete;
  ~CsvRows() { csv_free(&parser_); }

  /// Empty at the end.
  Row next() {
    while (rows_.size() == 1 && !rest_.empty()) {
      const std::string_view block = rest_.substr(0, 1 << 16);
      rest_.remove_prefix(block.size());
      if (csv_parse(&parser_, block.data(), block.size(), end_cell, end_row, &rows_) !=
          block.size())
        throw std::bad_alloc();
      if (rest_.empty()) csv_fini(&parser_, end_cell, end_row, &rows_);
    }
    Row row = std::move(rows_.front());
    if (rows_.size() > 1) rows_.pop_front();
    return row;
  }

 private:
  using Rows = std::deque<Row>;

  static void end_cell(void* text, std::size_t length, void* rows) {
    static_cast<Rows*>(rows)->back().emplace_back(static_cast<const char*>(text), length);
  }
  static void end_row(int /*letter*/, void* rows) { static_cast<Rows*>(rows)->emplace_back(); }

  std::string_view rest_;
  csv_parser parser_{};
  Rows rows_ = Rows(1);  ///< The last is still being read.
};

/// Where tabs part the columns, a whole row is one cell.
bool match_cells(const std::string& a, const std::string& b, std::size_t row,
                 NumberDifference& difference) {
  return a == b || std::ranges::equal(split(a, '\t'), split(b, '\t'), [&](auto first, auto second) {
           return first == second ||
                  difference.note_words(first, second, [&] { return fmt::format("row {}", row); });
         });
}

}  // namespace

NumberDifference compare_csv(std::string_view a, std::string_view b) {
  NumberDifference difference;
  CsvRows first(a);
  CsvRows second(b);
  for (std::size_t row = 1;; ++row) {
    const std::array rows{first.next(), second.next()};
    if (rows[0].empty() && rows[1].empty()) return difference;
    if (std::ranges::equal(rows[0], rows[1], [&](const auto& p, const auto& q) {
          return match_cells(p, q, row, difference);
        }))
      continue;
    const auto shown = [](const CsvRows::Row& cells) {
      return cells.empty() ? "the end" : in_quotes(fmt::format("{}", fmt::join(cells, ",")));
    };
    difference.mismatch = fmt::format("row {}: {} against {}", row, shown(rows[0]), shown(rows[1]));
    return difference;
  }
}

}  // namespace seep
