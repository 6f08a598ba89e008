// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RESAMPLE_JOB_H
#define WSN_RESAMPLE_JOB_H

#include "jobs/learning-data.h"

#include "ns3/wsn-pipeline-options.h"

namespace ns3::wsn
{

/// Balances the classes of a file, and writes the result as ResampleTable gives it.
struct ResampleJob
{
    DataSource data;
    PipelineOptions options; ///< its model and params are not read
    std::filesystem::path out;
    bool force{false};

    struct Outcome
    {
        std::size_t rowsRead;
        std::size_t rows;
        std::size_t syntheticRows;
        ClassRows classRows;
    };

    Outcome Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_RESAMPLE_JOB_H
