// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ERROR_ANALYSIS_H
#define WSN_ERROR_ANALYSIS_H

#include "datasets/table/row-writer.h"
#include "ids/evaluate/evaluation.h"

#include "ns3/wsn-explanation.h"

#include <map>

namespace ns3::wsn::dcnnsa
{

/// Explains a two-class model's false alarms and misses, and as many of its right verdicts.
class ErrorAnalysis
{
  public:
    /// Of each outcome; the folds share them evenly.
    static constexpr std::size_t EXPLAINED_ROWS = 100;
    static constexpr const char* FEATURES_TABLE = "outcome_features";

    ErrorAnalysis(const Holdout& holdout, uint64_t seed);

    /// `test` has rows of a numbered DataSource.
    void Add(std::size_t fold, const Pipeline& pipeline, const Table& test, const Answers& answers);

    /// `explained_rows` and `outcome_features`, once a fold has been added.
    std::map<std::string, Table> Tables() const;

  private:
    struct Sums
    {
        std::size_t rows{0};
        std::map<std::string, double> values{}; ///< by feature
        std::map<std::string, double> sizes{};
    };

    void Record(std::size_t fold,
                const std::string& outcome,
                const Table& test,
                const Explanation& explanation);

    std::size_t m_rowsPerFold;
    uint64_t m_seed;
    std::string m_positiveClass; ///< of all test rows together
    RowWriter m_explained;
    std::map<std::string, Sums> m_sums; ///< by outcome
};

} // namespace ns3::wsn::dcnnsa

#endif // WSN_ERROR_ANALYSIS_H
