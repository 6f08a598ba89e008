// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-judges.h"

namespace ns3::wsn
{

/// An upper bound: it reads the true labels, so all its verdicts are right.
class OracleJudge : public Judge
{
  public:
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

[[maybe_unused]] static const bool ORACLE_REGISTERED = [] {
    RegisterJudge("oracle", [](ParamReader&) { return std::make_unique<OracleJudge>(); });
    return true;
}();

} // namespace ns3::wsn
