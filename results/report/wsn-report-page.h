// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_PAGE_H
#define WSN_REPORT_PAGE_H

#include "ns3/wsn-error.h"

#include <filesystem>

namespace ns3::wsn
{

/// Beside REPORT_FILE: each figure and table in files of its own.
inline constexpr const char* REPORT_FOLDER = "report-files";

/// Draws REPORT_FILE and REPORT_FOLDER from the folder's RESULTS_FILE alone. Without `force`, it
/// throws rather than replace a page that differs. Without gnuplot, a note says what is missing.
void WriteReport(const std::filesystem::path& folder, bool force, Notes& notes);

/// The same, for a job that has just committed its folder. Its results stand whatever happens here,
/// so a failure is a note, and returns false.
bool AddReport(const std::filesystem::path& folder, Notes& notes);

/// Removes the files that the last report in the folder wrote, if any, and no others.
void RemoveReport(const std::filesystem::path& folder);

} // namespace ns3::wsn

#endif // WSN_REPORT_PAGE_H
