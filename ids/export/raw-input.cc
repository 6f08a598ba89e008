// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/raw-input.h"

#include <algorithm>

namespace ns3::wsn
{
namespace
{

constexpr double LARGEST = std::numeric_limits<double>::max();

RawInput
NumberInput(const FeatureCoding& coding, uint32_t feature)
{
    NumberRule rule = coding.rule;
    for (double* limit : {&rule.lowFence, &rule.highFence, &rule.lowCap, &rule.highCap})
    {
        *limit = std::clamp(*limit, -LARGEST, LARGEST);
    }
    return {feature,
            rule,
            std::min(rule.lowFence, rule.lowCap),
            std::max(rule.highFence, rule.highCap),
            &coding};
}

/// The 0/1 input of one category. Its fences let only `code` through, and all else becomes -1.
RawInput
CategoryInput(uint32_t feature, double code)
{
    return {feature, {-1, code, code, -1, -1, -1, code + 1}, -1, code};
}

/// The 0/1 input that marks a missing number. NaN becomes 1, and its fences turn all else into 0.
RawInput
MissingInput(uint32_t feature)
{
    return {feature, {1, LARGEST, -LARGEST, 0, 0}, 0, 1};
}

} // namespace

std::vector<RawInput>
RawInput::ListOf(const Encoder& encoder)
{
    std::vector<RawInput> inputs;
    for (uint32_t feature = 0; feature < encoder.Features().size(); ++feature)
    {
        const FeatureCoding& coding = encoder.CodingOf(feature);
        if (coding.hasNumber)
        {
            inputs.push_back(NumberInput(coding, feature));
        }
        for (std::size_t code = 0; code < coding.categories.size(); ++code)
        {
            inputs.push_back(CategoryInput(feature, code));
        }
        if (coding.hasMissing)
        {
            inputs.push_back(MissingInput(feature));
        }
    }
    return inputs;
}

float
RawInput::Encode(double value) const
{
    return number ? number->EncodeNumber(value) : static_cast<float>(value >= most);
}

} // namespace ns3::wsn
