// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_JSON_H
#define WSN_JSON_H

#include "ids/evaluate/paired-test.h"
#include "jobs/job-output.h"
#include "jobs/learning-data.h"

#include <optional>

// The JSON of what several jobs have in common.

namespace ns3::wsn
{

template <typename T>
Json
OrNull(const std::optional<T>& value)
{
    return value ? Json(*value) : Json();
}

/// Null for an empty text.
Json OrNull(const std::string& text);

/// An object for each row.
Json RowsJson(const Table& table);

Json ClassRowsJson(const ClassRows& counts);

/// A whole number is written without a point.
Json RunFiguresJson(const NamedFigures& figures);

/// These add their keys to `entry`, after those that it has. An undefined figure is null.
void AddFigures(Json& entry, const NamedFigures& figures);
void AddScores(Json& entry, const Scores& scores);
/// `fit_s`, the pooled scores, `spread`, `folds`, and with tuning `tuned`.
void AddModelResult(Json& entry, const ModelResult& result);

/// Those that have an effect, by their keys.
Json PipelineOptionsJson(const PipelineOptions& options);

Json PairedTestsJson(const std::vector<PairedTest>& tests);

} // namespace ns3::wsn

#endif // WSN_JSON_H
