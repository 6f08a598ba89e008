// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "results/report/gnuplot/script.h"
#include "results/report/writers.h"
#include "support/child-program.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3::wsn::doc
{
namespace
{

using Kind = Figure::Kind;

/// Black, and three of Paul Tol's colours, and a light green; gold is kept for a detector's
/// mistakes. They differ in lightness as well as in hue, and each series has a dash and a marker of
/// its own too.
constexpr std::array COLOURS{"#004488", "#77CCAA", "#BB5566", "#111111", "#6699CC"};
constexpr std::array DASHES{"solid", "(9,4)", "(2,3)", "(10,3,2,3)", "(5,5)"};
constexpr std::array MARKERS{7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 2, 1};
constexpr const char* GREY = "#8A939E";

/// On a map, the point type and colour of each kind of node, as in the view of the field.
const std::map<std::string, std::pair<int, const char*>> FIELD_MARKS{
    {"honest", {7, "#6699CC"}},
    {"honest, dead", {2, GREY}},
    {"attacker", {13, "#BB5566"}},
    {"attacker, dead", {2, "#BB5566"}},
    {"alive", {6, GREY}},
    {"base station", {9, "#111111"}}};

constexpr double PLOT_PX = 210;
/// A line with no more points than this has a marker on each.
constexpr std::size_t FEW_POINTS = 25;
/// The part of a category's row that its marks may fill.
constexpr double ROW_FILL = 0.76;

std::string
Pen(std::size_t series)
{
    return fmt::format("linecolor rgb '{}'", COLOURS[series % COLOURS.size()]);
}

/// Hatched, once the colours have run out.
std::string
Fill(std::size_t series)
{
    return fmt::format("fillstyle {} noborder {}",
                       series < COLOURS.size() ? "solid" : "pattern 2",
                       Pen(series));
}

std::string
Marker(std::size_t series, double size)
{
    return fmt::format("pointtype {} pointsize {:.2g}*marker",
                       MARKERS[series % MARKERS.size()],
                       size);
}

std::string
Points(std::size_t series, double size)
{
    return fmt::format("points {} {}", Marker(series, size), Pen(series));
}

Numbers
Shifted(const Numbers& values, double by)
{
    return Transformed(values, [&](double value) { return value + by; });
}

/// Turns a figure into the layers of a script.
class Painter
{
  public:
    explicit Painter(const Figure& figure)
        : m_figure(figure),
          m_x(Values(figure.x.column)),
          m_y(Values(figure.y.column)),
          m_low(Values("low")),
          m_high(Values("high"))
    {
        const Column* names = figure.data.Find(figure.series);
        m_series = GroupRows(m_x.size(), [&](std::size_t row) {
            return names == nullptr ? "" : Show(*names, row);
        });
    }

    Script Paint() &&
    {
        switch (m_figure.kind)
        {
        case Kind::Lines:
        case Kind::Bands:
        case Kind::Steps:
            DrawLines();
            break;
        case Kind::Stack:
            DrawStack();
            break;
        case Kind::Map:
            DrawMap();
            break;
        case Kind::Dots:
            DrawDots();
            break;
        case Kind::Bars:
            DrawBars();
            break;
        case Kind::Swarm:
            DrawSwarm();
            break;
        case Kind::Force:
            DrawForce();
            break;
        case Kind::Heatmap:
            DrawHeatmap();
            break;
        }
        DrawMark();
        return std::move(m_script);
    }

  private:
    Numbers Filled(double value) const
    {
        return Numbers(m_figure.data.Rows(), value);
    }

    /// All NaN for a column that the data lacks.
    Numbers Values(const std::string& name) const
    {
        const Column* column = m_figure.data.Find(name);
        return column == nullptr ? Filled(NAN) : column->values;
    }

    const std::vector<std::string>& Names(const Figure::Axis& axis) const
    {
        return m_figure.data.Get(axis.column).categories;
    }

    Script::Scale ScaleOf(const Figure::Axis& axis, std::vector<Numbers> covered) const
    {
        const bool isX = &axis == &m_figure.x;
        covered.push_back(axis.reaches);
        if (isX && m_figure.mark)
        {
            covered.push_back({m_figure.mark->x});
        }
        return {axis.label,
                Extent(covered),
                m_figure.data.Get(axis.column).type == Column::Type::Integer,
                m_figure.kind == (isX ? Kind::Bars : Kind::Stack)};
    }

    /// A row for each category of y, taller if there are few; and numbers along x.
    void LayOutRows(double rowPx, const std::vector<Numbers>& covered)
    {
        const std::vector<std::string>& names = Names(m_figure.y);
        m_script.NamesAlongY(m_figure.y.label,
                             names,
                             std::clamp(PLOT_PX / names.size(), rowPx, 2.5 * rowPx));
        m_script.NumbersAlongX(ScaleOf(m_figure.x, covered));
    }

    /// The series share each row, one below another.
    Numbers Lanes(std::size_t series) const
    {
        return Shifted(m_y, ROW_FILL * ((series + 0.5) / m_series.size() - 0.5));
    }

    void DrawIntervals(std::size_t series)
    {
        const RowGroup rows{"", m_series[series].rows};
        if (m_figure.kind == Kind::Bands)
        {
            m_script.Layer(rows,
                           {m_x, m_low, m_high},
                           "filledcurves fillstyle transparent solid 0.2 noborder " + Pen(series));
            return;
        }
        m_script.Layer(rows, {m_x, m_y, m_low, m_high}, "yerrorbars pointtype -1 " + Pen(series));
    }

    void DrawLines()
    {
        m_script.NumbersAlongY(ScaleOf(m_figure.y, {m_y, m_low, m_high}), PLOT_PX);
        m_script.NumbersAlongX(ScaleOf(m_figure.x, {m_x}));
        const bool steps = m_figure.kind == Kind::Steps;
        const bool marked =
            !steps && std::all_of(m_series.begin(), m_series.end(), [](const RowGroup& one) {
                return one.rows.size() <= FEW_POINTS;
            });
        for (std::size_t i = 0; i < m_series.size(); ++i)
        {
            DrawIntervals(i);
        }
        for (std::size_t i = 0; i < m_series.size(); ++i)
        {
            m_script.Layer(m_series[i],
                           {m_x, m_y},
                           fmt::format("{} linewidth 1.8 dashtype {} {} {}",
                                       steps    ? "fsteps"
                                       : marked ? "linespoints"
                                                : "lines",
                                       DASHES[(i + i / COLOURS.size()) % DASHES.size()],
                                       Pen(i),
                                       marked ? Marker(i, 0.7) : ""));
        }
    }

    void DrawStack()
    {
        std::map<double, double> totals;
        Numbers bottoms;
        Numbers tops;
        for (std::size_t row = 0; row < m_x.size(); ++row)
        {
            bottoms.push_back(totals[m_x[row]]);
            tops.push_back(totals[m_x[row]] += m_y[row]);
        }
        // Each bar reaches half way to the next.
        const auto [first, last] = Extent({m_x});
        const double half = totals.size() > 1 ? (last - first) / (totals.size() - 1) / 2 : 0.5;
        const Numbers lefts = Shifted(m_x, -half);
        const Numbers rights = Shifted(m_x, half);
        m_script.NumbersAlongY(ScaleOf(m_figure.y, {bottoms, tops}), PLOT_PX);
        m_script.NumbersAlongX(ScaleOf(m_figure.x, {lefts, rights}));
        for (std::size_t i = 0; i < m_series.size(); ++i)
        {
            m_script.Layer(m_series[i],
                           {m_x, tops, lefts, rights, bottoms, tops},
                           "boxxyerror " + Fill(i));
        }
    }

    void DrawMap()
    {
        // The plot is about square, so equal spans make equal scales.
        constexpr double SIDE_PX = 330;
        std::array scales{ScaleOf(m_figure.x, {m_x}), ScaleOf(m_figure.y, {m_y})};
        const auto span = [](const Script::Scale& of) {
            return of.extent.second - of.extent.first;
        };
        const double longest = std::max(span(scales[0]), span(scales[1]));
        for (Script::Scale& scale : scales)
        {
            const double room = (longest - span(scale)) / 2;
            scale.extent = {scale.extent.first - room, scale.extent.second + room};
        }
        m_script.NumbersAlongY(scales[1], SIDE_PX);
        m_script.NumbersAlongX(scales[0]);
        const double size = std::clamp(7 / std::sqrt(m_x.size()), 0.35, 0.8);
        for (std::size_t i = 0; i < m_series.size(); ++i)
        {
            const auto own = FIELD_MARKS.find(m_series[i].name);
            m_script.Layer(
                m_series[i],
                {m_x, m_y},
                own == FIELD_MARKS.end()
                    ? Points(i, size)
                    : fmt::format("points pointtype {} pointsize {:.2g}*marker linecolor rgb '{}'",
                                  own->second.first,
                                  (i == 0 ? 1 : 1.3) * size,
                                  own->second.second));
        }
    }

    void DrawDots()
    {
        LayOutRows(14 + 9.0 * m_series.size(), {m_x, m_low, m_high});
        for (std::size_t row = 1; row < Names(m_figure.y).size(); ++row)
        {
            m_script.Set(fmt::format(
                "arrow from graph 0, first {0} to graph 1, first {0} nohead back linestyle 100",
                row - 0.5));
        }
        for (std::size_t i = 0; i < m_series.size(); ++i)
        {
            m_script.Layer({"", m_series[i].rows},
                           {m_x, Lanes(i), m_low, m_high},
                           "xerrorbars pointtype -1 linewidth 1.5 " + Pen(i));
            m_script.Layer(m_series[i], {m_x, Lanes(i)}, Points(i, 0.9));
        }
    }

    void DrawBars()
    {
        LayOutRows(10 + 12.0 * m_series.size(), {m_x, {0}});
        const Numbers halves = Transformed(m_x, [](double x) { return x / 2; });
        for (std::size_t i = 0; i < m_series.size(); ++i)
        {
            m_script.Layer(m_series[i],
                           {halves, Lanes(i), halves, Filled(ROW_FILL / 2 / m_series.size())},
                           "boxxyerror " + Fill(i));
        }
    }

    /// Points that would cover each other fan out above and below their row's middle.
    Numbers FannedOut() const
    {
        constexpr double BINS = 50;
        constexpr double WIDEST_GAP = 0.1;
        const auto [least, most] = Extent({m_x});
        std::map<std::pair<double, double>, std::vector<std::size_t>> bins;
        for (std::size_t row = 0; row < m_x.size(); ++row)
        {
            if (std::isfinite(m_x[row]))
            {
                const double place = most > least ? (m_x[row] - least) / (most - least) : 0;
                bins[{m_y[row], std::round(BINS * place)}].push_back(row);
            }
        }
        Numbers y = m_y;
        for (const auto& [bin, rows] : bins)
        {
            const double gap = std::min(WIDEST_GAP, ROW_FILL / rows.size());
            for (std::size_t i = 0; i < rows.size(); ++i)
            {
                y[rows[i]] += (i % 2 == 0 ? 0.5 : -0.5) * gap * i;
            }
        }
        return y;
    }

    void DrawSwarm()
    {
        LayOutRows(28, {m_x, {0}});
        m_script.Set("cbrange [0:1]");
        m_script.Set(fmt::format("palette defined (0 '{}', 1 '{}', 2 '{}')",
                                 COLOURS[0],
                                 COLOURS[2],
                                 COLOURS[1]));
        const Numbers y = FannedOut();
        const Numbers shades = Values("shade");
        RowGroup shaded;
        RowGroup plain;
        for (std::size_t row = 0; row < shades.size(); ++row)
        {
            (std::isnan(shades[row]) ? plain : shaded).rows.push_back(row);
        }
        const std::string dots = "points " + Marker(0, 0.4);
        m_script.Layer(plain, {m_x, y}, fmt::format("{} linecolor rgb '{}'", dots, GREY));
        m_script.Layer(shaded, {m_x, y, shades}, dots + " linecolor palette");
        if (!shaded.rows.empty())
        {
            m_script.Key(fmt::format("points {} {}", Marker(0, 0.9), Pen(0)), "low value");
            m_script.Key(fmt::format("points {} {}", Marker(0, 0.9), Pen(1)), "high value");
        }
    }

    void DrawForce()
    {
        Numbers from;
        Numbers to;
        RowGroup up{"raises"};
        RowGroup down{"lowers"};
        for (std::size_t row = 0; row < m_x.size(); ++row)
        {
            from.push_back(!to.empty() ? to.back() : m_figure.mark ? m_figure.mark->x : 0);
            to.push_back(from.back() + m_x[row]);
            (m_x[row] < 0 ? down : up).rows.push_back(row);
        }
        LayOutRows(22, {from, to});
        const std::string arrows = "vectors head filled size character 0.9,25 linewidth 2.5 ";
        m_script.Layer(up, {from, m_y, m_x, Filled(0)}, arrows + Pen(2));
        m_script.Layer(down, {from, m_y, m_x, Filled(0)}, arrows + Pen(0));
    }

    void DrawHeatmap()
    {
        const std::size_t side = Names(m_figure.y).size();
        m_script.NamesAlongY(m_figure.y.label, Names(m_figure.y), std::max(22.0, PLOT_PX / side));
        m_script.NamesAlongX(m_figure.x.label, Names(m_figure.x));
        m_script.Set("border 0");
        m_script.Set("cbrange [0:1]");
        m_script.Set(fmt::format("palette defined (0 '#F3F6F9', 1 '{}')", COLOURS[0]));
        const RowGroup cells{"", m_series.front().rows};
        const Numbers shades = Values("shade");
        m_script.Layer(cells,
                       {m_x, m_y, Filled(0.48), Filled(0.47), shades},
                       "boxxyerror fillstyle solid noborder linecolor palette");
        const Numbers counts = Values("rows");
        for (const std::size_t row : cells.rows)
        {
            const char* ink = shades[row] > 0.55 ? "white" : counts[row] > 0 ? COLOURS[3] : GREY;
            m_script.Set(
                fmt::format("label \"{}\" at {},{} center front font ',{}' textcolor rgb '{}'",
                            Show(counts[row], Style::Count),
                            m_x[row],
                            m_y[row],
                            std::clamp<std::size_t>(66 / side, 6, 11),
                            ink));
        }
    }

    void DrawMark()
    {
        if (m_figure.mark)
        {
            const std::string line = "dashtype (6,4) linewidth 1.5 " + Pen(1);
            m_script.Set(
                fmt::format("arrow from first {0}, graph 0 to first {0}, graph 1 nohead front {1}",
                            m_figure.mark->x,
                            line));
            m_script.Key("lines " + line, m_figure.mark->label);
        }
    }

    const Figure& m_figure;
    Numbers m_x;
    Numbers m_y;
    Numbers m_low;
    Numbers m_high;
    std::vector<RowGroup> m_series;
    Script m_script;
};

} // namespace

std::string
GnuplotScript(const Figure& figure)
{
    return Painter(figure).Paint().Text(figure.name);
}

PlotFrame
FrameOf(const Figure& figure)
{
    return Painter(figure).Paint().GetFrame();
}

std::string
RunGnuplot(const std::filesystem::path& folder, const std::vector<std::string>& scripts)
{
    const std::filesystem::path program = FindProgram("gnuplot");
    if (program.empty())
    {
        return "gnuplot is not on PATH (Debian's package is gnuplot-nox)";
    }
    // A user's ~/.gnuplot must not change the page.
    std::vector<std::string> arguments{"--default-settings"};
    arguments.insert(arguments.end(), scripts.begin(), scripts.end());
    const ChildProgram::Ending ending = ChildProgram{program, arguments, folder}.Run();
    const std::string cause = ending.lastError.empty() ? "it was stopped" : ending.lastError;
    return ending.succeeded ? "" : "gnuplot failed: " + cause;
}

} // namespace ns3::wsn::doc
