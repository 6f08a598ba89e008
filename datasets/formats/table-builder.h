// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_TABLE_BUILDER_H
#define WSN_DATASETS_TABLE_BUILDER_H

#include "datasets/formats/csv/csv-column.h"
#include "datasets/layouts/layouts.h"

#include "ns3/wsn-table-io.h"

#include <optional>

namespace ns3::wsn
{

/// A table from a file that states no roles: any but those that wsn-ids wrote as HDF5 or SQLite.
struct PlainTable
{
    Table table; ///< described by `layout`, which has yet to complete it
    CsvLayout layout;
    std::vector<std::string> header; ///< as in the file
    std::string format;              ///< in words for the user
};

/// Makes a PlainTable from cells, by the same rules in every format.
class TableBuilder
{
  public:
    /// `unit` is what messages count by: "line" or "row". `areTexts` is [names], if the file says.
    TableBuilder(const std::string& source,
                 std::vector<std::string> names,
                 const ReadOptions& options,
                 const char* unit,
                 const std::vector<bool>& areTexts = {});
    TableBuilder(const TableBuilder&) = delete; // the columns refer to its marks
    TableBuilder& operator=(const TableBuilder&) = delete;

    /// Every column must have as many cells. `separator` is that between the cells of a text file.
    PlainTable Finish(std::string format, Notes& notes, char separator = ',');

    std::vector<CsvColumn> columns;

  private:
    std::string m_source;
    std::vector<std::string> m_names;
    CsvLayout m_layout;
    std::optional<std::size_t> m_label;
    DecimalMarks m_marks;
};

} // namespace ns3::wsn

#endif // WSN_DATASETS_TABLE_BUILDER_H
