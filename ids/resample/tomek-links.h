// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TOMEK_LINKS_H
#define WSN_TOMEK_LINKS_H

#include "ns3/wsn-matrix.h"

namespace ns3::wsn
{

/// [rows]: 1 where a row and its nearest neighbour are of different classes, and each is the
/// other's nearest (Tomek 1976). Among equally near rows, the lowest is the nearest.
std::vector<uint8_t> FindTomekLinks(const Samples& samples);

} // namespace ns3::wsn

#endif // WSN_TOMEK_LINKS_H
