// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_SHAPLEY_H
#define WSN_REPORT_SHAPLEY_H

#include "results/report/document.h"

// The figures of Shapley values. `output` says what they are parts of, such as "probability".

namespace ns3::wsn::doc
{

/// The most features in a figure of their importance, and in the figures below.
inline constexpr std::size_t MOST_RANKED = 15;
inline constexpr std::size_t MOST_FEATURES = 10;

/// The data has `feature`, `shap` and `shade`, which ranks the feature's value from 0 to 1.
Figure SummaryPlot(Exhibit exhibit, const std::string& output);

/// The data has one row's every `feature`, with its `value` as text and its `shap`.
Figure ForcePlot(Exhibit exhibit, const std::string& output, double base);

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_SHAPLEY_H
