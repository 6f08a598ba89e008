// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/provenance/home-ground.h"

#include "ids/models/classifier-checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace ns3::wsn
{
namespace
{

constexpr const char* HOME_GROUND = "home_ground";

/// A column, or its ratio to another, in the rows of one role in which both are above 0.
struct Fact
{
    const char* words;
    const char* unit;
    double isHead;
    const char* column;
    const char* per;
};

constexpr std::array<Fact, 2> FACTS{{
    {"a member's packet costs", "J", 0, "energy_spent_j", "data_sent"},
    {"a head's distance to the base station is", "m", 1, "dist_head_to_bs_m", "is_head"},
}};

/// The values at a tenth, a half and nine tenths of the rows; nothing if there are too few.
std::optional<std::array<double, 3>>
Measure(const Fact& fact, const Table& rows)
{
    constexpr std::size_t LEAST_ROWS = 10;
    const Column* isHead = rows.Find("is_head");
    const Column* column = rows.Find(fact.column);
    const Column* per = rows.Find(fact.per);
    std::vector<double> values;
    for (std::size_t row = 0;
         isHead != nullptr && column != nullptr && per != nullptr && row < rows.Rows();
         ++row)
    {
        const double value = column->values[row] / per->values[row];
        if (isHead->values[row] == fact.isHead && value > 0 && std::isfinite(value))
        {
            values.push_back(value);
        }
    }
    if (values.size() < LEAST_ROWS)
    {
        return std::nullopt;
    }
    std::sort(values.begin(), values.end());
    const std::size_t tenth = values.size() / 10;
    return {{values[tenth], values[values.size() / 2], values[values.size() - 1 - tenth]}};
}

} // namespace

HomeGround
HomeGround::Of(const Table& training)
{
    HomeGround ground;
    for (std::size_t i = 0; training.Find("is_head") != nullptr && i < FACTS.size(); ++i)
    {
        const auto usual = Measure(FACTS[i], training);
        ground.m_ranges.push_back(usual ? usual->front() : 0);
        ground.m_ranges.push_back(usual ? usual->back() : std::numeric_limits<double>::max());
    }
    return ground;
}

HomeGround
HomeGround::Load(const Hdf5Group& model)
{
    HomeGround ground;
    if (model.Has(HOME_GROUND))
    {
        ground.m_ranges = model.Read<double>(HOME_GROUND);
        if (ground.m_ranges.size() != 2 * FACTS.size() || !AllFinite(ground.m_ranges))
        {
            RefuseDamagedModel(model, "it does not say rightly which networks it knows");
        }
    }
    return ground;
}

void
HomeGround::Save(Hdf5Group& model) const
{
    if (!IsEmpty())
    {
        model.Write(HOME_GROUND, m_ranges);
    }
}

bool
HomeGround::IsEmpty() const
{
    return m_ranges.empty();
}

std::optional<std::string>
HomeGround::DescribeDifference(const Table& rows) const
{
    constexpr double LEEWAY = 1.1;
    for (std::size_t i = 0; 2 * i < m_ranges.size(); ++i)
    {
        const double low = m_ranges[2 * i];
        const double high = m_ranges[2 * i + 1];
        const auto here = Measure(FACTS[i], rows);
        if (here && (here->back() * LEEWAY < low || here->front() / LEEWAY > high))
        {
            return fmt::format("{0} {2:.3g} {1} here, and {3:.3g} to {4:.3g} {1} in its training",
                               FACTS[i].words,
                               FACTS[i].unit,
                               (*here)[1],
                               low,
                               high);
        }
    }
    return std::nullopt;
}

} // namespace ns3::wsn
