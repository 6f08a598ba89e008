// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_WRITERS_H
#define WSN_WRITERS_H

#include "results/report/document.h"

#include <filesystem>

// The formats of a document.

namespace ns3::wsn::doc
{

/// For a terminal: the sections' blocks, and then the answer. Of the figures, it shows heatmaps.
std::string PlainText(const Document& document);

/// One page that needs no other file. `drawings` has gnuplot's SVG for each figure that was drawn,
/// by name. The exhibits' own files are linked to, in the folder `files`, if that is given.
std::string HtmlPage(const Document& document,
                     const std::map<std::string, std::string>& drawings,
                     const std::string& files);

/// Without its figures.
std::string Markdown(const Document& document);

/// One `tabular` or several for \input, which fit an article's page and need no package.
std::string LatexTable(const Tabular& table);

/// A script that holds the figure's data, and draws it to NAME.svg and NAME.pdf.
std::string GnuplotScript(const Figure& figure);

/// Where a drawn figure's x axis lies, and what it covers.
struct PlotFrame
{
    double left{0}; ///< as shares of the drawing's width
    double right{1};
    double least{0};
    double most{1};
};

PlotFrame FrameOf(const Figure& figure);

/// Runs these scripts of the folder, there. Returns why that failed; empty if it did not.
std::string RunGnuplot(const std::filesystem::path& folder,
                       const std::vector<std::string>& scripts);

} // namespace ns3::wsn::doc

#endif // WSN_WRITERS_H
