// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-scenario.h"

#include "helper/scenario/attribute-keys.h"
#include "helper/scenario/idle-key-check.h"
#include "helper/scenario/table-readers.h"
#include "support/text-file.h"

#include "ns3/wsn-battery.h"
#include "ns3/wsn-leach-network.h"

#include "ns3/double.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// The types whose attributes are the keys of [radio] or [energy], under any radio.
std::vector<TypeId>
TypesOfAllRadios(std::vector<TypeId> (RadioHelper::*getTypes)() const)
{
    std::vector<TypeId> all;
    for (const RadioModel model : {RadioModel::FirstOrder, RadioModel::LrWpan})
    {
        const std::vector<TypeId> types = (RadioHelper(model).*getTypes)();
        all.insert(all.end(), types.begin(), types.end());
    }
    return all;
}

class ScenarioReader
{
  public:
    ScenarioReader(ResolvedKeys& resolved, Notes& notes)
        : m_resolved(resolved),
          m_top(&resolved.file.root, "", resolved),
          m_notes(notes)
    {
    }

    Scenario Read()
    {
        m_scenario.source = m_resolved.file.paths.front().string();
        if (m_top.Has("sweep"))
        {
            m_top.Fail("sweep",
                       "this table makes the file a campaign of many runs. Start it with 'wsn-ids "
                       "sweep', or take the table out.");
        }
        m_scenario.seed = static_cast<uint64_t>(m_top.Integer("seed", 1, 0, MAX_SEED));
        ReadAttribute(m_top, LeachNetwork::GetTypeId(), "Rounds", m_scenario.protocol);
        for (const char* name : {"extends",
                                 "field",
                                 "energy",
                                 "radio",
                                 "protocol",
                                 "traffic",
                                 "trace",
                                 "attack",
                                 "ids"})
        {
            m_top.Take(name);
        }
        m_top.Finish();
        ReadField(Open("field"), m_scenario, m_notes);
        ReadRadio(Open("radio"));
        ReadEnergy(Open("energy"));
        ReadProtocol(Open("protocol"));
        ReadTraffic(Open("traffic"));
        ReadTrace(Open("trace"));
        ReadAttacks();
        if (m_top.Has("ids"))
        {
            ReadDetection(Open("ids"), m_scenario, m_notes);
        }
        const std::vector<IdleKeys> idle = FindIdleNetworkKeys(m_scenario);
        m_resolved.idle.insert(m_resolved.idle.end(), idle.begin(), idle.end());
        m_scenario.resolved = m_resolved.text;
        return m_scenario;
    }

  private:
    KeyReader Open(const std::string& name)
    {
        m_resolved.text += fmt::format("\n[{}]\n", name);
        return {m_top.TakeTable(name), name, m_resolved};
    }

    std::string GetRadioName() const
    {
        return RADIO_MODEL_NAMES.at(static_cast<std::size_t>(m_scenario.radioModel));
    }

    void ReadRadio(KeyReader radio)
    {
        const bool lrWpan =
            radio.Choice("model",
                         RADIO_MODEL_NAMES[0],
                         {RADIO_MODEL_NAMES.begin(), RADIO_MODEL_NAMES.end()}) == "lr-wpan";
        m_scenario.radioModel = lrWpan ? RadioModel::LrWpan : RadioModel::FirstOrder;
        m_scenario.frameLossRate = radio.Number("loss_rate", 0, 0, 1);
        Settings& settings = m_scenario.radio;
        for (const TypeId& type : RadioHelper(m_scenario.radioModel).GetRadioTypes())
        {
            ReadAttributes(radio, type, settings, {"BroadcastRangeM"});
        }
        radio.FinishUnder("model", GetRadioName(), TypesOfAllRadios(&RadioHelper::GetRadioTypes));
    }

    void ReadEnergy(KeyReader energy)
    {
        for (const TypeId& type : RadioHelper(m_scenario.radioModel).GetEnergyTypes())
        {
            ReadAttributes(energy, type, m_scenario.radio);
        }
        const double share = energy.Number("advanced_share", 0, 0, 1);
        m_scenario.advancedNodes = static_cast<uint32_t>(std::lround(share * m_scenario.nodes));
        if (share > 0 && m_scenario.advancedNodes == 0)
        {
            m_notes.push_back(fmt::format("a share of {} of {} nodes gives no sensor more energy.",
                                          share,
                                          m_scenario.nodes));
        }
        m_scenario.advancedExtra = energy.Number("advanced_extra", 1, 0, 1000);
        energy.FinishUnder("radio.model",
                           GetRadioName(),
                           TypesOfAllRadios(&RadioHelper::GetEnergyTypes));
        if (m_scenario.advancedNodes > 0 &&
            Get<DoubleValue>(m_scenario.radio, "InitialJ") * (1 + m_scenario.advancedExtra) >
                Battery::MAX_J)
        {
            energy.Fail("advanced_extra",
                        fmt::format("no battery holds more than {} J. Lower this, or initial_j.",
                                    Battery::MAX_J));
        }
    }

    void ReadProtocol(KeyReader protocol)
    {
        Settings& settings = m_scenario.protocol;
        const auto [name, type] = protocol.ChooseType("name", "leach", FindElectionTypes());
        m_scenario.election = type;
        ReadAttributes(protocol, m_scenario.election, settings);
        ReadAttributes(protocol,
                       LeachNetwork::GetTypeId(),
                       settings,
                       {"Rounds", "PacketsPerRound"});
        protocol.FinishUnder("name", name, TypesOf(FindElectionTypes()));
        const Scenario::Field& field = m_scenario.field;
        if (!field.fromFile && field.tilesM.size() * field.baseStationsM.size() == 1 &&
            Get<DoubleValue>(settings, "ControlRangeM") == 0)
        {
            settings["ControlRangeM"] = Create<DoubleValue>(
                std::sqrt(DistanceSquaredM2({}, {field.sizeM.x, field.sizeM.y, 0})));
        }
    }

    void ReadTraffic(KeyReader traffic)
    {
        ReadAttribute(traffic, LeachNetwork::GetTypeId(), "PacketsPerRound", m_scenario.protocol);
        traffic.Finish();
    }

    void ReadTrace(KeyReader trace)
    {
        m_scenario.traceFrames = trace.Flag("frames", false);
        m_scenario.tracePcap = trace.Flag("pcap", false);
        trace.Finish();
        if (m_scenario.tracePcap && m_scenario.radioModel != RadioModel::LrWpan)
        {
            trace.Fail("pcap",
                       "only the frames of radio.model = \"lr-wpan\" have a pcap format. For this "
                       "radio, set trace.frames.");
        }
    }

    void ReadAttacks()
    {
        const toml::node* blocks = m_top.Take("attack");
        if (blocks == nullptr || (blocks->is_array() && blocks->as_array()->empty()))
        {
            return;
        }
        if (!blocks->is_array_of_tables())
        {
            m_top.Fail(
                "attack",
                "each attack is a block of its own. Write [[attack]], with two pairs of brackets.");
        }
        AttackReader reader(m_scenario, m_notes);
        for (const toml::node& block : *blocks->as_array())
        {
            m_resolved.text += "\n[[attack]]\n";
            reader.Read({block.as_table(),
                         fmt::format("attack.{}", m_scenario.attacks.size()),
                         m_resolved});
        }
    }

    ResolvedKeys& m_resolved;
    Scenario m_scenario;
    KeyReader m_top;
    Notes& m_notes;
};

} // namespace

Scenario
ParseScenario(const std::string& text,
              const std::filesystem::path& name,
              const std::vector<std::string>& overrides,
              Notes& notes)
{
    // Without a name, toml++ could not tell the text's values from the overrides.
    const std::filesystem::path path = name.empty() ? "scenario" : name;
    RequireScenarioSize(text.size(), path);
    ScenarioFile file = ReadScenarioFile(path, overrides, {WithLineFeeds(text)});
    return ScenarioOf(file, notes);
}

Scenario
ReadScenario(const std::filesystem::path& path,
             const std::vector<std::string>& overrides,
             Notes& notes)
{
    return ParseScenario(ReadScenarioText(path), path, overrides, notes);
}

Scenario
ScenarioOf(ScenarioFile& file, Notes& notes)
{
    Notes said;
    ResolvedKeys given{file};
    Scenario scenario = ScenarioReader(given, said).Read();
    if (const IdleKeyCheck idle(file, given.idle); idle.Any())
    {
        // Read again, so that the resolved text holds no key that it would be refused for.
        said.clear();
        ResolvedKeys used{file};
        scenario = ScenarioReader(used, said).Read();
        idle.Judge(given.text, used.text, said);
    }
    scenario.given = given.text;
    notes.insert(notes.end(), said.begin(), said.end());
    return scenario;
}

} // namespace ns3::wsn
