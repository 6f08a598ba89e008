// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/observation.h"

#include "ids/explain/phrases.h"
#include "ids/preprocess/signs.h"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace ns3::wsn
{
namespace
{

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

const std::string&
TextOf(const Column& column, double code)
{
    return column.categories.at(static_cast<std::size_t>(code));
}

} // namespace

Observation::Observation(const Column& column,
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

bool
Observation::IsUnusual() const
{
    if (IsSign(m_column.name) && m_value <= 0)
    {
        return false;
    }
    return m_usual ? m_value < m_usual->least || m_value > m_usual->most
                   : !(m_alikeShare > TAIL_SHARE);
}

double
Observation::Oddness() const
{
    if (!m_usual || !IsUnusual())
    {
        return 0;
    }
    const double beyond = std::max(m_usual->least - m_value, m_value - m_usual->most);
    return IsSign(m_column.name) ? 2 : beyond / (beyond + m_usual->most - m_usual->least);
}

std::string
Observation::Describe(bool reported) const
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
                           : ShowMeasure(m_column, m_usual->least, digits, false) + " to " + most);
}

std::size_t
Observation::CountDigits() const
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

} // namespace ns3::wsn
