// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/encoder.h"

#include "datasets/table/categories.h"
#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/numbers.h"
#include "ids/preprocess/quantile-map.h"
#include "ids/preprocess/signs.h"
#include "support/parallel-for.h"

#include "ns3/wsn-labels.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace ns3::wsn
{
namespace
{

constexpr double LARGEST_INPUT = std::numeric_limits<float>::max();
// Each distinct text is an input, so a small table can give a huge matrix. doc/reference/scope.md
// states these.
constexpr std::size_t MAX_INPUTS = 10'000;
constexpr std::size_t MAX_INPUT_CELLS = 1'000'000'000;

// The rules for outliers and missing values of doi:10.1371/journal.pone.0356069.
constexpr double FENCE_IQRS = 1.5;
constexpr double CAPPED_SHARE = 0.01;
constexpr double OFTEN_MISSING = 0.05;

void
Standardise(const std::vector<double>& values, NumberRule& rule)
{
    // Sums about the median are exactly 0 for a constant column, which so keeps a scale of 1.
    double shift = 0;
    for (const double value : values)
    {
        shift += value - rule.median;
    }
    shift /= values.size();
    double squares = 0;
    for (const double value : values)
    {
        const double deviation = value - rule.median - shift;
        squares += deviation * deviation;
    }
    rule.offset = rule.median + shift;
    rule.scale = squares == 0 ? 1 : std::sqrt(squares / values.size());
}

void
RequireRoom(const Table& table, std::size_t inputs)
{
    if (inputs > MAX_INPUTS || table.Rows() * inputs > MAX_INPUT_CELLS)
    {
        throw Error(fmt::format("{} makes {} rows of {} inputs, one for each number and each "
                                "different text. The limits are {} inputs and {} in all rows. Use "
                                "fewer rows, or remove columns of many texts.",
                                table.source,
                                table.Rows(),
                                inputs,
                                MAX_INPUTS,
                                MAX_INPUT_CELLS));
    }
}

bool
IsPresent(double value)
{
    return !std::isnan(value);
}

double
CleanedInput(const NumberRule& rule, double value)
{
    return std::clamp(rule.Apply(value), -LARGEST_INPUT, LARGEST_INPUT);
}

/// Sets the input of each row's category, among those that start at column `first`.
void
EncodeCategory(const Column& column,
               const std::vector<std::string>& known,
               std::size_t first,
               Matrix& x)
{
    const std::vector<std::size_t> places = PlacesAmong(column.categories, known);
    for (std::size_t row = 0; row < x.rows; ++row)
    {
        const double code = column.values[row];
        if (IsPresent(code) && places[static_cast<std::size_t>(code)] < known.size())
        {
            x.Row(row)[first + places[static_cast<std::size_t>(code)]] = 1;
        }
    }
}

} // namespace

NumberRule
NumberRule::Fit(const std::vector<double>& training, const CleaningOptions& options)
{
    NumberRule rule;
    std::vector<double> values;
    values.reserve(training.size());
    std::copy_if(training.begin(), training.end(), std::back_inserter(values), IsPresent);
    if (values.empty())
    {
        return rule;
    }
    rule.median = Quantile(values, 0.5);
    if (options.capOutliers)
    {
        const double lower = Quantile(values, 0.25);
        const double upper = Quantile(values, 0.75);
        rule.lowFence = lower - FENCE_IQRS * (upper - lower);
        rule.highFence = upper + FENCE_IQRS * (upper - lower);
        rule.lowCap = Quantile(values, CAPPED_SHARE);
        rule.highCap = Quantile(values, 1 - CAPPED_SHARE);
    }

    values = Transformed(training, [&](double value) { return rule.Apply(value); });
    if (options.scaling == Scaling::Standard)
    {
        Standardise(values, rule);
    }
    else if (options.scaling == Scaling::MinMax)
    {
        const auto [least, most] = std::minmax_element(values.begin(), values.end());
        rule.offset = *least;
        rule.scale = *least == *most ? 1 : *most - *least;
    }
    return rule;
}

bool
NumberRule::Usable() const
{
    return std::isfinite(median) && lowFence <= highFence && lowCap <= highCap &&
           std::isfinite(offset) && std::isfinite(scale) && scale > 0;
}

double
NumberRule::Apply(double value) const
{
    if (std::isnan(value))
    {
        value = median;
    }
    else if (value < lowFence || value > highFence)
    {
        value = std::clamp(value, lowCap, highCap);
    }
    return (value - offset) / scale;
}

FeatureCoding
FeatureCoding::Fit(const Column& column, const CleaningOptions& options)
{
    const std::size_t rows = column.values.size();
    const std::size_t missing =
        rows - std::count_if(column.values.begin(), column.values.end(), IsPresent);
    FeatureCoding coding;
    if (column.IsCategory())
    {
        coding.isText = true;
        coding.categories = CategoriesWithRows(column);
        coding.hasMissing = missing > 0;
        return coding;
    }
    coding.hasNumber = true;
    coding.hasMissing = missing > 0 && static_cast<double>(missing) / rows >= OFTEN_MISSING;
    coding.rule = NumberRule::Fit(column.values, options);
    if (IsFromSignStage(column.name))
    {
        coding.rule = {coding.rule.median}; // they have one scale already, on which models rely
        return coding;
    }
    if (options.scaling == Scaling::Quantile && rows > 0 && coding.rule.Usable())
    {
        const auto clean = [&](double value) { return CleanedInput(coding.rule, value); };
        const auto ranks = std::make_shared<QuantileMap>();
        ranks->AddColumn(Transformed(column.values, clean));
        coding.ranks = ranks;
    }
    return coding;
}

std::size_t
FeatureCoding::Inputs() const
{
    return (hasNumber ? 1 : 0) + categories.size() + (hasMissing ? 1 : 0);
}

float
FeatureCoding::EncodeNumber(double value) const
{
    const double cleaned = CleanedInput(rule, value);
    return static_cast<float>(ranks ? ranks->Rank(0, cleaned) : cleaned);
}

void
FeatureCoding::EncodeRows(const Column& column,
                          std::size_t begin,
                          std::size_t end,
                          std::size_t first,
                          Matrix& x) const
{
    for (std::size_t row = begin; hasNumber && row < end; ++row)
    {
        x.Row(row)[first] = EncodeNumber(column.values[row]);
    }
    for (std::size_t row = begin; hasMissing && row < end; ++row)
    {
        x.Row(row)[first + Inputs() - 1] = IsPresent(column.values[row]) ? 0 : 1;
    }
}

Encoder
Encoder::Fit(const Table& training, const CleaningOptions& options)
{
    Encoder encoder;
    encoder.m_names = FeatureNames(training);
    encoder.m_codings.resize(encoder.m_names.size());
    ParallelFor(encoder.m_names.size(), [&](std::size_t i) {
        encoder.m_codings[i] = FeatureCoding::Fit(training.Get(encoder.m_names[i]), options);
    });
    for (std::size_t i = 0; i < encoder.m_names.size(); ++i)
    {
        const std::string& name = encoder.m_names[i];
        const FeatureCoding& coding = encoder.m_codings[i];
        if (coding.categories.size() > MAX_CATEGORIES)
        {
            throw Error(
                fmt::format("{}: column '{}' has {} different texts, and a feature may have "
                            "{}. If it is an identifier, remove it.",
                            training.source,
                            name,
                            coding.categories.size(),
                            MAX_CATEGORIES));
        }
        if (!coding.rule.Usable())
        {
            throw Error(fmt::format("{}: column '{}' holds a number too large to scale. "
                                    "Mend or remove it.",
                                    training.source,
                                    name));
        }
    }
    RequireRoom(training, encoder.Inputs());
    return encoder;
}

Encoder
Encoder::Keep(const std::vector<std::size_t>& inputs) const
{
    std::size_t next = 0;
    const auto keepsNext = [&] { return std::binary_search(inputs.begin(), inputs.end(), next++); };
    Encoder kept;
    for (std::size_t i = 0; i < m_names.size(); ++i)
    {
        FeatureCoding coding = m_codings[i];
        coding.hasNumber = coding.hasNumber && keepsNext();
        coding.categories.clear();
        for (const std::string& category : m_codings[i].categories)
        {
            if (keepsNext())
            {
                coding.categories.push_back(category);
            }
        }
        coding.hasMissing = coding.hasMissing && keepsNext();
        if (coding.Inputs() > 0)
        {
            kept.m_names.push_back(m_names[i]);
            kept.m_codings.push_back(std::move(coding));
        }
    }
    return kept;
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
        const bool isText = column->IsCategory();
        if (isText != m_codings[i].isText &&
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
    RequireFeatures(table);
    RequireRoom(table, Inputs());
    Matrix x(table.Rows(), Inputs());
    std::vector<const Column*> columns;
    std::vector<std::size_t> firsts{0};
    for (std::size_t i = 0; i < m_names.size(); ++i)
    {
        columns.push_back(&table.Get(m_names[i]));
        if (m_codings[i].isText)
        {
            EncodeCategory(*columns[i], m_codings[i].categories, firsts[i], x);
        }
        firsts.push_back(firsts[i] + m_codings[i].Inputs());
    }
    constexpr std::size_t BLOCK_ROWS = 256; // they stay in the cache from one column to the next
    ParallelForBlocks(x.rows, BLOCK_ROWS, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = 0; i < columns.size(); ++i)
        {
            m_codings[i].EncodeRows(*columns[i], begin, end, firsts[i], x);
        }
    });
    return x;
}

const std::vector<std::string>&
Encoder::Features() const
{
    return m_names;
}

std::optional<NumberRule>
Encoder::RuleOf(std::size_t feature) const
{
    const FeatureCoding& coding = m_codings.at(feature);
    return coding.isText ? std::nullopt : std::optional(coding.rule);
}

const std::vector<std::string>&
Encoder::CategoriesOf(std::size_t feature) const
{
    return m_codings.at(feature).categories;
}

const FeatureCoding&
Encoder::CodingOf(std::size_t feature) const
{
    return m_codings.at(feature);
}

std::size_t
Encoder::Inputs() const
{
    std::size_t inputs = 0;
    for (const FeatureCoding& coding : m_codings)
    {
        inputs += coding.Inputs();
    }
    return inputs;
}

std::vector<std::string>
Encoder::InputNames() const
{
    std::vector<std::string> names;
    for (std::size_t i = 0; i < m_names.size(); ++i)
    {
        if (m_codings[i].hasNumber)
        {
            names.push_back(m_names[i]);
        }
        for (const std::string& category : m_codings[i].categories)
        {
            names.push_back(fmt::format("{}={}", m_names[i], category));
        }
        if (m_codings[i].hasMissing)
        {
            names.push_back(m_names[i] + " is missing");
        }
    }
    return names;
}

std::vector<uint32_t>
Encoder::FeatureOfInputs() const
{
    std::vector<uint32_t> features;
    for (uint32_t i = 0; i < m_codings.size(); ++i)
    {
        features.insert(features.end(), m_codings[i].Inputs(), i);
    }
    return features;
}

} // namespace ns3::wsn
