// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/json.h"

#include <cmath>

namespace ns3::wsn
{

Json
OrNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

Json
RowsJson(const Table& table)
{
    Json rows = Json::array();
    for (std::size_t row = 0; row < table.Rows(); ++row)
    {
        Json& entry = rows.emplace_back();
        for (const Column& column : table.columns)
        {
            const double value = column.values[row];
            const bool isReal = std::isnan(value) || column.type == Column::Type::Real;
            entry[column.name] = isReal                ? Json(value)
                                 : column.IsCategory() ? Json(Show(column, row))
                                                       : Json(static_cast<int64_t>(value));
        }
    }
    return rows;
}

Json
ClassRowsJson(const ClassRowCounts& counts)
{
    Json json = Json::object();
    for (const auto& [name, rows] : counts)
    {
        json[name] = rows;
    }
    return json;
}

Json
RunFiguresJson(const NamedFigures& figures)
{
    Json json = Json::object();
    for (const auto& [name, value] : figures)
    {
        json[name] = value && *value == std::floor(*value) ? Json(static_cast<int64_t>(*value))
                                                           : Json(value);
    }
    return json;
}

void
AddFigures(Json& entry, const NamedFigures& figures)
{
    for (const auto& [name, value] : figures)
    {
        entry[name] = value;
    }
}

void
AddScores(Json& entry, const Scores& scores)
{
    entry["rows"] = scores.rows;
    AddFigures(entry, scores.Figures());
    entry["model_bytes"] = scores.modelBytes;
    entry["honest_heads"] = scores.honestHeads;
    entry["headline"] = scores.Headline().name;
    entry["positive_class"] = OrNull(scores.positiveClass);
    entry["baseline_class"] = scores.baselineClass;
    entry["confusion"] = scores.confusion;
    for (const ClassScores& one : scores.classes)
    {
        Json& json = entry["classes"][one.name];
        AddFigures(json, one.Figures());
        json["support"] = one.support;
        json["learned"] = one.learned;
    }
}

void
AddModelResult(Json& entry, const ModelResult& result)
{
    entry["fit_s"] = result.pooled.fitS;
    AddScores(entry, result.pooled.scores);
    entry["spread"] = Json::object();
    for (const Spread& spread : result.spread)
    {
        AddFigures(entry["spread"][spread.name] = {{"folds", spread.folds}}, spread.Figures());
    }
    for (const UnseenResult& unseen : result.unseen)
    {
        AddFigures(entry["unseen"][unseen.attack] = {{"rows", unseen.rows}}, unseen.Figures());
    }
    for (const SubsetResult& tested : result.subsets)
    {
        Json& own = tested.track.empty() ? entry : entry["tracks"][tested.track];
        if (!tested.track.empty())
        {
            AddScores(own, tested.scores);
        }
        own["groups"] = tested.groups;
        own["grouped_by"] = tested.groupedBy;
        for (const auto& [score, value, low, high] : tested.intervals)
        {
            own["intervals"][score] = {{"value", value}, {"low", low}, {"high", high}};
        }
    }
    entry["folds"] = Json::array();
    for (const TimedScores& fold : result.folds)
    {
        AddScores(entry["folds"].emplace_back(Json{{"fit_s", fold.fitS}}), fold.scores);
    }
    for (const FitRecord& fit : result.fits)
    {
        for (const Candidate& candidate : fit.candidates)
        {
            if (candidate.chosen)
            {
                entry["tuned"].push_back(
                    {{"params", candidate.params}, {"mean_mcc", candidate.meanMcc}});
            }
        }
    }
}

Json
PipelineOptionsJson(const PipelineOptions& options)
{
    Json json = Json::object();
    for (const PipelineOption& option : ListPipelineOptions())
    {
        if (option.HasEffect(options))
        {
            std::visit([&](const auto& value) { json[option.key] = value; }, option.get(options));
        }
    }
    return json;
}

Json
PairedTestsJson(const std::vector<PairedTest>& tests)
{
    Json json = Json::array();
    for (const PairedTest& pair : tests)
    {
        AddFigures(json.emplace_back(Json{{"model", pair.model},
                                          {"other", pair.other},
                                          {"score", pair.score},
                                          {"folds", pair.difference.count},
                                          {"differing_folds", pair.test.pairs},
                                          {"too_few_folds", pair.test.HasTooFewPairs()}}),
                   pair.Figures());
    }
    return json;
}

} // namespace ns3::wsn
