// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEARNING_DATA_H
#define WSN_LEARNING_DATA_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

#include <filesystem>

namespace ns3::wsn
{

/// A recorded file, and what to take from it.
struct DataSource
{
    std::filesystem::path path{};
    std::string label{};                ///< as in ReadOptions
    std::vector<std::string> classes{}; ///< empty for all of them
};

/// All the file's rows, whatever `classes` says, since the context features need whole rounds.
Table ReadAllRows(const DataSource& source, bool context, Notes& notes);

/// The rows of the chosen classes, each of which must have some.
Table ReadTrainingRows(const DataSource& source, bool context, Notes& notes);

/// Those of another file, which is read as `source` is, but need not have every class.
Table ReadTestRows(const std::filesystem::path& path,
                   const DataSource& source,
                   bool context,
                   Notes& notes);

/// Each class that has rows, with their number.
using ClassRows = std::vector<std::pair<std::string, std::size_t>>;
ClassRows CountClassRows(const Column& labels);

} // namespace ns3::wsn

#endif // WSN_LEARNING_DATA_H
