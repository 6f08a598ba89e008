// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-judges.h"

#include "datasets/table/lists.h"
#include "ids/models/model-registry.h"
#include "ids/models/python-models.h"
#include "model/defence/pipeline-judge.h"

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// It is made on first use, so that judges can register before main().
ModelRegistry<JudgeFactory>&
JudgeRegistry()
{
    static ModelRegistry<JudgeFactory> registry;
    return registry;
}

} // namespace

void
Judge::RequireCompatible(const Table& /*schema*/) const
{
}

bool
Judge::Learns() const
{
    return false;
}

bool
Judge::NeedsLabels() const
{
    return true;
}

bool
Judge::CanLearnFrom(const Table& /*training*/) const
{
    return true;
}

void
Judge::Learn(const Table& /*training*/, Notes& /*notes*/)
{
}

bool
Judge::IsStateful() const
{
    return false;
}

Task
Judge::GetTask() const
{
    return Task::Binary;
}

bool
Judge::SeesTruth() const
{
    return false;
}

const Pipeline*
Judge::GetPipeline() const
{
    return nullptr;
}

Answers
Judge::AnswerByRow(const Table& records, const std::function<double(std::size_t)>& chance)
{
    Matrix probabilities(records.Rows(), 2);
    for (std::size_t row = 0; row < records.Rows(); ++row)
    {
        float* both = probabilities.Row(row);
        both[1] = static_cast<float>(chance(row));
        both[0] = 1 - both[1];
    }
    return {{NORMAL_LABEL, ATTACK_LABEL}, std::move(probabilities)};
}

void
RegisterJudge(const std::string& name, JudgeFactory create)
{
    JudgeRegistry().Add(name, std::move(create));
}

std::vector<std::string>
JudgeNames()
{
    return JudgeRegistry().Names();
}

bool
IsJudge(const std::string& name)
{
    ImportIfPython(name);
    return JudgeRegistry().Has(name);
}

const JudgeFactory&
FindJudgeFactory(const std::string& name)
{
    return JudgeRegistry().Get(name);
}

std::unique_ptr<Judge>
CreateJudge(const PipelineOptions& options)
{
    ChooseJudges({options.model}, options.params);
    ParamReader params(options.model, options.params);
    return IsJudge(options.model) ? FindJudgeFactory(options.model)(params)
                                  : std::make_unique<PipelineJudge>(options);
}

std::vector<ModelChoice>
ChooseJudges(const std::vector<std::string>& names, const Params& params)
{
    std::for_each(names.begin(), names.end(), ImportIfPython);
    OtherModels judges;
    for (const std::string& name : JudgeNames())
    {
        judges[name] = FindJudgeFactory(name);
    }
    return ChooseModels(names, params, judges);
}

Table
ClusterEdges(const Table& records)
{
    const Table standard = EmptyRecords();
    Table edges;
    for (const char* name : {"run", "round", "node", "head_id"})
    {
        edges.columns.push_back(records.Find(name) != nullptr ? records.Get(name)
                                                              : standard.Get(name));
    }
    edges.Get("run").values.resize(records.Rows());
    const std::vector<double>& heads = edges.Get("head_id").values;
    const std::vector<double>& nodes = edges.Get("node").values;
    return edges.Select(RowsWhere(heads.size(), [&](std::size_t row) {
        return heads[row] > NO_HEAD_ID && heads[row] != nodes[row];
    }));
}

} // namespace ns3::wsn
