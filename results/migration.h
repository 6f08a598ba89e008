// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MIGRATION_H
#define WSN_MIGRATION_H

#include "results/stored-results.h"

// The files of wsn-ids 0.1 do not state their kind, and lack some columns.

namespace ns3::wsn
{

/// Empty if no job stores these keys in `info`.
std::string InferKind(const StoredResults& old);

/// Adds what the file lacks, to a copy of it: its kind, the meanings of its records'
/// columns, and later columns, which are left NULL.
void Migrate(const StoredResults& old, SQLite::Database& copy);

/// In `info`, if macro-F1 also counts a class without rows that the model named in error.
inline constexpr const char* EMPTY_CLASSES_KEY = "macro_f1_counts_empty_classes";

} // namespace ns3::wsn

#endif // WSN_MIGRATION_H
