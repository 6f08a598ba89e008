// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SMOTE_TOMEK_H
#define WSN_SMOTE_TOMEK_H

#include "ns3/wsn-resample.h"

namespace ns3::wsn
{

/// Appends synthetic rows, with their origins, until every class that has rows is as large as the
/// largest (Chawla et al. 2002).
void AppendSmoteRows(Resampled& data,
                     uint64_t seed,
                     const std::vector<std::string>& classNames,
                     Notes& notes);

/// [rows]: 1 where a row and its nearest neighbour are of different classes, and each is the
/// other's nearest (Tomek 1976). Among equally near rows, the lowest is the nearest.
std::vector<uint8_t> FindTomekLinks(const Samples& samples);

} // namespace ns3::wsn

#endif // WSN_SMOTE_TOMEK_H
