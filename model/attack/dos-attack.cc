// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-attack.h"

#include "ns3/double.h"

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
        Repeat(Seconds(1 / m_packetsPerSecond), GetSensor().GetNetwork()->GetPhaseEnd(), [this] {
            const bool sent = GetSensor().SendEmptyData();
            if (sent)
            {
                MarkCarriedOut();
                SkipSteps(GetSensor().GetRadio().GetRefusalTime());
            }
            return sent;
        });
    }

  private:
    double m_packetsPerSecond{0};
};

NS_OBJECT_ENSURE_REGISTERED(DosAttack);

} // namespace ns3::wsn
