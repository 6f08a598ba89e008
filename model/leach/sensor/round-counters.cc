// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/decibels.h"

#include "ns3/wsn-leach-sensor.h"

namespace ns3::wsn
{

void
RoundCounters::CountData(const Radio& radio, RadioAddress destination)
{
    dataSent += isHead ? 0 : 1;
    if (destination != head)
    {
        ++dataSentToBaseStation;
        distToBaseStationM = radio.GetDistanceM(destination);
    }
}

double
RoundCounters::AdvertPowerDbm() const
{
    return advertPowerW > 0 ? WToDbm(advertPowerW) : 0;
}

double
RoundCounters::MeanMemberDistanceM() const
{
    return sumMemberDistanceM / std::max(1U, joinsReceived);
}

void
RoundCounters::DeclareStandard(LeachNetwork& network)
{
    // The standard columns are described with the file format, which knows them without a network.
    const Table standard = EmptyRecords();
    const auto add = [&](const char* name, auto read) {
        network.AddCounter({standard.Get(name), true, [read](const Sensor& sensor) {
                                return static_cast<double>(
                                    std::invoke(read, static_cast<const LeachSensor&>(sensor)));
                            }});
    };
    const auto copy = [&](const char* name, auto counter) {
        add(name, [counter](const LeachSensor& sensor) {
            return std::invoke(counter, sensor.GetCounters());
        });
    };
    add("head_id", [&network](const LeachSensor& sensor) -> int64_t {
        const RoundCounters& counters = sensor.GetCounters();
        const std::optional<uint32_t> head =
            counters.isHead ? sensor.GetId()
                            : network.FindSensor(counters.head.value_or(BROADCAST));
        return head ? int64_t{*head} : NO_HEAD_ID;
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
    add("energy_spent_j", &Sensor::GetRoundEnergyJ);
    copy("rssi_dbm", &RoundCounters::AdvertPowerDbm);
    copy("max_dist_to_head_m", &RoundCounters::maxMemberDistanceM);
    copy("mean_dist_to_head_m", &RoundCounters::MeanMemberDistanceM);
}

} // namespace ns3::wsn
