// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SENSOR_H
#define WSN_SENSOR_H

#include "ns3/wsn-compat.h"
#include "ns3/wsn-radio.h"

#include <map>

namespace ns3
{
class MobilityModel;
}

namespace ns3::wsn
{

class SensorNetwork;
struct Counter;

/// A sensor under any protocol: its life, its readings, and the truth about it. A protocol derives
/// from it, and decides what to send and what to do with what it receives.
class Sensor : public compat::Application, protected RadioUser
{
  public:
    static TypeId GetTypeId();
    Sensor();
    ~Sensor() override;

    // The network calls these.
    virtual void Enrol(Ptr<SensorNetwork> network, uint32_t id, Radio* radio);
    void ClearCounts();
    virtual void StartRound();

    uint32_t GetId() const;
    Radio& GetRadio() const;
    Vector GetPositionM() const;
    bool IsAlive() const;
    /// Whether it was alive when the current round began. It then has a record of that round.
    bool BeganRound() const;

    // Its readings.

    /// Its own oldest readings that have not yet left it, at most so many.
    Readings TakeReadings(uint64_t most = UINT64_MAX);
    /// How many those are.
    uint64_t CountWaiting() const;
    /// Keeps other sensors' readings, until they are taken or it dies.
    void Hold(const Readings& readings);
    Readings TakeHeld();
    Readings GetSensed() const;
    /// Those that wait in it or in its radio.
    Readings GetPending() const;

    // Its counters.

    /// Adds to one of the network's counters, for this round.
    void Count(const std::string& counter, double amount = 1);
    /// This round's value of one of the network's counters.
    double Read(const Counter& counter) const;
    double GetRoundEnergyJ() const;
    /// What it has spent on reports and blacklists in all rounds.
    virtual double GetDefenceEnergyJ() const;

    // The truth, which changes nothing that it does.

    /// Makes it an attacker of that class. Its readings no longer count as honest.
    void Compromise(std::string attack);
    bool IsCompromised() const;
    /// Empty for an honest sensor.
    const std::string& GetAttack() const;
    /// Gives its record of this round the attack's label.
    void MarkAttacking();
    bool IsAttacking() const;
    /// Notes that an attacker has used its identity.
    void MarkImpersonated();
    bool IsImpersonated() const;
    /// Whether its place in this round lets an attack do any harm.
    virtual bool CanHarm() const;

  protected:
    void OnSent(const Frame& frame) override;
    void OnLost(const Frame& frame, LossCause cause) override;
    void DoDispose() override;

    Ptr<SensorNetwork> m_network;

  private:
    void StartApplication() override;
    void StopApplication() override;
    void OnBatteryEmpty() override;

    uint64_t CountSensed() const;
    /// Those numbered after `first`, up to the latest.
    Readings ReadingsAfter(uint64_t first, uint64_t most = UINT64_MAX) const;

    uint32_t m_id{0};
    Radio* m_radio{nullptr};
    bool m_alive{false};
    Time m_born;
    Time m_died;
    uint64_t m_taken{0}; ///< readings that have left in a packet, or were lost with the sensor
    Readings m_held;

    bool m_impersonated{false};
    std::string m_attack;
    std::optional<uint32_t> m_attackRound; ///< the latest in which it attacked

    uint32_t m_round{0};      ///< the latest that it began
    double m_spentBeforeJ{0}; ///< in all earlier rounds
    std::map<std::string, double> m_counts;
    Ptr<MobilityModel> m_mobility;
};

} // namespace ns3::wsn

#endif // WSN_SENSOR_H
