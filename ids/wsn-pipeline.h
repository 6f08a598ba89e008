// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PIPELINE_H
#define WSN_PIPELINE_H

#include "ns3/wsn-labels.h"
#include "ns3/wsn-pipeline-options.h"

#include <filesystem>
#include <optional>

namespace ns3::wsn
{

class Encoder;
class HomeGround;
struct Preparation;
struct Provenance;
struct TrainingSet;

/// What a model said of some rows.
struct Answers
{
    std::vector<std::string> classes;
    Matrix probabilities;            ///< [rows][classes]
    std::optional<double> seconds{}; ///< to encode and classify them all, if that was timed
    /// [rows], as places in `classes`; empty if they are the most probable. With these,
    /// `probabilities` may have no rows.
    std::vector<std::size_t> verdicts{};

    std::size_t VerdictOn(std::size_t row) const
    {
        return verdicts.empty() ? BestClass(probabilities, row) : verdicts[row];
    }

    /// Whether the verdict is any class but normal.
    bool IsAlarm(std::size_t row) const;
    /// 0 if no class is normal. The rest is the chance of an attack. It needs `probabilities`.
    float ChanceOfNormal(std::size_t row) const;
};

/// Cleaning, encoding, selection, resampling and a classifier, fitted on training rows alone.
/// Copies share what was fitted.
class Pipeline
{
  public:
    static constexpr int FORMAT_VERSION = 1;

    /// Learns LABEL_COLUMN from the table's features. Throws if it has fewer than two classes,
    /// unless the model is an OutlierDetector.
    static Pipeline Fit(const Table& training, const PipelineOptions& options, Notes& notes);
    /// The same, from rows that several models share.
    static Pipeline Fit(const TrainingSet& training, const ModelChoice& model, Notes& notes);
    /// A model of the user's own must be registered first.
    static Pipeline Load(const std::filesystem::path& path);
    /// A saved network, as if it had been trained with `bits=8`.
    static Pipeline LoadIn8Bits(const std::filesystem::path& path);
    void Save(const std::filesystem::path& path) const;

    /// Throws unless the table, which may have no rows, has this pipeline's features and view.
    void RequireCompatible(const Table& table) const;
    /// [rows][Classes()]. Reads the feature columns only.
    Matrix PredictProbabilities(const Table& table) const;

    const PipelineOptions& Options() const;
    /// Those that had training rows, in the order of LabelOrder().
    const std::vector<std::string>& Classes() const;
    /// Every class that the training label named, with or without rows.
    const std::vector<std::string>& LabelOrder() const;
    /// The columns that it reads: after selection, those with an input that was kept.
    const std::vector<std::string>& Features() const;
    /// That of its training rows; empty if they stated none.
    const std::string& View() const;
    const Classifier& GetClassifier() const;

    // For the library's own use: these types are private.
    const Encoder& GetEncoder() const;
    const Provenance& GetProvenance() const;
    const HomeGround& GetHomeGround() const;

  private:
    /// `changed` overrules the saved params.
    static Pipeline Load(const std::filesystem::path& path, const Params& changed);

    Pipeline(Preparation preparation, std::unique_ptr<Classifier> classifier);

    std::shared_ptr<const Preparation> m_preparation;
    std::shared_ptr<const Classifier> m_classifier;
};

/// Throws if no file can hold the classifier of that name.
void RequireSavable(const std::string& model);

/// The columns, texts, classes and view that a model knows, without rows: a pattern for MatchNames.
Table LearnedBy(const Pipeline& model);

} // namespace ns3::wsn

#endif // WSN_PIPELINE_H
