// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCORER_H
#define WSN_SCORER_H

#include "ns3/wsn-labels.h"
#include "ns3/wsn-metrics.h"
#include "ns3/wsn-pipeline.h"

#include <optional>

namespace ns3::wsn
{

/// Gathers a model's answers batch by batch, and scores them together.
class Scorer
{
  public:
    /// Classes are matched by name. They keep the order of `labelOrder`, then that of the labels
    /// as they come.
    explicit Scorer(Task task, std::vector<std::string> labelOrder = {});

    /// `labels` are as in the records, and `probabilities` is [labels' rows][modelClasses]. A row
    /// without a label is passed over. A class that the model lacks is scored as missed.
    void Add(const Column& labels,
             const std::vector<std::string>& modelClasses,
             const Matrix& probabilities);
    /// The same for labelled records. It also scores the heads among them apart, and counts the
    /// time.
    void Add(const Table& records, const Answers& answers);

    /// Nothing if no labelled row has been added.
    std::optional<Scores> Score() const;

    const Predictions& GetPredictions() const;

  private:
    void AddRows(const Column& labels, const Answers& answers);
    /// The code of each of these classes. One that is new is added to the predictions.
    std::vector<int32_t> Codes(const std::vector<std::string>& names);

    Task m_task;
    Column m_classes;
    Predictions m_predictions;
    Predictions m_heads{{NORMAL_LABEL, ATTACK_LABEL}, {true, true}, {}, {}, {0, 2}};
    std::size_t m_timedRows{0};
    double m_seconds{0};
};

/// The pipeline's answers, with the time that they took.
Answers TimedAnswers(const Pipeline& pipeline, const Table& records);

/// The size of the file that Pipeline::Save writes; nothing if there can be none.
std::optional<std::size_t> ModelBytes(const Pipeline& pipeline);

} // namespace ns3::wsn

#endif // WSN_SCORER_H
