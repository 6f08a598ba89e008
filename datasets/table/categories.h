// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CATEGORIES_H
#define WSN_CATEGORIES_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// The column's code for each of `names`, as Column::Intern gives it, in linear time. With Recode,
/// this carries values from one list of categories over to another.
std::vector<double> InternAll(Column& column, const std::vector<std::string>& names);

/// Replaces each category code by its entry in `replacements`. Missing values stay missing.
void Recode(std::vector<double>& codes, const std::vector<double>& replacements);

/// The place of each of `names` in `known`, or the size of `known` if it is not there.
std::vector<std::size_t> PlacesAmong(const std::vector<std::string>& names,
                                     const std::vector<std::string>& known);

} // namespace ns3::wsn

#endif // WSN_CATEGORIES_H
