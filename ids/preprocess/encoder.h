// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ENCODER_H
#define WSN_ENCODER_H

#include "ns3/wsn-cleaning.h"
#include "ns3/wsn-hdf5.h"
#include "ns3/wsn-matrix.h"
#include "ns3/wsn-table.h"

#include <limits>
#include <memory>
#include <optional>

namespace ns3::wsn
{

class QuantileMap;

/// What the training rows of one numeric feature say about filling, capping and scaling it.
struct NumberRule
{
    static constexpr double FAR = std::numeric_limits<double>::infinity();

    /// A missing value is NaN. Under quantile scaling the rule leaves the scale as it is.
    static NumberRule Fit(const std::vector<double>& training, const CleaningOptions& options);

    /// False if the values were too large to measure, or a file is damaged.
    bool Usable() const;
    /// Filled, capped and scaled.
    double Apply(double value) const;

    double median{0};
    /// A value beyond a fence is an outlier. If it is beyond that side's cap too, it becomes the
    /// cap.
    double lowFence{-FAR};
    double highFence{FAR};
    double lowCap{-FAR};
    double highCap{FAR};
    double offset{0};
    double scale{1};
};

/// A feature's inputs, in this order: its number or its categories, then whether it is missing.
struct FeatureCoding
{
    static FeatureCoding Fit(const Column& column, const CleaningOptions& options);

    std::size_t Inputs() const;
    float EncodeNumber(double value) const;
    /// Sets the inputs of its number and of its being missing, in those rows. Its inputs begin at
    /// `first`.
    void EncodeRows(const Column& column,
                    std::size_t begin,
                    std::size_t end,
                    std::size_t first,
                    Matrix& x) const;

    bool isText{false};
    bool hasNumber{false};
    std::vector<std::string> categories{};
    bool hasMissing{false};
    NumberRule rule{};
    std::shared_ptr<const QuantileMap> ranks{}; ///< null without quantile scaling
};

/**
 * Turns a table's features into a classifier's inputs.
 *
 * A number is one input, cleaned by its NumberRule. A text becomes one 0/1 input for each value met
 * in training; any other value leaves them all 0. A further 0/1 input says that the feature is
 * missing, if in training a text ever was, or a number in 5% of the rows.
 */
class Encoder
{
  public:
    static constexpr std::size_t MAX_CATEGORIES = 1000;

    static Encoder Fit(const Table& training, const CleaningOptions& options = {});
    static Encoder Load(const Hdf5Group& group);
    void Save(Hdf5Group& group) const;

    /// An encoder of just those inputs, which are ascending. It needs only their features.
    Encoder Keep(const std::vector<std::size_t>& inputs) const;

    /// Throws unless the table has every feature, as numbers or as text as it was in training.
    void RequireFeatures(const Table& table) const;
    /// [rows][Inputs()], all finite.
    Matrix Encode(const Table& table) const;

    const std::vector<std::string>& Features() const;
    /// Nothing for a text.
    std::optional<NumberRule> RuleOf(std::size_t feature) const;
    /// The texts of a feature that have an input, in their inputs' order.
    const std::vector<std::string>& CategoriesOf(std::size_t feature) const;
    const FeatureCoding& CodingOf(std::size_t feature) const;
    std::size_t Inputs() const;
    /// [Inputs()]: such as "rate", "proto=tcp" and "rate is missing".
    std::vector<std::string> InputNames() const;
    /// [Inputs()]: places in Features(), ascending.
    std::vector<uint32_t> FeatureOfInputs() const;

  private:
    std::vector<std::string> m_names;     ///< [features]
    std::vector<FeatureCoding> m_codings; ///< [features]
};

} // namespace ns3::wsn

#endif // WSN_ENCODER_H
