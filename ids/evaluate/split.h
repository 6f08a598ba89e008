// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SPLIT_H
#define WSN_SPLIT_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

#include <cstdint>
#include <optional>

namespace ns3::wsn
{

inline constexpr const char* TRAIN_PART = "train";
inline constexpr const char* VALIDATION_PART = "validation";
inline constexpr const char* TEST_PART = "test";

struct SplitOptions
{
    /// The sizes of the three parts, in any unit. Empty for the data's own tracks, if it has any,
    /// and else for 70, 15 and 15.
    std::vector<double> shares{};
    std::optional<std::size_t> folds{}; ///< in place of the three parts
    bool balance{false};
    uint64_t seed{1};
};

/// A dataset's rows, parted so that no group lies on both sides of a test.
struct Split
{
    struct Part
    {
        std::string name; ///< such as "train" or "fold-2-test"
        std::vector<std::size_t> rows;
        bool hasWholeRounds{true}; ///< so that context features can still be derived
    };

    std::string heldOut; ///< as in Folds, or "tracks"
    std::optional<std::size_t> groups;
    std::vector<Part> parts;
};

/// Every row must have a label. With `balance`, each class of a training part is cut to the size of
/// the smallest, at random. No part is empty.
Split MakeSplit(const Table& table, const SplitOptions& options, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_SPLIT_H
