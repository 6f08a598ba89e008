// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_LATEX_H
#define WSN_REPORT_LATEX_H

#include "results/report/document.h"

namespace ns3::wsn::doc
{

/// A `tabular` for \input, which needs no package.
std::string LatexTable(const Tabular& table);

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_LATEX_H
