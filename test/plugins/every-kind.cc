// SPDX-License-Identifier: GPL-2.0-or-later

// A plug-in with one of each thing that a plug-in can add, but for an election.

#include "ns3/wsn-attack.h"
#include "ns3/wsn-judges.h"
#include "ns3/wsn-outlier-detector.h"
#include "ns3/wsn-plugin.h"

#include <cmath>

namespace ns3::wsn::test
{

/// As head it drops everything, and counts that.
class SwallowAttack : public HeadAttack
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("SwallowAttack").SetParent<Attack>().AddConstructor<SwallowAttack>();
        return tid;
    }

    std::string GetLabel() const override
    {
        return "swallow";
    }

    bool ShouldForward() override
    {
        MarkCarriedOut();
        GetSensor().Count("swallowed");
        return false;
    }
};

NS_OBJECT_ENSURE_REGISTERED(SwallowAttack);

/// It accuses those that have swallowed more packets than it allows.
class SwallowJudge : public Judge
{
  public:
    explicit SwallowJudge(ParamReader& params)
        : m_allowed(params.Read<uint32_t>("allowed", 0, 0, 1000000))
    {
    }

    Answers Assess(const Table& records) override
    {
        const std::vector<double>& swallowed = records.Get("swallowed").values;
        return AnswerByRow(records, [&](std::size_t row) { return swallowed[row] > m_allowed; });
    }

  private:
    uint32_t m_allowed;
};

/// A row is the more usual, the nearer its inputs are to 0, which is their mean.
class NormDetector : public OutlierDetector
{
    std::optional<double> Learn(const Matrix& /*normal*/,
                                uint64_t /*seed*/,
                                Notes& /*notes*/) override
    {
        return std::nullopt;
    }

    std::vector<double> Score(const Matrix& x) const override
    {
        std::vector<double> scores(x.rows);
        for (std::size_t i = 0; i < x.values.size(); ++i)
        {
            scores[i / x.columns] -= std::pow(x.values[i], 2);
        }
        return scores;
    }
};

void
CountTurn(Sensor* sensor, uint32_t /*round*/)
{
    sensor->Count("turns");
}

WSN_IDS_PLUGIN()
{
    RegisterCounter({{"swallowed", Column::Type::Integer, Role::Feature, "packets"}, true});
    RegisterCounter({{"turns", Column::Type::Integer}, false, {}, [](Sensor& sensor) {
                         sensor.TraceConnectWithoutContext("Elected",
                                                           MakeBoundCallback(&CountTurn, &sensor));
                     }});
    RegisterJudge("swallow-judge",
                  [](ParamReader& params) { return std::make_unique<SwallowJudge>(params); });
    RegisterClassifier("norm", [](ParamReader&) { return std::make_unique<NormDetector>(); });
}

} // namespace ns3::wsn::test
