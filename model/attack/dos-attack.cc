// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/dos-attack.h"

#include "ns3/double.h"
#include "ns3/simulator.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(DosAttack);

TypeId
DosAttack::GetTypeId()
{
    static const TypeId tid =
        TypeId("ns3::wsn::DosAttack")
            .SetParent<Attack>()
            .SetGroupName("WsnIds")
            .AddConstructor<DosAttack>()
            .AddAttribute(
                "PacketsPerSecond",
                "The rate of the flood. The radio cannot send more than one packet a slot.",
                DoubleValue(10),
                MakeDoubleAccessor(&DosAttack::m_packetsPerSecond),
                MakeDoubleChecker<double>(0.001, 10000));
    return tid;
}

std::string
DosAttack::GetLabel() const
{
    return "dos";
}

void
DosAttack::OnSteadyState()
{
    m_periodStart = Simulator::Now();
    m_end = GetSensor().GetNetwork()->GetPhaseEnd();
    ScheduleNext();
}

void
DosAttack::ScheduleNext()
{
    // One packet at a random moment of each period: the rate is exact, yet never in step with
    // slots.
    const Time period = Seconds(1 / m_packetsPerSecond);
    const Time next =
        m_periodStart +
        TimeStep(static_cast<uint64_t>(GetRandom().GetValue() * period.GetTimeStep()));
    m_periodStart += period;
    if (next < m_end)
    {
        Simulator::Schedule(next - Simulator::Now(), &DosAttack::Flood, this);
    }
}

void
DosAttack::Flood()
{
    if (GetSensor().SendEmptyData())
    {
        MarkCarriedOut();
        ScheduleNext();
    }
}

} // namespace ns3::wsn
