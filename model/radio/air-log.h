// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_AIR_LOG_H
#define WSN_AIR_LOG_H

#include "ns3/wsn-frame.h"

#include "ns3/vector.h"

#include <array>
#include <cstdint>
#include <vector>

namespace ns3::wsn
{

struct Transceiver;

/// One frame's stay on the air, as other frames meet it.
struct Burst
{
    const Transceiver* sender;
    Vector origin;
    double amplifierJPerBit;
    double reachSquaredM2; ///< beyond this, it has no effect; may be infinite
    int64_t start;         ///< ticks
    int64_t end;           ///< the first tick without it
    RadioAddress source;   ///< the sender's, which saves a visit to it
    uint8_t code;
    bool noise;

    bool Overlaps(const Burst& other) const
    {
        return start < other.end && other.start < end;
    }

    bool Covers(int64_t tick) const
    {
        return start <= tick && tick < end;
    }
};

/**
 * The frames on the air, and those that ended so lately that they may have met one that still is.
 * With it, a frame's reception is judged once, at its end.
 */
class AirLog
{
  public:
    /// Bursts in the order of their starts. Some may be long over.
    class List
    {
      public:
        const Burst* begin() const // NOLINT(readability-identifier-naming): for range loops
        {
            return m_bursts.data() + m_first;
        }

        const Burst* end() const // NOLINT(readability-identifier-naming)
        {
            return m_bursts.data() + m_bursts.size();
        }

        void Add(const Burst& burst, int64_t forgetBefore);
        void CutShort(const Burst& burst, int64_t end);

      private:
        std::vector<Burst> m_bursts;
        std::size_t m_first{0};
    };

    /// Cuts the area of these positions into zones. It may be called only before the first Add.
    void Divide(const std::vector<Vector>& positions);

    bool IsDivided() const
    {
        return m_zones.size() > 1;
    }

    /// A burst that starts now.
    void Add(const Burst& burst);
    void CutShort(const Burst& burst, int64_t end);

    const List& OnCode(uint8_t code) const
    {
        return m_byCode[code];
    }

    /// The noise on all codes.
    const List& Noise() const
    {
        return m_noise;
    }

    /// At least all that reach there, on any code.
    const List& Near(const Vector& position) const;

  private:
    /// The zones along x or y. The outer ones reach on without end.
    struct Axis
    {
        double originM{0};
        double zonesPerM{0};
        std::size_t zones{1};

        std::size_t ZoneOf(double coordinateM) const;
    };

    template <typename Visit>
    void ForEachList(const Burst& burst, const Visit& visit);

    std::array<List, 256> m_byCode;
    List m_noise;
    std::vector<List> m_zones{1};
    Axis m_x;
    Axis m_y;
    int64_t m_longest{0};
    int64_t m_busySince{0}; ///< the end of the last silence on the whole channel
    int64_t m_busyUntil{0};
};

} // namespace ns3::wsn

#endif // WSN_AIR_LOG_H
