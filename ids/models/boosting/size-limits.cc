// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/boosting/size-limits.h"

#include "ns3/wsn-error.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace ns3::wsn
{
namespace
{

/// Rows times margins. Each has a sum and two gradients, in several copies.
constexpr std::size_t MOST_ROW_MARGINS = 250'000'000;
constexpr std::size_t MOST_TREES = 200'000;
/// A tree's leaves times the bins of all inputs. While it grows, each takes up to 32 bytes.
constexpr std::size_t MOST_LEAF_BINS = 250'000'000;
/// The default of XGBoost, and one more than LightGBM's.
constexpr std::size_t BINS_AN_INPUT = 256;

/// At most, for all inputs. Those that are 0 or 1, of which text makes many, have two each.
std::size_t
CountBins(const Matrix& x)
{
    std::vector<uint8_t> isNumber(x.columns);
    for (std::size_t row = 0; row < x.rows; ++row)
    {
        std::transform(
            x.Row(row),
            x.Row(row + 1),
            isNumber.begin(),
            isNumber.begin(),
            [](float value, uint8_t known) { return known | (value != 0 && value != 1); });
    }
    const std::size_t numbers = std::accumulate(isNumber.begin(), isNumber.end(), std::size_t{0});
    return numbers * std::min(x.rows, BINS_AN_INPUT) + (x.columns - numbers) * 2;
}

} // namespace

std::size_t
MostLeavesATree(const std::string& model,
                const Samples& samples,
                uint32_t rounds,
                std::size_t leavesInAll)
{
    const std::size_t margins = samples.classes == 2 ? 1 : samples.classes;
    if (samples.x.rows * margins > MOST_ROW_MARGINS)
    {
        throw Error(fmt::format("{} would fit on {} rows, and the limit for {} classes is {}. Give "
                                "--resample none, or fewer rows or classes.",
                                model,
                                samples.x.rows,
                                samples.classes,
                                MOST_ROW_MARGINS / margins));
    }
    if (rounds * margins > MOST_TREES)
    {
        throw Error(fmt::format("{} parameter 'trees' is {}, and the limit for {} classes is {}. "
                                "Lower it.",
                                model,
                                rounds,
                                samples.classes,
                                MOST_TREES / margins));
    }
    return std::min(leavesInAll / (rounds * margins), MOST_LEAF_BINS / CountBins(samples.x));
}

} // namespace ns3::wsn
