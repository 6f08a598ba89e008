// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/monitor/counter-monitor.h"

#include "datasets/table/seeds.h"

#include "ns3/wsn-attack.h"

#include "ns3/node.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(CounterMonitor);

TypeId
CounterMonitor::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::CounterMonitor").SetParent<RecordSource>().SetGroupName("WsnIds");
    return tid;
}

Ptr<CounterMonitor>
CounterMonitor::Of(Ptr<LeachNetwork> network)
{
    Ptr<CounterMonitor> monitor = network->GetObject<CounterMonitor>();
    if (!monitor)
    {
        monitor = CreateObject<CounterMonitor>();
        network->AggregateObject(monitor);
        network->TraceConnectWithoutContext(
            "RoundEnd",
            MakeCallback(&CounterMonitor::OnRoundEnd, PeekPointer(monitor)));
    }
    return monitor;
}

Table
CounterMonitor::GetSchema() const
{
    Table schema = EmptyRecords();
    schema.source = "the simulation";
    schema.metadata[VIEW_KEY] = TRUE_VIEW;
    schema.metadata[SEED_KEY] = NameOfSeed(RngSeedManager::GetRun(), RngSeedManager::GetSeed());
    GetObject<LeachNetwork>()->GetTiming().Store(schema);
    return schema;
}

void
CounterMonitor::OnRoundEnd(uint32_t round)
{
    const Ptr<LeachNetwork> network = GetObject<LeachNetwork>();
    std::vector<const LeachSensor*> sensors;
    for (const Ptr<LeachSensor>& sensor : network->GetSensors())
    {
        if (sensor->GetCounters().round == round)
        {
            sensors.push_back(PeekPointer(sensor));
        }
    }

    Table records = GetSchema();
    const auto fill = [&](const char* name, const auto& valueOf) {
        std::vector<double>& values = records.Get(name).values;
        values.reserve(sensors.size());
        for (const LeachSensor* sensor : sensors)
        {
            values.push_back(static_cast<double>(valueOf(*sensor)));
        }
    };
    const auto copy = [&](const char* name, auto RoundCounters::*counter) {
        fill(name, [&](const LeachSensor& sensor) { return sensor.GetCounters().*counter; });
    };
    const double nowS = Simulator::Now().GetSeconds();

    fill("run", [](const LeachSensor&) { return 0; });
    copy("round", &RoundCounters::round);
    fill("node", [](const LeachSensor& sensor) { return sensor.GetId(); });
    fill("time_s", [&](const LeachSensor&) { return nowS; });
    fill("head_id", [&](const LeachSensor& sensor) -> int64_t {
        const RoundCounters& counters = sensor.GetCounters();
        if (counters.isHead)
        {
            return sensor.GetId();
        }
        return counters.head ? int64_t{network->GetSensorId(*counters.head)} : -1;
    });
    copy("is_head", &RoundCounters::isHead);
    copy("dist_to_head_m", &RoundCounters::distToHeadM);
    copy("adv_sent", &RoundCounters::advertsSent);
    copy("adv_received", &RoundCounters::advertsReceived);
    copy("join_sent", &RoundCounters::joinsSent);
    copy("join_received", &RoundCounters::joinsReceived);
    copy("schedule_sent", &RoundCounters::schedulesSent);
    copy("schedule_received", &RoundCounters::schedulesReceived);
    copy("rank", &RoundCounters::slot);
    copy("data_sent", &RoundCounters::dataSent);
    copy("data_received", &RoundCounters::dataReceived);
    copy("data_sent_to_bs", &RoundCounters::dataSentToBaseStation);
    copy("dist_head_to_bs_m", &RoundCounters::distToBaseStationM);
    copy("send_code", &RoundCounters::sendCode);
    fill("energy_spent_j", [](const LeachSensor& sensor) {
        return sensor.GetRadio().GetEnergySpentJ() - sensor.GetCounters().energySpentBeforeJ;
    });
    fill("rssi_dbm",
         [](const LeachSensor& sensor) { return sensor.GetCounters().AdvertPowerDbm(); });
    copy("max_dist_to_head_m", &RoundCounters::maxMemberDistanceM);
    fill("mean_dist_to_head_m",
         [](const LeachSensor& sensor) { return sensor.GetCounters().MeanMemberDistanceM(); });
    fill("energy_left_j",
         [](const LeachSensor& sensor) { return sensor.GetRadio().GetEnergyLeftJ(); });
    fill("compromised", [](const LeachSensor& sensor) { return sensor.IsCompromised(); });

    Column& labels = records.Get(LABEL_COLUMN);
    fill(LABEL_COLUMN, [&](const LeachSensor& sensor) {
        const Ptr<Attack> attack = Attack::Of(sensor);
        return labels.Intern(attack && attack->WasCarriedOutIn(round) ? attack->GetLabel()
                                                                      : NORMAL_LABEL);
    });
    Emit(round, records);
}

} // namespace ns3::wsn
