// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_RUN_H
#define WSN_REPORT_RUN_H

#include "results/report/pages.h"
#include "results/run-figures.h"

// The parts of a run's document.

namespace ns3::wsn::doc
{

/// So that at most `most` of `count` are left.
std::size_t StrideFor(std::size_t count, std::size_t most);

/// Whether the job ran all the arms of a comparison.
bool HasArms(const StoredResults& results);

/// For a column of the figure's values.
Heading HeadingOf(const RunFigure& figure);

/// The records of each label, of a run or a sweep. It is empty if the file does not have them.
Tabular LabelsTable(const StoredResults& results);

// Sensor by sensor. `detector` is empty if none judged the running network.

Section FieldSection(const StoredResults& results, const std::string& detector);
Section SensorsSection(const StoredResults& results);

// The whole network over time.

Section ComparisonSection(const StoredResults& results, Detail detail);
Section TimeSection(const StoredResults& results);
Section LossSection(const StoredResults& results);

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_RUN_H
