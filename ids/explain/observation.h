// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_OBSERVATION_H
#define WSN_OBSERVATION_H

#include "ns3/wsn-statistics.h"
#include "ns3/wsn-table.h"

#include <cmath>
#include <optional>

namespace ns3::wsn
{

/// One feature of a node, beside that of its peers.
class Observation
{
  public:
    /// `peers` are rows of `honest`, and are called `peerName`.
    Observation(const Column& column,
                std::size_t row,
                const Table& honest,
                const std::vector<std::size_t>& peers,
                std::string peerName);

    /// Whether few peers have such a value, or there are too few peers to compare with.
    bool IsUnusual() const;
    /// How far a number lies outside the usual range, from 0 to 1; for a sign that does, 2.
    double Oddness() const;
    /// One sentence. `reported` says that the values came by radio.
    std::string Describe(bool reported) const;

  private:
    /// The usual number, or more if that is needed to show that the value lies outside the range.
    std::size_t CountDigits() const;

    const Column& m_column;
    double m_value;
    std::string m_peerName;
    std::optional<ValueRange> m_usual; ///< of a number
    double m_alikeShare{NAN};          ///< of a text or a missing value: the peers that have it too
};

} // namespace ns3::wsn

#endif // WSN_OBSERVATION_H
