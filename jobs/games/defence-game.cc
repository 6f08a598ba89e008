// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "jobs/games/game.h"

#include "ns3/wsn-leach-sensor.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace ns3::wsn
{
namespace
{

/// Those columns of the reported view that tell of a sensor's round.
std::vector<std::string>
ListReportedColumns()
{
    std::vector<std::string> names;
    const Ptr<LeachNetwork> network = CreateObject<LeachNetwork>();
    for (const Counter& counter : network->GetDeclaredCounters())
    {
        if (counter.reported)
        {
            names.push_back(counter.column.name);
        }
    }
    names.emplace_back(ENERGY_LEFT_COLUMN);
    for (const Column& column : ReportedColumns())
    {
        if (column.role == Role::Feature)
        {
            names.push_back(column.name);
        }
    }
    return names;
}

class DefenceGame : public Game
{
  public:
    DefenceGame(const std::string& scenario,
                const std::vector<std::string>& overrides,
                double falseAlarmCost,
                Notes& notes)
        : Game(scenario, overrides, notes),
          m_falseAlarmCost(falseAlarmCost)
    {
        if (!std::isfinite(falseAlarmCost) || falseAlarmCost < 0)
        {
            throw Error("the cost of a false alarm must be a number from 0 up.");
        }
        m_scenario.detection.reset();
        m_scenario.defence = {};
        m_spaces = {m_scenario.nodes, ListReportedColumns(), 2};
        m_spaces.columns.emplace_back("blacklisted");
    }

  private:
    Scenario Prepare(uint64_t seed, Notes& /*notes*/) override
    {
        m_scenario.seed = seed;
        return m_scenario;
    }

    void Attach(LeachNetwork& network) override
    {
        network.SetBlacklist({});
        network.GetReportedRecords()->TraceConnectWithoutContext(
            "Records",
            MakeCallback(&DefenceGame::OnRecords, this));
    }

    void Apply(const std::vector<double>& action, LeachNetwork& network) override
    {
        m_listed = action;
        const std::vector<std::size_t> listed =
            RowsWhere(action.size(), [&](std::size_t node) { return action[node] == 1; });
        network.SetBlacklist({listed.begin(), listed.end()});
    }

    /// The view has a row for every sensor, dead or alive, in the order of their numbers.
    void OnRecords(uint32_t /*round*/, const Table& records)
    {
        m_view = Matrix(m_spaces.players, m_spaces.columns.size());
        for (std::size_t i = 0; i < m_view.columns; ++i)
        {
            const std::string& name = m_spaces.columns[i];
            const std::vector<double>& values =
                i + 1 < m_view.columns ? records.Get(name).values : m_listed;
            const double unknown = name == "head_id" ? NO_HEAD_ID : 0;
            for (std::size_t row = 0; row < m_view.rows; ++row)
            {
                m_view.Row(row)[i] = static_cast<float>(
                    std::isnan(values[row]) ? unknown
                                            : std::clamp<double>(values[row], -FLT_MAX, FLT_MAX));
            }
        }
    }

    Turn Observe(const LeachNetwork& network, double delivery) const override
    {
        double honest = 0;
        double listed = 0;
        for (const Ptr<LeachSensor>& sensor : network.GetSensors())
        {
            if (sensor->BeganRound() && !sensor->IsCompromised())
            {
                ++honest;
                listed += m_listed[sensor->GetId()];
            }
        }
        const double share = listed / std::max(honest, 1.0);
        return {m_view, delivery - m_falseAlarmCost * share, {{"honest_blacklisted", share}}};
    }

    double m_falseAlarmCost;
    std::vector<double> m_listed; ///< [sensors]: 1 for those on this round's blacklist
    Matrix m_view;
};

} // namespace

std::unique_ptr<Game>
MakeDefenceGame(const std::string& scenario,
                const std::vector<std::string>& overrides,
                double falseAlarmCost,
                Notes& notes)
{
    return std::make_unique<DefenceGame>(scenario, overrides, falseAlarmCost, notes);
}

} // namespace ns3::wsn
