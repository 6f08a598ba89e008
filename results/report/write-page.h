// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_WRITE_PAGE_H
#define WSN_WRITE_PAGE_H

#include "ns3/wsn-error.h"

#include <filesystem>

namespace ns3::wsn::doc
{

/// Draws PAGE_FILE and PAGE_FOLDER from the folder's RESULTS_FILE alone. Without `force`, it
/// throws rather than replace a page that differs. Without gnuplot, a note says what is missing.
void WritePage(const std::filesystem::path& folder, bool force, Notes& notes);

/// The same, for a job that has just committed its folder. Its results stand whatever happens here.
/// It throws if the disk fails. Any other obstacle is a note, and returns false.
bool AddPage(const std::filesystem::path& folder, Notes& notes);

} // namespace ns3::wsn::doc

#endif // WSN_WRITE_PAGE_H
