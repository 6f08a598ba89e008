// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_POSITIONS_H
#define WSN_POSITIONS_H

#include "ns3/wsn-error.h"

#include "ns3/vector.h"

#include <filesystem>

namespace ns3::wsn
{

inline constexpr uint32_t MAX_SENSORS = 60000;
inline constexpr double MAX_COORDINATE_M = 1e6;

/// Reads a sensor's position from each line: `x y` or `id x y`, in metres, with or without a
/// header.
std::vector<Vector2D> ReadPositions(const std::filesystem::path& path, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_POSITIONS_H
