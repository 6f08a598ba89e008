// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PREDICT_JOB_H
#define WSN_PREDICT_JOB_H

#include "jobs/learning-data.h"

#include "ns3/wsn-metrics.h"

namespace ns3::wsn
{

/// Applies a saved pipeline to a file, and writes its verdict on each row.
struct PredictJob
{
    std::filesystem::path model;
    DataSource data;
    std::filesystem::path out;
    bool force{false};

    struct Outcome
    {
        std::string model; ///< the classifier's name
        std::size_t rows;
        ClassRows predicted;
        std::optional<Scores> scores; ///< nothing unless the file has labels that can be tested on
        std::string view;             ///< empty for data that is no record of sensors
    };

    Outcome Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_PREDICT_JOB_H
