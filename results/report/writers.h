// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_WRITERS_H
#define WSN_WRITERS_H

#include "results/report/document.h"

#include <map>

// The formats of a document. The figures' writer is in gnuplot/.

namespace ns3::wsn::doc
{

/// For a terminal: the sections' blocks, and then the answer. Of the figures, it shows heatmaps.
std::string PlainText(const Document& document);

/// One page that needs no other file. `drawings` has gnuplot's SVG for each figure that was drawn,
/// by name. The exhibits' own files are linked to, in the folder `files`, if that is given.
std::string HtmlPage(const Document& document,
                     const std::map<std::string, std::string>& drawings,
                     const std::string& files);

/// A `tabular` for \input, which needs no package.
std::string LatexTable(const Tabular& table);

} // namespace ns3::wsn::doc

#endif // WSN_WRITERS_H
