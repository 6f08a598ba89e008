// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/attack/lure.h"

#include "ns3/wsn-attack.h"

#include "ns3/double.h"

#include <set>
#include <utility>

namespace ns3::wsn
{

/// One end of a private link. It repeats the DIO of the other end's parent, so that this far node
/// seems a neighbour, and takes what is sent to that node through the tunnel.
class WormholeAttack : public RoutingAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::WormholeAttack")
                .SetParent<Attack>()
                .SetGroupName("WsnIds")
                .AddConstructor<WormholeAttack>()
                .AddAttribute("DropProbability",
                              "The chance that it drops a packet that enters the tunnel. At 0 it "
                              "only gathers the traffic.",
                              DoubleValue(0.5),
                              MakeDoubleAccessor(&WormholeAttack::m_dropProbability),
                              MakeDoubleChecker<double>(0, 1));
        return tid;
    }

    std::string GetLabel() const override
    {
        return "wormhole";
    }

    void OnRouting() override
    {
        RepeatInRound(Min(Seconds(LURE_PERIOD_S), GetTimeLeftInRound()), [this] {
            const Router* far = m_partner != nullptr ? &m_partner->GetRouter() : nullptr;
            for (const Advertisement& heard : far != nullptr && far->IsOpen()
                                                  ? far->ListCandidates()
                                                  : std::vector<Advertisement>())
            {
                if (heard.sender == far->GetParent() && heard.sender != GetRouter().GetAddress())
                {
                    m_repeated.insert(heard.sender);
                    MarkImpersonated(heard.sender);
                    GetRouter().Advertise(heard);
                    MarkCarriedOut();
                }
            }
        });
    }

    bool AnswersTo(RadioAddress identity) const override
    {
        return m_repeated.count(identity) > 0 && m_partner->GetRouter().IsOpen();
    }

    bool ShouldRelay(RelayPlan& plan) override
    {
        if (plan.addressee == GetRouter().GetAddress())
        {
            return true;
        }
        plan.through = &m_partner->GetRouter();
        return GetRandom().GetValue() >= m_dropProbability;
    }

    std::optional<uint32_t> GetTunnelEnd() const override
    {
        return m_partner != nullptr ? std::optional(m_partner->GetSensor().GetId()) : std::nullopt;
    }

  private:
    /// The end that is nearest to a station pairs with the farthest, and so on inwards. An odd one
    /// in the middle stays alone.
    void OnActiveRound() override
    {
        if (std::exchange(m_paired, true))
        {
            return;
        }
        GetSensor().GetRadio().EnableOverhearing();
        const LeachNetwork& network = *GetSensor().GetNetwork();
        std::vector<std::pair<double, WormholeAttack*>> ends;
        for (const Ptr<LeachSensor>& sensor : network.GetSensors())
        {
            const Ptr<WormholeAttack> end = sensor->GetNode()->GetObject<WormholeAttack>();
            if (end && end->m_partner == nullptr && end->StartsWith(*this))
            {
                ends.emplace_back(sensor->GetRadio().GetDistanceM(sensor->GetBaseStation()),
                                  PeekPointer(end));
            }
        }
        std::stable_sort(ends.begin(), ends.end(), [](const auto& a, const auto& b) {
            return a.first < b.first;
        });
        for (std::size_t near = 0; near < ends.size() / 2; ++near)
        {
            WormholeAttack* far = ends[ends.size() - 1 - near].second;
            far->m_partner = ends[near].second;
            ends[near].second->m_partner = far;
        }
    }

    double m_dropProbability{0};
    bool m_paired{false};
    WormholeAttack* m_partner{nullptr};
    std::set<RadioAddress> m_repeated;
};

NS_OBJECT_ENSURE_REGISTERED(WormholeAttack);

} // namespace ns3::wsn
