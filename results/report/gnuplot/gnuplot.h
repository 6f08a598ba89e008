// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_GNUPLOT_H
#define WSN_REPORT_GNUPLOT_H

#include "results/report/document.h"

#include <filesystem>

namespace ns3::wsn::doc
{

/// A script that holds the figure's data, and draws it to NAME.svg and NAME.pdf.
std::string GnuplotScript(const Figure& figure);

/// Runs these scripts of the folder, there. Returns why that failed; empty if it did not.
std::string RunGnuplot(const std::filesystem::path& folder,
                       const std::vector<std::string>& scripts);

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_GNUPLOT_H
