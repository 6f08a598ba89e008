// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/defence/detector-checks.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/match-names.h"
#include "ids/preprocess/derivation.h"
#include "ids/provenance/provenance.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// A network's rows are labelled by name, and all that is not judged normal stands accused.
void
RequireFitForNetwork(const std::vector<Table>& learned, Task task, bool warmsUp)
{
    bool knowsNormal = warmsUp || learned.empty();
    for (const Table& table : learned)
    {
        const std::vector<std::string>& classes = LabelsOf(table).categories;
        knowsNormal = knowsNormal || HasNormal(classes);
        if (task == Task::Multiclass && std::any_of(classes.begin(), classes.end(), IsClassCode))
        {
            throw Error(fmt::format("{} has class codes, and the network's attacks have names. "
                                    "Write its labels as names, or learn the binary task.",
                                    table.source));
        }
    }
    if (!knowsNormal)
    {
        throw Error(fmt::format("{} has no class '{}', so the detector would accuse every sensor. "
                                "Give that name to the class of honest rows.",
                                learned.front().source,
                                NORMAL_LABEL));
    }
}

} // namespace

void
CheckAgainstModel(DetectorData& data,
                  const Table& live,
                  const Pipeline& model,
                  const std::string& file)
{
    Table learned = LearnedBy(model);
    learned.source = file;
    for (std::optional<Table>& test : data.tests)
    {
        test ? MatchNames(*test, learned)
             : RequireFitForNetwork({learned}, model.Options().task, false);
        const Table& given = test ? *test : live;
        const Table rows = Derivation(model.Options()).Apply(given);
        RequireScorable(rows, model.GetProvenance(), file);
        model.RequireCompatible(rows);
    }
}

void
CheckAgainstTraining(DetectorData& data,
                     const Table& live,
                     Task task,
                     const TrainingSchedule& schedule)
{
    if (data.training.empty() && schedule.warmupRounds == 0)
    {
        throw Error("the detector has nothing to learn from. Give it warm-up rounds, a dataset or "
                    "a model to load.");
    }
    for (std::optional<Table>& test : data.tests)
    {
        if (!test)
        {
            RequireFitForNetwork(data.training, task, schedule.warmupRounds > 0);
        }
        const Table& rows = test ? *test : live;
        for (const Table& dataset : data.training)
        {
            if (test)
            {
                MatchNames(*test, dataset);
            }
            RequireScorable(rows, Provenance::Against(dataset, task, rows), dataset.source);
        }
        if (test && schedule.UsesNetwork())
        {
            RequireScorable(rows, Provenance::Against(live, task, rows), "the warm-up");
        }
    }
}

void
CheckUntrained(const DetectorData& data)
{
    for (const std::optional<Table>& test : data.tests)
    {
        if (test)
        {
            RequireScorable(*test);
        }
    }
}

} // namespace ns3::wsn
