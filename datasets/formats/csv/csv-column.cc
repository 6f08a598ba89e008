// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/csv-column.h"

#include "datasets/formats/csv/csv-cell.h"
#include "datasets/table/categories.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "datasets/table/numbers.h"
#include "datasets/table/table-limits.h"

#include <utility>

namespace ns3::wsn
{
namespace
{

/// A column starts as text, which loses nothing, and is judged once it has this many values.
constexpr std::size_t TRIAL_ROWS = 1000;
constexpr std::size_t MAX_QUOTED_BYTES = 40;

/// True for a spoilt number too, such as "1,234.5" or "12 m".
bool
StartsLikeNumber(std::string_view cell)
{
    const std::size_t start = cell.find_first_not_of("+-. ");
    return start != std::string_view::npos &&
           std::isdigit(static_cast<unsigned char>(cell[start])) != 0;
}

} // namespace

bool
DecimalMarks::MayBeThousands(std::string_view cell)
{
    cell = Trim(cell);
    cell.remove_prefix(cell.find_first_not_of("+-"));
    const std::size_t mark = cell.find_first_of(".,");
    return mark >= 1 && mark <= 3 && cell.size() == mark + 4 && cell.front() != '0';
}

void
DecimalMarks::Check(char separator) const
{
    if (!m_comma.first.empty() && !m_point.first.empty())
    {
        throw Error(fmt::format("{} has a comma, but {} has a point. Save the numbers with one "
                                "decimal mark, and no thousands separator.",
                                m_comma.first,
                                m_point.first));
    }
    // Semicolons come from the countries in which a point separates thousands.
    const Use& use = m_comma.first.empty() && separator == ';' ? m_point : m_comma;
    if (!use.first.empty() && !use.isDecimal)
    {
        throw Error(fmt::format("{} may have a decimal mark or a thousands separator. Save the "
                                "file with commas between cells, decimal points, and no thousands "
                                "separator.",
                                use.first));
    }
}

CsvColumn::CsvColumn(std::string source, std::string name, Expect expect, DecimalMarks& marks)
    : m_source(std::move(source)),
      m_column{std::move(name),
               expect == Expect::Numbers ? Column::Type::Real : Column::Type::Category},
      m_expect(expect),
      m_marks(&marks),
      m_onlyNumbers(expect == Expect::Anything)
{
}

[[gnu::flatten]] void // it runs for every cell
CsvColumn::Add(std::string_view cell, std::size_t line)
{
    if (!m_column.IsCategory())
    {
        const double number = ToNumber(cell, line);
        m_column.values.push_back(number);
    }
    else if (!IsMissingCell(cell))
    {
        AddText(cell, line);
    }
    else if (m_expect == Expect::Labels)
    {
        throw Error(
            fmt::format("{} is no label. Fill it in, or remove the row.", Place(cell, line)));
    }
    else
    {
        m_column.values.push_back(NAN);
    }
}

void
CsvColumn::Add(double number, std::size_t line)
{
    if (m_column.IsCategory())
    {
        Add(fmt::to_string(number), line);
    }
    else
    {
        m_column.values.push_back(number);
    }
}

void
CsvColumn::Reserve(std::size_t rows)
{
    m_column.values.reserve(rows);
}

Column
CsvColumn::Finish()
{
    TurnNumericIfSo();
    for (double& value : m_column.values)
    {
        if (std::isinf(value))
        {
            value = NAN;
            ++m_infinities;
        }
    }
    if (m_column.IsCategory())
    {
        const auto textOf = [](const Entry& entry) { return std::string(Unmark(entry.cell)); };
        Recode(m_column.values, InternAll(m_column, Transformed(m_entries, textOf)));
    }
    else if (std::all_of(m_column.values.begin(), m_column.values.end(), IsWhole))
    {
        m_column.type = Column::Type::Integer;
    }
    return std::move(m_column);
}

std::size_t
CsvColumn::Infinities() const
{
    return m_infinities;
}

void
CsvColumn::AddText(std::string_view cell, std::size_t line)
{
    if (m_onlyNumbers && !ParseNumber<double>(cell))
    {
        MergeEntries();
    }
    m_column.values.push_back(Enter(cell, line));
    if (++m_textRows == TRIAL_ROWS || m_entries.size() > MAX_CATEGORIES)
    {
        TurnNumericIfSo();
    }
    if (m_entries.size() > MAX_CATEGORIES)
    {
        throw Error(fmt::format("{} passes the limit of {} different texts. Remove the column.",
                                Place(cell, line),
                                MAX_CATEGORIES));
    }
}

std::size_t
CsvColumn::Enter(std::string_view cell, std::size_t line)
{
    const std::size_t entry =
        m_onlyNumbers
            ? m_entries.size()
            : m_entryOfCell.try_emplace(std::string(cell), m_entries.size()).first->second;
    if (entry == m_entries.size())
    {
        m_entries.push_back({std::string(cell), line, 0});
    }
    ++m_entries[entry].rows;
    return entry;
}

void
CsvColumn::MergeEntries()
{
    m_onlyNumbers = false;
    Recode(m_column.values, Transformed(std::exchange(m_entries, {}), [&](const Entry& entry) {
               return static_cast<double>(Enter(entry.cell, entry.firstLine));
           }));
}

double
CsvColumn::ToNumber(std::string_view cell, std::size_t line)
{
    // Most cells are small counts, which parse faster as integers.
    if (const std::optional<int32_t> count = ParseNumber<int32_t>(cell))
    {
        return *count;
    }
    if (const std::optional<double> plain = ParseNumber<double>(cell);
        plain && std::isfinite(*plain) && m_marks->KnowsPoint())
    {
        return *plain;
    }
    const std::optional<CellNumber> number = ParseCell(cell);
    if (!number && IsMissingCell(cell))
    {
        return NAN;
    }
    if (!number || (std::isinf(number->value) && Lower(cell).find("inf") == std::string::npos))
    {
        throw Error(fmt::format("{} is {}, in a column of numbers. Write a plain number, or "
                                "leave the cell empty.",
                                Place(cell, line),
                                number ? "out of range" : "not a number"));
    }
    if (number->decimalMark != 0)
    {
        m_marks->See(number->decimalMark, cell, [&] { return Place(cell, line); });
    }
    return number->value;
}

/// Whether number-like cells make half of the rows or half of the distinct cells.
bool
CsvColumn::LooksNumeric() const
{
    bool anyNumber = m_entries.empty();
    std::size_t rows = 0;
    std::size_t distinct = 0;
    for (const Entry& entry : m_entries)
    {
        const bool isNumber = IsMeantAsNumber(entry.cell);
        anyNumber = anyNumber || isNumber;
        if (isNumber || StartsLikeNumber(entry.cell))
        {
            rows += entry.rows;
            ++distinct;
        }
    }
    return anyNumber && (2 * rows >= m_textRows || 2 * distinct >= m_entries.size());
}

void
CsvColumn::TurnNumericIfSo()
{
    if (!m_column.IsCategory() || m_expect != Expect::Anything ||
        (!m_onlyNumbers && !LooksNumeric()))
    {
        return;
    }
    const auto numberOf = [&](const Entry& entry) { return ToNumber(entry.cell, entry.firstLine); };
    Recode(m_column.values, Transformed(m_entries, numberOf));
    m_column.type = Column::Type::Real;
    m_entries = std::vector<Entry>();
    m_entryOfCell.clear();
}

[[gnu::noinline]] std::string // it is seldom called, and would swell Add()
CsvColumn::Place(std::string_view cell, std::size_t line) const
{
    return fmt::format("{} {}, column '{}': '{}{}'",
                       m_source,
                       line,
                       m_column.name,
                       cell.substr(0, MAX_QUOTED_BYTES),
                       cell.size() > MAX_QUOTED_BYTES ? "..." : "");
}

} // namespace ns3::wsn
