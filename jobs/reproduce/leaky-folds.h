// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEAKY_FOLDS_H
#define WSN_LEAKY_FOLDS_H

#include "jobs/reproduce/case-results.h"

namespace ns3::wsn::mlstl
{

/**
 * The paper's cross-validation, whose scores flatter a model: all rows are scaled and resampled
 * first, and only then shuffled into folds. The header is private so that nothing else can use it.
 */
class LeakyFolds
{
  public:
    /// Scales, resamples and deals the rows, once for any number of models.
    LeakyFolds(const Table& data, const PipelineOptions& options, std::size_t count);

    CaseResult Evaluate(const std::string& model) const;

  private:
    Samples RowsOf(std::size_t fold, bool tested) const;
    /// Adds a model's answers on `test` to `predictions`, under the paper's class codes. Unlike
    /// Scorer, it counts as learned only the classes that `training` has rows of.
    void Record(const Samples& training,
                const Samples& test,
                const Matrix& probabilities,
                Predictions& predictions) const;

    std::size_t m_count;
    uint64_t m_seed;
    Notes m_notes;
    Samples m_samples;
    std::vector<uint32_t> m_foldOfRow;     ///< [rows]
    std::vector<std::string> m_labelOrder; ///< a class's place in it is its code
    std::vector<int32_t> m_codes;          ///< [m_samples.classes]
};

} // namespace ns3::wsn::mlstl

#endif // WSN_LEAKY_FOLDS_H
