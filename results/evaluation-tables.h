// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_EVALUATION_TABLES_H
#define WSN_EVALUATION_TABLES_H

#include "ids/evaluate/paired-test.h"
#include "results/result-store.h"

namespace ns3::wsn
{

/// A table without columns, as from a RowWriter without rows, is left out.
void StoreUnlessEmpty(const std::string& name, const Table& table, ResultStore& store);

/// The table `paired_tests`, unless there are none.
void StorePairedTests(const std::vector<PairedTest>& tests, ResultStore& store);

/// The tables `selection` and `input_importance`, unless nothing was ranked. `rankings` has each
/// fold's for every share that was kept, and the importances are those of the share `main`.
void StoreSelections(const std::map<double, std::vector<Ranking>>& rankings,
                     double main,
                     ResultStore& store);

} // namespace ns3::wsn

#endif // WSN_EVALUATION_TABLES_H
