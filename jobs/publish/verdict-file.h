// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_VERDICT_FILE_H
#define WSN_VERDICT_FILE_H

#include "ns3/wsn-pipeline.h"

#include <filesystem>

namespace ns3::wsn
{

/// Another program's answers on some labelled rows.
struct VerdictFile
{
    std::filesystem::path path{};
    std::string column{};       ///< that of the verdicts; empty to go by the usual names
    std::optional<Task> task{}; ///< nothing to go by the verdicts' classes

    /// The answers in the order of the rows, and the task that they are to be scored on. Throws if
    /// they cannot be matched with those rows, or with their classes.
    std::pair<Answers, Task> Read(const Table& rows, Notes& notes) const;
};

/// For each row of the data, the row of `verdicts` with its key. Throws if one is missing, if one
/// is repeated, or if there is one for no row.
std::vector<std::size_t> MatchRows(const Table& data, const Table& verdicts, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_VERDICT_FILE_H
