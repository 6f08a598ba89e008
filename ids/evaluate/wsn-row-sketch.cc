// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-row-sketch.h"

#include "ids/classifier-checks.h"
#include "ids/evaluate/groups.h"

#include "ns3/wsn-features.h"
#include "ns3/wsn-seeds.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace ns3::wsn
{
namespace
{

/// Sorted, and each once. They are coarse, since a copy is often saved with fewer digits, unless
/// the features are so few that other rows would then agree too.
std::vector<int64_t>
DistinctHashes(const Table& features)
{
    constexpr std::size_t MANY_FEATURES = 5;
    const std::vector<uint64_t> all =
        HashFeatures(features, FeatureNames(features).size() >= MANY_FEATURES);
    std::vector<int64_t> hashes(all.begin(), all.end());
    std::sort(hashes.begin(), hashes.end());
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
    return hashes;
}

/// Those of the named features that the table has.
Table
Pick(const Table& table, const std::vector<std::string>& features)
{
    Table picked{{}, {}, table.source};
    for (const std::string& name : features)
    {
        if (const Column* column = table.Find(name); column != nullptr && IsFeature(*column))
        {
            picked.columns.push_back(*column);
        }
    }
    return picked;
}

} // namespace

RowSketch::RowSketch(const Table& training, std::size_t keptHashes)
    : m_features(FeatureNames(training)),
      m_hashes(DistinctHashes(training))
{
    m_hashes.resize(std::min(m_hashes.size(), keptHashes));
    m_hashes.shrink_to_fit();
}

double
RowSketch::ShareKnown(const Table& tested) const
{
    const Table features = Pick(tested, m_features);
    if (m_hashes.empty() || features.columns.size() != m_features.size())
    {
        return 0;
    }
    // Below its greatest hash a full sketch knows every training row, so it judges that sample.
    std::vector<int64_t> sample = DistinctHashes(features);
    const std::size_t distinct = sample.size();
    if (m_hashes.size() == KEPT_HASHES)
    {
        sample.erase(std::upper_bound(sample.begin(), sample.end(), m_hashes.back()), sample.end());
    }
    std::vector<int64_t> known;
    std::set_intersection(sample.begin(),
                          sample.end(),
                          m_hashes.begin(),
                          m_hashes.end(),
                          std::back_inserter(known));

    // Data with few possible rows repeats them all by chance.
    constexpr std::size_t LEAST_ROWS = 50;
    constexpr std::size_t LEAST_KNOWN = 5;
    return distinct < LEAST_ROWS || known.size() < LEAST_KNOWN
               ? 0
               : static_cast<double>(known.size()) / sample.size();
}

std::optional<std::string>
RowSketch::WhyNotScore(const Table& tested, const std::string& trainedOn) const
{
    constexpr double NEARLY_ALL = 0.9;
    if (ShareKnown(tested) < NEARLY_ALL)
    {
        return std::nullopt;
    }
    return fmt::format(
        "{} has the same rows as the training data of {}, so the detector would be scored on what "
        "it learned from. Test on other data, or cross-validate with 'wsn-ids evaluate'.",
        tested.source,
        trainedOn);
}

void
RowSketch::Save(Hdf5Group& group) const
{
    group.Write("sketch_features", m_features);
    group.Write("sketch_hashes", m_hashes);
}

RowSketch
RowSketch::Load(const Hdf5Group& group)
{
    RowSketch sketch;
    sketch.m_features = group.Read<std::string>("sketch_features");
    sketch.m_hashes = group.Read<int64_t>("sketch_hashes");
    if (sketch.m_features.empty() ||
        !std::is_sorted(sketch.m_hashes.begin(), sketch.m_hashes.end()))
    {
        RefuseDamagedModel(group, "its sketch of the training rows has no features, or no order");
    }
    return sketch;
}

void
RequireOtherData(const Table& training, const Table& tested)
{
    RequireOtherSeed(SeedsOf(training), training.source, tested);
    const Table shared = Pick(training, FeatureNames(tested));
    if (const auto reason =
            shared.columns.empty()
                ? std::nullopt
                : RowSketch(shared, shared.Rows()).WhyNotScore(tested, training.source))
    {
        throw Error(*reason);
    }
}

} // namespace ns3::wsn
