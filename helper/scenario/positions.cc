// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/positions.h"

#include "datasets/formats/csv/csv-cell.h"
#include "datasets/formats/csv/csv-column.h"
#include "datasets/formats/csv/csv-rows.h"
#include "datasets/table/names.h"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <regex>
#include <set>

namespace ns3::wsn
{
namespace
{

constexpr std::uintmax_t MAX_POSITIONS_BYTES = 16 << 20;

/// The cells of one line.
struct Line
{
    std::string place;              ///< "file:line", for messages
    std::vector<std::string> cells; ///< without the empty ones at the end
    bool endsEmpty{false};
};

/// Which columns hold the coordinates.
struct Axes
{
    std::size_t columns;
    std::size_t x;
    std::size_t y;
};

/// Whether one of the text's words matches the pattern, in any case.
bool
HasWord(const std::string& text, const std::regex& pattern)
{
    std::vector<std::string> words;
    boost::split(words, Lower(text), !boost::is_alpha());
    return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
        return std::regex_match(word, pattern);
    });
}

/// The column named "x", "X (m)", "x_location", "posX" or the like; `names.size()` if there is
/// none.
template <char AXIS>
std::size_t
FindAxis(const std::vector<std::string>& names)
{
    static const std::regex pattern(
        fmt::format("{0}{1}?|{1}{0}", AXIS, "(pos|position|coord|coordinate|loc|location)"));
    const auto isAxis = [&](const std::string& name) { return HasWord(name, pattern); };
    return std::find_if(names.begin(), names.end(), isAxis) - names.begin();
}

/// Nothing unless the line names x and y.
std::optional<Axes>
AxesOfHeader(const Line& line)
{
    std::vector<std::string> names;
    // Between spaces, the unit of "x (m)" is a cell of its own.
    std::copy_if(line.cells.begin(), line.cells.end(), std::back_inserter(names), [](auto& cell) {
        return cell.find_first_of("([") != 0;
    });
    const Axes axes{names.size(), FindAxis<'x'>(names), FindAxis<'y'>(names)};
    if (std::max(axes.x, axes.y) == names.size() || axes.x == axes.y)
    {
        return std::nullopt;
    }
    if (HasWord(boost::join(line.cells, " "), std::regex("[kcm]m|ft|feet")))
    {
        throw Error(line.place + ": the unit is not the metre. Convert the positions to metres.");
    }
    if (FindAxis<'z'>(names) < names.size())
    {
        throw Error(line.place + ": the field is flat. Remove the column z.");
    }
    return axes;
}

/// NumPy writes its header as a comment, whose separator need not be that of the rows.
std::optional<Axes>
AxesOfComment(std::string comment, const std::string& source)
{
    boost::trim_right_if(comment, boost::is_any_of(" \t\r,;"));
    const bool spaced = comment.find_first_of(",;") == std::string::npos;
    Line line{source, {}};
    boost::split(line.cells, comment, boost::is_any_of(spaced ? " \t" : ",;"));
    // "# x and y coordinates" names two columns.
    const auto isProse = [&](const std::string& word) {
        return spaced &&
               IsAmong(Lower(word), std::array{"", "and", "coordinates", "locations", "positions"});
    };
    line.cells.erase(std::remove_if(line.cells.begin(), line.cells.end(), isProse),
                     line.cells.end());
    return AxesOfHeader(line);
}

/// The first row whose first cell is no id: a fraction, a repeat, or a word above numbers, which
/// may start a title such as "Lab 3 2004".
const Line*
FindRowWithoutId(const std::vector<Line>& rows)
{
    if (!ParseCell(rows.front().cells[0]) && ParseCell(rows.back().cells[0]))
    {
        return &rows.front();
    }
    std::set<std::string> ids;
    for (const Line& row : rows)
    {
        const std::string& id = row.cells[0];
        if (id.find_first_of(".,") != std::string::npos || !ids.insert(id).second)
        {
            return &row;
        }
    }
    return nullptr;
}

/// A positions file, as the table reader splits it.
struct PositionsFile
{
    std::string source;
    char separator;
    std::vector<Line> titles{};
    std::size_t lastTitleLine{0};
    std::optional<Axes> header{};
    std::vector<std::string> comments{}; ///< those above the rows
    std::vector<Line> rows{};
};

PositionsFile
SplitPositions(const std::filesystem::path& path)
{
    const PackedText text = PackedText::In(path);
    if (std::filesystem::file_size(path) > MAX_POSITIONS_BYTES ||
        text.packing != PackedText::Packing::None || text.Head().find('\0') != std::string::npos)
    {
        throw Error(fmt::format("{} is not UTF-8 text of up to 16 MB. Unpack it, or save it as "
                                "\"CSV UTF-8\".",
                                path.string()));
    }
    const CsvDialect dialect = DetectDialect(text, true);
    PositionsFile file{path.string(), dialect.separator};
    for (CsvRows csv(dialect); csv.Next() && file.rows.size() <= MAX_SENSORS;)
    {
        const auto& cells = csv.Cells();
        Line line{fmt::format("{}:{}", file.source, csv.Line()), {cells.begin(), cells.end()}};
        while (line.cells.back().empty())
        {
            line.cells.pop_back();
            line.endsEmpty = file.separator != ' ';
        }
        // A title may hold a number, such as a year.
        const std::size_t numbers = CountNumbers(cells);
        const bool isRow = ParseCell(cells[0]) || (numbers > 1 && 2 * numbers >= line.cells.size());
        if (file.rows.empty())
        {
            file.comments = csv.Comments();
        }
        if (isRow || file.header || !file.rows.empty() || file.titles.size() == SAMPLE_ROWS)
        {
            file.rows.push_back(std::move(line));
        }
        else if (file.header = AxesOfHeader(line); !file.header)
        {
            file.titles.push_back(std::move(line));
            file.lastTitleLine = csv.Line();
        }
    }
    if (file.rows.empty() || file.rows.size() > MAX_SENSORS)
    {
        throw Error(fmt::format("{}: give from 1 to {} positions, one on each line.",
                                file.source,
                                MAX_SENSORS));
    }
    return file;
}

/// Refuses a line that may as well be a header without x and y, or a spoilt row.
void
RequireNoOtherHeader(const PositionsFile& file)
{
    const auto refuse = [](const Line& line) {
        throw Error(line.place + ": this may be a header, but it does not name x and y. Put one "
                                 "there that does, or else give plain metres.");
    };
    const Line& first = file.rows.front();
    for (const Line& title : file.titles)
    {
        if (title.cells.size() == first.cells.size() &&
            (file.separator != ' ' || IsMissingCell(title.cells[0]) ||
             title.cells[0].find_first_of("#+-0123456789") == 0 ||
             HasWord(boost::join(title.cells, " "), std::regex("lat|latitude|north|northing|x|y"))))
        {
            refuse(title);
        }
    }
    // pandas numbers the columns that have no names.
    if (file.titles.empty() && file.separator == ',' &&
        IsAmong(boost::join(first.cells, ","), std::array{"0,1", ",0,1", "0,1,2"}))
    {
        refuse(first);
    }
}

/// For a file without a header: the columns that a comment names, or else the last two.
Axes
ChooseAxes(const PositionsFile& file, Notes& notes)
{
    RequireNoOtherHeader(file);
    const std::size_t columns = file.rows.front().cells.size();
    const Line* withoutId = FindRowWithoutId(file.rows);
    for (auto comment = file.comments.rbegin(); comment != file.comments.rend(); ++comment)
    {
        const std::optional<Axes> named = AxesOfComment(*comment, file.source);
        if (!named || named->columns > columns || (named->columns < columns && named->x < named->y))
        {
            continue;
        }
        // Over 'id x y', the comment "# x y measured" would pass for a header.
        const bool mayBeProse = columns == 3 && std::min(named->x, named->y) == 0 &&
                                withoutId == nullptr && !HasWord(*comment, std::regex("id"));
        if (named->columns < columns || mayBeProse)
        {
            throw Error(fmt::format("{}: the comment '{}' may or may not name the columns. Name "
                                    "each of them in a header without '#'.",
                                    file.source,
                                    Trim(*comment)));
        }
        return *named;
    }
    if (columns == 3 && withoutId != nullptr)
    {
        throw Error(fmt::format("{}: '{}' is no id of its own. Of three columns the first holds "
                                "ids, since the field is flat.",
                                withoutId->place,
                                withoutId->cells[0]));
    }
    if (!file.titles.empty())
    {
        notes.push_back(fmt::format("{}: line {} names no x and y, and is taken for a title. The "
                                    "last two columns are taken for them, in metres.",
                                    std::filesystem::path(file.source).filename().string(),
                                    file.lastTitleLine));
    }
    // "1,20," may be a row of 'id x y' that lacks its y.
    const bool hasIds = columns >= 3 || (file.rows.front().endsEmpty && withoutId == nullptr);
    return hasIds ? Axes{3, 1, 2} : Axes{2, 0, 1};
}

double
ReadCoordinate(const Line& row, std::size_t column, DecimalMarks& marks)
{
    const std::string& cell = row.cells[column];
    const auto place = [&] {
        return fmt::format("{}, column {}: '{}'", row.place, column + 1, cell);
    };
    const std::optional<CellNumber> number = ParseCell(cell);
    if (!number || std::abs(number->value) > MAX_COORDINATE_M)
    {
        throw Error(
            fmt::format("{} is no coordinate. Give metres, up to {}.", place(), MAX_COORDINATE_M));
    }
    if (number->decimalMark != 0)
    {
        marks.See(number->decimalMark, cell, place);
    }
    return number->value;
}

} // namespace

std::vector<Vector2D>
ReadPositions(const std::filesystem::path& path, Notes& notes)
{
    const PositionsFile file = SplitPositions(path);
    const Axes axes = file.header ? *file.header : ChooseAxes(file, notes);
    // Between blanks, an empty cell would shift those after it.
    const std::size_t needed = file.separator == ' ' ? axes.columns : std::max(axes.x, axes.y) + 1;
    const bool hasIds = axes.x > 0 && axes.y > 0;
    bool renumbered = false;
    DecimalMarks marks;
    std::vector<Vector2D> positions;
    for (const Line& row : file.rows)
    {
        if (row.cells.size() < needed || row.cells.size() > axes.columns)
        {
            throw Error(fmt::format("{}: there are {} cells, not {}. Write 'x y' or 'id x y' on "
                                    "every line, or name the columns in a header.",
                                    row.place,
                                    row.cells.size(),
                                    axes.columns));
        }
        if (IsAmong(Lower(row.cells[0]), std::array{"total", "sum", "mean", "average"}))
        {
            throw Error(
                fmt::format("{}: '{}' is no sensor. Remove the row.", row.place, row.cells[0]));
        }
        renumbered = renumbered || (hasIds && row.cells[0] != std::to_string(positions.size()));
        const double x = ReadCoordinate(row, axes.x, marks);
        positions.emplace_back(x, ReadCoordinate(row, axes.y, marks));
    }
    marks.Check(file.separator);
    if (renumbered)
    {
        notes.push_back(fmt::format(
            "the sensors of {} are numbered from 0 in the file's order, not by its ids.",
            path.filename().string()));
    }
    return positions;
}

} // namespace ns3::wsn
