// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/attribute-keys.h"
#include "helper/scenario/table-readers.h"

#include "ns3/wsn-attack.h"

#include "ns3/object-factory.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace ns3::wsn
{

AttackReader::AttackReader(Scenario& scenario, Notes& notes)
    : m_scenario(scenario),
      m_notes(notes)
{
}

void
AttackReader::Read(KeyReader block)
{
    const auto [label, type] = block.ChooseType("type", "", FindAttackTypes());
    Scenario::Attackers& attackers = m_scenario.attacks.emplace_back();
    attackers.type = type;
    ChooseAttackers(block, label, attackers);
    ReadAttributes(block, attackers.type, attackers.settings);
    block.FinishUnder("type", label, TypesOf(FindAttackTypes()));
    ObjectFactory factory(attackers.type.GetName());
    for (const auto& [name, value] : attackers.settings)
    {
        factory.Set(name, *value);
    }
    const Ptr<Attack> attack = factory.Create<Attack>();
    const Ptr<Election> election = ObjectFactory(m_scenario.election.GetName()).Create<Election>();
    block.At("", [&] {
        attack->Validate();
        attack->RequireHeads(*election);
    });
    for (const IdleKeys& idle : attack->FindIdleKeys())
    {
        block.Idle(idle);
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
        if (round > Get<UintegerValue>(m_scenario.protocol, "Rounds"))
        {
            m_notes.push_back(fmt::format("the {} attack {} in round {}, after the last one.",
                                          label,
                                          verb,
                                          round));
        }
    }
}

void
AttackReader::ChooseAttackers(KeyReader& block,
                              const std::string& label,
                              Scenario::Attackers& attackers)
{
    const uint32_t nodes = m_scenario.nodes;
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
            if (!m_named.insert(node).second)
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
        m_shares += share;
        const auto drawn = static_cast<uint32_t>(std::lround(m_shares * nodes + 1e-9));
        attackers.drawn = drawn - std::exchange(m_drawn, drawn);
        if (share > 0 && attackers.drawn == 0)
        {
            m_notes.push_back(fmt::format("a share of {} of {} nodes gives no {} attacker.",
                                          share,
                                          nodes,
                                          label));
        }
    }
    if (m_shares > 1 + 1e-9 || m_drawn + m_named.size() > nodes)
    {
        block.Fail(byNumber ? "nodes" : "share",
                   fmt::format("the attacks so far ask for more than all {} nodes, and a node "
                               "has at most one. Lower the shares.",
                               nodes));
    }
}

} // namespace ns3::wsn
