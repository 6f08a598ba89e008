// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PIPELINE_H
#define WSN_PIPELINE_H

#include "ns3/wsn-features.h"
#include "ns3/wsn-training-set.h"

#include <filesystem>

namespace ns3::wsn
{

/// Cleaning, encoding, selection, resampling and a classifier, fitted on training rows alone.
/// Copies share the classifier.
class Pipeline
{
  public:
    static constexpr int FORMAT_VERSION = 1;

    /// Learns LABEL_COLUMN from the table's features. Throws if it has fewer than two classes.
    static Pipeline Fit(const Table& training, const PipelineOptions& options, Notes& notes);
    /// The same, from rows that several models share.
    static Pipeline Fit(const TrainingSet& training, const ModelChoice& model, Notes& notes);
    static Pipeline Load(const std::filesystem::path& path);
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
    const Encoder& GetEncoder() const;
    const Classifier& GetClassifier() const;
    const Provenance& GetProvenance() const;

  private:
    Preparation m_preparation;
    std::shared_ptr<const Classifier> m_classifier;
};

/// The columns, texts, classes and view that a model knows, without rows: a pattern for MatchNames.
Table LearnedBy(const Pipeline& model);

/// The most probable class of a row; of equals, the first.
std::size_t BestClass(const Matrix& probabilities, std::size_t row);

} // namespace ns3::wsn

#endif // WSN_PIPELINE_H
