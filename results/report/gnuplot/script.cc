// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/gnuplot/script.h"

#include <boost/locale/encoding_utf.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::wsn::doc
{
namespace
{

constexpr double WIDTH_PX = 400;
/// A PDF is as wide as a column of a two-column paper.
constexpr double INCHES_PER_PX = 3.5 / WIDTH_PX;
constexpr double LETTER_PX = 6.7;
constexpr double LINE_PX = 18;
constexpr double RIGHT_PX = 16;
constexpr double SAMPLE_PX = 36; ///< of an entry in the key, before its name
constexpr std::size_t MOST_LETTERS = 28;
constexpr double MOST_STEPS = 6;

/// Backticks would run a command, even between quotes, and @ would start a macro.
std::string
Quote(const std::string& text)
{
    static const std::map<char, const char*> escapes{{'\\', "\\\\"},
                                                     {'"', "\\\""},
                                                     {'`', "\\140"},
                                                     {'@', "\\100"}};
    return '"' + Substitute(OneLine(text), escapes) + '"';
}

/// A long name loses its middle, since names often differ at their ends.
std::string
Shorten(const std::string& name)
{
    std::u32string letters = boost::locale::conv::utf_to_utf<char32_t>(name);
    if (letters.size() > MOST_LETTERS)
    {
        letters.replace(MOST_LETTERS / 2, letters.size() - MOST_LETTERS + 1, U"…");
    }
    return boost::locale::conv::utf_to_utf<char>(letters);
}

double
WidestPx(const std::vector<std::string>& names)
{
    std::size_t letters = 0;
    for (const std::string& name : names)
    {
        letters =
            std::max(letters, boost::locale::conv::utf_to_utf<char32_t>(Shorten(name)).size());
    }
    return LETTER_PX * letters;
}

/// An extent of one value, or too narrow for its ticks to differ, gets some room.
std::pair<double, double>
Widened(std::pair<double, double> extent)
{
    const auto [least, most] = extent;
    const double room = std::abs(least) / 10;
    return Differ(least, most) ? extent
           : Differ(room, 0)   ? std::pair(least - room, most + room)
                               : std::pair(0.0, 1.0);
}

/// 1, 2 or 5 times a power of ten, for at most so many steps.
double
TickStep(const Script::Scale& scale, double steps)
{
    const auto [from, to] = Widened(scale.extent);
    const double least = std::max(scale.whole ? 1.0 : 0.0, (to - from) / steps);
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

double
WidestTickPx(const Script::Scale& scale)
{
    const auto [from, to] = Widened(scale.extent);
    const int decimals =
        std::max(0, -static_cast<int>(std::floor(std::log10(TickStep(scale, MOST_STEPS)))));
    return WidestPx({fmt::format("{:.{}f}", from, decimals), fmt::format("{:.{}f}", to, decimals)});
}

} // namespace

std::pair<double, double>
Extent(const std::vector<Numbers>& lists)
{
    std::pair<double, double> extent{INFINITY, -INFINITY};
    for (const Numbers& list : lists)
    {
        for (const double value : list)
        {
            if (std::isfinite(value))
            {
                extent = {std::min(extent.first, value), std::max(extent.second, value)};
            }
        }
    }
    return extent;
}

void
Script::Set(const std::string& setting)
{
    m_settings += "set " + setting + "\n";
}

void
Script::Range(char axis, const Scale& scale, double steps)
{
    const auto [least, most] = Widened(scale.extent);
    const double margin = 0.04 * (most - least);
    const double from = least - (scale.fromLeast ? 0 : margin);
    Set(fmt::format("{}range [{}:{}]", axis, from, most + margin));
    if (axis == 'x')
    {
        m_frame = {m_leftPx / WIDTH_PX, 1 - RIGHT_PX / WIDTH_PX, from, most + margin};
    }
    Set(fmt::format("{}tics {:g} format '%.12g'", axis, TickStep(scale, steps)));
    Set(fmt::format("grid {}tics back linestyle 100", axis));
}

void
Script::Ticks(char axis, const std::vector<std::string>& names)
{
    std::vector<std::string> ticks;
    ticks.reserve(names.size());
    for (const std::string& name : names)
    {
        // A tick's label is a format.
        ticks.push_back(
            fmt::format("{} {}", Quote(Substitute(Shorten(name), {{'%', "%%"}})), ticks.size()));
    }
    Set(fmt::format("{}tics scale 0 ({})", axis, fmt::join(ticks, ", ")));
}

void
Script::NumbersAlongY(const Scale& scale, double heightPx)
{
    Range('y', scale, MOST_STEPS);
    m_yLabel = scale.label;
    m_leftPx = LINE_PX + 16 + WidestTickPx(scale);
    m_plotPx = heightPx;
}

void
Script::NamesAlongY(const std::string& label, const std::vector<std::string>& names, double rowPx)
{
    Ticks('y', names);
    Set(fmt::format("yrange [{}:-0.5]", names.size() - 0.5));
    m_yLabel = label;
    m_leftPx = (label.empty() ? 0 : LINE_PX) + 12 + WidestPx(names);
    m_plotPx = rowPx * names.size();
}

void
Script::NumbersAlongX(const Scale& scale)
{
    const double fitting = (WIDTH_PX - m_leftPx - RIGHT_PX) / (WidestTickPx(scale) + 16);
    Range('x', scale, std::clamp(fitting, 2.0, MOST_STEPS));
    m_xLabel = scale.label;
    m_bottomPx = 2 * LINE_PX + 10;
}

void
Script::NamesAlongX(const std::string& label, const std::vector<std::string>& names)
{
    Ticks('x', names);
    Set(fmt::format("xrange [-0.5:{}]", names.size() - 0.5));
    m_xLabel = label;
    m_bottomPx = 2 * LINE_PX + 10;
    const double columnPx = (WIDTH_PX - m_leftPx - RIGHT_PX) / names.size();
    if (WidestPx(names) > columnPx)
    {
        const bool upright = columnPx < 1.2 * LINE_PX;
        Set(fmt::format("xtics rotate by {} right", upright ? 90 : 40));
        m_bottomPx += (upright ? 1 : 0.6) * WidestPx(names) - 8;
    }
}

void
Script::Layer(const RowGroup& group, const std::vector<Numbers>& columns, const std::string& style)
{
    std::string lines;
    bool drawable = false;
    for (const std::size_t row : group.rows)
    {
        bool whole = true;
        for (const Numbers& column : columns)
        {
            whole = whole && std::isfinite(column[row]);
            lines += std::isfinite(column[row]) ? fmt::format(" {}", column[row]) : " NaN";
        }
        drawable = drawable || whole;
        lines += '\n';
    }
    if (drawable)
    {
        std::vector<int> places(columns.size());
        std::iota(places.begin(), places.end(), 1);
        const std::string data = fmt::format("$data{}", m_plots.size());
        m_settings += fmt::format("{} << END\n{}END\n", data, lines);
        m_plots.push_back(
            {fmt::format("{} using {} with {}", data, fmt::join(places, ":"), style), group.name});
    }
}

void
Script::Key(const std::string& style, const std::string& name)
{
    m_plots.push_back({"NaN with " + style, name});
}

std::string
Script::Text(const std::string& name) const
{
    // Entries of the key flow like words, in pixels from the top left.
    std::vector<std::pair<double, double>> places;
    double x = WIDTH_PX;
    double topPx = 8;
    for (const Plot& plot : m_plots)
    {
        const double widthPx =
            plot.name.empty() ? 0 : SAMPLE_PX + std::max(WidestPx({plot.name}) + 4, SAMPLE_PX);
        if (x + widthPx > WIDTH_PX)
        {
            x = 8;
            topPx += LINE_PX;
        }
        places.emplace_back(x + SAMPLE_PX, topPx - LINE_PX + 2);
        x += widthPx;
    }
    const double heightPx = std::ceil(topPx + m_plotPx + m_bottomPx);
    const auto at = [&](double leftPx, double downPx) {
        return fmt::format("at screen {:.4f},{:.4f}", leftPx / WIDTH_PX, 1 - downPx / heightPx);
    };
    std::vector<std::string> plots;
    for (const Plot& plot : m_plots)
    {
        const auto [leftPx, downPx] = places[plots.size()];
        plots.push_back(plot.name.empty() ? plot.command + " notitle"
                                          : fmt::format("{} title {} {}",
                                                        plot.command,
                                                        Quote(Shorten(plot.name)),
                                                        at(leftPx, downPx)));
    }
    return fmt::format(R"(# wsn-ids writes this file anew with each report. Change a copy.
reset
set encoding utf8
set border 3 linecolor rgb '#8A939E'
set tics out nomirror scale 0.5 textcolor rgb '#333333'
set xtics offset 0,0.25
set ytics offset 0.3,0
set style line 100 linecolor rgb '#E3E7EC' dashtype solid
set key Left reverse samplen 2
set errorbars 0.8
set pointintervalbox 0
unset colorbox
set lmargin at screen {left:.4f}
set rmargin at screen {right:.4f}
set bmargin at screen {bottom:.4f}
set tmargin at screen {top:.4f}
set label {xLabel} {xLabelAt} center
set label {yLabel} {yLabelAt} center rotate by 90
{settings}
marker = 1
set terminal svg size {width},{height} dynamic noenhanced font 'Helvetica,12' background 'white'
set output '{name}.svg'
plot {plots}

marker = 0.55
set terminal pdfcairo size {widthIn:.2f},{heightIn:.2f} noenhanced font 'Helvetica,10' linewidth 1.1
set output '{name}.pdf'
replot
unset output
)",
                       fmt::arg("left", m_leftPx / WIDTH_PX),
                       fmt::arg("right", 1 - RIGHT_PX / WIDTH_PX),
                       fmt::arg("bottom", m_bottomPx / heightPx),
                       fmt::arg("top", 1 - topPx / heightPx),
                       fmt::arg("xLabel", Quote(m_xLabel)),
                       fmt::arg("xLabelAt", at((m_leftPx + WIDTH_PX - RIGHT_PX) / 2, heightPx - 9)),
                       fmt::arg("yLabel", Quote(m_yLabel)),
                       fmt::arg("yLabelAt", at(9, topPx + m_plotPx / 2)),
                       fmt::arg("settings", m_settings),
                       fmt::arg("name", name),
                       fmt::arg("width", WIDTH_PX),
                       fmt::arg("height", heightPx),
                       fmt::arg("widthIn", WIDTH_PX * INCHES_PER_PX),
                       fmt::arg("heightIn", heightPx * INCHES_PER_PX),
                       fmt::arg("plots", fmt::to_string(fmt::join(plots, ", \\\n  "))));
}

} // namespace ns3::wsn::doc
