// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EXPLAIN_JOB_H
#define WSN_EXPLAIN_JOB_H

#include "jobs/learning-data.h"

#include "ns3/wsn-explanation.h"

namespace ns3::wsn
{

/// Explains a saved pipeline's verdicts on a file, and stores the values.
struct ExplainJob
{
    std::filesystem::path model;
    DataSource data;
    std::optional<std::size_t> row{};      ///< one to put in words, counted from 1 in the file
    std::optional<std::size_t> mostRows{}; ///< nothing for RowsToExplain
    uint64_t seed{1};
    std::filesystem::path out{}; ///< as for PendingFolder
    bool force{false};

    struct Outcome
    {
        std::string model;       ///< the classifier's name
        std::size_t rows;        ///< those that the explained ones were drawn from
        Explanation explanation; ///< of the drawn rows
        Explanation ofRow;       ///< of `row` alone; it has no rows without one
        std::string sentence;    ///< on `row`
        std::filesystem::path folder;
    };

    Outcome Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_EXPLAIN_JOB_H
