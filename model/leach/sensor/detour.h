// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DETOUR_H
#define WSN_DETOUR_H

#include "model/leach/sensor/data-path.h"

namespace ns3::wsn
{

/// A sensor's part in rerouting. It listens at each check, and leaves its cluster for the rest of
/// the round unless the base station vouches for its head. A member then sends a copy of its last
/// packets.
class Detour
{
  public:
    Detour(const SensorContext& context,
           const ClusterSetup& setup,
           DataPath& data,
           Evasion& evasion);

    /// The steady phase begins.
    void StartChecks();
    void HearAlert(const LeachHeader& header);
    /// The phase for copies begins.
    void StartCopies();

    /// What it has spent during the checks of all rounds.
    double GetEnergyJ() const;

  private:
    void StartCheck();
    void EndCheck();
    bool ShouldLeave() const;
    void SendCopy();

    SensorContext m_context;
    const ClusterSetup& m_setup;
    DataPath& m_data;
    Evasion& m_evasion;

    uint32_t m_check{0};                                ///< the current or next one, from 0
    std::optional<std::vector<RadioAddress>> m_vouched; ///< by the round's last alert that it heard
    double m_spentBeforeJ{0};
    double m_energyJ{0};
};

} // namespace ns3::wsn

#endif // WSN_DETOUR_H
