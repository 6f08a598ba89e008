// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TEXT_H
#define WSN_TEXT_H

#include "results/report/document.h"

namespace ns3::wsn::doc
{

/// For a terminal: the sections' blocks, and then the answer. Of the figures, it shows heatmaps.
std::string PlainText(const Document& document);

} // namespace ns3::wsn::doc

#endif // WSN_TEXT_H
