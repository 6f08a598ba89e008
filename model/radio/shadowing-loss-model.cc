// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/shadowing-loss-model.h"

#include "model/radio/decibels.h"

#include "ns3/double.h"
#include "ns3/mobility-model.h"

#include <algorithm>
#include <cmath>

namespace ns3::wsn
{
namespace
{

/// In (0, 1].
double
ToFraction(uint64_t bits)
{
    return static_cast<double>((bits >> 11) + 1) * 0x1p-53;
}

} // namespace

NS_OBJECT_ENSURE_REGISTERED(ShadowingLossModel);

TypeId
ShadowingLossModel::GetTypeId()
{
    using Self = ShadowingLossModel;
    static const TypeId tid =
        TypeId("ns3::wsn::ShadowingLossModel")
            .SetParent<PropagationLossModel>()
            .SetGroupName("WsnIds")
            .AddConstructor<Self>()
            .AddAttribute("ShadowingDb",
                          "The standard deviation of a link's gain.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&Self::SetSigmaDb, &Self::GetSigmaDb),
                          MakeDoubleChecker<double>(0, 40))
            .AddAttribute("ShadowingPatchM",
                          "The side of a square within which radios share their shadowing.",
                          DoubleValue(1),
                          MakeDoubleAccessor(&Self::m_patchM),
                          MakeDoubleChecker<double>(0.01, 1e6));
    return tid;
}

void
ShadowingLossModel::SetSigmaDb(double sigmaDb)
{
    m_sigmaDb = sigmaDb;
    // Within a cell the gain is monotonic in each draw, so it is greatest at a corner.
    constexpr double ROUNDING = 1 + 1e-9;
    constexpr uint64_t WIDTH = (uint64_t{1} << CELL_SHIFT) - 1;
    for (uint64_t row = 0; row < CELLS; ++row)
    {
        for (uint64_t column = 0; column < CELLS; ++column)
        {
            const uint64_t radius = row << CELL_SHIFT;
            const uint64_t angle = column << CELL_SHIFT;
            m_bounds[row][column] =
                ROUNDING * DbToRatio(std::max({ToGainDb(radius, angle),
                                               ToGainDb(radius, angle + WIDTH),
                                               ToGainDb(radius + WIDTH, angle),
                                               ToGainDb(radius + WIDTH, angle + WIDTH)}));
        }
    }
}

double
ShadowingLossModel::GetSigmaDb() const
{
    return m_sigmaDb;
}

uint64_t
ShadowingLossModel::GetPatch(const Vector& positionM) const
{
    if (!m_terrain)
    {
        m_terrain = Scramble(static_cast<uint64_t>(m_random->GetValue() * 0x1p53));
    }
    uint64_t patch = *m_terrain;
    for (const double coordinateM : {positionM.x, positionM.y, positionM.z})
    {
        patch = Scramble(patch + static_cast<uint64_t>(std::llround(coordinateM / m_patchM)));
    }
    return patch;
}

double
ShadowingLossModel::ToGainDb(uint64_t radiusBits, uint64_t angleBits) const
{
    return m_sigmaDb * std::sqrt(-2 * std::log(ToFraction(radiusBits))) *
           std::cos(2 * M_PI * ToFraction(angleBits));
}

double
ShadowingLossModel::GetGainDb(const Link& link) const
{
    return ToGainDb(link.radiusBits, link.angleBits);
}

double
ShadowingLossModel::DoCalcRxPower(double txPowerDbm,
                                  Ptr<MobilityModel> a,
                                  Ptr<MobilityModel> b) const
{
    return txPowerDbm + GetGainDb({GetPatch(a->GetPosition()), GetPatch(b->GetPosition())});
}

int64_t
ShadowingLossModel::DoAssignStreams(int64_t stream)
{
    m_random->SetStream(stream);
    m_terrain.reset();
    return 1;
}

} // namespace ns3::wsn
