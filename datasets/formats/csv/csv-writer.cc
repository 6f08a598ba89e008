// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/csv/csv-cell.h"
#include "datasets/formats/csv/csv-file.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "datasets/table/numbers.h"

#include "ns3/wsn-records.h"

#include <boost/iostreams/concepts.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>
#include <csv.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <fstream>

namespace ns3::wsn
{
namespace
{

namespace io = boost::iostreams;

constexpr std::streamsize WRITE_BLOCK_BYTES = 1 << 16;

/// Leaves a failure in the stream's state. Boost's own adaptor writes past the stream, to its
/// buffer, and retries a short write for ever.
struct StreamSink : io::sink
{
    explicit StreamSink(std::ostream& target)
        : stream(&target)
    {
    }

    std::streamsize write(const char* data, std::streamsize size)
    {
        stream->write(data, size);
        return size;
    }

    std::ostream* stream;
};

std::string
TextCell(const std::string& text)
{
    std::string cell = MarkAsText(text);
    // Any separator is quoted, since a reader may guess another than the comma.
    if (cell.find_first_of(",;|\t\"\r\n") == std::string::npos && Trim(cell) == cell)
    {
        return cell;
    }
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    return quoted;
}

std::vector<std::string>
CategoryCells(const Column& column)
{
    return Transformed(column.categories, [&](const std::string& category) {
        // A label is read as text whatever it looks like, so class codes need no mark.
        const bool isCode = (column.name == LABEL_COLUMN || column.name == PREDICTED_COLUMN) &&
                            ParseNumber<int64_t>(category);
        return isCode ? category : TextCell(category);
    });
}

/// The fewest digits that read back as the same value, with an exponent only for extremes.
void
AppendNumber(std::string& line, double value)
{
    const double size = std::abs(value);
    const bool plain = size == 0 || (size >= 1e-9 && size <= MAX_EXACT_INTEGER);
    std::array<char, 32> digits{};
    const auto written =
        std::to_chars(digits.data(),
                      digits.data() + digits.size(),
                      value,
                      plain ? std::chars_format::fixed : std::chars_format::scientific);
    line.append(digits.data(), written.ptr);
}

void
WriteRows(const Table& table, Layout layout, std::ostream& out)
{
    std::vector<std::string> names;
    std::vector<std::vector<std::string>> categories;
    for (const Column& column : table.columns)
    {
        names.push_back(layout == Layout::WsnDs ? column.name : TextCell(column.name));
        categories.push_back(CategoryCells(column));
    }
    const char* lineEnd = layout == Layout::WsnDs ? "\r\n" : "\n";
    out << fmt::format("{}{}", fmt::join(names, ","), lineEnd);

    std::string line;
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        line.clear();
        for (std::size_t i = 0; i < table.columns.size(); ++i)
        {
            const double value = table.columns[i].values[row];
            line.append(i == 0 ? 0 : 1, ',');
            if (std::isnan(value))
            {
                continue;
            }
            if (table.columns[i].IsCategory())
            {
                line += categories[i].at(static_cast<std::size_t>(value));
            }
            else
            {
                AppendNumber(line, value);
            }
        }
        out << line << lineEnd;
    }
}

} // namespace

void
WriteCsv(const Table& table, const std::filesystem::path& path, bool gzip, Layout layout)
{
    std::ofstream file(path, std::ios::binary);
    io::filtering_ostream out;
    if (gzip)
    {
        out.push(io::gzip_compressor(io::gzip::default_compression, WRITE_BLOCK_BYTES),
                 WRITE_BLOCK_BYTES);
    }
    out.push(StreamSink(file), WRITE_BLOCK_BYTES);
    WriteRows(table, layout, out);
    const bool written = out.good();
    out.reset();
    file.close();
    if (!written || !file)
    {
        throw Error(fmt::format("{}: cannot write. Check that the disk has room.", path.string()),
                    Error::Kind::Failure);
    }
}

} // namespace ns3::wsn
