// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LR_WPAN_CHANNEL_H
#define WSN_LR_WPAN_CHANNEL_H

#include "ns3/single-model-spectrum-channel.h"

namespace ns3::wsn
{

/**
 * The spectrum channel of LrWpanRadios. ns-3's own copies a frame for every radio before it asks
 * whether the frame gets there. This one first leaves out the radios on other channels of the band,
 * and those out of range.
 */
class LrWpanChannel : public SingleModelSpectrumChannel
{
  public:
    static TypeId GetTypeId();

    void StartTx(Ptr<SpectrumSignalParameters> sent) override;
};

} // namespace ns3::wsn

#endif // WSN_LR_WPAN_CHANNEL_H
