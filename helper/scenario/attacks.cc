// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/attribute-keys.h"
#include "helper/scenario/table-readers.h"

#include "ns3/wsn-attack.h"

#include "ns3/object-factory.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <set>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// The nodes that the blocks so far have asked for.
struct Claimed
{
    std::set<uint32_t> named;
    double shares{0};
    uint32_t drawn{0}; ///< for those shares
};

void
ChooseAttackers(KeyReader& block,
                const std::string& label,
                Scenario& scenario,
                Claimed& claimed,
                Notes& notes)
{
    Scenario::Attackers& attackers = scenario.attacks.back();
    const uint32_t nodes = scenario.nodes;
    const bool byNumber = block.Take("nodes") != nullptr;
    if (block.Take("share") != nullptr && byNumber)
    {
        block.Fail("nodes", "the block has both a share and nodes. Keep one.");
    }
    if (byNumber)
    {
        attackers.nodes = block.Indices("nodes", nodes);
        for (const uint32_t node : attackers.nodes)
        {
            if (!claimed.named.insert(node).second)
            {
                block.Fail(
                    "nodes",
                    fmt::format("node {} is named twice. A node has at most one attack.", node));
            }
        }
    }
    else
    {
        // Rounding the running total keeps shares that add up to 1 from asking for too many.
        const double share = block.Number("share", 0.1, 0, 1);
        claimed.shares += share;
        const auto drawn = static_cast<uint32_t>(std::lround(claimed.shares * nodes + 1e-9));
        attackers.drawn = drawn - std::exchange(claimed.drawn, drawn);
        if (share > 0 && attackers.drawn == 0)
        {
            notes.push_back(fmt::format("a share of {} of {} nodes gives no {} attacker.",
                                        share,
                                        nodes,
                                        label));
        }
    }
    if (claimed.shares > 1 + 1e-9 || claimed.drawn + claimed.named.size() > nodes)
    {
        block.Fail(byNumber ? "nodes" : "share",
                   fmt::format("the attacks so far ask for more than all {} nodes, and a node "
                               "has at most one. Lower the shares.",
                               nodes));
    }
}

void
ReadAttack(KeyReader block, Scenario& scenario, Claimed& claimed, Notes& notes)
{
    const auto [label, type] = block.ChooseType("type", "", FindAttackTypes());
    Scenario::Attackers& attackers = scenario.attacks.emplace_back();
    attackers.type = type;
    ChooseAttackers(block, label, scenario, claimed, notes);
    ReadAttributes(block, attackers.type, attackers.settings, {"Origins"});
    if (TypeId::AttributeInformation found;
        attackers.type.LookupAttributeByName("Origins", &found) && block.Take("origins") != nullptr)
    {
        attackers.settings["Origins"] = Create<StringValue>(
            fmt::to_string(fmt::join(block.Indices("origins", scenario.nodes), " ")));
    }
    block.FinishUnder("type", label, TypesOf(FindAttackTypes()));
    ObjectFactory factory(attackers.type.GetName());
    for (const auto& [name, value] : attackers.settings)
    {
        factory.Set(name, *value);
    }
    const Ptr<Attack> attack = factory.Create<Attack>();
    const Ptr<Election> election = ObjectFactory(scenario.election.GetName()).Create<Election>();
    block.At("", [&] {
        attack->Validate();
        attack->RequireTarget(*election, scenario.routing.has_value());
    });
    for (const IdleKeys& idle : attack->FindIdleKeys())
    {
        block.Idle(idle);
    }
    if (!scenario.routing)
    {
        block.Idle({attack->ListRoutingKeys(),
                    {"routing.name"},
                    "there is no routing",
                    "Set routing.name"});
    }
    if (label == "wormhole" && (attackers.nodes.size() + attackers.drawn) % 2 == 1)
    {
        notes.emplace_back("a wormhole has two ends, so one of an odd number stays idle.");
    }
    if (!election->FormsClusters())
    {
        block.Idle({{"head_probability", "takeover_round"},
                    {"protocol.name"},
                    "this protocol has no cluster heads"});
    }
    for (const auto& [name, verb] :
         {std::pair("StartRound", "starts"), {"TakeoverRound", "takes over"}})
    {
        const uint64_t round = Get<UintegerValue>(attackers.settings, name);
        if (round > Get<UintegerValue>(scenario.protocol, "Rounds"))
        {
            notes.push_back(fmt::format("the {} attack {} in round {}, after the last one.",
                                        label,
                                        verb,
                                        round));
        }
    }
}

} // namespace

void
ReadAttacks(KeyReader& top, ResolvedKeys& resolved, Scenario& scenario, Notes& notes)
{
    const toml::node* blocks = top.Take("attack");
    if (blocks == nullptr || (blocks->is_array() && blocks->as_array()->empty()))
    {
        return;
    }
    if (!blocks->is_array_of_tables())
    {
        top.Fail(
            "attack",
            "each attack is a block of its own. Write [[attack]], with two pairs of brackets.");
    }
    Claimed claimed;
    for (const toml::node& block : *blocks->as_array())
    {
        resolved.text += "\n[[attack]]\n";
        const std::string name = fmt::format("attack.{}", scenario.attacks.size());
        ReadAttack({block.as_table(), name, resolved}, scenario, claimed, notes);
    }
}

} // namespace ns3::wsn
