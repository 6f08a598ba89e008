// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROW_TIMING_H
#define WSN_ROW_TIMING_H

#include "ns3/wsn-records.h"

// A table states its RoundTiming in its metadata. If its runs differ in that, each row states its
// own in key columns instead.

namespace ns3::wsn
{

/// Those columns, without rows.
std::vector<Column> TimingColumns();

/// Whether the metadata of both state one timing, or none.
bool HaveSameTiming(const Table& a, const Table& b);

/// Moves a timing from the metadata to those columns.
void MoveTimingToRows(Table& table);

/// For rows that are no longer whole rounds, from which nothing may be derived.
void RemoveTiming(Table& table);

/// The timing of each row of a table, which must outlive it.
class RowTimings
{
  public:
    /// Nothing if the table states no timing. Throws if it states an impossible one.
    static std::optional<RowTimings> Of(const Table& table);

    bool AreInRows() const
    {
        return !m_shared;
    }

    RoundTiming operator[](std::size_t row) const;

  private:
    std::optional<RoundTiming> m_shared;
    std::vector<const std::vector<double>*> m_columns; ///< as in TimingColumns()
};

} // namespace ns3::wsn

#endif // WSN_ROW_TIMING_H
