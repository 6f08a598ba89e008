// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DECIBELS_H
#define WSN_DECIBELS_H

#include <cmath>

namespace ns3::wsn
{

inline double
DbToRatio(double db)
{
    return std::pow(10.0, db / 10);
}

inline double
DbmToW(double dbm)
{
    return DbToRatio(dbm - 30);
}

inline double
WToDbm(double powerW)
{
    return 10 * std::log10(powerW) + 30;
}

} // namespace ns3::wsn

#endif // WSN_DECIBELS_H
