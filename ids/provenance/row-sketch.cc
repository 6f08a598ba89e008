// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/provenance/row-sketch.h"

#include "datasets/table/features.h"
#include "datasets/table/groups.h"
#include "datasets/table/lists.h"
#include "datasets/table/numbers.h"
#include "ids/models/classifier-checks.h"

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

/// The column as a feature, with at most that many decimals.
Column
Rounded(Column column, int decimals)
{
    column.role = Role::Feature;
    for (double& value : column.values)
    {
        value = RoundTo(value, decimals);
    }
    return column;
}

} // namespace

RowSketch::RowSketch(const Table& training, std::size_t keptHashes)
    : m_features(FeatureNames(training)),
      m_hashes(DistinctHashes(training))
{
    m_hashes.resize(std::min(m_hashes.size(), keptHashes));
    m_hashes.shrink_to_fit();
    m_decimals = Transformed(m_features, [&](const std::string& name) {
        return CountDecimals(training.Get(name).values);
    });
}

double
RowSketch::ShareKnown(const Table& tested) const
{
    Table features;
    for (std::size_t i = 0; i < m_features.size(); ++i)
    {
        if (const Column* column = tested.Find(m_features[i]))
        {
            // The model may have learned from a rounded copy of these rows.
            features.columns.push_back(Rounded(*column, m_decimals[i]));
        }
    }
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

void
RowSketch::Save(Hdf5Group& group) const
{
    group.Write("sketch_features", m_features);
    group.Write("sketch_decimals", m_decimals);
    group.Write("sketch_hashes", m_hashes);
}

RowSketch
RowSketch::Load(const Hdf5Group& group)
{
    RowSketch sketch;
    sketch.m_features = group.Read<std::string>("sketch_features");
    sketch.m_hashes = group.Read<int64_t>("sketch_hashes");
    sketch.m_decimals = group.Has("sketch_decimals")
                            ? group.Read<int32_t>("sketch_decimals")
                            : std::vector<int32_t>(sketch.m_features.size(), ALL_DECIMALS);
    const auto isNegative = [](int32_t decimals) { return decimals < 0; };
    if (sketch.m_features.empty() || sketch.m_decimals.size() != sketch.m_features.size() ||
        std::any_of(sketch.m_decimals.begin(), sketch.m_decimals.end(), isNegative) ||
        !std::is_sorted(sketch.m_hashes.begin(), sketch.m_hashes.end()))
    {
        RefuseDamagedModel(group, "its sketch of the training rows has no features, or no order");
    }
    return sketch;
}

Table
AsSeenIn(const Table& training, const Table& tested)
{
    Table shared{{}, {}, training.source};
    for (const Column& column : training.columns)
    {
        if (const Column* twin = tested.Find(column.name);
            twin != nullptr && IsFeature(column) && IsFeature(*twin))
        {
            shared.columns.push_back(Rounded(column, CountDecimals(twin->values)));
        }
    }
    return shared;
}

} // namespace ns3::wsn
