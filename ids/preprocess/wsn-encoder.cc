// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-encoder.h"

#include "ns3/wsn-features.h"
#include "ns3/wsn-labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ns3::wsn
{
namespace
{

bool
IsPresent(double value)
{
    return !std::isnan(value);
}

struct Statistics
{
    double median{0};
    double mean{0};
    double scale{1};

    bool Usable() const
    {
        return std::isfinite(median) && std::isfinite(mean) && std::isfinite(scale) && scale > 0;
    }
};

/// The mean and deviation are those after filling in the median.
Statistics
Measure(const std::vector<double>& column)
{
    std::vector<double> values;
    std::copy_if(column.begin(), column.end(), std::back_inserter(values), IsPresent);
    if (values.empty())
    {
        return {};
    }
    const auto upper = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), upper, values.end());
    const double median =
        values.size() % 2 == 1 ? *upper : (*upper + *std::max_element(values.begin(), upper)) / 2;

    // Sums about the median are exactly 0 for a constant column, which so keeps a scale of 1.
    double shift = 0;
    for (const double value : column)
    {
        shift += IsPresent(value) ? value - median : 0;
    }
    shift /= column.size();
    double squares = 0;
    for (const double value : column)
    {
        const double deviation = (IsPresent(value) ? value - median : 0) - shift;
        squares += deviation * deviation;
    }
    return {median, median + shift, squares == 0 ? 1 : std::sqrt(squares / column.size())};
}

/// Sets the input of each row's category, among those that start at column `first`.
void
EncodeCategory(const Column& column,
               const std::vector<std::string>& known,
               std::size_t first,
               Matrix& x)
{
    std::vector<std::size_t> places;
    places.reserve(column.categories.size());
    for (const std::string& category : column.categories)
    {
        places.push_back(std::find(known.begin(), known.end(), category) - known.begin());
    }
    for (std::size_t row = 0; row < x.rows; ++row)
    {
        const double code = column.values[row];
        if (IsPresent(code) && places[static_cast<std::size_t>(code)] < known.size())
        {
            x.Row(row)[first + places[static_cast<std::size_t>(code)]] = 1;
        }
    }
}

std::string
CategoriesItem(std::size_t feature)
{
    return fmt::format("categories_{}", feature);
}

} // namespace

Encoder
Encoder::Fit(const Table& training)
{
    Encoder encoder;
    encoder.m_names = FeatureNames(training);
    for (const std::string& name : encoder.m_names)
    {
        const Column& column = training.Get(name);
        std::vector<std::string> categories;
        Statistics statistics;
        if (column.type == Column::Type::Category)
        {
            categories = CategoriesWithRows(column);
            // An input for the empty text keeps a column with no values here a category.
            categories.resize(std::max<std::size_t>(categories.size(), 1));
        }
        else
        {
            statistics = Measure(column.values);
        }
        if (categories.size() > MAX_CATEGORIES)
        {
            throw Error(
                fmt::format("{}: column '{}' has {} different texts, and a feature may have "
                            "{}. If it is an identifier, remove it.",
                            training.source,
                            name,
                            categories.size(),
                            MAX_CATEGORIES));
        }
        if (!statistics.Usable())
        {
            throw Error(fmt::format("{}: column '{}' holds a number too large to standardise. "
                                    "Mend or remove it.",
                                    training.source,
                                    name));
        }
        encoder.m_categories.push_back(std::move(categories));
        encoder.m_medians.push_back(statistics.median);
        encoder.m_means.push_back(statistics.mean);
        encoder.m_scales.push_back(statistics.scale);
    }
    return encoder;
}

Encoder
Encoder::Load(const Hdf5Group& group)
{
    Encoder encoder;
    encoder.m_names = group.Read<std::string>("names");
    encoder.m_medians = group.Read<double>("medians");
    encoder.m_means = group.Read<double>("means");
    encoder.m_scales = group.Read<double>("scales");
    const std::size_t features = encoder.m_names.size();
    bool whole = features > 0 && encoder.m_medians.size() == features &&
                 encoder.m_means.size() == features && encoder.m_scales.size() == features;
    for (std::size_t i = 0; whole && i < features; ++i)
    {
        whole = Statistics{encoder.m_medians[i], encoder.m_means[i], encoder.m_scales[i]}.Usable();
        encoder.m_categories.push_back(group.Has(CategoriesItem(i))
                                           ? group.Read<std::string>(CategoriesItem(i))
                                           : std::vector<std::string>());
    }
    if (!whole)
    {
        throw Error(fmt::format("{}: the features' scaling is damaged. Train the model again.",
                                group.Where()));
    }
    return encoder;
}

void
Encoder::Save(Hdf5Group& group) const
{
    group.Write("names", m_names);
    group.Write("medians", m_medians);
    group.Write("means", m_means);
    group.Write("scales", m_scales);
    for (std::size_t i = 0; i < m_names.size(); ++i)
    {
        if (!m_categories[i].empty())
        {
            group.Write(CategoriesItem(i), m_categories[i]);
        }
    }
}

void
Encoder::RequireFeatures(const Table& table) const
{
    std::vector<std::string> absent;
    for (std::size_t i = 0; i < m_names.size(); ++i)
    {
        const Column* column = table.Find(m_names[i]);
        if (column == nullptr)
        {
            absent.push_back(m_names[i]);
            continue;
        }
        // A column of empty cells is of either kind.
        const bool isText = column->type == Column::Type::Category;
        if (isText == m_categories[i].empty() &&
            std::any_of(column->values.begin(), column->values.end(), IsPresent))
        {
            throw Error(fmt::format("{}: column '{}' holds {}, but the model learned it as {}. "
                                    "Write it as in the training data.",
                                    table.source,
                                    column->name,
                                    isText ? "text" : "numbers",
                                    isText ? "numbers" : "text"));
        }
    }
    if (!absent.empty())
    {
        throw Error(fmt::format("{} lacks features that the model needs: {}. Use data that has "
                                "them, or train a model without them.",
                                table.source,
                                fmt::join(absent, ", ")));
    }
}

Matrix
Encoder::Encode(const Table& table) const
{
    constexpr double LARGEST = std::numeric_limits<float>::max();
    RequireFeatures(table);
    Matrix x(table.Rows(), Inputs());
    std::size_t input = 0;
    for (std::size_t i = 0; i < m_names.size(); ++i)
    {
        const Column& column = table.Get(m_names[i]);
        if (!m_categories[i].empty())
        {
            EncodeCategory(column, m_categories[i], input, x);
            input += m_categories[i].size();
            continue;
        }
        for (std::size_t row = 0; row < x.rows; ++row)
        {
            const double value = IsPresent(column.values[row]) ? column.values[row] : m_medians[i];
            x.Row(row)[input] = static_cast<float>(
                std::clamp((value - m_means[i]) / m_scales[i], -LARGEST, LARGEST));
        }
        ++input;
    }
    return x;
}

const std::vector<std::string>&
Encoder::Features() const
{
    return m_names;
}

std::size_t
Encoder::Inputs() const
{
    std::size_t inputs = 0;
    for (const std::vector<std::string>& categories : m_categories)
    {
        inputs += std::max<std::size_t>(categories.size(), 1);
    }
    return inputs;
}

} // namespace ns3::wsn
