// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FIGURES_H
#define WSN_FIGURES_H

#include "ns3/wsn-statistics.h"

#include <string>
#include <utility>

// What is known of a score, or of a run's figure, from its name.

namespace ns3::wsn
{

/// Figures under the names that they have in JSON and SQLite. Empty where undefined.
using NamedFigures = std::vector<std::pair<std::string, std::optional<double>>>;

/// Nothing if it is undefined, or is not among them.
std::optional<double> FindFigure(const NamedFigures& figures, const std::string& name);

/// The values that a figure can take. Some limits, such as the number of sensors, are among the
/// figures `beside` it.
ValueRange RangeOf(const std::string& name, const NamedFigures& beside = {});

/// For the time until an event, the figure that says how long a run without the event waited for
/// it. Empty for any other figure.
std::string CensoringTimeOf(const std::string& name);

/// The score that leads wherever a detector's result is shown.
struct HeadlineScore
{
    std::string name;
    std::string label;
    std::optional<double> value;
    /// That of always answering the commonest class. Nothing with one class in the truth.
    std::optional<double> baseline;
};

/// Macro-F1, or MCC if Scores::twoClasses. Neither is defined with one class in the truth; then it
/// is the false-positive rate if that class is normal, and otherwise the accuracy.
HeadlineScore HeadlineOf(const NamedFigures& scores, bool twoClasses);

} // namespace ns3::wsn

#endif // WSN_FIGURES_H
