// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/lr-wpan/lr-wpan-medium.h"

#include "model/radio/decibels.h"

#include "ns3/wsn-error.h"

#include "ns3/double.h"
#include "ns3/mobility-model.h"
#include "ns3/pointer.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(LrWpanMedium);

TypeId
LrWpanMedium::GetTypeId()
{
    using Self = LrWpanMedium;
    static const TypeId tid =
        TypeId("ns3::wsn::LrWpanMedium")
            .SetParent<PropagationLossModel>()
            .SetGroupName("WsnIds")
            .AddConstructor<Self>()
            .AddAttribute("PathLossExponent",
                          "Of lr-wpan's log-distance loss. At 2.5, 0 dBm reach about 400 m.",
                          DoubleValue(2.5),
                          MakeDoubleAccessor(&Self::m_exponent),
                          MakeDoubleChecker<double>(1, 8))
            .AddAttribute("ReferenceLossDb",
                          "Its loss at 1 m; by default that of free space at 2.4 GHz.",
                          DoubleValue(40.05),
                          MakeDoubleAccessor(&Self::m_referenceLossDb),
                          MakeDoubleChecker<double>(0, 200))
            .AddAttribute("RangeM",
                          "The farthest that a sensor can reach. 0: no limit; with routing, half "
                          "as much again as it takes to connect the field.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&Self::m_rangeM),
                          MakeDoubleChecker<double>(0, 1e7))
            .AddAttribute("PropagationLossModel",
                          "Any ns-3 loss model, in place of that one.",
                          PointerValue(),
                          MakePointerAccessor(&Self::m_loss),
                          MakePointerChecker<PropagationLossModel>())
            .AddAttribute("ShadowingModel",
                          "A loss model whose gain is added to that of distance.",
                          PointerValue(),
                          MakePointerAccessor(&Self::m_shadowing),
                          MakePointerChecker<PropagationLossModel>());
    return tid;
}

void
LrWpanMedium::RequireRoom(std::size_t radios)
{
    constexpr std::size_t FIRST_RESERVED = 0x8000; // ns-3 takes higher ones for multicast
    if (radios > FIRST_RESERVED)
    {
        throw Error("an lr-wpan channel holds at most 32,768 radios. Use fewer nodes.");
    }
}

RadioAddress
LrWpanMedium::Add(LrWpanRadio* radio)
{
    RequireRoom(m_radios.size() + 1);
    if (!m_loss)
    {
        const auto loss = CreateObject<LogDistancePropagationLossModel>();
        loss->SetPathLossExponent(m_exponent);
        loss->SetReference(1, m_referenceLossDb);
        m_loss = loss;
    }
    m_radios.push_back(radio);
    return static_cast<RadioAddress>(m_radios.size() - 1);
}

LrWpanRadio&
LrWpanMedium::At(RadioAddress address) const
{
    return *m_radios.at(address);
}

const std::vector<LrWpanRadio*>&
LrWpanMedium::GetRadios() const
{
    return m_radios;
}

double
LrWpanMedium::GetRangeM() const
{
    return m_rangeM;
}

double
LrWpanMedium::EstimateDistanceM(double lossDb) const
{
    return DbToRatio((lossDb - m_referenceLossDb) / m_exponent);
}

double
LrWpanMedium::DoCalcRxPower(double txPowerDbm, Ptr<MobilityModel> a, Ptr<MobilityModel> b) const
{
    const double powerDbm = m_loss->CalcRxPower(txPowerDbm, a, b);
    return m_shadowing ? m_shadowing->CalcRxPower(powerDbm, a, b) : powerDbm;
}

int64_t
LrWpanMedium::DoAssignStreams(int64_t stream)
{
    const int64_t used = m_loss ? m_loss->AssignStreams(stream) : 0;
    return used + (m_shadowing ? m_shadowing->AssignStreams(stream + used) : 0);
}

} // namespace ns3::wsn
