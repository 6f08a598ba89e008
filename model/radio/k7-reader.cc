// SPDX-License-Identifier: GPL-2.0-or-later

// A K7 file is one line of JSON, and then CSV with a row for each link that was measured.

#include "datasets/formats/csv/csv-cell.h"
#include "datasets/formats/csv/csv-rows.h"
#include "datasets/formats/formats.h"
#include "datasets/table/names.h"
#include "datasets/table/numbers.h"

#include "ns3/wsn-measured-links.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <ctime>
#include <map>
#include <set>

namespace ns3::wsn
{
namespace
{

constexpr std::array K7_COLUMNS{"datetime", "src", "dst", "channel", "mean_rssi", "pdr"};

struct K7Row
{
    double timeS;
    uint32_t sender;
    LinkTrace::Link link;
};

/// The rows of a K7 file, with their cells in the order of K7_COLUMNS.
class K7Rows
{
  public:
    K7Rows(const std::filesystem::path& path, const CsvDialect& dialect)
        : m_source(path.string()),
          m_rows(dialect)
    {
        const bool any = m_rows.Next();
        const std::vector<std::string_view>& cells = m_rows.Cells();
        for (const char* name : K7_COLUMNS)
        {
            const auto found = std::find_if(cells.begin(), cells.end(), [&](std::string_view cell) {
                return Lower(Trim(cell)) == name;
            });
            if (!any || found == cells.end())
            {
                throw Error(fmt::format("{}:2: the column '{}' is missing. This line must name the "
                                        "columns: {}.",
                                        m_source,
                                        name,
                                        fmt::join(K7_COLUMNS, ",")));
            }
            m_places.push_back(found - cells.begin());
        }
        m_width = cells.size();
    }

    bool Next()
    {
        const bool any = m_rows.Next();
        if (any && m_rows.Cells().size() != m_width)
        {
            Fail(fmt::format("the row has {} cells, and the header {}",
                             m_rows.Cells().size(),
                             m_width));
        }
        return any;
    }

    double Number(std::size_t column, double least, double most, bool whole) const
    {
        const std::optional<CellNumber> number = ParseCell(Cell(column));
        if (!number || !(number->value >= least && number->value <= most) ||
            (whole && !IsWhole(number->value)))
        {
            Fail(fmt::format("{} is '{}', and must be a {}number from {} to {}",
                             K7_COLUMNS.at(column),
                             Cell(column),
                             whole ? "whole " : "",
                             least,
                             most));
        }
        return number->value;
    }

    double TimeS() const
    {
        std::string text(Cell(0));
        std::replace(text.begin(), text.end(), 'T', ' ');
        std::tm date{};
        const char* rest = strptime(text.c_str(), "%Y-%m-%d %H:%M:%S", &date);
        const std::optional<double> fraction = rest != nullptr && (*rest == '.' || *rest == 0)
                                                   ? ParseNumber<double>(std::string("0") + rest)
                                                   : std::nullopt;
        if (!fraction)
        {
            Fail(fmt::format("datetime is '{}', and must be like 2018-01-11T16:32:22.0", Cell(0)));
        }
        return static_cast<double>(timegm(&date)) + *fraction;
    }

    [[noreturn]] void Fail(const std::string& problem) const
    {
        throw Error(fmt::format("{}:{}: {}. Mend the row.", m_source, m_rows.Line(), problem));
    }

  private:
    std::string_view Cell(std::size_t column) const
    {
        return Trim(m_rows.Cells()[m_places[column]]);
    }

    std::string m_source;
    CsvRows m_rows;
    std::vector<std::size_t> m_places;
    std::size_t m_width{0};
};

uint32_t
ReadNodeCount(const std::filesystem::path& path, const std::string& firstLine)
{
    const nlohmann::json header = nlohmann::json::parse(firstLine, nullptr, false);
    const auto count = header.find("node_count");
    if (count == header.end() || !count->is_number_unsigned() || *count < 2 || *count >= BROADCAST)
    {
        throw Error(fmt::format("{}:1: a K7 trace begins with one line of JSON that gives at least "
                                "two nodes, such as {{\"node_count\": 50}}. Add or mend that line.",
                                path.string()));
    }
    return *count;
}

/// The receivers of one burst of packets log it a few seconds apart. Their rows are one
/// measurement.
void
AddToMeasurements(const K7Row& row, std::vector<LinkTrace::Measurement>& measurements)
{
    constexpr double BURST_S = 30;
    const auto isSame = [&](const auto& link) { return link.receiver == row.link.receiver; };
    if (measurements.empty() || row.timeS > measurements.back().timeS + BURST_S ||
        std::any_of(measurements.back().links.begin(), measurements.back().links.end(), isSame))
    {
        measurements.push_back({row.timeS, {}});
    }
    measurements.back().links.push_back(row.link);
}

} // namespace

LinkTrace
LinkTrace::Read(const std::filesystem::path& path, int channel)
{
    RequireReadable(path);
    const CsvDialect dialect = DetectDialect(PackedText::In(path), false, 1);
    dialect.text.RequireChecksums();
    const std::string head = dialect.text.Head();
    const uint32_t nodes = ReadNodeCount(path, head.substr(0, head.find(dialect.newline)));

    std::map<int, std::vector<K7Row>> byChannel;
    std::set<std::tuple<double, uint32_t, uint32_t, int>> seen;
    for (K7Rows rows(path, dialect); rows.Next();)
    {
        const double timeS = rows.TimeS();
        const auto sender = static_cast<uint32_t>(rows.Number(1, 0, nodes - 1, true));
        const auto receiver = static_cast<uint32_t>(rows.Number(2, 0, nodes - 1, true));
        if (sender == receiver)
        {
            rows.Fail("src and dst are the same node");
        }
        const auto band = static_cast<int>(rows.Number(3, 0, UINT8_MAX, true));
        if (!seen.emplace(timeS, sender, receiver, band).second)
        {
            rows.Fail("an earlier row has the same link, channel and time");
        }
        const double ratio = rows.Number(5, 0, 1, false);
        const double powerDbm = ratio > 0 ? rows.Number(4, -200, 30, false) : 0;
        byChannel[band].push_back({timeS, sender, {receiver, powerDbm, ratio}});
    }
    if (byChannel.empty())
    {
        throw Error(path.string() + ":3: the trace has no rows. Give one for each link.");
    }
    const auto chosen = channel < 0 ? byChannel.begin() : byChannel.find(channel);
    if (chosen == byChannel.end())
    {
        std::vector<int> known;
        known.reserve(byChannel.size());
        for (const auto& entry : byChannel)
        {
            known.push_back(entry.first);
        }
        throw Error(fmt::format("{} has no rows of channel {}. Choose one of: {}.",
                                path.string(),
                                channel,
                                fmt::join(known, ", ")));
    }

    std::vector<K7Row>& rows = chosen->second;
    std::stable_sort(rows.begin(), rows.end(), [](const K7Row& a, const K7Row& b) {
        return a.timeS < b.timeS;
    });
    LinkTrace trace;
    trace.bySender.resize(nodes);
    for (K7Row row : rows)
    {
        row.timeS -= rows.front().timeS;
        AddToMeasurements(row, trace.bySender[row.sender]);
    }
    return trace;
}

} // namespace ns3::wsn
