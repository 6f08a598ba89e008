// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/leach/site-plan.h"

#include "model/radio/decibels.h"

#include "ns3/wsn-compat.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-radio.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace ns3::wsn
{
namespace
{

constexpr double FAR = std::numeric_limits<double>::infinity();

Vector
MeasureExtentM(const std::vector<SitePlan::Site>& sites)
{
    Vector low(FAR, FAR, FAR);
    Vector high(-FAR, -FAR, -FAR);
    for (const SitePlan::Site& site : sites)
    {
        const Vector& at = site.positionM;
        low = Vector(std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z));
        high = Vector(std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z));
    }
    return high - low;
}

} // namespace

SitePlan::SitePlan(const LeachSettings& settings,
                   const Radio& radio,
                   const std::vector<Vector>& sensorsM,
                   const std::vector<Vector>& stationsM)
    : clusterSizes(static_cast<uint32_t>(sensorsM.size()), settings.headFraction),
      lastCode(radio.GetLastCode())
{
    for (const Vector& positionM : stationsM)
    {
        areas.push_back({positionM});
    }
    for (const Vector& positionM : sensorsM)
    {
        const uint32_t home = FindNearestStation(positionM);
        sites.push_back({positionM, home, areas[home].sensors++});
    }
    ColourAreas(radio);
    FillAreas(radio);
    FitControlRange(settings, radio);
}

void
SitePlan::ColourAreas(const Radio& radio)
{
    constexpr uint32_t MOST_COLOURS = 16;
    colours = std::min({static_cast<uint32_t>(areas.size()), MOST_COLOURS, lastCode / 3U});
    if (!radio.ControlsPower() && areas.size() > colours)
    {
        throw Error(fmt::format(
            "this radio sends every frame at full power, so each base station needs a channel "
            "of its own, and it can spare {}. Use fewer stations, or the first-order radio.",
            colours));
    }
    // Each takes the colour whose nearest user is farthest.
    for (auto area = areas.begin(); area != areas.end(); ++area)
    {
        std::vector<double> nearestM2(colours, FAR);
        for (auto earlier = areas.begin(); earlier != area; ++earlier)
        {
            double& least = nearestM2[earlier->colour];
            least = std::min(least, DistanceSquaredM2(earlier->positionM, area->positionM));
        }
        area->colour = static_cast<uint32_t>(std::max_element(nearestM2.begin(), nearestM2.end()) -
                                             nearestM2.begin());
    }
}

void
SitePlan::FillAreas(const Radio& radio)
{
    // A few stations can each be loud enough for the whole field, and for deep shadows in it. The
    // lists of many, which go out together, would then bring a sensor more codes than it can part.
    constexpr double LOUD_DB = 20;
    constexpr double QUIET_DB = 6;
    const bool few = areas.size() <= radio.GetMaxCodes() || !radio.ControlsPower();
    broadcastGain = DbToRatio(few ? LOUD_DB : QUIET_DB);
    for (const Site& site : sites)
    {
        const Area& home = areas[site.home];
        const double crosstalkM =
            radio.GetCrosstalkRangeM(std::sqrt(DistanceSquaredM2(site.positionM, home.positionM)));
        for (Area& area : areas)
        {
            const double squaredM2 = DistanceSquaredM2(site.positionM, area.positionM);
            area.audible += &area == &home || squaredM2 <= crosstalkM * crosstalkM ? 1 : 0;
            if (few || &area == &home)
            {
                area.rangeM = std::max(area.rangeM, std::sqrt(squaredM2));
            }
        }
    }
}

void
SitePlan::FitControlRange(const LeachSettings& settings, const Radio& radio)
{
    const Vector field = MeasureExtentM(sites);
    // A hair more, so that rounding cannot part two sensors in opposite corners.
    controlRangeM = std::sqrt(DistanceSquaredM2({}, field)) * (1 + 1e-12);
    contenders = static_cast<uint32_t>(sites.size());
    const double rangeM = radio.GetRangeM();
    const bool cellular = (areas.size() > 1 || rangeM > 0) && radio.ControlsPower();
    if (settings.controlRangeM > 0)
    {
        controlRangeM = settings.controlRangeM;
    }
    else if (cellular && rangeM == 0)
    {
        constexpr double HEADS_IN_RANGE = 8; // so that a sensor at the edge seldom hears none
        const double heads = settings.headFraction * contenders;
        // The second bound is for a field so narrow that it is more of a line.
        controlRangeM =
            std::min(controlRangeM,
                     std::max(std::sqrt(HEADS_IN_RANGE * field.x * field.y / (M_PI * heads)),
                              HEADS_IN_RANGE * std::max(field.x, field.y) / (2 * heads)));
    }
    controlRangeM = rangeM > 0 ? std::min(controlRangeM, rangeM) : controlRangeM;
    if (cellular)
    {
        constexpr double SENSED_OVER_REACHED_AREA = 4;
        const double sideM = controlRangeM * std::sqrt(SENSED_OVER_REACHED_AREA * M_PI);
        const auto shareOf = [&](double extentM) { return extentM > sideM ? sideM / extentM : 1; };
        contenders = static_cast<uint32_t>(contenders * shareOf(field.x) * shareOf(field.y));
    }
}

uint32_t
SitePlan::FindNearestStation(const Vector& positionM) const
{
    const auto nearest =
        std::min_element(areas.begin(), areas.end(), [&](const Area& a, const Area& b) {
            return DistanceSquaredM2(a.positionM, positionM) <
                   DistanceSquaredM2(b.positionM, positionM);
        });
    return static_cast<uint32_t>(nearest - areas.begin());
}

uint8_t
SitePlan::GetStationCode(uint32_t station, uint32_t lane) const
{
    if (areas.size() == 1)
    {
        return lane == 0 ? COMMON_CODE : static_cast<uint8_t>(lastCode + 1 - lane);
    }
    return static_cast<uint8_t>(lastCode - lane * colours - areas[station].colour);
}

uint8_t
SitePlan::GetLastFreeCode(uint32_t lanes) const
{
    return static_cast<uint8_t>(lastCode - (areas.size() == 1 ? lanes - 1 : lanes * colours));
}

} // namespace ns3::wsn
