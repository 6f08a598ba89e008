// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LOCAL_BLACKLIST_H
#define WSN_LOCAL_BLACKLIST_H

#include "model/leach/sensor/sensor-context.h"

namespace ns3::wsn
{

/// Whom one sensor shuns: those on the last whole blacklist that it heard, and those of its veto.
class LocalBlacklist
{
  public:
    explicit LocalBlacklist(const SensorContext& context);

    void SetVeto(Callback<bool, uint32_t> veto);
    void StartRound();
    void HearPart(const LeachHeader& header);
    bool Shuns(RadioAddress other) const;

  private:
    SensorContext m_node;
    Callback<bool, uint32_t> m_veto;
    std::vector<RadioAddress> m_listed; ///< sorted
    std::vector<RadioAddress> m_parts;  ///< of a list that is not yet whole
};

} // namespace ns3::wsn

#endif // WSN_LOCAL_BLACKLIST_H
