// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLUSTER_SETUP_H
#define WSN_CLUSTER_SETUP_H

#include "model/leach/sensor/code-choice.h"
#include "model/leach/sensor/local-blacklist.h"

namespace ns3::wsn
{

/// What one sensor knows of its cluster in one round. The distances are those that it measured.
struct Cluster
{
    uint8_t code{COMMON_CODE};
    uint32_t size{0}; ///< the number of members, which sets the length of a TDMA frame

    // As a member.
    std::optional<RadioAddress> chosenHead; ///< it may yet get no slot from that one
    double headDistanceM{0};
    bool toldAlone{false}; ///< its schedule left out other members
    bool keptAwake{false};

    // As head.
    std::vector<RadioAddress> members; ///< in the order of their joins
    double sumMemberDistanceM{0};
    double maxMemberDistanceM{0};
};

/// A sensor's part in forming clusters: beacons, adverts, joins and schedules.
class ClusterSetup
{
  public:
    ClusterSetup(const SensorContext& context, const LocalBlacklist& blacklist);

    // The phases, in their order.
    void StartRound();
    void SetElected(bool elected);
    void TakeRole();
    void StartJoins();
    void StartSchedules();

    void HearBeacon(uint32_t station, const Frame& frame, double powerW);
    void HearAppointments(const LeachHeader& header);
    void HearAdvert(const LeachHeader& header, const Frame& frame, double powerW);
    void NoteOwnAdvert();
    void HearJoin(const LeachHeader& header, const Frame& frame, double powerW);
    /// True if the schedule gives it a slot.
    bool HearSchedule(const LeachHeader& header, const Frame& frame, double powerW);

    const Cluster& GetCluster() const;
    /// The number of the base station that it uses in this round.
    uint32_t GetStation() const;
    RadioAddress GetStationAddress() const;
    double GetStationDistanceM() const;
    /// The Frame::rangeM for its head or its station.
    double GetRangeM(RadioAddress destination) const;

  private:
    void Advertise();
    void Join();
    void SendSchedule();
    void Send(LeachHeader& header, RadioAddress destination, double gain = 1);
    /// Runs a step at a random time within that span.
    void Within(Time span, void (ClusterSetup::*step)());
    /// How far it takes the sender of a frame to be, which was sent with no gain.
    double MeasureDistanceM(const Frame& frame, double powerW) const;
    bool MeasuresPower() const;

    SensorContext m_context;
    const LocalBlacklist& m_blacklist;
    uint32_t m_station{0};
    std::optional<double> m_stationDistanceM; ///< by the last beacon that it heard
    bool m_heardBeacon{false};                ///< in this round
    bool m_elected{false};
    Cluster m_cluster;
    CodeChoice m_codeChoice;
};

} // namespace ns3::wsn

#endif // WSN_CLUSTER_SETUP_H
