// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RECORDS_H
#define WSN_RECORDS_H

#include "ns3/wsn-table.h"

#include <optional>

namespace ns3::wsn
{

inline constexpr const char* LABEL_COLUMN = "label";
/// The class that a model gave a row.
inline constexpr const char* PREDICTED_COLUMN = "predicted";
/// The mark of a resampled table: 1 for a row that SMOTE made, 0 for a real one.
inline constexpr const char* SYNTHETIC_COLUMN = "synthetic";
/// A key, not a feature: it tells the time, and tells a sensor by its battery.
inline constexpr const char* ENERGY_LEFT_COLUMN = "energy_left_j";
/// A key of a benchmark's records: "train", "validation", or the name of a track of the test part.
inline constexpr const char* TRACK_COLUMN = "track";
/// A key that `split` adds: the row's number in the data that was split, from 1.
inline constexpr const char* ROW_ID_COLUMN = "row_id";
inline constexpr const char* NORMAL_LABEL = "normal";
/// The verdict on an attack that a model cannot name.
inline constexpr const char* UNKNOWN_LABEL = "unknown";
/// Metadata: some rows were given the label normal for want of a true one.
inline constexpr const char* UNLABELLED_KEY = "unlabelled";
/// The `head_id` of a node that neither is a head nor has one.
inline constexpr int NO_HEAD_ID = -1;

/// Metadata: where the counters come from. Absent for data that is not about a LEACH network.
inline constexpr const char* VIEW_KEY = "view";
inline constexpr const char* TRUE_VIEW = "true"; ///< the nodes' own true counters, as in WSN-DS
inline constexpr const char* REPORTED_VIEW = "reported"; ///< what the base station learned by radio
/// Only records of the reported view have this column, which tells their view in CSV.
inline constexpr const char* REPORTED_COLUMN = "report_arrived";

/// Every column of a record, with its role, unit and description, and no rows. `label` has the
/// six standard categories in their order.
Table EmptyRecords();
/// The columns that the reported view has beyond those.
std::vector<Column> ReportedColumns();
inline constexpr const char* CLUSTERED_COLUMN = "clustered_share";
/// The column of that name, which a network that reroutes adds to both views. It is a key,
/// since an alert is itself a verdict.
Column ReroutingColumn();

/// The context features, which are derived from the counters.
std::vector<Column> ContextColumns();
/// TRACK_COLUMN, without rows.
Column TrackColumn();
/// ROW_ID_COLUMN, which numbers that many rows from 1.
Column RowIdColumn(std::size_t rows = 0);

/// The columns that a routed network adds to both views.
std::vector<Column> RoutingColumns();
/// Those that it adds to the reported view alone.
std::vector<Column> RoutingEvidenceColumns();

/// What it takes to know how many packets a cluster should carry in a round.
struct RoundTiming
{
    double roundS;
    double steadyS; ///< the part of a round in which data is sent
    double slotS;
    int spareSlots;        ///< a frame has one slot for each member, and these
    int directPackets;     ///< sent in a round by a node that has neither head nor members
    bool fixedLoad{false}; ///< every node is offered that many, so no cluster runs more frames

    /// The keys of the metadata that hold it. A whole timing has all but one of the last two.
    static std::vector<std::string> Keys();

    /// TDMA frames in a round, for a cluster with at least one member.
    int Frames(int members) const;

    void Store(Table& table) const;
    /// Nothing if the table's metadata does not say.
    static std::optional<RoundTiming> Load(const Table& table);
};

inline constexpr RoundTiming WSN_DS_TIMING{50, 48.651, 0.0336, 5, 13};

/// Whether this is the class of ordinary behaviour, in whatever case it is written.
bool IsNormal(const std::string& className);
bool HasNormal(const std::vector<std::string>& classes);

/// False for a row without a label.
bool IsAttackRow(const Column& labels, std::size_t row);

/// The table's LABEL_COLUMN. Throws if it has none.
const Column& LabelsOf(const Table& table);

} // namespace ns3::wsn

#endif // WSN_RECORDS_H
