// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_IDLE_KEY_CHECK_H
#define WSN_IDLE_KEY_CHECK_H

#include "helper/scenario/scenario-file.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-idle-keys.h"

namespace ns3::wsn
{

/**
 * The keys that a scenario gives, but that can have no effect. One at its default passes. One that
 * was written with another scenario in mind gets a note: an extending file, `--set` or a sweep's
 * axis has made it idle. Any other is refused.
 */
class IdleKeyCheck
{
  public:
    /// Takes them out of the file. Keys are spelt as for `--set`, with attacks by number.
    IdleKeyCheck(ScenarioFile& file, const std::vector<IdleKeys>& rules);

    bool Any() const;
    /// Notes or refuses them, by the resolved scenarios with them and without.
    void Judge(const std::string& with, const std::string& without, Notes& notes) const;

  private:
    struct Key
    {
        std::string name;
        std::string reason;
        std::string refusal; ///< empty if a note is enough
    };

    std::vector<Key> m_keys;
    bool m_swept;
};

} // namespace ns3::wsn

#endif // WSN_IDLE_KEY_CHECK_H
