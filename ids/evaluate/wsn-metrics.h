// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_METRICS_H
#define WSN_METRICS_H

#include "ns3/wsn-figures.h"
#include "ns3/wsn-matrix.h"

#include <cmath>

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
    Matrix probabilities;           ///< [rows][classes]; without rows, there are no areas
};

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

/// One class against the rest.
struct ClassScores
{
    std::string name;
    bool learned{true};
    std::size_t support{0};
    /// 0 for a class that is never answered: to leave it out of the mean would reward that.
    double precision{0};
    std::optional<double> recall{};      ///< undefined without true rows of this class
    std::optional<double> specificity{}; ///< undefined without true rows of others
    double f1{0};
    /// The areas are undefined unless there are true rows both of this class and of others.
    std::optional<double> auc{};
    std::optional<double> hardAuc{}; ///< from the predicted class instead of the probabilities
    std::optional<double> auprc{};   ///< average precision
    /// For ROC and precision-recall curves, by falling threshold. The areas are of all points.
    std::vector<CurvePoint> curve{};

    NamedFigures Figures() const;
};

/// Counts of rows: [true class][predicted class].
using Confusion = std::vector<std::vector<std::size_t>>;

/// Fractions, defined as in scikit-learn. Macro averages are over the classes in the truth.
struct Scores
{
    std::size_t rows{0};
    /// The model and the truth have two classes between them.
    bool twoClasses{false};
    std::string positiveClass{}; ///< by PositiveClass(); empty unless `twoClasses`
    double accuracy{0};
    /// The share of normal rows, or of the negative class's, that were given another class.
    std::optional<double> falsePositiveRate{};
    /// These and the areas are undefined with one class in the truth.
    std::optional<double> macroPrecision{};
    std::optional<double> macroRecall{};
    double macroF1{NAN};         ///< NaN where the others are empty
    std::optional<double> mcc{}; ///< 0 if the verdicts are all the same
    /// With two classes, the positive one's areas; with more, the means over the true classes.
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
    std::optional<double> baselineMacroF1{};

    /// Rows of cluster heads whose label is normal, and the share of them that were accused. Most
    /// attackers are heads, so the many members hide these mistakes in every other score.
    std::size_t honestHeads{0};
    std::optional<double> honestHeadFalseAlarmRate{};
    /// The area under the ROC curve of any attack against normal, among the rows of heads alone.
    std::optional<double> headAuc{};

    /// What the model costs; nothing where it was not measured.
    std::optional<double> predictUsPerRow{};
    std::optional<std::size_t> modelBytes{};

    /// Those that occur in the truth or in the predictions, in the label's order.
    std::vector<ClassScores> classes{};
    Confusion confusion{}; ///< as in `classes`

    NamedFigures Figures() const;
    HeadlineScore Headline() const;
    /// Sets the figures that depend on it. A fold takes the positive class of all folds together.
    void SetPositiveClass(const std::string& name);
};

/// Of exactly two classes with rows: the one that is not normal, or else the rarer, or else the
/// second. Empty for any other number.
std::string PositiveClass(std::vector<std::pair<std::string, std::size_t>> classRows);

/// There must be at least one row.
Scores Score(const Predictions& predictions);
/// The same from counts alone, and so without the areas of probabilities.
Scores ScoreCounts(const std::vector<std::string>& classes,
                   const std::vector<bool>& learned,
                   const Confusion& counts);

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
