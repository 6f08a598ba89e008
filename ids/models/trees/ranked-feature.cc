// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/trees/ranked-feature.h"

#include "ids/numeric/parallel-for.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

namespace ns3::wsn
{

std::vector<RankedFeature>
RankFeatures(const Matrix& x)
{
    struct Cell
    {
        float value;
        uint32_t row;
    };

    std::vector<RankedFeature> features(x.columns);
    ParallelFor(
        x.columns,
        [&] { return std::vector<Cell>(x.rows); },
        [&](std::vector<Cell>& cells, std::size_t column) {
            for (uint32_t row = 0; row < x.rows; ++row)
            {
                cells[row] = {x.Row(row)[column], row};
            }
            boost::sort::pdqsort_branchless(cells.begin(), cells.end(), [](Cell a, Cell b) {
                return a.value < b.value;
            });
            RankedFeature& feature = features[column];
            feature.ranks.resize(x.rows);
            for (const Cell cell : cells)
            {
                if (feature.values.empty() || feature.values.back() != cell.value)
                {
                    feature.values.push_back(cell.value);
                }
                feature.ranks[cell.row] = feature.values.size() - 1;
            }
        });
    return features;
}

} // namespace ns3::wsn
