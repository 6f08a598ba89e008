// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/positions.h"

#include "datasets/formats/csv/csv-cell.h"
#include "datasets/formats/csv/csv-column.h"
#include "datasets/table/names.h"
#include "support/text-file.h"

#include <boost/algorithm/string.hpp>
#include <boost/tokenizer.hpp>
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <set>
#include <sstream>

namespace ns3::wsn
{
namespace
{

constexpr std::uintmax_t MAX_POSITIONS_BYTES = 16 << 20;
constexpr std::size_t MAX_LINE_BYTES = 1 << 16;

using Cells = std::vector<std::string>;

/// Spaces and tabs may stand in runs, to align the columns.
Cells
SplitLine(const std::string& line, char separator)
{
    const bool aligned = separator == ' ' || separator == '\t';
    const boost::escaped_list_separator<char> rule("",
                                                   separator == ' ' ? " \t"
                                                                    : std::string(1, separator),
                                                   "\"");
    Cells cells;
    for (const std::string& cell : boost::tokenizer(line, rule))
    {
        // "x (m)" is one name.
        if (!aligned || !(Trim(cell).empty() || cell == "(m)" || cell == "[m]"))
        {
            cells.emplace_back(Trim(cell));
        }
    }
    while (!cells.empty() && cells.back().empty())
    {
        cells.pop_back();
    }
    return cells;
}

std::size_t
CountNumbers(const Cells& cells)
{
    return std::count_if(cells.begin(), cells.end(), [](const std::string& cell) {
        return ParseCell(cell).has_value();
    });
}

/// A comma parts cells unless it is in quotes, or is a decimal mark in numbers parted by spaces:
/// "1,5 2,5".
char
FindSeparator(std::string line)
{
    bool quoted = false;
    for (char& letter : line)
    {
        quoted = quoted != (letter == '"');
        letter = quoted || letter == '"' ? '0' : letter;
    }
    const auto has = [&](const char* text) { return boost::contains(line, text); };
    if (has(";"))
    {
        return ';';
    }
    if (has(", ") || has(" ,") || has(",\t") ||
        (has(",") && CountNumbers(SplitLine(line, ' ')) < 2))
    {
        return ',';
    }
    return has("\t") ? '\t' : ' ';
}

Cells
WordsOf(const std::string& text)
{
    Cells words;
    return boost::split(words, Lower(text), !boost::is_alpha());
}

/// The column named "x", "X (m)", "x_location", "posX" or the like.
std::optional<std::size_t>
FindAxis(const Cells& header, const char* axis)
{
    const auto found = std::find_if(header.begin(), header.end(), [&](const std::string& name) {
        const Cells words = WordsOf(name);
        return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
            constexpr std::array
                RESTS{"", "pos", "position", "coord", "coordinate", "loc", "location"};
            return (boost::starts_with(word, axis) && IsAmong(word.substr(1), RESTS)) ||
                   (boost::ends_with(word, axis) &&
                    IsAmong(word.substr(0, word.size() - 1), RESTS));
        });
    });
    return found == header.end() ? std::nullopt
                                 : std::optional<std::size_t>(found - header.begin());
}

/// Where a file keeps what.
struct PositionsLayout
{
    char separator;
    std::size_t width;
    std::size_t x;
    std::size_t y;
    bool named; ///< by a header; otherwise the first of three columns must look like ids
};

std::optional<PositionsLayout>
LayoutOfHeader(const std::string& line, const std::string& place)
{
    const char separator = FindSeparator(line);
    const Cells cells = SplitLine(line, separator);
    const std::optional<std::size_t> x = FindAxis(cells, "x");
    const std::optional<std::size_t> y = FindAxis(cells, "y");
    if (!x || !y || x == y)
    {
        return std::nullopt;
    }
    for (const char* unit : {"km", "cm", "mm", "ft"})
    {
        if (IsAmong(unit, WordsOf(line)))
        {
            throw Error(
                fmt::format("{}: the unit is {}. Convert the positions to metres.", place, unit));
        }
    }
    if (FindAxis(cells, "z"))
    {
        throw Error(fmt::format("{}: the field is flat. Remove the column z.", place));
    }
    return PositionsLayout{separator, cells.size(), *x, *y, true};
}

/// Nothing for a title, even if it ends in a year.
std::optional<PositionsLayout>
LayoutOfRow(const std::string& line)
{
    const char separator = FindSeparator(line) == '\t' ? ' ' : FindSeparator(line);
    const Cells cells = SplitLine(line, separator);
    const std::size_t numbers = CountNumbers(cells);
    if (numbers == 0 ||
        (numbers == 1 && boost::all(cells[0], boost::is_alpha()) && !IsMissingCell(cells[0])) ||
        2 * numbers < cells.size())
    {
        return std::nullopt;
    }
    const std::size_t width = std::clamp<std::size_t>(cells.size(), 2, 3);
    return PositionsLayout{separator, width, width - 2, width - 1, false};
}

/// Whether the line above the first row is more likely a header or a spoilt row than a title.
bool
IsNoTitle(const std::string& line, const PositionsLayout& layout)
{
    const Cells cells = SplitLine(line, layout.separator);
    const Cells words = WordsOf(line);
    constexpr std::array PLACES{"lat", "latitude", "north", "northing", "x", "y"};
    return cells.size() == layout.width &&
           (layout.separator != ' ' || std::isdigit(static_cast<unsigned char>(line[0])) != 0 ||
            std::find_first_of(words.begin(), words.end(), PLACES.begin(), PLACES.end()) !=
                words.end());
}

class PositionsReader
{
  public:
    PositionsReader(const std::filesystem::path& path, Notes& notes)
        : m_path(path),
          m_notes(notes)
    {
    }

    void Add(const std::string& line)
    {
        ++m_line;
        if (line.size() > MAX_LINE_BYTES || m_positions.size() > MAX_SENSORS)
        {
            throw Error(fmt::format("{}: the limits are {} positions, and {} bytes a line. Name a "
                                    "smaller list of positions.",
                                    Place(),
                                    MAX_SENSORS,
                                    MAX_LINE_BYTES));
        }
        const std::size_t hash = line.find('#');
        const std::string text = boost::trim_right_copy_if(boost::trim_copy(line.substr(0, hash)),
                                                           boost::is_any_of(" \t;,"));
        if (text.find_first_not_of(" \t;,\"") == std::string::npos)
        {
            m_comment = hash == std::string::npos ? m_comment : line.substr(hash + 1);
        }
        else if (m_layout)
        {
            AddRow(text, *m_layout);
        }
        else
        {
            // pandas leaves its index without a name.
            AddFirst(line[0] == '\t' && LayoutOfHeader(text, Place()) ? "id\t" + text : text);
        }
    }

    std::vector<Vector2D> Finish()
    {
        if (!m_layout || m_positions.empty() || m_positions.size() > MAX_SENSORS)
        {
            throw Error(
                fmt::format("{} holds {} positions. Give from 1 to {}, as lines of UTF-8 text.",
                            m_path.string(),
                            m_positions.size(),
                            MAX_SENSORS));
        }
        m_marks.Check(m_path.string(), m_layout->separator);
        if (m_renumbered)
        {
            m_notes.push_back(fmt::format(
                "the sensors of {} are numbered from 0 in the file's order, not by its ids.",
                m_path.filename().string()));
        }
        return std::move(m_positions);
    }

  private:
    std::string Place() const
    {
        return fmt::format("{}:{}", m_path.string(), m_line);
    }

    /// A title, the header or the first row.
    void AddFirst(const std::string& text)
    {
        if ((m_layout = LayoutOfHeader(text, Place())))
        {
            return;
        }
        std::optional<PositionsLayout> layout = LayoutOfRow(text);
        if (!layout)
        {
            m_titleLine = m_line;
            m_title = text;
            return;
        }
        const bool counts = m_titleLine == 0 && IsAmong(text, std::array{"0,1", ",0,1", "0,1,2"});
        if (counts || (m_titleLine > 0 && IsNoTitle(m_title, *layout)))
        {
            throw Error(
                fmt::format("{}:{}: this may be a header, but it does not name x and y. Put "
                            "one there that does, or else give plain metres.",
                            m_path.string(),
                            counts ? m_line : m_titleLine));
        }
        if (m_titleLine > 0)
        {
            m_notes.push_back(fmt::format("{}: line {} names no x and y, and is taken for a title. "
                                          "The last two columns are taken for them, in metres.",
                                          m_path.filename().string(),
                                          m_titleLine));
        }
        // numpy writes its header as a comment, but "# x y coordinates" names no third column.
        const std::optional<PositionsLayout> named = LayoutOfHeader(m_comment, m_path.string());
        if (named && named->width == SplitLine(text, layout->separator).size() &&
            (named->width == 2 || std::min(named->x, named->y) > 0 ||
             IsAmong("id", WordsOf(m_comment))))
        {
            layout = PositionsLayout{layout->separator, named->width, named->x, named->y, true};
        }
        AddRow(text, m_layout.emplace(*layout));
    }

    void AddRow(const std::string& text, const PositionsLayout& layout)
    {
        // A row of numbers may be aligned with spaces under a header that has tabs.
        const bool aligned = layout.separator == ' ' || layout.separator == '\t';
        Cells cells = SplitLine(text, layout.separator);
        cells = aligned && cells.size() != layout.width ? SplitLine(text, ' ') : cells;
        if (cells.size() > layout.width || cells.size() <= std::max(layout.x, layout.y) ||
            (aligned && cells.size() != layout.width))
        {
            throw Error(fmt::format("{}: there are {} cells, not {}. Write 'x y' or 'id x y' on "
                                    "every line, or name the columns in a header.",
                                    Place(),
                                    cells.size(),
                                    layout.width));
        }
        if (layout.x > 0 && layout.y > 0)
        {
            if (!layout.named && (cells[0].find_first_of(".,") != std::string::npos ||
                                  !m_ids.insert(cells[0]).second))
            {
                throw Error(fmt::format("{}: '{}' is no id of its own. Of three columns the first "
                                        "holds ids, since the field is flat.",
                                        Place(),
                                        cells[0]));
            }
            if (IsAmong(Lower(cells[0]), std::array{"total", "sum", "mean", "average"}))
            {
                throw Error(
                    fmt::format("{}: '{}' is no sensor. Remove the row.", Place(), cells[0]));
            }
            m_renumbered = m_renumbered || cells[0] != std::to_string(m_positions.size());
        }
        const double x = Coordinate(cells, layout.x);
        m_positions.emplace_back(x, Coordinate(cells, layout.y));
    }

    double Coordinate(const Cells& cells, std::size_t column)
    {
        const std::string& cell = cells[column];
        const std::optional<CellNumber> number = ParseCell(cell);
        if (!number || std::abs(number->value) > MAX_COORDINATE_M)
        {
            throw Error(fmt::format("{}, column {}: '{}' is no coordinate. Give metres, up to {}.",
                                    Place(),
                                    column + 1,
                                    cell,
                                    MAX_COORDINATE_M));
        }
        if (number->decimalMark != 0)
        {
            m_marks.See(number->decimalMark, cell, [&] {
                return fmt::format("line {}, column {}: '{}'", m_line, column + 1, cell);
            });
        }
        return number->value;
    }

    const std::filesystem::path& m_path;
    Notes& m_notes;
    std::size_t m_line{0};
    std::size_t m_titleLine{0};
    std::string m_title;
    std::string m_comment; ///< the last that had a line to itself
    std::optional<PositionsLayout> m_layout;
    DecimalMarks m_marks;
    std::set<std::string> m_ids;
    bool m_renumbered{false};
    std::vector<Vector2D> m_positions;
};

} // namespace

std::vector<Vector2D>
ReadPositions(const std::filesystem::path& path, Notes& notes)
{
    if (std::filesystem::file_size(path) > MAX_POSITIONS_BYTES)
    {
        throw Error(fmt::format("{} is over 16 MB, so it is no list of positions.", path.string()));
    }
    std::string text = WithLineFeeds(ReadText(path));
    if (boost::contains(text, std::string(1, '\0')))
    {
        throw Error(fmt::format("{} is not UTF-8 text. Unpack it, or save it as \"CSV UTF-8\".",
                                path.string()));
    }
    boost::erase_all(text, BYTE_ORDER_MARK);
    boost::replace_all(text, NO_BREAK_SPACE, " ");
    PositionsReader reader(path, notes);
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
    {
        reader.Add(line);
    }
    return reader.Finish();
}

} // namespace ns3::wsn
