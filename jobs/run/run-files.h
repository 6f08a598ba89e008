// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RUN_FILES_H
#define WSN_RUN_FILES_H

#include "datasets/table/row-timing.h"
#include "datasets/table/table-limits.h"

#include "ns3/wsn-forecast.h"
#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-records.h"
#include "ns3/wsn-scenario.h"

#include <set>

// What a run or a sweep finds out about its files before it simulates.

namespace ns3::wsn
{

/// The files that a run of it reads: positions, data, a model, and the scenarios it learns from.
std::set<std::filesystem::path> FilesOf(const Scenario& scenario);

/// The records that a job's runs will write to one file.
struct RecordsBudget
{
    void Add(const LeachNetwork& network, std::size_t runs = 1)
    {
        ++networks;
        records += static_cast<double>(runs) * ForecastRecords(network);
        columns = std::max(columns, network.GetRecordSchema().columns.size());
        if (network.GetSettings().reports || network.GetSettings().reportTimeReserved)
        {
            const std::size_t routed =
                network.GetRouting() != nullptr ? RoutingEvidenceColumns().size() : 0;
            reportedColumns = std::max(reportedColumns, ReportedColumns().size() + routed);
        }
    }

    /// Throws if that network's own file could not be read back.
    static void RequireOfRun(const LeachNetwork& network, const std::string& source)
    {
        RecordsBudget budget;
        budget.Add(network);
        budget.Require(source, "Give fewer rounds or sensors.");
    }

    /// Throws if the file could not be read back.
    void Require(const std::string& source, const char* remedy) const
    {
        // A sweep adds the column `seed`, and may add the timing and a track.
        const std::size_t width =
            columns + 1 + reportedColumns + (networks > 1 ? TimingColumns().size() + 1 : 0);
        const std::size_t most = std::min(MAX_ROWS, MAX_CELLS / width);
        if (records > static_cast<double>(most))
        {
            throw Error(
                fmt::format("{} may write {:.0f} records, and the limit of a file is {}. {}",
                            source,
                            records,
                            most,
                            remedy));
        }
    }

    double records{0};
    std::size_t networks{0};
    std::size_t columns{0};         ///< of the true view
    std::size_t reportedColumns{0}; ///< that a reported view has beyond those
};

} // namespace ns3::wsn

#endif // WSN_RUN_FILES_H
