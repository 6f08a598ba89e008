// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-resample.h"

#include "ids/resample/smote-tomek.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// Clears the marks of a class whose rows are all marked: no model could learn it afterwards.
void
KeepClassesThatWouldVanish(const Samples& samples,
                           std::vector<uint8_t>& marked,
                           const std::vector<std::string>& classNames,
                           Notes& notes)
{
    const auto byClass = samples.RowsByClass();
    for (std::size_t label = 0; label < byClass.size(); ++label)
    {
        const auto& rows = byClass[label];
        if (!rows.empty() &&
            std::all_of(rows.begin(), rows.end(), [&](uint32_t row) { return marked[row]; }))
        {
            notes.push_back(fmt::format("Every row of class '{}' is in a Tomek link, so they stay.",
                                        classNames.at(label)));
            for (const uint32_t row : rows)
            {
                marked[row] = 0;
            }
        }
    }
}

void
RemoveRows(Resampled& data, const std::vector<uint8_t>& marked)
{
    Matrix& x = data.samples.x;
    std::size_t kept = std::find(marked.begin(), marked.end(), 1) - marked.begin();
    for (std::size_t row = kept; row < x.rows; ++row)
    {
        if (!marked[row])
        {
            std::copy_n(x.Row(row), x.columns, x.Row(kept));
            data.samples.y[kept] = data.samples.y[row];
            data.origins[kept] = data.origins[row];
            ++kept;
        }
    }
    x.rows = kept;
    x.values.resize(kept * x.columns);
    data.samples.y.resize(kept);
    data.origins.resize(kept);
}

} // namespace

Resampled
Resample(Samples samples,
         Resampling method,
         uint64_t seed,
         const std::vector<std::string>& classNames,
         Notes& notes)
{
    Resampled data{std::move(samples), {}};
    for (uint32_t row = 0; row < data.samples.x.rows; ++row)
    {
        data.origins.push_back({row, row, 0, false});
    }
    if (method == Resampling::None)
    {
        return data;
    }
    Samples real = data.samples;
    AppendSmoteRows(data, seed, classNames, notes);
    if (method == Resampling::SmoteTomek)
    {
        std::vector<uint8_t> linked = FindTomekLinks(data.samples);
        KeepClassesThatWouldVanish(data.samples, linked, classNames, notes);
        RemoveRows(data, linked);
    }
    data.samples.ancestry = std::make_shared<Ancestry>(Ancestry{std::move(real), data.origins});
    return data;
}

} // namespace ns3::wsn
