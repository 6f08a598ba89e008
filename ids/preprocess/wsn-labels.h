// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_LABELS_H
#define WSN_LABELS_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

enum class Task
{
    Multiclass,
    Binary, ///< "normal" against "attack"
};

inline constexpr const char* ATTACK_LABEL = "attack";

/// Whether this is the class of ordinary behaviour, in whatever case it is written.
bool IsNormal(const std::string& className);

/// The labels as that task sees them.
Column LabelsFor(Task task, Column labels);

} // namespace ns3::wsn

#endif // WSN_LABELS_H
