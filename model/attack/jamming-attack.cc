// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/jamming-attack.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-error.h"

#include "ns3/double.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(JammingAttack);

TypeId
JammingAttack::GetTypeId()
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

std::string
JammingAttack::GetLabel() const
{
    return "jamming";
}

std::vector<IdleKeys>
JammingAttack::FindIdleKeys() const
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

void
JammingAttack::RequireFit(const Radio& radio) const
{
    if (m_code > radio.GetLastCode())
    {
        throw Error("the jammer is given code " + std::to_string(m_code) +
                    ", and its radio has no such code. Give one from 0 to " +
                    std::to_string(radio.GetLastCode()) + ".");
    }
}

void
JammingAttack::OnActiveRound()
{
    m_roundEnd = Simulator::Now() + Seconds(GetSensor().GetNetwork()->GetTiming().roundS);
    Simulator::ScheduleNow(&JammingAttack::Step, this);
}

void
JammingAttack::Step()
{
    // A reactive jammer looks often enough to catch a data frame, and spoils it with a short burst.
    constexpr uint32_t REACTIVE_BURST_BYTES = 25;
    constexpr uint32_t REACTIVE_PERIOD_BYTES = 125;
    Radio& radio = GetSensor().GetRadio();
    const uint32_t burstBytes = std::min(500U, radio.GetMaxPacketBytes());
    const Time period = radio.GetAirtime(m_mode == REACTIVE ? REACTIVE_PERIOD_BYTES : burstBytes);
    if (!GetSensor().IsAlive() || Simulator::Now() + period >= m_roundEnd)
    {
        return;
    }
    const auto code = static_cast<uint8_t>(m_code);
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

} // namespace ns3::wsn
