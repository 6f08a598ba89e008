// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_FEATURES_H
#define WSN_FEATURES_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-records.h"
#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

/// Whether a model may read this column. SYNTHETIC_COLUMN goes by its name, since CSV keeps no
/// roles.
bool IsFeature(const Column& column);

/// In the table's order. Throws if there are none.
std::vector<std::string> FeatureNames(const Table& table);

/// The table's VIEW_KEY; empty if it states none.
std::string ViewOf(const Table& table);

/// What to do about test rows of another view than a model's.
inline constexpr const char* TEST_ON_ONE_VIEW =
    "Train and test on one view. 'evaluate --test' and 'predict' mix them if given --mix-views.";

/// Says so if `view`, which is that of `owner`, and the table's are both stated and differ.
std::optional<std::string> WhyViewsDiffer(const Table& table,
                                          const std::string& view,
                                          const std::string& owner,
                                          const char* remedy = TEST_ON_ONE_VIEW);

/// The view that some or all of the tables state; empty if none does. Throws if two differ.
std::string SharedView(const std::vector<const Table*>& tables, const char* remedy);

/// Each of `tables` with only its label, its view, its seeds, and the features that all of them
/// have, and that `alsoIn` (which may have no rows) have too. Notes the features that it leaves
/// out, and refuses mixed views.
std::vector<Table> KeepSharedFeatures(const std::vector<Table>& tables,
                                      const std::vector<const Table*>& alsoIn,
                                      Notes& notes);

} // namespace ns3::wsn

#endif // WSN_FEATURES_H
