// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEIGHBOUR_WATCH_H
#define WSN_NEIGHBOUR_WATCH_H

#include "model/leach/sensor/cluster-setup.h"

namespace ns3::wsn
{

/// A sensor's part under an ObservingElection: it notes what it hears from each neighbour, and as a
/// member it listens for its head's packets to the base station.
class NeighbourWatch
{
  public:
    NeighbourWatch(const SensorContext& context, const ClusterSetup& setup, uint32_t watchedFrames);

    void HearAdvert(RadioAddress head, double powerW);
    /// Adds one to a count of that neighbour.
    void Count(RadioAddress neighbour, uint32_t Observations::*count);
    /// The steady phase begins.
    void StartWatching();
    void Overhear(const Frame& frame);

    const Neighbours& GetNeighbours() const;

  private:
    Observations& At(RadioAddress address);
    void Wake();
    void EndWindow();

    SensorContext m_context;
    const ClusterSetup& m_setup;
    uint32_t m_watchedFrames;
    Neighbours m_neighbours;
    Observations m_strangers; ///< of senders that are not on the roster, which nobody reads
    Time m_window;            ///< for how long it listens after each frame
    bool m_waiting{false};    ///< it is in a window, and has not yet heard its head
};

} // namespace ns3::wsn

#endif // WSN_NEIGHBOUR_WATCH_H
