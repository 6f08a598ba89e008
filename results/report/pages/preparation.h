// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_PREPARATION_H
#define WSN_REPORT_PREPARATION_H

#include "results/report/pages.h"

namespace ns3::wsn::doc
{

/// What each fold did before it fitted a model: resampling, selection and tuning, as far as the job
/// did them.
void AddPreparation(const StoredResults& results, Document& document);

} // namespace ns3::wsn::doc

#endif // WSN_REPORT_PREPARATION_H
