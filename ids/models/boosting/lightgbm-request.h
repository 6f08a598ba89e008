// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LIGHTGBM_REQUEST_H
#define WSN_LIGHTGBM_REQUEST_H

#include <cstdint>

namespace ns3::wsn
{

/**
 * How the library speaks to the program wsn-ids-lightgbm.
 *
 * Its standard input is this struct, then LightGBM's settings as text, then as floats the rows
 * [rows][features], their labels [rows] and the probes [probes][features].
 *
 * Its standard output is an empty line for each round, then one line of JSON: "model" is LightGBM's
 * dump, and "probes" its predictions. If it fails, it says why on standard error.
 */
struct LightgbmRequest
{
    /// The program refuses any other, as one from another release may be on PATH.
    static constexpr uint64_t VERSION = 1;

    uint64_t version;
    uint64_t settingsBytes;
    uint64_t rounds;
    uint64_t features;
    uint64_t rows;
    uint64_t probes;
};

} // namespace ns3::wsn

#endif // WSN_LIGHTGBM_REQUEST_H
