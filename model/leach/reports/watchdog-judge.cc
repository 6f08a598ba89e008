// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-judges.h"

namespace ns3::wsn
{

/// A baseline: fixed thresholds on LEACH's reported view and its context features. It needs no
/// labels.
class WatchdogJudge : public Judge
{
  public:
    void RequireCompatible(const Table& schema) const override
    {
        if (schema.Find("repeat_turns") == nullptr || schema.Find("sent_share") == nullptr)
        {
            throw Error("the watchdog judges only the reported view of LEACH, with its context "
                        "features. Leave out view and context, and test on a run's reported.h5.");
        }
    }

    Answers Assess(const Table& records) override
    {
        return AnswerByRow(records, [&](std::size_t row) {
            const auto value = [&](const char* name) { return records.Get(name).values[row]; };
            // What a head's packets meet further on is not its own fault.
            const bool routed = records.Find("relayed_share") != nullptr;
            if (routed && (value("seen_keeping") > 0.3 * value("seen_taking") + 1 ||
                           value("rank_over_best") < -1 || value("dis_sent") > 10 ||
                           value("forgery_witnesses") > 0 || value("versions_unexplained") > 0))
            {
                return true;
            }
            if (value("is_head") == 0)
            {
                return value("sent_share") > 1.5;
            }
            return (value("forwarded_share") < 0.7 && (!routed || value("arrived_share") > 0.9)) ||
                   value("adv_sent") > 3 || value("repeat_turns") > 0 ||
                   value("shared_slot_share") > 0.3 || value("kept_awake_share") > 0.5;
        });
    }
};

[[maybe_unused]] static const bool WATCHDOG_REGISTERED = [] {
    RegisterJudge("watchdog", [](ParamReader&) { return std::make_unique<WatchdogJudge>(); });
    return true;
}();

} // namespace ns3::wsn
