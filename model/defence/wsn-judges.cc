// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-judges.h"

#include "model/monitor/counter-monitor.h"
#include "model/monitor/report-monitor.h"

#include <algorithm>
#include <set>

namespace ns3::wsn
{
namespace
{

uint32_t
NodeOf(const Table& records, std::size_t row)
{
    return static_cast<uint32_t>(records.Get("node").values[row]);
}

void
AccuseByVerdicts(const Feed* live,
                 Quarantine* quarantine,
                 const Feed* feed,
                 const Table& records,
                 const Answers& answers)
{
    const auto normal = static_cast<std::size_t>(
        std::find_if(answers.classes.begin(), answers.classes.end(), IsNormal) -
        answers.classes.begin());
    for (std::size_t row = 0;
         feed == live && normal < answers.classes.size() && row < records.Rows();
         ++row)
    {
        const double margin = 1.0 - 2.0 * answers.probabilities.Row(row)[normal];
        if (margin > 0)
        {
            quarantine->Accuse(NodeOf(records, row), margin);
        }
    }
}

/// A part of the network's aggregate, so that it lives as long as the network.
class Watchdog : public Object
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::Watchdog").SetParent<Object>();
        return tid;
    }

    void Watch(Ptr<RecordSource> source, Quarantine* quarantine, uint32_t idleRounds)
    {
        m_feed = Create<Feed>(source);
        m_feed->Listen({}, [this, quarantine, idleRounds](const Feed::Delivery& delivery) {
            const Table records = m_context.Apply(delivery.records);
            for (std::size_t row = 0; delivery.round > idleRounds && row < records.Rows(); ++row)
            {
                if (Barks(records, row))
                {
                    quarantine->Accuse(NodeOf(records, row), 1);
                }
            }
        });
    }

  private:
    static bool Barks(const Table& records, std::size_t row)
    {
        const auto value = [&](const char* name) { return records.Get(name).values[row]; };
        if (value("is_head") == 0)
        {
            return value("sent_share") > 1.5;
        }
        return value("forwarded_share") < 0.7 || value("adv_sent") > 3 ||
               value("repeat_turns") > 0 || value("shared_slot_share") > 0.3 ||
               value("kept_awake_share") > 0.5;
    }

    void DoDispose() override
    {
        m_feed = nullptr;
        Object::DoDispose();
    }

    Ptr<Feed> m_feed;
    ContextStage m_context;
};

struct Oracle : SimpleRefCount<Oracle>
{
    void OnRecords(uint32_t round, const Table& records)
    {
        const Column& labels = records.Get(LABEL_COLUMN);
        for (std::size_t row = 0; round > idleRounds && row < records.Rows(); ++row)
        {
            if (IsAttackRow(labels, row) && listed.insert(NodeOf(records, row)).second)
            {
                quarantine->List(NodeOf(records, row), UINT32_MAX);
            }
        }
    }

    Quarantine* quarantine{nullptr};
    uint32_t idleRounds{0};
    std::set<uint32_t> listed;
};

} // namespace

void
LetDetectorJudge(Ptr<Detector> detector, Ptr<Quarantine> quarantine)
{
    detector->TraceConnectWithoutContext(
        "Judged",
        MakeBoundCallback(&AccuseByVerdicts,
                          static_cast<const Feed*>(PeekPointer(detector->GetLiveFeed())),
                          PeekPointer(quarantine)));
}

void
LetWatchdogJudge(Ptr<LeachNetwork> network, Ptr<Quarantine> quarantine, uint32_t idleRounds)
{
    const Ptr<Watchdog> watchdog = CreateObject<Watchdog>();
    network->AggregateObject(watchdog);
    watchdog->Watch(ReportMonitor::Of(network), PeekPointer(quarantine), idleRounds);
}

void
LetOracleJudge(Ptr<LeachNetwork> network, Ptr<Quarantine> quarantine, uint32_t idleRounds)
{
    const Ptr<Oracle> oracle = Create<Oracle>();
    oracle->quarantine = PeekPointer(quarantine);
    oracle->idleRounds = idleRounds;
    CounterMonitor::Of(network)->TraceConnectWithoutContext(
        "Records",
        MakeCallback(&Oracle::OnRecords, oracle));
}

} // namespace ns3::wsn
