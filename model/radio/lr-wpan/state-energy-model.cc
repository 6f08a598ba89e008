// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/lr-wpan/state-energy-model.h"

#include "ns3/double.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(StateEnergyModel);

TypeId
StateEnergyModel::GetTypeId()
{
    using Self = StateEnergyModel;
    static const TypeId tid =
        TypeId("ns3::wsn::StateEnergyModel")
            .SetParent<RadioEnergyModel>()
            .SetGroupName("WsnIds")
            .AddConstructor<Self>()
            .AddAttribute("SendingW",
                          "The draw of an lr-wpan radio that sends, at any power.",
                          DoubleValue(0.0522),
                          MakeDoubleAccessor(&Self::m_sendingW),
                          MakeDoubleChecker<double>(1e-9, 100))
            .AddAttribute("ListeningW",
                          "Its draw while it listens or receives.",
                          DoubleValue(0.0564),
                          MakeDoubleAccessor(&Self::m_listeningW),
                          MakeDoubleChecker<double>(1e-9, 100))
            .AddAttribute("AsleepW",
                          "Its draw while it sleeps.",
                          DoubleValue(60e-6),
                          MakeDoubleAccessor(&Self::m_asleepW),
                          MakeDoubleChecker<double>(0, 100));
    return tid;
}

void
StateEnergyModel::Enter(State state)
{
    Settle();
    m_state = state;
    WatchBattery();
}

void
StateEnergyModel::Settle()
{
    const Time now = Simulator::Now();
    Spend(GetDrawW(m_state) * (now - std::exchange(m_settled, now)).GetSeconds());
}

double
StateEnergyModel::GetDrawW(State state) const
{
    return state == State::Asleep ? m_asleepW
                                  : (state == State::Sending ? m_sendingW : m_listeningW);
}

void
StateEnergyModel::WatchBattery()
{
    // One event, at the earliest moment that the battery can be empty, serves any changes of state.
    // A sleeping radio has none, so that it does not keep a finished simulation running.
    const double leftJ = GetLeftJ();
    if (!m_watching && m_state != State::Asleep && leftJ > 0 && std::isfinite(leftJ))
    {
        constexpr double LONGEST_WAIT_S = 3600;
        const double soonestS = leftJ / std::max({m_sendingW, m_listeningW, m_asleepW});
        m_watching = true;
        Simulator::Schedule(Seconds(std::min(soonestS, LONGEST_WAIT_S)) + MicroSeconds(1),
                            &StateEnergyModel::CheckBattery,
                            this);
    }
}

void
StateEnergyModel::CheckBattery()
{
    m_watching = false;
    if (m_state != State::Asleep)
    {
        Enter(m_state);
    }
}

} // namespace ns3::wsn
