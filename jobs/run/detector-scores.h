// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DETECTOR_SCORES_H
#define WSN_DETECTOR_SCORES_H

#include "results/result-store.h"

#include "ns3/wsn-run-job.h"
#include "ns3/wsn-scorekeeper.h"

#include <list>

namespace ns3::wsn
{

/// Keeps the scores of every detector on everything that it judges.
class DetectorScores
{
  public:
    explicit DetectorScores(const std::vector<Ptr<Detector>>& detectors);

    /// Stores and returns the scores, after a run of so many rounds.
    std::vector<RunJob::Detection> Store(uint32_t rounds, ResultStore& store, Notes& notes) const;

  private:
    std::list<Scorekeeper> m_keepers;
};

} // namespace ns3::wsn

#endif // WSN_DETECTOR_SCORES_H
