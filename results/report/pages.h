// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PAGES_H
#define WSN_PAGES_H

#include "results/report/document.h"
#include "results/stored-results.h"

namespace ns3::wsn::doc
{

/// Describes the results of whichever job stored them. The whole document goes down to the command
/// that repeats the job.
Document Compose(const StoredResults& results, Detail detail);

} // namespace ns3::wsn::doc

#endif // WSN_PAGES_H
