// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_CSV_ROWS_H
#define WSN_DATASETS_CSV_ROWS_H

#include <boost/iostreams/filtering_stream.hpp>
#include <csv.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::wsn
{

struct CsvDialect
{
    bool gzip{false};
    char separator{','};
    char newline{'\n'};
    std::size_t titleRows{0}; ///< rows with some text, above the table
};

/// Looks at the first rows. Throws if the file is not text.
CsvDialect DetectDialect(const std::filesystem::path& path, bool gzip);

/// The rows of a file, one at a time, without those that have no cell filled.
class CsvRows
{
  public:
    CsvRows(const std::filesystem::path& path, const CsvDialect& dialect);
    ~CsvRows();
    CsvRows(const CsvRows&) = delete;
    CsvRows& operator=(const CsvRows&) = delete;

    /// False at the end of the file.
    bool Next();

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

  private:
    bool ParseRow();
    [[noreturn]] void Refuse(const std::string& problem) const;

    std::string m_source;
    char m_newline;
    boost::iostreams::filtering_istream m_stream;
    csv_parser m_parser{};
    std::vector<char> m_line;
    std::size_t m_linesRead{0};
    std::size_t m_rowLine{0};
    bool m_rowEnded{false};
    std::string m_text; ///< the row's cells, end to end
    std::vector<std::string_view> m_cells;
};

} // namespace ns3::wsn

#endif // WSN_DATASETS_CSV_ROWS_H
