// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SITE_PLAN_H
#define WSN_SITE_PLAN_H

#include "model/leach/cluster-sizes.h"

#include "ns3/wsn-leach-settings.h"

#include "ns3/vector.h"

namespace ns3::wsn
{

class Radio;

/// What is settled when a network is deployed, from where its nodes are then: each sensor's home
/// station, the stations' codes, and the ranges. Nodes may know all of it, and it never changes.
struct SitePlan
{
    /// One sensor's.
    struct Site
    {
        Vector positionM;
        uint32_t home{0};  ///< the nearest station
        uint32_t place{0}; ///< among that station's sensors, from 0
    };

    /// One base station's.
    struct Area
    {
        Vector positionM;
        uint32_t colour{0};  ///< neighbours differ in it, and so in codes and beacon slots
        uint32_t sensors{0}; ///< that have their home here
        uint32_t audible{0}; ///< those, and others whose packets to their own home reach here
        double rangeM{0};    ///< to the farthest sensor that its broadcasts are for
    };

    /// Throws if the radio has too few codes for the stations.
    SitePlan(const LeachSettings& settings,
             const Radio& radio,
             const std::vector<Vector>& sensorsM,
             const std::vector<Vector>& stationsM);

    uint32_t FindNearestStation(const Vector& positionM) const;
    /// The codes of a station's uplink are its lanes. It listens and broadcasts on lane 0.
    uint8_t GetStationCode(uint32_t station, uint32_t lane = 0) const;
    /// The clusters' codes go from 1 to this, if no station has more lanes than that.
    uint8_t GetLastFreeCode(uint32_t lanes) const;

    std::vector<Site> sites;
    std::vector<Area> areas;
    ClusterSizes clusterSizes;
    uint8_t lastCode;
    uint32_t colours{1};
    double broadcastGain{1}; ///< a station's power, over what its range needs
    double controlRangeM{0};
    uint32_t contenders{0}; ///< sensors that share the air during set-up

  private:
    void ColourAreas(const Radio& radio);
    void FillAreas(const Radio& radio);
    void FitControlRange(const LeachSettings& settings, const Radio& radio);
};

} // namespace ns3::wsn

#endif // WSN_SITE_PLAN_H
