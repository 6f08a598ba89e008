// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_MODEL_H
#define WSN_REPORT_MODEL_H

#include "results/report/pages.h"

namespace ns3::wsn::doc
{

/// More would not be legible in one figure.
inline constexpr std::size_t MOST_PLOTTED_CLASSES = 12;

/// One model's headline, costs, confusion matrix, and scores by class and over the folds; in whole,
/// also its curves and training. `tested` says on which rows, if that needs saying.
Section ModelSection(const StoredResults& results,
                     const std::string& model,
                     const std::string& subset,
                     Detail detail,
                     const std::string& tested = "");

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_MODEL_H
