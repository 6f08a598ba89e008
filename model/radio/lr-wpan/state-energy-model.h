// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_STATE_ENERGY_MODEL_H
#define WSN_STATE_ENERGY_MODEL_H

#include "ns3/wsn-radio-energy-model.h"

#include "ns3/nstime.h"

namespace ns3::wsn
{

/// A radio that draws a fixed power in each of its states. The defaults are a CC2420's at 3 V.
class StateEnergyModel : public RadioEnergyModel
{
  public:
    enum class State
    {
        Asleep,
        Listening,
        Sending,
    };

    static TypeId GetTypeId();

    /// Pays for the time up to now, and goes on in that state.
    void Enter(State state);
    /// Pays for the time up to now.
    void Settle();
    double GetDrawW(State state) const;

  private:
    void WatchBattery();
    void CheckBattery();

    double m_sendingW{0};
    double m_listeningW{0};
    double m_asleepW{0};
    State m_state{State::Asleep};
    Time m_settled;
    bool m_watching{false};
};

} // namespace ns3::wsn

#endif // WSN_STATE_ENERGY_MODEL_H
