// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RAW_INPUT_H
#define WSN_RAW_INPUT_H

#include "ids/preprocess/encoder.h"

namespace ns3::wsn
{

/// How exported C reads one of an encoder's inputs from a raw feature. A value beyond the fences is
/// limited to the caps. The 0/1 inputs use the same rule, with fences that let one category
/// through, or nothing.
struct RawInput
{
    /// [encoder.Inputs()]. They point into the encoder.
    static std::vector<RawInput> ListOf(const Encoder& encoder);

    /// The input, from the filled and capped value. It never decreases from `least` to `most`.
    float Encode(double value) const;

    uint32_t feature;
    NumberRule rule; ///< with finite fences and caps, since C has no literal for infinity
    double least;
    double most;
    const FeatureCoding* number{nullptr}; ///< null for a 0/1 input
};

} // namespace ns3::wsn

#endif // WSN_RAW_INPUT_H
