// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_LAYOUT_WSN_DS_FACTS_H
#define WSN_DATASETS_LAYOUT_WSN_DS_FACTS_H

#include "ns3/wsn-records.h"

#include <array>

/// What the layout's reader and its writer both know of the published file.
namespace ns3::wsn::wsnds
{

using Values = std::vector<double>;

inline constexpr const char* ID_COLUMN = "wsn_ds_id";
inline constexpr const char* WHO_CH_COLUMN = "wsn_ds_who_ch";

struct NamePair
{
    const char* theirs;
    const char* ours;
};

inline constexpr std::array<NamePair, 19> HEADER{{
    {" id", ID_COLUMN},
    {" Time", "time_s"},
    {" Is_CH", "is_head"},
    {" who CH", WHO_CH_COLUMN},
    {" Dist_To_CH", "dist_to_head_m"},
    {" ADV_S", "adv_sent"},
    {" ADV_R", "adv_received"},
    {" JOIN_S", "join_sent"},
    {" JOIN_R", "join_received"},
    {" SCH_S", "schedule_sent"},
    {" SCH_R", "schedule_received"},
    {"Rank", "rank"},
    {" DATA_S", "data_sent"},
    {" DATA_R", "data_received"},
    {" Data_Sent_To_BS", "data_sent_to_bs"},
    {" dist_CH_To_BS", "dist_head_to_bs_m"},
    {" send_code ", "send_code"},
    {"Expaned Energy", "energy_spent_j"},
    {"Attack type", LABEL_COLUMN},
}};

inline constexpr std::array<NamePair, 6> LABELS{{
    {"Normal", NORMAL_LABEL},
    {"Grayhole", "grayhole"},
    {"Blackhole", "blackhole"},
    {"TDMA", "scheduling"},
    {"Flooding", "flooding"},
    {"DoS", "dos"},
}};

// An id is (100 * cycle + round within the cycle) * 1000 + node, with both counted from 1.
inline constexpr double NODE_SPAN = 1000;
inline constexpr double CYCLE_SPAN = 100;
inline constexpr double CYCLE_ROUNDS = 20;
/// `who CH` names the node after the last sensor where there is no head, and for some heads.
inline constexpr double PUBLISHED_SENSORS = 100;
/// A round's rows are written at its end or 3 s later; a run's last may come before the end.
inline constexpr double LATEST_ROW_S = 3;

/// The column's values, if it is there and none is missing, negative or fractional.
const Values* Counts(const Table& table, const char* name);

/// The node that `who CH` names where there is no head.
double NoHeadNumber(const Values& nodes);

/// A run starts wherever the time falls. Nothing if the rows are not in the order of recording.
std::optional<Values> RecoverRuns(const Values& timesS, const Values* ids, const Column* label);

} // namespace ns3::wsn::wsnds

#endif // WSN_DATASETS_LAYOUT_WSN_DS_FACTS_H
