// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DCNN_SA_PAPER_H
#define WSN_DCNN_SA_PAPER_H

// What doi:10.1371/journal.pone.0356069 states.

#include "jobs/reproduce/dcnn-sa-table.h"

namespace ns3::wsn::dcnnsa
{

/// Its batch size, heads, epochs, patience and weight decay are the networks' defaults already.
inline constexpr const char* PAPER_LEARNING_RATE = "0.0005";

/// The cleaning, selection and resampling of that case.
PipelineOptions Recipe(const Case& of);

/// On the official split of UNSW-NB15.
std::optional<double> PublishedMcc(const Case& of);

/// Why figures from these rows cannot stand beside the published ones; empty if they can.
std::string WhyNotThePapersSplit(std::size_t trainingRows, std::optional<std::size_t> testRows);

/// How models with these settings differ from the paper's, whatever the data.
Notes Departures(const Params& params);

} // namespace ns3::wsn::dcnnsa

#endif // WSN_DCNN_SA_PAPER_H
