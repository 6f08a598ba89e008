// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_HEAD_HISTORY_H
#define WSN_HEAD_HISTORY_H

#include <vector>

namespace ns3::wsn
{

/// One node's recent turns as head.
class HeadHistory
{
  public:
    /// One election cycle at LEACH's usual 5% of heads. With a window, no figure grows with the
    /// round, and a node that has stopped attacking gets a clean slate.
    static constexpr int WINDOW_ROUNDS = 20;

    struct Turn
    {
        double round;
        double forwarded; ///< from 0 to 1
        bool manySchedules;
    };

    /// The defaults are those of a node that had no turn.
    struct Summary
    {
        double head{0};          ///< the share of the window's rounds in which it was head
        double forwarded{1};     ///< the mean over those turns
        double silent{0};        ///< the share of them in which it forwarded nothing
        double manySchedules{0}; ///< the share of them in which it sent more than one schedule
    };

    /// Turns come in the order of their rounds.
    void Add(const Turn& turn);
    /// Of the window that ends just before `round`, which is later than every turn.
    Summary Before(double round) const;

  private:
    std::vector<Turn> m_turns;
};

} // namespace ns3::wsn

#endif // WSN_HEAD_HISTORY_H
