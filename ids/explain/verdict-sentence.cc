// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/verdict-sentence.h"

#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "ids/explain/observation.h"
#include "ids/explain/peers.h"
#include "ids/explain/phrases.h"
#include "ids/explain/shapley.h"

#include "ns3/wsn-records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t MOST_REASONS = 3;
/// A feature is named as a reason only if its value is at least this share of the largest.
constexpr double LEAST_WEIGHT = 0.1;

/// One node's row, beside the honest rows of its role.
class PeerComparison
{
  public:
    /// Without a normal class, `honest` has rows of every class.
    PeerComparison(const Table& table, const Table& honest, std::size_t row, bool hasNormal)
        : m_table(table),
          m_honest(honest),
          m_row(row),
          m_reported(table.Find(REPORTED_COLUMN))
    {
        const std::string role(NodeRoles(table).Of(row));
        const NodeRoles roles(honest);
        m_peers =
            RowsWhere(honest.Rows(), [&](std::size_t other) { return roles.Of(other) == role; });
        m_peerName = (!hasNormal ? "all " : role == "rows" ? "normal " : "honest ") + role;
    }

    /// Of these features, the first few that are unusual. It is empty if none is.
    std::string DescribeUnusual(const std::vector<std::string>& features) const
    {
        std::vector<std::string> reasons;
        for (std::size_t i = 0; i < features.size() && reasons.size() < MOST_REASONS; ++i)
        {
            // A lost report leaves many values missing, and is one reason.
            const Column& own = m_table.Get(features[i]);
            const bool unreported = std::isnan(own.values[m_row]) && m_reported != nullptr &&
                                    m_reported->values[m_row] == 0;
            const Observation seen = Observe(unreported ? *m_reported : own);
            std::string reason = seen.IsUnusual() ? seen.Describe(m_reported != nullptr) : "";
            if (!reason.empty() && !IsAmong(reason, reasons))
            {
                reasons.push_back(std::move(reason));
            }
        }
        return fmt::to_string(fmt::join(reasons, " "));
    }

    /// The oddest of the things that the node did.
    std::string DescribeOddities() const
    {
        std::multimap<double, std::string, std::greater<>> oddestFirst;
        for (const Column& column : m_table.columns)
        {
            if (const double odd = IsConduct(column.name) ? Observe(column).Oddness() : 0; odd > 0)
            {
                oddestFirst.emplace(odd, column.name);
            }
        }
        if (oddestFirst.empty())
        {
            return fmt::format("None of the values that were compared is unusual by itself for {}.",
                               m_peerName);
        }
        return "This sets it apart, though the detector may have gone by other things: " +
               DescribeUnusual(
                   Transformed(oddestFirst, [](const auto& one) { return one.second; }));
    }

  private:
    Observation Observe(const Column& column) const
    {
        return {column, m_row, m_honest, m_peers, m_peerName};
    }

    const Table& m_table;
    const Table& m_honest;
    std::size_t m_row;
    const Column* m_reported;
    std::vector<std::size_t> m_peers;
    std::string m_peerName;
};

std::string
DescribeChance(double probability)
{
    return fmt::format("{:.0f}%", 100 * std::max(probability, 0.0));
}

std::string
StateVerdict(const Answers& answers, std::size_t row, const std::string& subject)
{
    const std::size_t label = answers.VerdictOn(row);
    const std::string& name = answers.classes[label];
    // Without a normal class, nothing says which verdicts are alarms.
    if (!HasNormal(answers.classes))
    {
        return fmt::format("{} was classed as {}, with a chance of {}.",
                           subject,
                           name,
                           DescribeChance(answers.probabilities.Row(row)[label]));
    }
    const double attack = 1 - answers.ChanceOfNormal(row);
    return fmt::format(
        "{} was {}. The model put the chance of an attack at {}{}.",
        subject,
        IsNormal(name)          ? "not flagged"
        : name == ATTACK_LABEL  ? "flagged"
        : name == UNKNOWN_LABEL ? "flagged for an attack that the model cannot name"
                                : "flagged as " + name,
        DescribeChance(attack),
        IsNormal(name) && attack > 0.5 ? ", but found no single attack likelier than normal" : "");
}

} // namespace

std::string
DescribeVerdict(const Table& table,
                const Table& honest,
                const Explanation& explanation,
                std::size_t i,
                const std::string& subject)
{
    const std::vector<std::string>& classes = explanation.classes;
    Answers answer{classes, Matrix(1, classes.size())};
    std::copy_n(explanation.probabilities.Row(i), classes.size(), answer.probabilities.Row(0));
    std::string verdict = StateVerdict(answer, 0, subject);
    if (!answer.IsAlarm(0))
    {
        return verdict;
    }
    const std::vector<double> values = explanation.ValuesOf(i, answer.VerdictOn(0));
    const std::vector<std::size_t> order = LargestFirst(values);
    std::vector<std::string> weighty;
    for (const std::size_t feature : order)
    {
        if (values[feature] > 0 && values[feature] >= LEAST_WEIGHT * values[order.front()])
        {
            weighty.push_back(explanation.features[feature]);
        }
    }
    const PeerComparison comparison(table, honest, explanation.rows[i], HasNormal(classes));
    const std::string reasons = comparison.DescribeUnusual(weighty);
    return verdict + " " + (reasons.empty() ? comparison.DescribeOddities() : reasons);
}

std::string
DescribeUnexplained(const Table& table,
                    const Table& honest,
                    const Answers& answers,
                    std::size_t row,
                    const std::string& subject)
{
    return StateVerdict(answers, row, subject) + " " +
           PeerComparison(table, honest, row, true).DescribeOddities();
}

} // namespace ns3::wsn
