// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/run/detector-scores.h"

#include "datasets/table/features.h"
#include "results/store-scores.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace ns3::wsn
{
namespace
{

/// Adds one test to the detections and to the store. Returns its verdicts.
Table
StoreTest(const Scorekeeper& keeper,
          const Scores& scores,
          std::vector<RunJob::Detection>& detections,
          ResultStore& store)
{
    const Detector& detector = keeper.GetDetector();
    const std::string& model = detector.GetModel();
    const double fitS = detector.GetFitSeconds();
    if (detections.empty() || detections.back().model != model)
    {
        detections.push_back({model, fitS, detector.GetWarmupRounds() + 1, {}});
    }
    const Table schema = keeper.GetSource().GetSchema();
    const bool live = &keeper.GetSource() == PeekPointer(detector.GetLiveSource());
    const RunJob::Test& test =
        detections.back().tests.emplace_back(RunJob::Test{live ? "" : schema.source,
                                                          ViewOf(schema),
                                                          scores,
                                                          keeper.GetScoresOnUnseenAttackers()});

    if (live && detections.back().tests.size() == 1)
    {
        // Later than the warm-up's end, if it could first train only when it retrained.
        detections.back().firstRound =
            static_cast<uint32_t>(keeper.GetVerdicts().Get("round").values.front());
    }

    const std::string subset = live ? ALL_ROWS : "replay of " + test.dataset;
    StoreScores(model, subset, fitS, scores, store);
    StoreCurves(model, subset, scores, store);
    if (test.unseenAttackers)
    {
        StoreScores(model, UNSEEN_ATTACKERS, fitS, *test.unseenAttackers, store);
    }
    if (!test.view.empty())
    {
        store.SetInfo(VIEW_KEY, test.view);
    }
    Table verdicts = keeper.GetVerdicts();
    const std::vector<double> zeros(verdicts.Rows());
    verdicts.columns.insert(
        verdicts.columns.begin(),
        {{"model", Column::Type::Category, Role::Key, "", "", {model}, zeros},
         {"subset", Column::Type::Category, Role::Key, "", "", {subset}, zeros}});
    return verdicts;
}

} // namespace

DetectorScores::DetectorScores(const std::vector<Ptr<Detector>>& detectors)
{
    for (const Ptr<Detector>& detector : detectors)
    {
        for (std::size_t test = 0; test < detector->GetTestSources().size(); ++test)
        {
            m_keepers.emplace_back(detector, test);
        }
    }
}

std::vector<RunJob::Detection>
DetectorScores::Store(uint32_t rounds, ResultStore& store, Notes& notes) const
{
    std::vector<RunJob::Detection> detections;
    Table verdicts;
    for (const Scorekeeper& keeper : m_keepers)
    {
        const Detector& detector = keeper.GetDetector();
        const std::optional<Scores> scores = keeper.GetScores();
        Notes said = detector.GetNotes();
        if (!scores && rounds <= detector.GetWarmupRounds())
        {
            said.push_back(
                fmt::format("no round was judged: the run ended with round {}, and the warm-up "
                            "takes {}. Shorten ids.warmup_rounds, or run for longer.",
                            rounds,
                            detector.GetWarmupRounds()));
        }
        std::copy_if(said.begin(), said.end(), std::back_inserter(notes), [&](const auto& note) {
            return std::count(notes.begin(), notes.end(), note) == 0;
        });
        if (scores)
        {
            verdicts.Append(StoreTest(keeper, *scores, detections, store));
        }
    }
    if (verdicts.Rows() > 0)
    {
        store.AddTable("verdicts", verdicts);
    }
    return detections;
}

} // namespace ns3::wsn
