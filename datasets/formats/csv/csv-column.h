// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_CSV_COLUMN_H
#define WSN_DATASETS_CSV_COLUMN_H

#include "ns3/wsn-table.h"

#include <string_view>
#include <unordered_map>

namespace ns3::wsn
{

/// What a column's name says about its cells.
enum class Expect
{
    Anything,
    Numbers,
    Texts,
    Labels, ///< text, never missing
};

/// Watches a file's numbers, so that a thousands separator never passes for a decimal mark.
class DecimalMarks
{
  public:
    /// `place` gives the file, line and cell. It is called only for the first cell with each mark.
    template <typename Place>
    void See(char mark, std::string_view cell, const Place& place)
    {
        Use& use = mark == '.' ? m_point : m_comma;
        if (use.first.empty())
        {
            use.first = place();
        }
        use.isDecimal = use.isDecimal || !MayBeThousands(cell);
    }

    /// Whether another number with a point would tell nothing new.
    bool KnowsPoint() const
    {
        return m_point.isDecimal;
    }

    /// Throws unless the file has one decimal mark beyond doubt.
    void Check(char separator) const;

  private:
    struct Use
    {
        std::string first;
        bool isDecimal{false};
    };

    static bool MayBeThousands(std::string_view cell);

    Use m_point;
    Use m_comma;
};

/// Gathers the cells of one column, and decides whether they are numbers or categories.
class CsvColumn
{
  public:
    /// `source` is such as "a.csv, line": a number follows it in messages.
    CsvColumn(std::string source, std::string name, Expect expect, DecimalMarks& marks);

    void Add(std::string_view cell, std::size_t line);
    /// For a format that knows its numbers. NaN is a missing value.
    void Add(double number, std::size_t line);
    void Reserve(std::size_t rows);
    Column Finish();
    /// After Finish: how many numbers were infinite, and are now missing.
    std::size_t Infinities() const;

  private:
    /// A distinct cell, while the column is held as text.
    struct Entry
    {
        std::string cell;
        std::size_t firstLine;
        std::size_t rows;
    };

    void AddText(std::string_view cell, std::size_t line);
    /// Counts the cell in its entry, and returns that entry's place.
    std::size_t Enter(std::string_view cell, std::size_t line);
    void MergeEntries();
    double ToNumber(std::string_view cell, std::size_t line);
    bool LooksNumeric() const;
    void TurnNumericIfSo();
    std::string Place(std::string_view cell, std::size_t line) const;

    std::string m_source;
    Column m_column;
    Expect m_expect;
    DecimalMarks* m_marks;
    bool m_onlyNumbers; ///< so far. Equal cells are then not sought, and have an entry each
    std::vector<Entry> m_entries;
    std::unordered_map<std::string, std::size_t> m_entryOfCell;
    std::size_t m_textRows{0};
    std::size_t m_infinities{0};
};

} // namespace ns3::wsn

#endif // WSN_DATASETS_CSV_COLUMN_H
