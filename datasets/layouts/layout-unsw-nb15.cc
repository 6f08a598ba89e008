// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/layouts/layout-unsw-nb15.h"

#include "datasets/layouts/labels.h"
#include "datasets/table/names.h"

#include "ns3/wsn-records.h"

#include <array>
#include <sstream>

namespace ns3::wsn
{

Table
UnswNb15Columns()
{
    using Type = Column::Type;
    std::istringstream features(
        "dur proto service state spkts dpkts sbytes dbytes rate sttl dttl sload dload sloss dloss "
        "sinpkt dinpkt sjit djit swin stcpb dtcpb dwin tcprtt synack ackdat smean dmean "
        "trans_depth response_body_len ct_srv_src ct_state_ttl ct_dst_ltm ct_src_dport_ltm "
        "ct_dst_sport_ltm ct_dst_src_ltm is_ftp_login ct_ftp_cmd ct_flw_http_mthd ct_src_ltm "
        "ct_srv_dst is_sm_ips_ports");
    // Integer stands for any number here: a file's own cells decide which kind.
    Table table{{{"id", Type::Integer, Role::Key}}};
    for (std::string name; features >> name;)
    {
        const bool isText = IsAmong(name, std::array{"proto", "service", "state"});
        table.columns.push_back({name, isText ? Type::Category : Type::Integer});
    }
    table.columns.push_back({LABEL_COLUMN, Type::Category, Role::Truth});
    table.columns.push_back({OTHER_LABEL_COLUMN, Type::Category, Role::Truth});
    return table;
}

} // namespace ns3::wsn
