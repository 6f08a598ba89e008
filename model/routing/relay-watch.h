// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RELAY_WATCH_H
#define WSN_RELAY_WATCH_H

#include "ns3/wsn-routing-report.h"

#include <set>

namespace ns3::wsn
{

/// A node's part as a witness: it counts what each neighbour takes to pass on, and what it passes
/// on.
class RelayWatch
{
  public:
    /// A report may have that many bytes.
    RelayWatch(RadioAddress self, uint32_t reportBytes);

    void Hear(const Frame& frame, double powerW);
    /// Fills in the report's neighbours, and begins to count anew.
    void Testify(RoutingReport& report);
    /// Whether that identity has kept packets, and had the signal strength of one on the sorted
    /// list: then it is taken for the same radio.
    bool IsAliasOfAny(RadioAddress identity, const std::vector<RadioAddress>& listed) const;

  private:
    struct Watched
    {
        RoutingReport::Neighbour seen;
        double powerW{0};      ///< of its last frame; 0 if there was none since the last report
        uint64_t lastTaken{0}; ///< the link layer's sequence numbers, to count repeats once
        uint64_t lastRelayed{0};
        uint32_t passedOver{0}; ///< reports in a row that had no room for it
    };

    void NoteTwins(const Watched& keeper);

    RadioAddress m_self;
    uint32_t m_reportBytes;
    std::vector<Watched> m_watched;
    std::set<std::pair<RadioAddress, RadioAddress>>
        m_twins; ///< a keeper, and one that sounds like it
};

} // namespace ns3::wsn

#endif // WSN_RELAY_WATCH_H
