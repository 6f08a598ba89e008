// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_PAGES_H
#define WSN_REPORT_PAGES_H

#include "results/report/stored-results.h"

namespace ns3::wsn::report
{

/// The page for whichever job stored the results, down to the command that repeats it.
Document Compose(const StoredResults& results);

// What is particular to each job.

Document RunPage(const StoredResults& results);
Document SweepPage(const StoredResults& results);
Document EvaluatePage(const StoredResults& results);
Document ExplainPage(const StoredResults& results);
Document MlstlPage(const StoredResults& results);
Document DcnnSaPage(const StoredResults& results);

} // namespace ns3::wsn::report

#endif // WSN_REPORT_PAGES_H
