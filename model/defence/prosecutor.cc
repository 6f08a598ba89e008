// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/signs.h"
#include "ids/provenance/home-ground.h"

#include "ns3/wsn-judges.h"

#include <deque>

namespace ns3::wsn
{
namespace
{

/// Brings a detector's verdicts on the running network before the quarantine.
class Prosecutor : public SimpleRefCount<Prosecutor>
{
  public:
    Prosecutor(const Detector& detector, Quarantine& quarantine)
        : m_detector(detector),
          m_quarantine(quarantine)
    {
    }

    void OnJudged(const RecordSource* source, const Table& records, const Answers& answers)
    {
        if (source != PeekPointer(m_detector.GetLiveSource()) || !HasNormal(answers.classes))
        {
            return;
        }
        CheckHomeGround(records);
        const std::vector<double>& nodes = records.Get("node").values;
        const Column* isHead = records.Find("is_head");
        for (std::size_t row = 0; row < nodes.size(); ++row)
        {
            const auto node = static_cast<uint32_t>(nodes[row]);
            const double margin = 1.0 - 2.0 * answers.ChanceOfNormal(row);
            if (isHead != nullptr && isHead->values[row] == 1)
            {
                m_quarantine.NoteHead(node);
            }
            if (margin > 0)
            {
                m_quarantine.Accuse(node, margin * (HasConclusiveSign(records, row) ? 2 : 1));
            }
        }
    }

  private:
    void CheckHomeGround(const Table& records)
    {
        constexpr std::size_t ROUNDS = 5; // one has too few heads to tell by
        const Pipeline* model = m_detector.GetJudge().GetPipeline();
        if (model == nullptr || model->GetHomeGround().IsEmpty() || m_detector.LearnsFromNetwork())
        {
            return;
        }
        m_recent.push_back(records);
        if (m_recent.size() > ROUNDS)
        {
            m_recent.pop_front();
        }
        Table rows;
        for (const Table& round : m_recent)
        {
            rows.Append(round);
        }
        if (const auto difference = model->GetHomeGround().DescribeDifference(rows))
        {
            m_quarantine.Suspend(
                "the detector learned from another kind of network: " + *difference +
                ". Train it on a network like this one, or with signs = \"only\"");
        }
    }

    const Detector& m_detector;
    Quarantine& m_quarantine;
    std::deque<Table> m_recent; ///< the records of the last few rounds
};

} // namespace

void
LetDetectorJudge(Ptr<Detector> detector, Ptr<Quarantine> quarantine)
{
    detector->TraceConnectWithoutContext(
        "Judged",
        MakeCallback(&Prosecutor::OnJudged, Create<Prosecutor>(*detector, *quarantine)));
}

} // namespace ns3::wsn
