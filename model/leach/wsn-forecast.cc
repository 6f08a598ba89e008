// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-forecast.h"

#include "model/leach/timetable.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-leach-sensor.h"

#include <boost/math/special_functions/gamma.hpp>
#include <fmt/format.h>

#include <cmath>

namespace ns3::wsn
{
namespace
{

/// A load that is expected to lose a smaller share of the readings passes without a note.
constexpr double TOLERATED_LOSS = 0.04;
/// A remedy aims lower, since the estimate is rough.
constexpr double REMEDIED_LOSS = 0.005;

/// The chance that a Poisson number with that mean is at least `count`.
double
ChanceOfAtLeast(double count, double mean)
{
    return count <= 0 ? 1 : boost::math::gamma_p(count, mean);
}

/// What an average sensor does in an average round.
struct Load
{
    Load(const LeachNetwork& network, const LeachSettings& settings)
        : plan(network.GetSitePlan()),
          radio(network.GetSensors().front()->GetRadio()),
          clustered(network.GetElection()->FormsClusters()),
          timetable(network, settings)
    {
        const double alone = clustered ? plan.clusterSizes.alone : 1;
        for (uint32_t sensor = 0; sensor < plan.sites.size(); ++sensor)
        {
            const Turns turns = timetable.GetLoneTurns(sensor);
            toStation += alone * turns.count / plan.sites.size();
            surplus += alone * turns.SurplusShare() / plan.sites.size();
        }
        for (uint32_t members = 1; clustered && members < plan.clusterSizes.shares.size();
             ++members)
        {
            const Turns turns = timetable.GetClusterTurns(members, 0, 0);
            const double share = plan.clusterSizes.shares[members];
            leading += share / (members + 1);
            toStation += share * turns.count / (members + 1);
            toHead += share * turns.count * members / (members + 1);
            surplus += share * (turns.count > 0 ? turns.SurplusShare() : 1);
        }
    }

    /// The mean number of packets for a base station that are on the air, from so many sensors.
    double OnAir(uint32_t sensors) const
    {
        return toStation * sensors / timetable.CountSteadySlots();
    }

    /// The share of the slots in which a cluster's members send.
    double ClusterUse() const
    {
        return toHead / std::max(leading, 1e-9) / timetable.CountSteadySlots();
    }

    /// Roughly, the share of an area's readings that is lost because too many send at once.
    double CrowdedShare(const SitePlan::Area& area) const
    {
        const double codes = radio.GetMaxCodes();
        const bool slotted = timetable.IsUplinkSlotted();
        constexpr double USABLE = 0.75;   // of one code, under carrier sense
        constexpr double CLASHING = 0.27; // of lr-wpan's frames, as its channel fills; measured
        const double use = OnAir(area.sensors);
        const double clashes = radio.ControlsPower() ? 0 : CLASHING * use * use;
        const double waiting = slotted ? 0 : std::max(clashes, 1 - USABLE / use);
        if (!clustered) // its own sensors keep to its slots, and those of other areas do not
        {
            return !slotted ? waiting
                            : ChanceOfAtLeast(codes + 1 - std::ceil(use),
                                              OnAir(area.audible - area.sensors));
        }
        if (!radio.ControlsPower()) // its codes are channels, which do not disturb each other
        {
            return waiting;
        }
        // A reading has two hops to be lost on, and members of the next clusters are heard too.
        constexpr double CLUSTERS_HEARD = 0.4;
        const double neighbours = CLUSTERS_HEARD * ClusterUse();
        const double forwarded = slotted ? OnAir(area.audible) : std::min(1.0, OnAir(area.audible));
        return waiting + 2 * ChanceOfAtLeast(codes, forwarded + neighbours);
    }

    double CrowdedShare() const
    {
        double share = 0;
        for (const SitePlan::Area& area : plan.areas)
        {
            share += area.sensors > 0 ? CrowdedShare(area) * area.sensors / plan.sites.size() : 0;
        }
        return share;
    }

    double LostShare() const
    {
        return surplus + CrowdedShare();
    }

    /// Whether full clusters lose more than crowding does.
    bool LacksSlots() const
    {
        return clustered && surplus > CrowdedShare();
    }

    const SitePlan& plan;
    const Radio& radio;
    bool clustered;
    Timetable timetable;
    double toStation{0}; ///< packets that it sends
    double toHead{0};
    double leading{0}; ///< its chance of being a head with members
    double surplus{0}; ///< the share of its packets that get no turn
};

std::string
DescribeRemedy(const LeachNetwork& network, const Load& load)
{
    LeachSettings settings = network.GetSettings();
    uint32_t fits = 0;
    for (uint32_t step = 1U << 19; step > 0; step /= 2)
    {
        settings.packetsPerRound = fits + step;
        fits += Load(network, settings).LostShare() <= REMEDIED_LOSS ? step : 0;
    }
    return fmt::format("{}{}.",
                       fits > 0
                           ? fmt::format("Set traffic.packets_per_round to {} or less", fits)
                           : "Make protocol.round_s longer with a fixed traffic.packets_per_round",
                       load.LacksSlots() ? ", or raise protocol.head_fraction"
                                         : ", or spread more base stations over the field");
}

void
CheckChannel(const LeachNetwork& network, const Load& load, Notes& notes)
{
    if (load.LostShare() <= TOLERATED_LOSS)
    {
        return;
    }
    const SitePlan::Area& busiest =
        *std::max_element(load.plan.areas.begin(),
                          load.plan.areas.end(),
                          [](const auto& a, const auto& b) { return a.audible < b.audible; });
    const RoundTiming timing = load.timetable.Summarise();
    std::string figures;
    if (load.LacksSlots())
    {
        figures = fmt::format("a round has {} slots, and a cluster needs one for each packet of "
                              "each member, so about {:.0f}% of the packets will find none",
                              load.timetable.CountSteadySlots(),
                              100 * load.surplus);
    }
    else
    {
        const double packets =
            (load.clustered ? load.toStation : timing.directPackets) * busiest.audible;
        const double use = packets / load.timetable.CountSteadySlots();
        figures =
            fmt::format("about {:.0f} packets a round reach one base station. ", packets) +
            (load.timetable.IsUplinkSlotted()
                 ? fmt::format(
                       "That is {:.1f} at once on average. With the peaks, and the clusters' own "
                       "packets, it is often more than the {} that radio.max_codes allows",
                       use,
                       load.radio.GetMaxCodes())
                 : fmt::format("They contend for its one receiver, and need {:.0f}% of its time",
                               100 * use));
    }
    notes.push_back(fmt::format("the load exceeds the channel, and readings will be lost: {}. {}",
                                figures,
                                DescribeRemedy(network, load)));
}

void
CheckRoutes(const LeachNetwork& network, const Load& load, Notes& notes)
{
    const Time given = load.timetable.GetDuration(load.clustered ? Phase::Relaying : Phase::Steady);
    const double neededS =
        load.toStation *
        network.GetRouting()->EstimateAirTime(network.GetSettings().DataPacketBytes()).GetSeconds();
    constexpr double USABLE = 0.7; // of one code, under carrier sense
    if (neededS > USABLE * given.GetSeconds())
    {
        notes.push_back(fmt::format(
            "the load exceeds the channel, and readings will be lost: the hops around one base "
            "station take about {:.3g} s a round, and have {:.3g} s. Lower "
            "traffic.packets_per_round or protocol.data_bytes, or make protocol.round_s longer.",
            neededS,
            given.GetSeconds()));
    }
}

void
CheckCodes(const LeachNetwork& network, const Load& load, Notes& notes)
{
    // Clusters that seldom send can share a code.
    const double heads = load.plan.contenders * network.GetSettings().headFraction;
    const uint32_t codes = load.timetable.GetLastClusterCode();
    if (load.clustered && load.ClusterUse() * (1 - codes / heads) > TOLERATED_LOSS)
    {
        notes.push_back(fmt::format(
            "about {:.0f} clusters will share {} codes, and collide. Lower "
            "protocol.head_fraction, or raise protocol.cluster_codes if the radio has more.",
            heads,
            codes));
    }
}

void
CheckSetup(const LeachNetwork& network, const Load& load, Notes& notes)
{
    const double joins = load.plan.contenders * (1 - network.GetSettings().headFraction);
    const double neededS =
        joins * load.radio.GetAirtime(network.GetSettings().ControlPacketBytes()).GetSeconds();
    const double givenS = load.timetable.GetDuration(Phase::Joins).GetSeconds();
    if (load.clustered && neededS > givenS)
    {
        notes.push_back(fmt::format(
            "set-up is too short, and many sensors will find no cluster: {:.0f} joins take {:.3g} "
            "s, and have {:.3g} s. Make protocol.{} longer.",
            joins,
            neededS,
            givenS,
            network.GetSettings().setupDuration.IsZero() ? "round_s" : "setup_s"));
    }
}

/// What its data costs an average sensor in a round.
double
EstimateRoundJ(const LeachNetwork& network, const Load& load)
{
    const uint32_t bytes = network.GetSettings().DataPacketBytes();
    const Time steady = load.timetable.GetDuration(Phase::Steady);
    const auto sensors = static_cast<double>(load.plan.sites.size());
    double roundJ =
        load.toHead * load.radio.EstimateSendingJ(bytes, 0) +
        load.radio.EstimateListeningJ(
            load.toHead * bytes,
            Seconds(steady.GetSeconds() * load.leading) +
                (load.clustered ? load.timetable.GetDuration(Phase::Adverts) * 3 / 2 : Time(0)));
    for (const SitePlan::Site& site : load.plan.sites)
    {
        const double distanceM =
            std::sqrt(DistanceSquaredM2(site.positionM, load.plan.areas[site.home].positionM));
        roundJ += load.toStation * load.radio.EstimateSendingJ(bytes, distanceM) / sensors;
    }
    return roundJ;
}

void
CheckBatteries(const LeachNetwork& network, const Load& load, Notes& notes)
{
    const double roundJ = EstimateRoundJ(network, load);
    double batteryJ = INFINITY;
    for (const Ptr<LeachSensor>& sensor : network.GetSensors())
    {
        batteryJ = std::min(batteryJ, sensor->GetRadio().GetEnergyLeftJ());
    }
    const uint32_t cycle = Rotation::CycleRounds(1 / network.GetSettings().headFraction);
    const bool defaultLoad = network.GetSettings().packetsPerRound == 0 &&
                             (load.clustered || network.GetSettings().directInterval.IsZero());
    if (defaultLoad && roundJ * std::min(cycle, network.GetPlannedRounds()) > batteryJ)
    {
        notes.push_back(fmt::format(
            "batteries of {:g} J will not last one LEACH cycle of {} rounds: by default a sensor "
            "always has data, and sends about {:.0f} packets a round, which take about {:.2g} J. "
            "For one packet a round, as in the papers, set traffic.packets_per_round = 1, or start "
            "from the scenario textbook. Else raise energy.initial_j.",
            batteryJ,
            cycle,
            load.toHead + load.toStation,
            roundJ));
    }
}

} // namespace

Notes
Forecast(const LeachNetwork& network)
{
    const Load load(network, network.GetSettings());
    Notes notes;
    network.GetRouting() != nullptr ? CheckRoutes(network, load, notes)
                                    : CheckChannel(network, load, notes);
    CheckCodes(network, load, notes);
    CheckSetup(network, load, notes);
    CheckBatteries(network, load, notes);
    return notes;
}

double
ForecastRecords(const LeachNetwork& network)
{
    constexpr double MARGIN = 2; // some sensors spend far less than the average one
    const double roundJ = EstimateRoundJ(network, Load(network, network.GetSettings()));
    double records = 0;
    for (const Ptr<LeachSensor>& sensor : network.GetSensors())
    {
        records += std::min<double>(network.GetPlannedRounds(),
                                    MARGIN * sensor->GetRadio().GetEnergyLeftJ() / roundJ + 1);
    }
    return records;
}

} // namespace ns3::wsn
