// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LEARNING_DATA_H
#define WSN_LEARNING_DATA_H

#include "datasets/layouts/labels.h"
#include "ids/preprocess/role-choices.h"
#include "results/report/document.h"

#include "ns3/wsn-pipeline-options.h"
#include "ns3/wsn-table-io.h"

namespace ns3::wsn
{

class Pipeline;

/// Recorded files, and what to take from them.
struct DataSource
{
    Paths paths{};
    std::string label{};                ///< as in ReadOptions
    std::vector<std::string> classes{}; ///< empty for all of them
    bool mixViews{false};               ///< a model may be tested on another view than its own
    /// Adds a last column without a name, which no fold or model reads: each row's number from 1,
    /// counted before the classes are chosen.
    bool numbered{false};
    RoleChoices roles{};  ///< for training rows
    bool realRows{false}; ///< see REAL_ROWS_KEY

    /// All files that a job reads: these, and the `others`.
    Paths FilesWith(const Paths& others) const;
};

/// As ReadTrainingRows, but with or without a label.
Table ReadRows(const DataSource& source, bool context, Notes& notes);

/// The rows of the chosen classes, each of which must have some.
Table ReadTrainingRows(const DataSource& source,
                       PipelineOptions options,
                       Notes& notes,
                       const std::vector<ModelChoice>& others = {});

/// Those of other files, which are read as `source` is, but need not have every class. They are
/// spelt as `training` is, and their columns take its roles.
Table ReadTestRows(const Paths& paths,
                   const DataSource& source,
                   const Table& training,
                   const PipelineOptions& options,
                   Notes& notes);

/// As ReadTrainingRows, but as that model needs them, and with or without a label.
Table ReadRowsFor(const Pipeline& model, const DataSource& source, Notes& notes);

/// The view to name beside scores on these rows: their own, or "mixed" if the model's is another.
std::string ViewOfScores(const Table& tested);

doc::Tabular ClassRowsTable(const ClassRowCounts& counts);

} // namespace ns3::wsn

#endif // WSN_LEARNING_DATA_H
