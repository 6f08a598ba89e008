// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/verdict-sentence.h"

#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/names.h"
#include "ids/explain/peers.h"
#include "ids/explain/phrases.h"
#include "ids/explain/shapley.h"
#include "ids/preprocess/signs.h"

#include "ns3/wsn-records.h"
#include "ns3/wsn-statistics.h"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t MOST_REASONS = 3;
/// A feature is named as a reason only if its value is at least this share of the largest.
constexpr double LEAST_WEIGHT = 0.1;
/// The usual range of a feature leaves out this share of the peers at each end.
constexpr double TAIL_SHARE = 0.05;
constexpr std::size_t LEAST_PEERS = 3;

constexpr std::size_t USUAL_DIGITS = 3;
constexpr std::size_t MOST_DIGITS = 15;

/// With that many significant digits, or with all the digits before the point.
std::string
ShowMeasure(const Column& column, double value, std::size_t digits, bool withUnit)
{
    const bool isShare = boost::ends_with(column.name, "_share") && FindPhrase(column.name, 1);
    value *= isShare ? 100 : 1;
    const std::size_t whole = fmt::formatted_size("{:.0f}", std::abs(value));
    const bool hasUnit = withUnit && !column.unit.empty() &&
                         (column.unit != "packets" || !FindPhrase(column.name, 1));
    return fmt::format("{:.{}g}{}",
                       value + 0.0,
                       std::clamp(whole, digits - (isShare ? 1 : 0), MOST_DIGITS),
                       isShare   ? "%"
                       : hasUnit ? " " + column.unit
                                 : "");
}

/// One feature of a node, beside that of its peers.
class Observation
{
  public:
    /// `peers` are rows of `honest`, and are called `peerName`.
    Observation(const Column& column,
                std::size_t row,
                const Table& honest,
                const std::vector<std::size_t>& peers,
                std::string peerName)
        : m_column(column),
          m_value(column.values[row]),
          m_peerName(std::move(peerName))
    {
        const Column* theirs = honest.Find(column.name);
        std::vector<double> known;
        double alike = 0;
        for (const std::size_t peer : theirs ? peers : std::vector<std::size_t>())
        {
            const double value = theirs->values[peer];
            known.insert(known.end(), std::isnan(value) ? 0 : 1, value);
            alike += std::isnan(value) || std::isnan(m_value)
                         ? std::isnan(value) && std::isnan(m_value)
                         : column.IsCategory() && TextOf(*theirs, value) == TextOf(column, m_value);
        }
        if (column.IsCategory() || std::isnan(m_value))
        {
            m_alikeShare = peers.size() >= LEAST_PEERS ? alike / peers.size() : NAN;
        }
        else if (known.size() >= LEAST_PEERS)
        {
            m_usual = {ValueAtShare(known, TAIL_SHARE), ValueAtShare(known, 1 - TAIL_SHARE)};
        }
    }

    /// It is so too if there are no peers to compare with.
    bool IsUnusual() const
    {
        if (IsSign(m_column.name) && m_value <= 0)
        {
            return false;
        }
        return m_usual ? m_value < m_usual->least || m_value > m_usual->most
                       : !(m_alikeShare > TAIL_SHARE);
    }

    /// How far a number lies outside the usual range, from 0 to 1. A sign comes before all others.
    double Oddness() const
    {
        if (!m_usual || !IsUnusual())
        {
            return 0;
        }
        const double beyond = std::max(m_usual->least - m_value, m_value - m_usual->most);
        return IsSign(m_column.name) ? 2 : beyond / (beyond + m_usual->most - m_usual->least);
    }

    std::string Describe(bool reported) const
    {
        const std::string meaning =
            m_column.description.empty() ? "" : " (" + m_column.description + ")";
        if (m_column.IsCategory() || std::isnan(m_value))
        {
            return fmt::format(
                "Its {}{} is {}{}.",
                m_column.name,
                meaning,
                std::isnan(m_value) ? "missing" : "'" + TextOf(m_column, m_value) + "'",
                std::isnan(m_alikeShare)
                    ? ""
                    : fmt::format(", as in {:.0f}% of {}", 100 * m_alikeShare, m_peerName));
        }
        const std::size_t digits = CountDigits();
        const std::string number = ShowMeasure(m_column, m_value, digits, true);
        const char* phrase = FindPhrase(m_column.name, m_value, reported);
        if (phrase != nullptr && !boost::contains(phrase, "{}"))
        {
            return phrase + (m_usual ? ", unlike " + m_peerName + "." : ".");
        }
        static const std::regex PLURAL_OF_ONE(R"( 1 ((?:data |new )?\w+)s\b)");
        const std::string deed = std::regex_replace(
            phrase != nullptr ? fmt::format(fmt::runtime(phrase), number)
                              : fmt::format("Its {}{} is {}", m_column.name, meaning, number),
            PLURAL_OF_ONE,
            phrase != nullptr ? " 1 $1" : "$&");
        if (!m_usual || m_column.name == "channel_loss_share") // which is 0 without a shortfall
        {
            return deed + ".";
        }
        const std::string most = ShowMeasure(m_column, m_usual->most, digits, true);
        return fmt::format("{}; for {} that is usually {}.",
                           deed,
                           m_peerName,
                           ShowMeasure(m_column, m_usual->least, digits, true) == most
                               ? most
                               : ShowMeasure(m_column, m_usual->least, digits, false) + " to " +
                                     most);
    }

  private:
    static const std::string& TextOf(const Column& column, double code)
    {
        return column.categories.at(static_cast<std::size_t>(code));
    }

    /// USUAL_DIGITS, or more if that is needed to show that the value lies outside the range.
    std::size_t CountDigits() const
    {
        const double edge = m_usual ? std::clamp(m_value, m_usual->least, m_usual->most) : m_value;
        std::size_t digits = USUAL_DIGITS;
        while (edge != m_value && digits < MOST_DIGITS &&
               ShowMeasure(m_column, edge, digits, false) ==
                   ShowMeasure(m_column, m_value, digits, false))
        {
            ++digits;
        }
        return digits;
    }

    const Column& m_column;
    double m_value;
    std::string m_peerName;
    std::optional<ValueRange> m_usual; ///< of a number
    double m_alikeShare{NAN};          ///< of a text or a missing value: the peers that have it too
};

/// One node's row, beside the honest rows of its role.
class Comparison
{
  public:
    /// Without a normal class, `honest` has rows of every class.
    Comparison(const Table& table, const Table& honest, std::size_t row, bool hasNormal)
        : m_table(table),
          m_honest(honest),
          m_row(row),
          m_reported(table.Find(REPORTED_COLUMN))
    {
        const std::string role = NameOfPeers(table, row);
        m_peers = RowsWhere(honest.Rows(),
                            [&](std::size_t other) { return NameOfPeers(honest, other) == role; });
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
            if (seen.IsUnusual() && !IsAmong(seen.Describe(m_reported != nullptr), reasons))
            {
                reasons.push_back(seen.Describe(m_reported != nullptr));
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
StateVerdict(const std::vector<std::string>& classes,
             const float* chances,
             const std::string& subject)
{
    const std::size_t label = std::max_element(chances, chances + classes.size()) - chances;
    const std::string& name = classes[label];
    const auto normal = std::find_if(classes.begin(), classes.end(), IsNormal);
    if (normal == classes.end()) // nothing then says which classes are alarms
    {
        return fmt::format("{} was classed as {}, with a chance of {}.",
                           subject,
                           name,
                           DescribeChance(chances[label]));
    }
    const double attack = 1 - chances[normal - classes.begin()];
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
    const std::size_t label = BestClass(explanation.probabilities, i);
    std::string verdict = StateVerdict(classes, explanation.probabilities.Row(i), subject);
    if (IsNormal(classes[label]))
    {
        return verdict;
    }
    const std::vector<double> values = explanation.ValuesOf(i, label);
    const std::vector<std::size_t> order = LargestFirst(values);
    std::vector<std::string> weighty;
    for (const std::size_t feature : order)
    {
        if (values[feature] > 0 && values[feature] >= LEAST_WEIGHT * values[order.front()])
        {
            weighty.push_back(explanation.features[feature]);
        }
    }
    const Comparison comparison(table,
                                honest,
                                explanation.rows[i],
                                std::any_of(classes.begin(), classes.end(), IsNormal));
    const std::string reasons = comparison.DescribeUnusual(weighty);
    return verdict + " " + (reasons.empty() ? comparison.DescribeOddities() : reasons);
}

std::string
DescribeUnexplained(const Table& table,
                    const Table& honest,
                    std::size_t row,
                    const std::vector<std::string>& classes,
                    const float* chances,
                    const std::string& subject)
{
    return StateVerdict(classes, chances, subject) + " " +
           Comparison(table, honest, row, true).DescribeOddities();
}

} // namespace ns3::wsn
