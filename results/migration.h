// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MIGRATION_H
#define WSN_MIGRATION_H

#include "results/stored-results.h"

// The files of wsn-ids 0.1 do not state their kind, and lack some columns.

namespace ns3::wsn
{

/// Empty if no job stores these keys in `info`.
std::string InferKind(const StoredResults& old);

/// A temporary copy of `file`, which `old` reads, with what it lacks: its kind, the meanings of its
/// records' columns, and later columns, which are left NULL.
std::unique_ptr<SQLite::Database> Migrate(const StoredResults& old, SQLite::Database& file);

} // namespace ns3::wsn

#endif // WSN_MIGRATION_H
