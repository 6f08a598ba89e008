// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_JSON_H
#define WSN_JSON_H

#include "ids/evaluate/paired-test.h"
#include "jobs/job-output.h"
#include "jobs/learning-data.h"

#include <optional>

// The JSON of what several jobs have in common.

/// An empty optional is null.
template <typename T>
struct nlohmann::adl_serializer<std::optional<T>>
{
    template <typename AnyJson>
    static void to_json(AnyJson& to, const std::optional<T>& from)
    {
        to = from ? AnyJson(*from) : AnyJson();
    }

    static void from_json(const json& from, std::optional<T>& to)
    {
        to = from.is_null() ? std::nullopt : std::optional(from.get<T>());
    }
};

namespace ns3::wsn
{

/// Null for an empty text.
Json OrNull(const std::string& text);

/// An object for each row.
Json RowsJson(const Table& table);

Json ClassRowsJson(const ClassRowCounts& counts);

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
