// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "ids/models/classifier-checks.h"
#include "ids/preprocess/encoder.h"
#include "ids/preprocess/quantile-map.h"

#include <fmt/format.h>

#include <array>
#include <set>

namespace ns3::wsn
{
namespace
{

constexpr std::array<std::pair<const char*, double NumberRule::*>, 7> RULE_ITEMS{{
    {"medians", &NumberRule::median},
    {"low_fences", &NumberRule::lowFence},
    {"high_fences", &NumberRule::highFence},
    {"low_caps", &NumberRule::lowCap},
    {"high_caps", &NumberRule::highCap},
    {"offsets", &NumberRule::offset},
    {"scales", &NumberRule::scale},
}};

std::string
CategoriesItem(std::size_t feature)
{
    return fmt::format("categories_{}", feature);
}

std::string
RanksItem(std::size_t feature)
{
    return fmt::format("ranks_{}", feature);
}

} // namespace

Encoder
Encoder::Load(const Hdf5Group& group)
{
    Encoder encoder;
    encoder.m_names = group.Read<std::string>("names");
    const std::vector<std::string>& names = encoder.m_names;
    if (names.empty() || std::set(names.begin(), names.end()).size() != names.size())
    {
        RefuseDamagedModel(group, "it names no feature, or one twice");
    }
    std::vector<FeatureCoding>& codings = encoder.m_codings;
    codings.resize(names.size());
    const auto read = [&](const char* item, const auto& set) {
        const std::vector<double> values = group.Read<double>(item);
        if (values.size() != codings.size())
        {
            RefuseDamagedModel(group, fmt::format("'{}' has the wrong length", item));
        }
        for (std::size_t i = 0; i < values.size(); ++i)
        {
            set(codings[i], values[i]);
        }
    };
    read("is_text", [](FeatureCoding& coding, double value) { coding.isText = value != 0; });
    read("has_number", [](FeatureCoding& coding, double value) { coding.hasNumber = value != 0; });
    read("has_missing",
         [](FeatureCoding& coding, double value) { coding.hasMissing = value != 0; });
    for (const auto& item : RULE_ITEMS)
    {
        read(item.first,
             [&](FeatureCoding& coding, double value) { coding.rule.*item.second = value; });
    }
    for (std::size_t i = 0; i < codings.size(); ++i)
    {
        FeatureCoding& coding = codings[i];
        if (group.Has(CategoriesItem(i)))
        {
            coding.categories = group.Read<std::string>(CategoriesItem(i));
        }
        if (group.Has(RanksItem(i)))
        {
            coding.ranks =
                std::make_shared<QuantileMap>(QuantileMap::Load(group.OpenGroup(RanksItem(i)), 1));
        }
        const bool ofOneKind = coding.isText ? !coding.hasNumber : coding.categories.empty();
        if (!ofOneKind || !coding.rule.Usable() || coding.Inputs() == 0 ||
            coding.categories.size() > MAX_CATEGORIES)
        {
            RefuseDamagedModel(group, fmt::format("it cannot encode the feature '{}'", names[i]));
        }
    }
    return encoder;
}

void
Encoder::Save(Hdf5Group& group) const
{
    group.Write("names", m_names);
    const auto write = [&](const char* item, const auto& get) {
        group.Write(item, Transformed(m_codings, get));
    };
    write("is_text", [](const FeatureCoding& coding) -> uint8_t { return coding.isText ? 1 : 0; });
    write("has_number",
          [](const FeatureCoding& coding) -> uint8_t { return coding.hasNumber ? 1 : 0; });
    write("has_missing",
          [](const FeatureCoding& coding) -> uint8_t { return coding.hasMissing ? 1 : 0; });
    for (const auto& item : RULE_ITEMS)
    {
        write(item.first, [&](const FeatureCoding& coding) { return coding.rule.*item.second; });
    }
    for (std::size_t i = 0; i < m_codings.size(); ++i)
    {
        if (!m_codings[i].categories.empty())
        {
            group.Write(CategoriesItem(i), m_codings[i].categories);
        }
        if (m_codings[i].ranks)
        {
            Hdf5Group ranks = group.CreateGroup(RanksItem(i));
            m_codings[i].ranks->Save(ranks);
        }
    }
}

} // namespace ns3::wsn
