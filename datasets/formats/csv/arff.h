// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_ARFF_H
#define WSN_DATASETS_ARFF_H

#include "datasets/formats/packed-text.h"

#include <optional>
#include <vector>

namespace ns3::wsn
{

/// What stands above the rows in Weka's format.
struct ArffHeader
{
    std::vector<std::string> names;
    std::vector<bool> areTexts; ///< [names]: declared as a string, or as values not all numbers
    std::size_t lines{0};       ///< up to that of @data
};

/// Nothing unless the text begins with @relation.
std::optional<ArffHeader> ReadArffHeader(const PackedText& text);

/// Appends the cells of a line to `text`, which must have room for it, and their views to `cells`.
/// Gives what is wrong with the line, or null.
const char* SplitArffRow(std::string_view line,
                         std::string& text,
                         std::vector<std::string_view>& cells);

} // namespace ns3::wsn

#endif // WSN_DATASETS_ARFF_H
