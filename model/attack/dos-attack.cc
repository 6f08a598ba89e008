// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"

#include "ns3/double.h"
#include "ns3/simulator.h"

namespace ns3::wsn
{

/// As member, floods its head with data outside its slot, which collides and drains the head.
class DosAttack : public Attack
{
  public:
    static TypeId GetTypeId()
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

    std::string GetLabel() const override
    {
        return "dos";
    }

    void OnSteadyState() override
    {
        m_periodStart = Simulator::Now();
        m_end = GetSensor().GetNetwork()->GetPhaseEnd();
        ScheduleNext();
    }

  private:
    void ScheduleNext()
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

    void Flood()
    {
        if (GetSensor().SendEmptyData())
        {
            MarkCarriedOut();
            ScheduleNext();
        }
    }

    double m_packetsPerSecond{0};
    Time m_periodStart;
    Time m_end;
};

NS_OBJECT_ENSURE_REGISTERED(DosAttack);

} // namespace ns3::wsn
