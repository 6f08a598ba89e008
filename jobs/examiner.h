// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EXAMINER_H
#define WSN_EXAMINER_H

#include "results/result-store.h"

#include "ns3/wsn-run-job.h"
#include "ns3/wsn-scorekeeper.h"

#include <list>

namespace ns3::wsn
{

/// Keeps the scores of every detector on everything that it judges.
class Examiner
{
  public:
    explicit Examiner(const std::vector<Ptr<Detector>>& detectors);

    /// Adds the scores to the outcome, whose rounds are known by now, and to the store.
    void Report(RunJob::Outcome& outcome, ResultStore& store, Notes& notes) const;

  private:
    std::list<Scorekeeper> m_keepers;
};

} // namespace ns3::wsn

#endif // WSN_EXAMINER_H
