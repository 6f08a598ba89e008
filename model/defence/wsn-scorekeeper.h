// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCOREKEEPER_H
#define WSN_SCOREKEEPER_H

#include "ns3/wsn-detector.h"
#include "ns3/wsn-scorer.h"

#include <optional>
#include <set>

namespace ns3::wsn
{

/// Holds a detector's verdicts against the true labels. It must outlive the run.
class Scorekeeper
{
  public:
    /// Scores the verdicts on one of the detector's test feeds, by default its first.
    explicit Scorekeeper(Ptr<Detector> detector, std::size_t testFeed = 0);
    Scorekeeper(const Scorekeeper&) = delete;
    Scorekeeper& operator=(const Scorekeeper&) = delete;

    const Detector& GetDetector() const;
    const Feed& GetFeed() const;
    /// Over every round that it judged; nothing if there was none.
    std::optional<Scores> GetScores() const;
    /// The same without the nodes that attacked during the warm-up, which it might know by heart.
    /// Nothing unless some did, and others attacked later.
    std::optional<Scores> GetScoresOnUnseenAttackers() const;
    /// Each verdict, beside the true label.
    const Table& GetVerdicts() const;

  private:
    void OnRecords(uint32_t round, const Table& records);
    void OnJudged(const Feed* feed, const Table& records, const Answers& answers);

    Ptr<Detector> m_detector;
    Ptr<Feed> m_feed;
    std::set<double> m_seenAttackers;
    bool m_unseenAttacked{false};
    Scorer m_all;
    Scorer m_unseen;
    Table m_verdicts;
};

} // namespace ns3::wsn

#endif // WSN_SCOREKEEPER_H
