// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCOREKEEPER_H
#define WSN_SCOREKEEPER_H

#include "ns3/wsn-detector.h"
#include "ns3/wsn-metrics.h"

#include <optional>
#include <set>

namespace ns3::wsn
{

class Scorer;

/// Joins a detector's verdicts with the true labels, by round and node. It must outlive the run.
class Scorekeeper
{
  public:
    /// Scores the verdicts on one of the detector's tests, by default its first.
    explicit Scorekeeper(Ptr<Detector> detector, std::size_t test = 0);
    ~Scorekeeper();
    Scorekeeper(const Scorekeeper&) = delete;
    Scorekeeper& operator=(const Scorekeeper&) = delete;

    const Detector& GetDetector() const;
    const RecordSource& GetSource() const;
    /// Over every round that it judged; nothing if there was none.
    std::optional<Scores> GetScores() const;
    /// The same without the nodes that attacked during the warm-up, which it might know by heart.
    /// Nothing unless some did, and others attacked later, and it never retrained.
    std::optional<Scores> GetScoresOnUnseenAttackers() const;
    /// Each verdict, beside the true label.
    const Table& GetVerdicts() const;

  private:
    /// The verdicts on one round.
    struct Judged
    {
        Table keys; ///< round and node
        Answers answers;
    };

    void OnJudged(const RecordSource* source, const Table& records, const Answers& answers);
    void OnRecords(uint32_t round, const Table& truth);
    void Score(const Table& truth, const Answers& answers);

    Ptr<Detector> m_detector;
    Ptr<RecordSource> m_source;
    std::optional<Judged> m_judged; ///< kept until OnRecords brings the labels of that round
    std::set<double> m_seenAttackers;
    bool m_unseenAttacked{false};
    std::unique_ptr<Scorer> m_all;
    std::unique_ptr<Scorer> m_unseen;
    Table m_verdicts;
};

} // namespace ns3::wsn

#endif // WSN_SCOREKEEPER_H
