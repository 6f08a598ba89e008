// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/radio/lr-wpan/lr-wpan-channel.h"

#include "model/radio/decibels.h"
#include "model/radio/lr-wpan/lr-wpan-radio.h"

#include "ns3/wsn-error.h"

#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/propagation-delay-model.h"
#include "ns3/simulator.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(LrWpanChannel);

TypeId
LrWpanChannel::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::LrWpanChannel")
                                  .SetParent<SingleModelSpectrumChannel>()
                                  .SetGroupName("WsnIds")
                                  .AddConstructor<LrWpanChannel>();
    return tid;
}

void
LrWpanChannel::StartTx(Ptr<SpectrumSignalParameters> sent)
{
    constexpr double DISTURBED_RANGES = 2.5; // so that a sender senses its receiver's neighbours
    constexpr double MAX_LOSS_DB = 500;      // as between radios that have no measured link
    m_txSigParamsTrace(sent);
    const Ptr<LrWpanRadio> sender = sent->txPhy->GetDevice()->GetObject<LrWpanRadio>();
    if (!sender)
    {
        throw Error("only the radios of wsn-ids can send on its lr-wpan channel.");
    }
    const Ptr<MobilityModel> from = sender->GetMobility();
    for (LrWpanRadio* receiver : sender->GetMedium()->GetRadios())
    {
        if (receiver == PeekPointer(sender) || receiver->GetTunedCode() != sender->GetTunedCode() ||
            !sender->Reaches(*receiver, DISTURBED_RANGES))
        {
            continue;
        }
        const Ptr<MobilityModel> to = receiver->GetMobility();
        const double gainDb = m_propagationLoss->CalcRxPower(0, from, to);
        if (gainDb >= -std::min(m_maxLossDb, MAX_LOSS_DB))
        {
            Simulator::ScheduleWithContext(
                receiver->GetDevice()->GetNode()->GetId(),
                m_propagationDelay ? m_propagationDelay->GetDelay(from, to) : Time(0),
                &LrWpanRadio::StartReceiving,
                receiver,
                sent,
                DbToRatio(gainDb));
        }
    }
}

} // namespace ns3::wsn
