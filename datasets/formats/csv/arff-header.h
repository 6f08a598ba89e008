// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_ARFF_HEADER_H
#define WSN_DATASETS_ARFF_HEADER_H

#include "datasets/formats/packed-text.h"

#include <optional>
#include <vector>

namespace ns3::wsn
{

/// What stands above the rows in Weka's format. The rows themselves are nearly CSV.
struct ArffHeader
{
    std::vector<std::string> names;
    std::size_t lines{0}; ///< up to that of @data
};

/// Nothing unless the text begins with @relation.
std::optional<ArffHeader> ReadArffHeader(const PackedText& text);

} // namespace ns3::wsn

#endif // WSN_DATASETS_ARFF_HEADER_H
