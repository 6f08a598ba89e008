// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "ids/models/neural/validated-training.h"
#include "ids/numeric/rows.h"

#include "ns3/wsn-resample.h"

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// The validation rows are predicted after every epoch. More would cost as much as the epoch
/// itself.
constexpr double MOST_VALIDATION_ROWS = 15'000;
constexpr std::size_t LEAST_VALIDATION_ROWS = 50;

/// The rows, in groups of equal features.
std::vector<std::vector<uint32_t>>
GroupIdenticalRows(const Samples& samples)
{
    const Matrix& x = samples.x;
    const auto less = [&](uint32_t a, uint32_t b) {
        return std::lexicographical_compare(x.Row(a), x.Row(a + 1), x.Row(b), x.Row(b + 1));
    };
    std::vector<uint32_t> rows = AllRows(samples);
    std::sort(rows.begin(), rows.end(), less);
    std::vector<std::vector<uint32_t>> groups;
    for (const uint32_t row : rows)
    {
        if (groups.empty() || less(groups.back().front(), row))
        {
            groups.emplace_back();
        }
        groups.back().push_back(row);
    }
    return groups;
}

/// [rows]: whether each is held out. The groups of identical rows come in random order, and each is
/// taken unless that would exceed the share of one of its classes.
std::vector<bool>
ChooseRows(const Samples& real, double share, uint64_t seed)
{
    std::vector<double> room = Transformed(real.RowsByClass(), [&](const auto& rows) {
        return std::min(share, MOST_VALIDATION_ROWS / real.x.rows) * rows.size();
    });
    std::vector<std::vector<uint32_t>> groups = GroupIdenticalRows(real);
    RandomStream(seed, RandomStream::Use::Validation, 0).Shuffle(groups);

    std::vector<bool> chosen(real.x.rows);
    std::vector<double> left;
    for (const std::vector<uint32_t>& group : groups)
    {
        left = room;
        if (std::all_of(group.begin(), group.end(), [&](uint32_t row) {
                return --left[real.y[row]] >= 0;
            }))
        {
            room = left;
            for (const uint32_t row : group)
            {
                chosen[row] = true;
            }
        }
    }
    return chosen;
}

/// [classes]: whether any of these rows has it.
std::vector<bool>
ClassesOf(const Samples& samples, const std::vector<uint32_t>& rows)
{
    std::vector<bool> present(samples.classes);
    for (const uint32_t row : rows)
    {
        present[samples.y[row]] = true;
    }
    return present;
}

} // namespace

ValidationRows
HoldOutValidation(const Samples& samples, double share, uint64_t seed)
{
    const Ancestry* ancestry = samples.ancestry.get();
    const Samples& real = ancestry ? ancestry->real : samples;
    const std::vector<bool> chosen = ChooseRows(real, share, seed);

    std::vector<uint32_t> training;
    for (uint32_t row = 0; row < samples.x.rows; ++row)
    {
        const RowOrigin origin = ancestry ? ancestry->origins[row] : RowOrigin{row, row, 0, false};
        if (!chosen[origin.base] && !chosen[origin.neighbour])
        {
            training.push_back(row);
        }
    }
    const auto heldOut = RowsWhere(real.x.rows, [&](std::size_t row) { return chosen[row]; });
    Samples validation{SelectRows(real.x, heldOut),
                       Transformed(heldOut, [&](std::size_t row) { return real.y[row]; }),
                       real.classes};

    // Validation rows of one class alone would favour a network that always answers that class.
    const std::vector<bool> judged = ClassesOf(validation, AllRows(validation));
    if (validation.x.rows < LEAST_VALIDATION_ROWS ||
        std::count(judged.begin(), judged.end(), true) < 2 ||
        ClassesOf(samples, training) != ClassesOf(samples, AllRows(samples)))
    {
        return {AllRows(samples), {}};
    }
    return {std::move(training), std::move(validation)};
}

} // namespace ns3::wsn
