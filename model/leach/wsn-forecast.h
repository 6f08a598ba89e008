// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FORECAST_H
#define WSN_FORECAST_H

#include "ns3/wsn-error.h"

namespace ns3::wsn
{

class LeachNetwork;

/// What a user should know before this network runs, by arithmetic on its settings: that its load
/// exceeds the channel, or drains its batteries within one cycle. Each note has figures and a
/// remedy.
Notes Forecast(const LeachNetwork& network);

/// A generous estimate of the records that it will give: one for each round that a sensor lives.
double ForecastRecords(const LeachNetwork& network);

} // namespace ns3::wsn

#endif // WSN_FORECAST_H
