// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RESAMPLE_H
#define WSN_RESAMPLE_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-matrix.h"

#include <string>

namespace ns3::wsn
{

enum class Resampling
{
    SmoteTomek,
    Smote,
    None,
};

/// Where a resampled row comes from: `base + gap * (neighbour - base)`, in rows of the input.
struct RowOrigin
{
    uint32_t base;
    uint32_t neighbour;
    float gap;
    bool synthetic;
};

/// The real rows that resampled ones were made from, for a classifier that validates on real rows.
struct Ancestry
{
    Samples real;                   ///< all of them, also those that resampling removed
    std::vector<RowOrigin> origins; ///< [resampled rows], in rows of `real`
};

struct Resampled
{
    Samples samples;                ///< the surviving real rows in their order, then the synthetic
    std::vector<RowOrigin> origins; ///< [rows]
};

/// SMOTE raises every class that has rows to the size of the largest. SmoteTomek then removes both
/// rows of each Tomek link, except from a class that would lose all its rows. Unless the method is
/// None, the samples get their `ancestry`. `classNames` are for the notes.
Resampled Resample(Samples samples,
                   Resampling method,
                   uint64_t seed,
                   const std::vector<std::string>& classNames,
                   Notes& notes);

} // namespace ns3::wsn

#endif // WSN_RESAMPLE_H
