// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/numbers.h"
#include "ids/provenance/provenance.h"
#include "support/parallel-for.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace ns3::wsn
{
namespace
{

/// The numbers of one class's rows.
class ClassRows
{
  public:
    ClassRows(const Table& table, const std::vector<std::size_t>& rows)
        : m_rows(rows.size())
    {
        for (const Column& column : table.columns)
        {
            if (!IsFeature(column) || column.IsCategory())
            {
                continue;
            }
            Axis axis{Transformed(rows, [&](std::size_t row) { return column.values[row]; })};
            const auto [least, most] = std::minmax_element(axis.values.begin(), axis.values.end());
            axis.span = *most - *least;
            const int decimals = CountDecimals(axis.values);
            axis.step = decimals < ALL_DECIMALS ? std::pow(10, -decimals) : axis.span * 1e-15;
            if (axis.span > 0 && std::none_of(axis.values.begin(),
                                              axis.values.end(),
                                              [](double value) { return std::isnan(value); }))
            {
                m_axes.push_back(std::move(axis));
            }
        }
        // The finest come first, since they rule out most candidates.
        std::sort(m_axes.begin(), m_axes.end(), [](const Axis& a, const Axis& b) {
            return a.span / a.step > b.span / b.step;
        });
    }

    /// In a sample of the rows. It gives up early if the first of them hold no blend.
    double ShareOfBlends() const
    {
        constexpr std::size_t FIRST_TRIES = 16;
        constexpr std::size_t TRIES = 64;
        constexpr double GOLDEN_STEP =
            0.618034; // its multiples spread evenly, however few they are
        std::atomic<std::size_t> blends{0};
        const auto tryRows = [&](std::size_t first, std::size_t end) {
            ParallelFor(end - first, [&](std::size_t i) {
                const double place = std::fmod((first + i) * GOLDEN_STEP, 1);
                blends += IsBlend(static_cast<std::size_t>(place * m_rows)) ? 1 : 0;
            });
        };
        tryRows(0, m_axes.size() > 1 ? FIRST_TRIES : 0);
        tryRows(FIRST_TRIES, blends > 0 ? TRIES : FIRST_TRIES);
        return static_cast<double>(blends) / TRIES;
    }

  private:
    struct Axis
    {
        std::vector<double> values;
        double span{0};
        double step{0}; ///< of the last digit
    };

    /// How a row lies to a line, along one axis.
    struct Fit
    {
        bool misses;
        double blur;  ///< its distance from the line, or what rounding may hide
        double moved; ///< its distance from the nearer end
    };

    /// A blend has a parent, or another blend of the same parents, among its nearest rows. So only
    /// the lines through those are tried.
    bool IsBlend(std::size_t row) const
    {
        constexpr std::size_t NEAREST = 4;
        std::vector<double> distances(m_rows);
        for (const Axis& axis : m_axes)
        {
            for (std::size_t other = 0; other < m_rows; ++other)
            {
                distances[other] += std::abs(axis.values[other] - axis.values[row]) / axis.span;
            }
        }
        std::replace(distances.begin(), distances.end(), 0.0, HUGE_VAL);
        for (std::size_t tried = 0; tried < NEAREST; ++tried)
        {
            const auto nearest = std::min_element(distances.begin(), distances.end());
            *nearest = HUGE_VAL;
            if (LiesBeyond(nearest - distances.begin(), row))
            {
                return !IsOnCommonLine(row);
            }
        }
        return false;
    }

    /// SMOTE draws many short lines. If rows from anywhere lie on this row's, its columns merely
    /// follow from each other, as the bytes and the packets of a flood do.
    bool IsOnCommonLine(std::size_t row) const
    {
        constexpr std::size_t TRIES = 12;
        for (std::size_t i = 1; i <= TRIES; ++i)
        {
            if (LiesBeyond((row + static_cast<std::size_t>(std::fmod(i * M_SQRT2, 1) * m_rows)) %
                               m_rows,
                           row))
            {
                return true;
            }
        }
        return false;
    }

    /// Whether the line from `start` through `row` meets a third row, more closely than chance
    /// would have it.
    bool LiesBeyond(std::size_t start, std::size_t row) const
    {
        const Axis& pivot =
            *std::max_element(m_axes.begin(), m_axes.end(), [&](const Axis& a, const Axis& b) {
                return std::abs(a.values[row] - a.values[start]) / a.step <
                       std::abs(b.values[row] - b.values[start]) / b.step;
            });
        const Axis& sieve = m_axes[&pivot == m_axes.data() ? 1 : 0];
        for (std::size_t end = 0; end < m_rows; ++end)
        {
            const double length = pivot.values[end] - pivot.values[start];
            const double share = (pivot.values[row] - pivot.values[start]) / length;
            const auto fit = [&](const Axis& axis) {
                const double rise = axis.values[end] - axis.values[start];
                const double miss = std::abs(axis.values[start] + share * rise - axis.values[row]);
                const double digits = axis.step + std::abs(rise) * pivot.step / std::abs(length);
                constexpr double SINGLE_PRECISION = 1e-6; // which a tool may have worked in
                return Fit{miss > 2 * digits + SINGLE_PRECISION * std::abs(axis.values[row]),
                           std::max(miss, digits),
                           std::min(share, 1 - share) * std::abs(rise)};
            };
            // Nearly every row fails the first test, so the processor foresees it.
            if (fit(sieve).misses || !(share > 0 && share < 1))
            {
                continue;
            }
            double chance = m_rows;
            for (auto axis = m_axes.begin(); axis != m_axes.end() && chance < HUGE_VAL; ++axis)
            {
                if (const auto [misses, blur, moved] = fit(*axis); misses)
                {
                    chance = HUGE_VAL;
                }
                else if (&*axis != &pivot)
                {
                    chance *= std::min(1.0, blur / moved);
                }
            }
            constexpr double BEYOND_CHANCE = 5e-3;
            if (chance < BEYOND_CHANCE)
            {
                return true;
            }
        }
        return false;
    }

    std::size_t m_rows;
    std::vector<Axis> m_axes;
};

} // namespace

std::optional<std::string>
DescribeBlends(const Table& table)
{
    constexpr std::size_t LEAST_ROWS = 20;
    constexpr double MANY = 0.12;
    const Column* labels = table.Find(LABEL_COLUMN);
    if (labels == nullptr || labels->categories.empty())
    {
        return std::nullopt;
    }
    std::vector<std::vector<std::size_t>> rows(labels->categories.size());
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        if (!std::isnan(labels->values[row]))
        {
            rows[static_cast<std::size_t>(labels->values[row])].push_back(row);
        }
    }
    const auto isSmaller = [](const auto& a, const auto& b) { return a.size() < b.size(); };
    const std::size_t largest = std::max_element(rows.begin(), rows.end(), isSmaller)->size();
    // A tool raises small classes towards the largest.
    const auto isLarge = [&](const std::vector<std::size_t>& ofClass) {
        return ofClass.size() >= LEAST_ROWS && 5 * ofClass.size() >= largest;
    };
    const bool balanced = std::count_if(rows.begin(), rows.end(), isLarge) > 1;
    for (std::size_t code = 0; balanced && code < rows.size(); ++code)
    {
        const double share = isLarge(rows[code]) ? ClassRows(table, rows[code]).ShareOfBlends() : 0;
        if (share >= MANY)
        {
            return fmt::format("many of its '{}' rows lie on the line between two others of that "
                               "class, as SMOTE makes them",
                               labels->categories[code]);
        }
    }
    return std::nullopt;
}

} // namespace ns3::wsn
