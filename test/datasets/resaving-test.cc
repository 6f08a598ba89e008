// SPDX-License-Identifier: GPL-2.0-or-later

#include "test/datasets/tables.h"

#include <boost/algorithm/string.hpp>
#include <rapidcheck/gtest.h>

#include <numeric>
#include <random>

namespace ns3::wsn::test
{
namespace
{

using SavedRows = std::vector<Texts>;

/// Made-up records, as the published WSN-DS file would have them.
std::string
CleanText()
{
    const Scratch scratch;
    WriteTable(MadeUpRecords(2, 3, 4), scratch / "a.csv", Layout::WsnDs);
    return ReadFile(scratch / "a.csv");
}

SavedRows
RowsOf(const std::string& text)
{
    SavedRows rows;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
    {
        boost::split(rows.emplace_back(), boost::trim_copy(line), boost::is_any_of(","));
    }
    return rows;
}

bool
Toss()
{
    return *rc::gen::arbitrary<bool>();
}

/// The table as one of the programs that people save it with might.
std::string
Resave(SavedRows rows)
{
    const std::string separator = *rc::gen::element<std::string>(",", ";", "\t");
    const std::string lineEnd = *rc::gen::element<std::string>("\n", "\r\n", "\r", "\r\r\n");
    const bool commas = Toss();
    const std::string quote = Toss() || (commas && separator == ",") ? "\"" : "";
    const std::string padding = Toss() ? " " : "";
    const bool capitals = Toss();
    const bool gaps = Toss();
    std::vector<std::size_t> order(rows.front().size());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), std::mt19937(*rc::gen::arbitrary<uint32_t>()));
    rows.front().back() = *rc::gen::element<std::string>("Attack type", "label", "Class");
    rows.front().rbegin()[1] = *rc::gen::element<std::string>("Expaned Energy", "Consumed Energy");

    std::string text = Toss() ? "\xEF\xBB\xBF" : "";
    text += Toss() ? "Exported data" + lineEnd + lineEnd : "";
    for (const Texts& row : rows)
    {
        Texts cells;
        for (const std::size_t column : order)
        {
            std::string cell = capitals ? boost::to_upper_copy(row[column]) : row[column];
            boost::replace_all(cell, ".", commas ? "," : ".");
            cells.push_back(std::string(padding).append(quote).append(cell).append(quote));
        }
        text += boost::join(cells, separator) + lineEnd;
        text += gaps ? boost::join(Texts(cells.size()), separator) + lineEnd : "";
    }
    return text;
}

RC_GTEST_PROP(Resaving, AnyMixOfOrdinaryChangesGivesTheCleanFilesTable, ())
{
    static const std::string clean = CleanText();
    RC_ASSERT(ContentOf(ReadCsvText(Resave(RowsOf(clean)))) == ContentOf(ReadCsvText(clean)));
}

RC_GTEST_PROP(Resaving, ThePartsOfAFileGiveTheFileWhereverItIsCut, ())
{
    static const std::string clean = CleanText();
    const SavedRows rows = RowsOf(clean);
    const auto cut = rows.begin() + *rc::gen::inRange<int>(3, static_cast<int>(rows.size()) - 2);
    SavedRows second(cut, rows.end());
    second.insert(second.begin(), rows.front());
    const Scratch scratch;
    Notes notes;
    const Paths parts{scratch.Write("a.csv", Resave({rows.begin(), cut})),
                      scratch.Write("b.csv", Resave(second))};
    RC_ASSERT(ContentOf(ReadTableFiles(parts, {}, notes).table) == ContentOf(ReadCsvText(clean)));
}

} // namespace
} // namespace ns3::wsn::test
