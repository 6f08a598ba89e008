// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/attribute-keys.h"
#include "helper/scenario/table-readers.h"

#include "ns3/wsn-election.h"

#include "ns3/double.h"
#include "ns3/nstime.h"
#include "ns3/object-factory.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::wsn
{
namespace
{

void
AddKeysOfClusters(const Scenario& scenario,
                  const std::string& protocol,
                  std::vector<IdleKeys>& idle)
{
    const auto add = [&](std::vector<std::string> keys, const std::string& reason) {
        idle.push_back({std::move(keys), {"protocol.name"}, reason, "", IdleKeys::OVERRIDDEN});
    };
    const std::string noHeads = "the protocol " + protocol + " has no cluster heads";
    add({"protocol.fusion",
         "protocol.code_choice",
         "protocol.cluster_codes",
         "energy.fusion_j_per_bit"},
        noHeads);
    // Else the load is that of LEACH with these keys.
    if (Get<UintegerValue>(scenario.protocol, "PacketsPerRound") > 0 ||
        !Get<TimeValue>(scenario.protocol, "DirectInterval").IsZero())
    {
        add({"protocol.head_fraction", "protocol.spare_slots"}, noHeads);
    }
    if (scenario.routing)
    {
        add({"protocol.control_range_m"}, noHeads);
        return;
    }
    const bool oneCode = scenario.radioModel == RadioModel::LrWpan ||
                         Get<UintegerValue>(scenario.radio, "MaxCodes") == 1;
    if (oneCode)
    {
        add({"protocol.uplink"},
            "the base station receives one code, for which all senders contend");
    }
    // A jammer senses the carrier and is as loud as an advert, and so may a user's attack be.
    if (!std::all_of(scenario.attacks.begin(), scenario.attacks.end(), [](const auto& attack) {
            return attack.type.GetName() == "ns3::wsn::DosAttack";
        }))
    {
        return;
    }
    add({"protocol.control_range_m"}, noHeads);
    if (oneCode || Get<StringValue>(scenario.protocol, "Uplink") != "slots" ||
        Get<DoubleValue>(scenario.protocol, "BurstProbability") > 0)
    {
        return;
    }
    const std::string slotted = "no frame of " + protocol + " waits for the carrier";
    add({"radio.carrier_sense_db",
         "radio.carrier_sense_delay_s",
         "radio.backoff_window_s",
         "radio.max_backoffs"},
        slotted);
    if (scenario.attacks.empty() &&
        scenario.field.tilesM.size() * scenario.field.baseStationsM.size() == 1)
    {
        add({"radio.queue_length", "radio.capture_db"},
            "every frame of " + protocol + " has a slot of its own");
    }
}

} // namespace

std::vector<IdleKeys>
FindIdleNetworkKeys(const Scenario& scenario)
{
    std::vector<IdleKeys> idle;
    if (Get<DoubleValue>(scenario.radio, "ShadowingDb") == 0)
    {
        idle.push_back({{"radio.shadowing_patch_m"},
                        {"radio.shadowing_db"},
                        "there is no shadowing",
                        "Set radio.shadowing_db"});
    }
    if (Get<DoubleValue>(scenario.protocol, "BurstProbability") == 0)
    {
        idle.push_back({{"traffic.burst_radius_m", "traffic.burst_packets"},
                        {"traffic.burst_probability"},
                        "there are no bursts",
                        "Set traffic.burst_probability"});
    }
    if (scenario.advancedNodes == 0)
    {
        idle.push_back({{"energy.advanced_extra"},
                        {"energy.advanced_share", "field.nodes"},
                        "no sensor has the extra energy",
                        "Raise energy.advanced_share"});
    }
    if (Get<UintegerValue>(scenario.protocol, "PacketsPerRound") > 0)
    {
        idle.push_back({{"protocol.direct_interval_s"},
                        {"traffic.packets_per_round"},
                        "traffic.packets_per_round sets the load",
                        "",
                        IdleKeys::OVERRIDDEN});
    }
    if (scenario.radioModel == RadioModel::LrWpan)
    {
        idle.push_back({{"protocol.control_range_m"},
                        {"radio.model"},
                        "lr-wpan sends every frame at full power",
                        "Set radio.tx_power_dbm"});
        idle.push_back({{"protocol.free_control"},
                        {"radio.model"},
                        "lr-wpan draws energy by time, so no frame is free"});
    }
    if (scenario.routing)
    {
        idle.push_back({{"protocol.uplink", "protocol.reroute"},
                        {"routing.name"},
                        "routing carries the packets to the base station",
                        "",
                        IdleKeys::OVERRIDDEN});
    }
    const Ptr<Election> election = ObjectFactory(scenario.election.GetName()).Create<Election>();
    if (!election->FormsClusters())
    {
        AddKeysOfClusters(scenario, election->GetName(), idle);
    }
    return idle;
}

} // namespace ns3::wsn
