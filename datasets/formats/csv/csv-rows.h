// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_CSV_ROWS_H
#define WSN_DATASETS_CSV_ROWS_H

#include "datasets/formats/packed-text.h"

#include <csv.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::wsn
{

/// What is not stated in a file is judged from this many of its first rows.
inline constexpr std::size_t SAMPLE_ROWS = 100;

struct CsvDialect
{
    PackedText text;
    char separator{','}; ///< a space stands for any run of spaces and tabs
    char newline{'\n'};
    std::size_t titleRows{0};    ///< rows with some text, above the table
    bool typedByHand{false};     ///< `#` starts a comment, and a stray quote is part of its cell
    std::size_t foreignLines{0}; ///< lines at the top that are no CSV, and are passed over
    bool arff{false};            ///< the rows are Weka's, with its quotes and comments
};

/// It stops counting somewhere past `enough`.
std::size_t CountLines(const CsvDialect& dialect, std::size_t enough);

/// The rows of a file, one at a time, without those that have no cell filled.
class CsvRows
{
  public:
    explicit CsvRows(const CsvDialect& dialect);
    ~CsvRows();
    CsvRows(const CsvRows&) = delete;
    CsvRows& operator=(const CsvRows&) = delete;

    /// False at the end of the file.
    bool Next();
    /// As Next, that many times.
    bool Skip(std::size_t rows);

    /// Valid until the next row.
    const std::vector<std::string_view>& Cells() const
    {
        return m_cells;
    }

    /// Where the row starts, from 1.
    std::size_t Line() const
    {
        return m_rowLine;
    }

    /// The comments so far, without their `#`, apart from those that follow a row's numbers.
    const std::vector<std::string>& Comments() const
    {
        return m_comments;
    }

  private:
    bool ParseRow();
    std::string_view Tidy(std::string_view line);
    void SplitUnquoted(std::string_view line);
    [[noreturn]] void Refuse(const std::string& problem) const;

    std::string m_source;
    CsvDialect m_dialect;
    char m_separator; ///< in a line that is tidied
    std::unique_ptr<std::istream> m_stream;
    csv_parser m_parser{};
    std::string m_line;
    std::size_t m_linesRead{0};
    std::size_t m_rowLine{0};
    bool m_rowEnded{false};
    std::string m_text; ///< the cells of a row with quotes, end to end
    std::vector<std::string_view> m_cells;
    std::vector<std::string> m_comments;
};

/// Looks at the first rows. Throws if the file is not text. Blanks may separate the cells only in
/// a file that is `typedByHand`.
CsvDialect DetectDialect(const PackedText& text,
                         bool typedByHand = false,
                         std::size_t foreignLines = 0);

} // namespace ns3::wsn

#endif // WSN_DATASETS_CSV_ROWS_H
