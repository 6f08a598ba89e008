// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ELECTION_H
#define WSN_ELECTION_H

#include "ns3/object.h"
#include "ns3/vector.h"

#include <map>
#include <vector>

namespace ns3::wsn
{

/// What one sensor has itself observed of another, in all rounds so far.
struct Observations
{
    uint32_t advertsHeard{0};
    uint32_t roundsAsHead{0};    ///< the rounds in which it heard any of those adverts
    uint32_t lastRoundAsHead{0}; ///< 0 if there was none
    double advertPowerW{0};      ///< of the latest

    // Of the other as this sensor's head.
    uint32_t joinsSent{0};
    uint32_t slotsGiven{0};
    uint32_t framesWatched{0}; ///< the TDMA frames after which it listened for the head's packet
    uint32_t forwardsHeard{0}; ///< those in which it overheard that packet

    // Of the other as this sensor's member.
    uint32_t joinsReceived{0};
    uint32_t dataReceived{0};
};

/// By the others' numbers.
using Neighbours = std::map<uint32_t, Observations>;

/// A living sensor, when a round's election is held.
struct Nominee
{
    uint32_t sensor{0};
    double draw{0}; ///< uniform in [0, 1), from the sensor's own stream
    Vector positionM;
    double initialJ{0};
    double leftJ{0};
    bool listed{false}; ///< on the base station's blacklist

    // What the election decides.
    bool elected{false};
    std::vector<uint32_t> shunned{}; ///< those that it neither joins nor accepts in this round
};

struct Ballot
{
    uint32_t round{1}; ///< from 1
    double headFraction{0};
    uint32_t sensors{0};    ///< living or not
    double meanInitialJ{0}; ///< of those
    std::vector<Nominee> nominees;

    double MeanLeftJ() const;
};

/**
 * Who is head in a round: the one thing in which the protocols differ. A new protocol is one
 * registered subclass; scenarios know it by its name, and its attributes as keys of `[protocol]`.
 */
class Election : public Object
{
  public:
    static TypeId GetTypeId();

    virtual std::string GetName() const = 0;
    /// Marks the nominees that are elected.
    virtual void Elect(Ballot& ballot) = 0;

    /// The rounds in which an honest sensor leads once; 0 if there is no such cycle.
    virtual uint32_t GetCycleRounds(double /*headFraction*/) const
    {
        return 0;
    }

    /// Whether sensors listen for heads at all.
    virtual bool FormsClusters() const
    {
        return true;
    }

    /// Whether sensors must send the base station a report in every round.
    virtual bool NeedsReports() const
    {
        return false;
    }

    /// Fixes the streams that it draws from beyond the nominees', and returns how many they are.
    virtual int64_t AssignStreams(int64_t /*stream*/)
    {
        return 0;
    }
};

/// An election in which each sensor goes by what it has observed of its neighbours. Members then
/// wake in some frames to overhear whether their head forwards, and pay for that.
class ObservingElection : public Election
{
  public:
    static TypeId GetTypeId();

    uint32_t GetWatchedFrames() const;
    /// The network calls it for each sensor in turn, before the first round.
    void AddObserver(const Neighbours& observed);

  protected:
    const Neighbours& ObservedBy(const Nominee& nominee) const;

  private:
    uint32_t m_watchedFrames{0};
    std::vector<const Neighbours*> m_observed; ///< by sensor
};

/// Every registered protocol, by its name.
std::map<std::string, TypeId> FindElectionTypes();

/// LEACH's rotation: each sensor leads once in its cycle, with a chance that rises to certainty.
class Rotation
{
  public:
    /// The rounds of a cycle for a share of 1/turns, which is `turns` rounded up.
    static uint32_t CycleRounds(double turns);

    /// Elects the nominee or not, `past` rounds into its cycle.
    void Decide(Nominee& nominee, double turns, uint32_t past);

  private:
    std::vector<bool> m_hasLed; ///< by sensor
};

} // namespace ns3::wsn

#endif // WSN_ELECTION_H
