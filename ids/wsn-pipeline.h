// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PIPELINE_H
#define WSN_PIPELINE_H

#include "ns3/wsn-classifier.h"
#include "ns3/wsn-labels.h"
#include "ns3/wsn-resample.h"
#include "ns3/wsn-table.h"

#include <filesystem>

namespace ns3::wsn
{

struct PipelineOptions
{
    std::string model{"random-forest"};
    Params params{};
    Task task{Task::Multiclass};
    Resampling resampling{Resampling::SmoteTomek};
    bool context{false}; ///< the rows have been through a ContextStage, and later ones must be too
    uint64_t seed{1};
};

/// From the names on the command line. An unknown one throws, with the near matches.
Task ParseTask(const std::string& name);
Resampling ParseResampling(const std::string& name);

/// Encoding, scaling, resampling and a classifier, fitted on training rows alone. Cheap to copy.
class Pipeline
{
  public:
    /// Learns LABEL_COLUMN from the table's features. Throws if it has fewer than two classes.
    static Pipeline Fit(const Table& training, const PipelineOptions& options, Notes& notes);
    static Pipeline Load(const std::filesystem::path& path);
    void Save(const std::filesystem::path& path) const;

    /// Throws unless the table, which may have no rows, has this pipeline's features and view.
    void RequireCompatible(const Table& table) const;
    /// [rows][Classes()]. Reads the feature columns only.
    Matrix PredictProbabilities(const Table& table) const;

    const PipelineOptions& Options() const;
    const std::vector<std::string>& Classes() const;
    const std::vector<std::string>& Features() const;

  private:
    struct State;
    std::shared_ptr<const State> m_state;
};

/// The most probable class of a row; of equals, the first.
std::size_t BestClass(const Matrix& probabilities, std::size_t row);

/// The rows of all the tables, with the label and the features that every one of them has, and
/// that `alsoIn` (which may have no rows) have too. Says what it left out; refuses mixed views.
Table JoinForTraining(const std::vector<Table>& tables,
                      const std::vector<const Table*>& alsoIn,
                      Notes& notes);

} // namespace ns3::wsn

#endif // WSN_PIPELINE_H
