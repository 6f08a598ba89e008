// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_DETECTION_H
#define WSN_REPORT_DETECTION_H

#include "results/report/stored-results.h"

// What several pages say of detectors.

namespace ns3::wsn::report
{

/// The score that leads: macro-F1, or MCC for two classes.
struct Headline
{
    Headline(const StoredResults& results, const std::string& model, const std::string& subset);

    /// Such as "a macro-F1 of 0.9903, against 0.1604 for always answering 'normal'".
    std::string Describe(const Row& scores) const;
    double Baseline(const Row& scores) const;

    std::string column; ///< of `scores`
    std::string label;
};

Row ScoresOf(const StoredResults& results, const std::string& model, const std::string& subset);

/// Every model on every subset but the folds.
Grid ScoresGrid(const StoredResults& results);

/// One model's confusion matrix, curves, scores by class and training.
Section ModelSection(const StoredResults& results,
                     const std::string& model,
                     const std::string& subset,
                     const std::string& title);

/// These are empty if the job did no such thing.
Grid PairedTestsGrid(const StoredResults& results);
Section TuningSection(const StoredResults& results);
Section SelectionSection(const StoredResults& results);

/// The first fold's rows of each class, before and after resampling, and every fold's.
Section ClassCountsSection(const StoredResults& results);

} // namespace ns3::wsn::report

#endif // WSN_REPORT_DETECTION_H
