// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-judges.h"

namespace ns3::wsn
{

/// An upper bound: it reads the true labels, so all its verdicts are right.
class OracleJudge : public Judge
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::wsn::OracleJudge")
                                      .SetParent<Judge>()
                                      .SetGroupName("WsnIds")
                                      .AddConstructor<OracleJudge>();
        return tid;
    }

    std::string GetName() const override
    {
        return "oracle";
    }

    bool SeesTruth() const override
    {
        return true;
    }

    Answers Assess(const Table& records) override
    {
        const Column& labels = LabelsOf(records);
        return AnswerByRow(records, [&](std::size_t row) { return IsAttackRow(labels, row); });
    }
};

NS_OBJECT_ENSURE_REGISTERED(OracleJudge);

} // namespace ns3::wsn
