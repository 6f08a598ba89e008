// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_METRICS_H
#define WSN_METRICS_H

#include "ns3/wsn-matrix.h"

#include <optional>
#include <string>
#include <utility>

namespace ns3::wsn
{

/// What a model said of some rows, beside the truth.
struct Predictions
{
    /// The label's full order. A class's place in it is its code in MAE, MSE and RMSE.
    std::vector<std::string> classes;
    std::vector<bool> learned;      ///< [classes]: whether the model had training rows of it
    std::vector<int32_t> truth;     ///< [rows]
    std::vector<int32_t> predicted; ///< [rows]
    Matrix probabilities;           ///< [rows][classes]
};

/// Figures under the names that they have in JSON and SQLite. Empty where undefined.
using NamedFigures = std::vector<std::pair<std::string, std::optional<double>>>;

/// The result of giving a class to every row whose probability of it is `threshold` or more.
struct CurvePoint
{
    double threshold{0};
    double falsePositiveRate{0};
    double recall{0};
    double precision{0};
};

/// A curve has the first and the last point, and each at which a rate has moved by this much.
inline constexpr double CURVE_STEP = 0.01;

/// One class against the rest. A ratio with a zero denominator is 0.
struct ClassScores
{
    std::string name;
    bool learned{true};
    std::size_t support{0};
    double precision{0};
    double recall{0};
    double specificity{0};
    double f1{0};
    /// The areas are undefined unless there are true rows both of this class and of others.
    std::optional<double> auc{};
    std::optional<double> hardAuc{}; ///< from the predicted class instead of the probabilities
    std::optional<double> auprc{};   ///< average precision
    /// For ROC and precision-recall curves, by falling threshold. The areas are of all points.
    std::vector<CurvePoint> curve{};

    NamedFigures Figures() const;
};

/// Fractions, defined as in scikit-learn. Macro averages are over `classes`.
struct Scores
{
    std::size_t rows{0};
    /// The model and the truth have two classes between them.
    bool twoClasses{false};
    double accuracy{0};
    double macroPrecision{0};
    double macroRecall{0};
    double macroF1{0};
    double mcc{0};
    /// With two classes, the attack's areas; with more, the means of those that are defined.
    std::optional<double> auc{};
    std::optional<double> hardAuc{};
    std::optional<double> auprc{};
    double mae{0};
    double mse{0};
    double rmse{0};

    /// The trivial baseline always answers the class that is most common in these rows. Its MCC
    /// is 0.
    std::string baselineClass{};
    double baselineAccuracy{0};
    double baselineMacroF1{0};

    /// Rows of cluster heads whose label is normal, and the share of them that were accused. Most
    /// attackers are heads, so the many members hide these mistakes in every other score.
    std::size_t honestHeads{0};
    std::optional<double> honestHeadFalseAlarmRate{};

    /// What the model costs; nothing where it was not measured.
    std::optional<double> predictUsPerRow{};
    std::optional<std::size_t> modelBytes{};

    /// Those that occur in the truth or in the predictions, in the label's order.
    std::vector<ClassScores> classes{};
    std::vector<std::vector<std::size_t>> confusion{}; ///< [true][predicted], as in `classes`

    NamedFigures Figures() const;
};

/// There must be at least one row.
Scores Score(const Predictions& predictions);

/// How one of Scores::Figures() varies over the folds in which it is defined.
struct Spread
{
    std::string name;
    std::size_t folds{0};
    double mean{0};
    double deviation{0}; ///< the sample's: over n - 1
    double least{0};
    double most{0};
    double low{0}; ///< of the mean's 95% interval
    double high{0};

    NamedFigures Figures() const;
};

/// For each figure that at least two of the folds define.
std::vector<Spread> SpreadOver(const std::vector<NamedFigures>& folds);

} // namespace ns3::wsn

#endif // WSN_METRICS_H
