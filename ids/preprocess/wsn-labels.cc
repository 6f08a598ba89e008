// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-labels.h"

#include "ns3/wsn-records.h"

#include <strings.h>

#include <cmath>

namespace ns3::wsn
{

bool
IsNormal(const std::string& className)
{
    return strcasecmp(className.c_str(), NORMAL_LABEL) == 0;
}

Column
LabelsFor(Task task, Column labels)
{
    if (task == Task::Binary)
    {
        for (double& value : labels.values)
        {
            if (!std::isnan(value))
            {
                value = IsNormal(labels.categories[static_cast<std::size_t>(value)]) ? 0 : 1;
            }
        }
        labels.categories = {NORMAL_LABEL, ATTACK_LABEL};
    }
    return labels;
}

} // namespace ns3::wsn
