// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_HTML_H
#define WSN_REPORT_HTML_H

#include "results/report/document.h"

#include <map>

namespace ns3::wsn::doc
{

/// One page that needs no other file. `drawings` has gnuplot's SVG for each figure that was drawn,
/// by name. The exhibits' own files are linked to, in the folder `files`, if that is given.
std::string HtmlPage(const Document& document,
                     const std::map<std::string, std::string>& drawings,
                     const std::string& files);

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_HTML_H
