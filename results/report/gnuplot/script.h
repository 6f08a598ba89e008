// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_SCRIPT_H
#define WSN_REPORT_SCRIPT_H

#include "results/report/writers.h"

namespace ns3::wsn::doc
{

using Numbers = std::vector<double>;

/// The least and the greatest of those that are finite.
std::pair<double, double> Extent(const std::vector<Numbers>& lists);

/**
 * A gnuplot script for one figure. Labels and names may be users' text; settings and styles are
 * gnuplot's own words, and never are.
 *
 * It places the key and the margins itself, since gnuplot takes every letter for a wide one. The y
 * axis comes before the x axis, whose ticks depend on the room that is left.
 */
class Script
{
  public:
    struct Scale
    {
        std::string label;
        std::pair<double, double> extent;
        bool whole;     ///< ticks only at whole numbers
        bool fromLeast; ///< with no margin below the extent
    };

    void NumbersAlongY(const Scale& scale, double heightPx);
    /// At 0, 1 and so on, from the top down.
    void NamesAlongY(const std::string& label, const std::vector<std::string>& names, double rowPx);
    void NumbersAlongX(const Scale& scale);
    void NamesAlongX(const std::string& label, const std::vector<std::string>& names);

    void Set(const std::string& setting);
    /// Draws its rows of the columns, unless each lacks a value. Its name goes in the key.
    /// A style may scale its points by `marker`, which suits each format.
    void Layer(const RowGroup& group,
               const std::vector<Numbers>& columns,
               const std::string& style);
    /// An entry of the key alone.
    void Key(const std::string& style, const std::string& name);

    const PlotFrame& GetFrame() const
    {
        return m_frame;
    }

    /// It draws `name`.svg and `name`.pdf.
    std::string Text(const std::string& name) const;

  private:
    struct Plot
    {
        std::string command;
        std::string name;
    };

    void Range(char axis, const Scale& scale, double steps);
    void Ticks(char axis, const std::vector<std::string>& names);

    PlotFrame m_frame;
    std::string m_settings;
    std::vector<Plot> m_plots;
    std::string m_xLabel;
    std::string m_yLabel;
    double m_leftPx{0};
    double m_bottomPx{0};
    double m_plotPx{0}; ///< the height between the margins
};

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_SCRIPT_H
