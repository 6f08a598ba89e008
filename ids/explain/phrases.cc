// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/explain/phrases.h"

#include <set>

namespace ns3::wsn
{
namespace
{

struct Phrase
{
    const char* text;
    const char* ofZero{nullptr}; ///< if 0 is said otherwise
};

// clang-format off
const std::map<std::string, Phrase> PHRASES{
    {"is_head", {"It was a cluster head", "It was not a cluster head"}},
    {"dist_to_head_m", {"It was {} from its head"}},
    {"adv_sent", {"It advertised itself as head {} times"}},
    {"adv_received", {"It heard {} adverts of heads"}},
    {"join_sent", {"It asked to join a cluster {} times"}},
    {"join_received", {"It was asked {} times to take a member"}},
    {"schedule_sent", {"It sent {} schedules"}},
    {"schedule_received", {"It received {} schedules"}},
    {"rank", {"It had place {} in its head's schedule"}},
    {"data_sent", {"It sent {} data packets as a member"}},
    {"data_received", {"It received {} data packets"}},
    {"data_sent_to_bs", {"It sent {} packets to the base station", "It sent nothing to the base station"}},
    {"dist_head_to_bs_m", {"It sent to the base station over {}", "It sent nothing to the base station"}},
    {"send_code", {"Its cluster used spreading code {}"}},
    {"energy_spent_j", {"It spent {} in the round"}},
    {"energy_left_j", {"It had {} left"}},
    {"rssi_dbm", {"It heard its head's advert at {}", "It joined no head"}},
    {"max_dist_to_head_m", {"Its cluster's farthest member was {} from the head"}},
    {"mean_dist_to_head_m", {"Its cluster's members were {} from the head on average"}},

    {"report_arrived", {"Its report reached the base station", "Its report did not reach the base station"}},
    {"witnesses", {"It was named as head by {} sensors"}},
    {"disputed", {"Its report went against those of other sensors", "Its report agreed with those of other sensors"}},
    {"shared_slot_share", {"It gave {} of its members a slot that another had too"}},
    {"kept_awake_share", {"It told {} of its members to stay awake"}},
    {"repeat_turns", {"It had been head {} times already in this cycle of elections"}},
    {"reports_share", {"In this round, {} of all sensors' reports arrived"}},
    {"uplink_packets", {"Its base station received {} packets from all sensors"}},
    {"jammed_share", {"Noise spoilt up to {} of the round at its base station"}},
    {"garbled_packets", {"The base station sensed {} packets of it that it could not read"}},
    {"outvoted", {"It accused a head of flooding, against most witnesses", "It accused no head falsely"}},
    {"energy_share", {"It spent {} of the most energy that its packets could have cost"}},

    {"heard_share", {"It received {} of its members' packets"}},
    {"forwarded_share", {"It sent {} of the packets that it owed the base station"}},
    {"sent_share", {"It sent its head {} of the packets that it had slots for"}},
    {"others_forwarded_share", {"The round's other heads forwarded {} of their packets"}},
    {"past_head_share", {"It was head in {} of the last 20 rounds"}},
    {"past_forwarded_share", {"It forwarded {} of its packets in its recent turns as head"}},
    {"past_silent_share", {"It forwarded nothing in {} of its recent turns as head"}},
    {"past_many_schedules_share", {"It sent several schedules in {} of its recent turns as head"}},

    {"rpl_rank", {"It advertised a routing rank of {}"}},
    {"rank_over_parent", {"It claimed to be {} farther from the base station than its next hop"}},
    {"parent_etx", {"It needed {} tries for a packet to its next hop"}},
    {"rpl_neighbours", {"It knew {} neighbours"}},
    {"parent_changes", {"It changed its next hop {} times"}},
    {"version_changes", {"It joined {} new versions of the routing tree"}},
    {"dio_sent", {"It advertised its route {} times"}},
    {"dio_received", {"It heard {} adverts of routes"}},
    {"dis_sent", {"It asked its neighbours for routes {} times"}},
    {"dis_received", {"It was asked for its route {} times"}},
    {"relay_received", {"It received {} packets to pass on"}},
    {"relay_sent", {"It passed on {} packets of other sensors"}},
    {"link_retries", {"It repeated a transmission {} times"}},
    {"link_failures", {"It sent {} packets that were never acknowledged"}},
    {"relay_queue", {"It still held {} packets as the round ended"}},
    {"routing_reported", {"Its routing report arrived", "Its routing report did not arrive"}},
    {"relay_missing", {"By its own report, it lost {} packets that it should have passed on"}},
    {"relay_witnesses", {"It was overheard by {} neighbours"}},
    {"seen_taking", {"Neighbours heard it accept {} packets to pass on"}},
    {"seen_keeping", {"By the median of what its neighbours heard, it accepted {} packets more than it passed on"}},
    {"relayed_share", {"Neighbours heard it pass on {} of the packets that it accepted"}},
    {"sequence_gap", {"Its own packets arrived with {} numbers missing"}},
    {"arrived_share", {"Of its own packets, {} reached the base station"}},
    {"rpl_children", {"It was the next hop of {} sensors"}},
    {"children_arrived_share", {"Of the packets that were sent through it, {} arrived"}},
    {"parent_arrived_share", {"Of its next hop's own packets, {} arrived"}},
    {"lasting_rank_over_parent", {"For two rounds, it claimed to be at most {} farther from the base station than its next hop"}},
    {"rank_over_best", {"It claimed to be {} farther from the base station than its best neighbour"}},
    {"parent_over_best", {"Its next hop was {} worse than its best neighbour"}},
    {"far_witnesses", {"Its identity was heard by {} sensors that it cannot reach"}},
    {"forgery_witnesses", {"Others' identities were heard {} times with its signal strength"}},
    {"versions_first", {"It was the first to announce {} new versions of the routing tree"}},
    {"versions_unexplained", {"It spread {} versions of the routing tree that it had not received"}},

    {"sign_dropping", {"It forwarded fewer packets than it should have"}},
    {"sign_dropping_again", {"It has forwarded too few packets in several turns as head"}},
    {"sign_adverts", {"It advertised itself as head several times"}},
    {"sign_schedules", {"It told its members their slots one by one"}},
    {"sign_oversending", {"It sent more packets than it had slots for"}},
    {"sign_shared_slots", {"It gave one slot to several members"}},
    {"sign_kept_awake", {"It told its members to stay awake"}},
    {"sign_out_of_turn", {"It was head twice in one cycle of elections"}},
    {"sign_slander", {"It accused a head of flooding, against most witnesses"}},
    {"sign_energy", {"It spent more energy than its packets explain"}},
    {"sign_keeping", {"Neighbours heard it accept packets that it did not pass on"}},
    {"sign_false_rank", {"It advertised a better route than any of its neighbours could give it"}},
    {"sign_detour", {"It sent through a worse next hop than it advertised"}},
    {"sign_solicitations", {"It kept asking its neighbours for routes"}},
    {"sign_forgery", {"Another sensor's identity was heard with its signal strength"}},
    {"sign_versions", {"It spread a version of the routing tree that it had not received"}},
    {"relaying_role", {"It carried other sensors' packets", "It carried no other sensor's packets"}},
    {"unforwarded_share", {"It left {} of its packets unforwarded"}},
    {"channel_loss_share", {"The detector would have excused the loss of up to {} of its packets"}},
    {"beta_reputation", {"Its reputation for passing packets on was {}, on a scale from 0 to 1"}},
};

const std::map<std::string, Phrase> REPORTED_PHRASES{
    {"data_sent_to_bs", {"The base station received {} packets from it", "The base station received nothing from it"}},
    {"dist_head_to_bs_m", {"It reported sending to the base station over {}", "It reported no packet to the base station"}},
    {"forwarded_share", {"Of the packets that it owed the base station, {} arrived"}},
    {"others_forwarded_share", {"Of the packets of the round's other heads, {} arrived"}},
    {"past_forwarded_share", {"In its recent turns as head, {} of its packets arrived"}},
    {"past_silent_share", {"Nothing arrived from it in {} of its recent turns as head"}},
    {"sign_dropping", {"Fewer of its packets arrived than the channel's losses explain"}},
    {"sign_dropping_again", {"Too few of its packets have arrived in several turns as head"}},
    {"unforwarded_share", {"Of the packets that it owed the base station, {} did not arrive"}},
};

const std::set<std::string> CIRCUMSTANCES{
    "is_head", "dist_to_head_m", "adv_received", "schedule_received", "rank", "dist_head_to_bs_m",
    "send_code", "energy_left_j", "rssi_dbm", "max_dist_to_head_m", "mean_dist_to_head_m",
    "reports_share", "uplink_packets", "others_forwarded_share", "rpl_neighbours", "dio_received",
    "dis_received", "relay_witnesses", "parent_arrived_share", "relaying_role", "channel_loss_share",
};

// clang-format on

} // namespace

const char*
FindPhrase(const std::string& column, double value, bool reported)
{
    const auto& phrases =
        reported && REPORTED_PHRASES.count(column) > 0 ? REPORTED_PHRASES : PHRASES;
    const auto found = phrases.find(column);
    return found == phrases.end()                          ? nullptr
           : value == 0 && found->second.ofZero != nullptr ? found->second.ofZero
                                                           : found->second.text;
}

bool
IsConduct(const std::string& column)
{
    return PHRASES.count(column) > 0 && CIRCUMSTANCES.count(column) == 0;
}

} // namespace ns3::wsn
