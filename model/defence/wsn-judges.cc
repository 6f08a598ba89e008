// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-judges.h"

#include "model/network/named-types.h"

#include <algorithm>

namespace ns3::wsn
{
namespace
{

void
AccuseByVerdicts(const RecordSource* live,
                 Quarantine* quarantine,
                 const RecordSource* source,
                 const Table& records,
                 const Answers& answers)
{
    const auto normal = std::find_if(answers.classes.begin(), answers.classes.end(), IsNormal);
    if (source != live || normal == answers.classes.end())
    {
        return;
    }
    const std::vector<double>& nodes = records.Get("node").values;
    for (std::size_t row = 0; row < nodes.size(); ++row)
    {
        const double margin =
            1.0 - 2.0 * answers.probabilities.Row(row)[normal - answers.classes.begin()];
        if (margin > 0)
        {
            quarantine->Accuse(static_cast<uint32_t>(nodes[row]), margin);
        }
    }
}

} // namespace

NS_OBJECT_ENSURE_REGISTERED(Judge);

TypeId
Judge::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::wsn::Judge").SetParent<Object>().SetGroupName("WsnIds");
    return tid;
}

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
Judge::CanLearnFrom(const Table& /*training*/) const
{
    return true;
}

void
Judge::Learn(const Table& /*training*/, Notes& /*notes*/)
{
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

std::map<std::string, TypeId>
FindJudgeTypes()
{
    return FindTypesByName(&Judge::GetName);
}

std::vector<ModelChoice>
ChooseJudges(const std::vector<std::string>& names, const Params& params)
{
    std::vector<std::string> judges;
    for (const auto& [name, type] : FindJudgeTypes())
    {
        judges.push_back(name);
    }
    return ChooseModels(names, params, judges);
}

void
LetDetectorJudge(Ptr<Detector> detector, Ptr<Quarantine> quarantine)
{
    const RecordSource* live = PeekPointer(detector->GetLiveSource());
    detector->TraceConnectWithoutContext(
        "Judged",
        MakeBoundCallback(&AccuseByVerdicts, live, PeekPointer(quarantine)));
}

} // namespace ns3::wsn
