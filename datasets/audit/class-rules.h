// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLASS_RULES_H
#define WSN_CLASS_RULES_H

#include "datasets/audit/audit.h"

#include <cstdint>

namespace ns3::wsn
{

/// A column's known values, each with its row's class, in ascending order.
using ClassByValue = std::vector<std::pair<double, uint32_t>>;

/// For each class, the best rule on this column that tells it from the `ordinary` class. `sizes`
/// has each class's rows. The rules have no label yet.
std::vector<ClassRule> FindClassRules(const Column& column,
                                      const ClassByValue& rows,
                                      const std::vector<double>& sizes,
                                      std::size_t ordinary);

} // namespace ns3::wsn

#endif // WSN_CLASS_RULES_H
