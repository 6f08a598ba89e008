// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DCNN_SA_PAPER_H
#define WSN_DCNN_SA_PAPER_H

// What doi:10.1371/journal.pone.0356069 states.

#include "ns3/wsn-pipeline-options.h"
#include "ns3/wsn-statistics.h"

#include <optional>

namespace ns3::wsn::dcnnsa
{

/// The share of SHAP importance that its whole system keeps.
inline constexpr double MAIN_SHARE = 0.95;

enum class Part
{
    Models,   ///< the paper's network against the other classifiers
    Ablation, ///< with and without attention, and with and without selection
    Sweep,    ///< of the share of SHAP importance that is kept
    Form,     ///< the paper's own layers and training, with and without attention
};

/// From the name on the command line. An unknown one throws, with the near matches.
Part ParsePart(const std::string& name);
std::string NameOf(Part part);

struct Case
{
    std::string model;
    std::optional<double> share; ///< that selection keeps; nothing for all inputs
    bool paperForm{false};

    /// Such as "dcnn/shap-0.95", "dcnn/all" or "dcnn/shap-0.95/paper".
    std::string Name() const;
    /// Whether it is the paper's whole system, which is in every part.
    bool IsMain() const;
};

/// A case, in one of the parts that it belongs to.
struct Entry
{
    Part part;
    Case of;
};

/// Those of all parts. The main case is the first.
std::vector<Entry> PaperEntries();

/// The cleaning, selection and resampling of that case.
PipelineOptions Recipe(const Case& of);

/// On the official split of UNSW-NB15.
std::optional<double> PublishedMcc(const Case& of);

/// Why figures from these rows cannot stand beside the published ones; empty if they can.
std::string WhyNotThePapersSplit(std::size_t trainingRows, std::optional<std::size_t> testRows);

/// A space and a sentence on whether a feature of its system helps; empty without an interval.
std::string DescribeGain(const std::string& feature, const MeanEstimate& gain);

/// How models with these settings differ from the paper's, whatever the data.
Notes Departures(const Params& params);

} // namespace ns3::wsn::dcnnsa

#endif // WSN_DCNN_SA_PAPER_H
