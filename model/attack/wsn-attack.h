// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ATTACK_H
#define WSN_ATTACK_H

#include "ns3/wsn-idle-keys.h"
#include "ns3/wsn-leach-sensor.h"

#include "ns3/random-variable-stream.h"

#include <map>

namespace ns3::wsn
{

/// What an attacker falsifies in its reports.
enum Lies
{
    NO_LIES,
    LIES_ABOUT_SELF, ///< it passes itself off as honest
    FRAMING_LIES,    ///< it joins the other liars in accusing honest heads
    ALL_LIES,
};

/**
 * Makes a sensor's decisions in the rounds in which it is active.
 *
 * A new attack overrides GetLabel() and some of Conduct's hooks, and calls MarkCarriedOut() when it
 * acts. Once its TypeId is registered, scenarios know it by its label and can set its attributes.
 */
class Attack : public Object, public Conduct
{
  public:
    using CarriedOutTracedCallback = void (*)(uint32_t round);

    /// What a program that steers the attack has it do in a round.
    enum class Order
    {
        Behave,
        Act,   ///< in whatever role the election gives it
        Seize, ///< it also makes itself head
    };

    static constexpr int64_t STREAMS = 2;

    static TypeId GetTypeId();

    /// Its class in the records, and its `type` in a scenario.
    virtual std::string GetLabel() const = 0;
    /// Throws if its attributes contradict each other.
    virtual void Validate() const;
    /// Throws if it has nothing to act on under that protocol, with routing or without.
    void RequireTarget(const Election& election, bool routed) const;
    /// Whether it does nothing in a network of one hop.
    virtual bool NeedsRouting() const;
    /// Its scenario keys that its other attributes leave without effect.
    virtual std::vector<IdleKeys> FindIdleKeys() const;
    /// Those that have an effect only with routing.
    virtual std::vector<std::string> ListRoutingKeys() const;

    /// Takes over a sensor, and joins its node's aggregate. A node has at most one attack.
    void Compromise(Ptr<LeachSensor> sensor);
    /// From the next round on, the order takes the place of its timing and its HeadProbability.
    void Steer(Order order);
    /// Fixes its streams, and returns how many they are.
    int64_t AssignStreams(int64_t stream);

    bool ShouldLead(bool elected) override;
    bool ShouldReport(Report& report) override;
    bool ShouldReportRouting(RoutingReport& report) override;
    bool ShouldHeedBlacklist() const override;

  protected:
    /// Whether it does nothing in a network without cluster heads.
    virtual bool NeedsHeads() const;
    /// Whether routing, too, gives it something to do.
    virtual bool ActsOnRouting() const;
    /// Whether it acts on its reports, which it then turns on.
    virtual bool NeedsReports() const;
    /// Throws if that radio cannot do what its attributes ask.
    virtual void RequireFit(const Radio& radio) const;
    bool IsAdaptive() const;
    /// Whether it makes itself head in every round, unless it has a HeadProbability.
    virtual bool SeizesLead() const;
    /// Whether it asks Dares() before each deed. If not, an adaptive attacker skips whole rounds.
    virtual bool PacesItself() const;
    /// Always true, unless it is adaptive. Then it draws by its boldness, and after an alert it
    /// behaves for the rest of the round, as a head that was wronged would.
    bool Dares() const;
    /// A round in which it is active begins.
    virtual void OnActiveRound();
    /// Runs `step` at a random moment of each period from now until `end`, for as long as it
    /// returns true. So the rate is exact, yet never in step with slots.
    void Repeat(Time period, Time end, const std::function<bool()>& step);
    /// For a step of Repeat: it does not run again for that long, since it would have no effect.
    void SkipSteps(Time span);
    /// As Repeat, until the round ends, for as long as routing runs on the sensor.
    void RepeatInRound(Time period, std::function<void()> step);
    /// Gives the sensor's record of this round the attack's label.
    void MarkCarriedOut();
    /// Notes for the scores that it has used that node's identity.
    void MarkImpersonated(RadioAddress identity) const;
    Time GetTimeLeftInRound() const;
    /// Whether both have the same first round.
    bool StartsWith(const Attack& other) const;
    bool HasHeadProbability() const;
    LeachSensor& GetSensor() const;
    /// For the attack's own draws.
    UniformRandomVariable& GetRandom() const;
    void DoDispose() override;

  private:
    struct Repetition
    {
        Time period;
        Time end;
        uint64_t key; ///< gives each period its moment, so that skipping some moves no other
        std::function<bool()> step;
    };

    bool IsDue() const;
    bool DrawBoldly() const;
    void OnRoundStart(uint32_t round);
    /// An adaptive attacker tells its fellows what it has heard of alerts and of the blacklist.
    void TakeStock(uint32_t round);
    void RepeatFrom(Time start, const Repetition& repetition);
    void RunRepeated(Time next, const Repetition& repetition);

    uint32_t m_startRound{0};
    uint32_t m_stopRound{0};
    uint32_t m_onRounds{0};
    uint32_t m_offRounds{0};
    double m_headProbability{0};
    uint32_t m_takeoverRound{0};
    double m_batteryJ{0};
    Lies m_lies{NO_LIES};
    bool m_adaptive{false};
    double m_boldness{1}; ///< in this round; 0 while it knows that it is listed
    bool m_listed{false};
    Time m_roundEnd;
    Time m_skipUntil;
    std::optional<Order> m_order;

    Ptr<LeachSensor> m_sensor;
    Ptr<UniformRandomVariable> m_leadRandom{CreateObject<UniformRandomVariable>()};
    Ptr<UniformRandomVariable> m_random{CreateObject<UniformRandomVariable>()};
    TracedCallback<uint32_t> m_carriedOutTrace;
};

/// An attack that acts as a cluster head, or against one.
class HeadAttack : public Attack
{
  protected:
    bool NeedsHeads() const override;
    bool ActsOnRouting() const override;
};

/// An attack on routing.
class RoutingAttack : public Attack
{
  public:
    bool NeedsRouting() const override;

  protected:
    Router& GetRouter() const;
};

/// The label and TypeId of every registered attack, the user's own included.
std::map<std::string, TypeId> FindAttackTypes();

} // namespace ns3::wsn

#endif // WSN_ATTACK_H
