// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SIGNS_H
#define WSN_SIGNS_H

#include "ns3/wsn-pipeline-options.h"
#include "ns3/wsn-table.h"

#include <map>

namespace ns3::wsn
{

/// 0 for a member or a lone sensor, 1 for a head, 2 for a relay.
inline constexpr const char* ROLE_COLUMN = "relaying_role";
/// The beta reputation of a head or relay; 1 for any other node.
inline constexpr const char* REPUTATION_COLUMN = "beta_reputation";

/**
 * Derives the signs of misconduct. A sign has no unit, and means the same on every network: 0 is
 * blameless, 1 is more than chance explains, and 3, the most, is blatant. Beside them it gives a
 * few circumstances, such as the role, which have no units either.
 *
 * One stage serves one stream of records, as a ContextStage does.
 */
class SignStage
{
  public:
    /// The rows with those columns added as keys, which WithSignRoles makes features. A sign is
    /// left out if the rows lack what it needs. Throws as ContextStage::Apply.
    Table Apply(Table rows);

    /// The packets of a head in one or more turns.
    struct Turns
    {
        double arrived{0};
        double due{0};
        double usual{0}; ///< how many of an honest head's would have arrived
    };

    /// What is remembered of a node.
    struct Past
    {
        double round{0};     ///< of its last turn as a head; 0 if it had none
        double forwarded{1}; ///< the share in that turn
        double dropping{0};  ///< its sign then
        Turns series;        ///< its last turns, if they fell short
        double passed{0};    ///< packets, as head or relay; older ones weigh less
        double kept{0};
        double overspending{0}; ///< its sign by its last report
    };

  private:
    std::map<double, double> m_lastRounds;            ///< by run
    std::map<double, std::map<double, Past>> m_pasts; ///< by run and node
};

/// Whether it names a sign.
bool IsSign(const std::string& name);
/// Whether it names a sign or a circumstance.
bool IsFromSignStage(const std::string& name);
bool HasSigns(const Table& table);
/// Whether a row has a sign so strong that it needs no second one. With routing none is, since a
/// forger can bring a sign on another node.
bool HasConclusiveSign(const Table& table, std::size_t row);

/// What `options` say, with Auto resolved for their model and for those rows.
SignUse ResolveSignUse(const PipelineOptions& options, const Table& rows);
/// The table with the features that such a model learns from.
Table WithSignRoles(Table table, SignUse use, bool withReputation);

} // namespace ns3::wsn

#endif // WSN_SIGNS_H
