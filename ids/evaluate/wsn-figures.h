// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FIGURES_H
#define WSN_FIGURES_H

#include "ns3/wsn-statistics.h"

#include <optional>
#include <string>
#include <utility>

// What is known of a score from its name.

namespace ns3::wsn
{

/// Figures under the names that they have in JSON and SQLite. Empty where undefined.
using NamedFigures = std::vector<std::pair<std::string, std::optional<double>>>;

/// Nothing if it is undefined, or is not among them.
std::optional<double> FindFigure(const NamedFigures& figures, const std::string& name);

/// The values that a score can take.
ValueRange RangeOf(const std::string& name);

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
