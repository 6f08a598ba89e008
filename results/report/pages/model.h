// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_MODEL_H
#define WSN_REPORT_MODEL_H

#include "results/report/stored-results.h"

namespace ns3::wsn::report
{

/// More would not be legible in one figure.
inline constexpr std::size_t MOST_PLOTTED_CLASSES = 12;

/// One model's confusion matrix, curves, scores by class and training.
Section ModelSection(const StoredResults& results,
                     const std::string& model,
                     const std::string& subset);

} // namespace ns3::wsn::report

#endif // WSN_REPORT_MODEL_H
