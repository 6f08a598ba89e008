// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"
#include "ns3/wsn-compat.h"
#include "ns3/wsn-error.h"

#include "ns3/double.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::wsn
{

/// Sends noise on one code, in every phase of a round, as loud as an advert. An adaptive one
/// follows the network to another code, if it has heard the alert.
class JammingAttack : public Attack
{
  public:
    enum Mode
    {
        CONSTANT,
        RANDOM,
        REACTIVE,
    };

    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::JammingAttack")
                .SetParent<Attack>()
                .SetGroupName("WsnIds")
                .AddConstructor<JammingAttack>()
                .AddAttribute(
                    "Mode",
                    "constant: all the time. random: in bursts, for a share of the time. reactive: "
                    "briefly, whenever it senses a frame.",
                    EnumValue(CONSTANT),
                    MakeEnumMemberAccessor(&JammingAttack::m_mode),
                    MakeEnumChecker(CONSTANT, "constant", RANDOM, "random", REACTIVE, "reactive"))
                .AddAttribute(
                    "Code",
                    "The code that it jams. 0 carries set-up. On the first-order radio, noise "
                    "also reaches the other codes, weakened by the spreading factor.",
                    UintegerValue(COMMON_CODE),
                    MakeUintegerAccessor(&JammingAttack::m_code),
                    MakeUintegerChecker<uint32_t>(0, 255))
                .AddAttribute("DutyCycle",
                              "The share of the time that a random jammer sends.",
                              DoubleValue(0.3),
                              MakeDoubleAccessor(&JammingAttack::m_dutyCycle),
                              MakeDoubleChecker<double>(0, 1));
        return tid;
    }

    std::string GetLabel() const override
    {
        return "jamming";
    }

    std::vector<IdleKeys> FindIdleKeys() const override
    {
        std::vector<IdleKeys> idle = Attack::FindIdleKeys();
        if (m_mode != RANDOM)
        {
            idle.push_back({{"duty_cycle"},
                            {"mode"},
                            "only a random jammer has a duty cycle",
                            "Set mode = \"random\""});
        }
        return idle;
    }

  private:
    void RequireFit(const Radio& radio) const override
    {
        if (m_code > radio.GetLastCode())
        {
            throw Error("the jammer is given code " + std::to_string(m_code) +
                        ", and its radio has no such code. Give one from 0 to " +
                        std::to_string(radio.GetLastCode()) + ".");
        }
    }

    void OnActiveRound() override
    {
        Simulator::ScheduleNow(&JammingAttack::Step, this);
    }

    void Step()
    {
        // A reactive jammer looks often enough to catch a data frame, and spoils it with a short
        // burst.
        constexpr uint32_t REACTIVE_BURST_BYTES = 25;
        constexpr uint32_t REACTIVE_PERIOD_BYTES = 125;
        Radio& radio = GetSensor().GetRadio();
        const uint32_t burstBytes = std::min(500U, radio.GetMaxPacketBytes());
        const Time period =
            radio.GetAirtime(m_mode == REACTIVE ? REACTIVE_PERIOD_BYTES : burstBytes);
        if (!GetSensor().IsAlive() || period >= GetTimeLeftInRound())
        {
            return;
        }
        const uint8_t code = (IsAdaptive() ? GetSensor().GetEvasion() : Evasion())
                                 .Shift(static_cast<uint8_t>(m_code), radio.GetLastCode());
        if (m_mode == CONSTANT ||
            (m_mode == RANDOM ? GetRandom().GetValue() < m_dutyCycle : radio.SensesCarrier(code)))
        {
            Frame noise;
            noise.packet = Create<Packet>(m_mode == REACTIVE ? REACTIVE_BURST_BYTES : burstBytes);
            noise.noise = true;
            noise.code = code;
            noise.contend = false;
            noise.rangeM = GetSensor().GetNetwork()->GetControlRangeM();
            radio.Transmit(std::move(noise));
            MarkCarriedOut();
        }
        Simulator::Schedule(period, &JammingAttack::Step, this);
    }

    Mode m_mode{CONSTANT};
    uint32_t m_code{0};
    double m_dutyCycle{0};
};

NS_OBJECT_ENSURE_REGISTERED(JammingAttack);

} // namespace ns3::wsn
