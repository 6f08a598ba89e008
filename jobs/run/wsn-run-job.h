// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RUN_JOB_H
#define WSN_RUN_JOB_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-ledger.h"
#include "ns3/wsn-metrics.h"

#include <filesystem>
#include <optional>

namespace ns3::wsn
{

/// One simulation of a scenario file, which writes `records.h5` and `results.sqlite`.
struct RunJob
{
    /// One detector's scores on the running network, or on one replayed dataset.
    struct Test
    {
        std::string dataset; ///< empty for the running network
        std::string view;
        Scores scores;
        std::optional<Scores> unseenAttackers;
    };

    struct Detection
    {
        std::string model;
        double fitS;
        uint32_t firstRound;     ///< the first that it did not learn from
        std::vector<Test> tests; ///< at least one, in the scenario's order
    };

    struct Outcome
    {
        NamedFigures figures{}; ///< under their names in the table `runs`
        std::vector<std::pair<std::string, std::size_t>>
            labels{}; ///< with their numbers of records
        Ledger readings{};
        std::vector<Detection> detections{};
        std::filesystem::path folder{};
    };

    std::filesystem::path scenario{};
    std::vector<std::string> overrides{}; ///< "KEY=VALUE"
    std::filesystem::path out{};          ///< empty for a new folder under wsn-ids-out/
    bool force{false};
    bool compare{false}; ///< also runs the seed clean, attacked, and with a watchdog and an oracle
    std::filesystem::path saveModel{}; ///< where to keep the first detector's model, if anywhere

    Outcome Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_RUN_JOB_H
