// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-scenario.h"

#include "helper/scenario/attacks.h"
#include "helper/scenario/detection.h"
#include "helper/scenario/field.h"

#include "ns3/wsn-battery.h"
#include "ns3/wsn-leach-network.h"

#include "ns3/boolean.h"
#include "ns3/double.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// For a section whose keys depend on a choice.
void
FinishUnder(const Section& section, const char* key, const std::string& choice)
{
    try
    {
        section.Finish();
    }
    catch (const Error& error)
    {
        throw Error(
            fmt::format("{} These are the keys for {} = {}.", error.what(), key, Quote(choice)));
    }
}

class ScenarioReader
{
  public:
    ScenarioReader(const std::filesystem::path& path, toml::table root, Notes& notes)
        : m_path(path),
          m_root(std::move(root)),
          m_top(&m_root, "", m_path, m_scenario.resolved),
          m_notes(notes)
    {
    }

    Scenario Read()
    {
        m_scenario.source = m_path.string();
        if (m_top.Has("sweep"))
        {
            m_top.Fail("sweep",
                       "this table makes the file a campaign of many runs. Start it with 'wsn-ids "
                       "sweep', or take the table out.");
        }
        m_scenario.seed = static_cast<uint64_t>(m_top.Integer("seed", 1, 0, MAX_SEED));
        m_top.Attribute(LeachNetwork::GetTypeId(), "Rounds", m_scenario.protocol);
        for (const char* name :
             {"field", "energy", "radio", "protocol", "traffic", "trace", "attack", "ids"})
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
        return m_scenario;
    }

  private:
    Section Open(const std::string& name)
    {
        m_scenario.resolved += fmt::format("\n[{}]\n", name);
        return {m_top.TakeTable(name), name, m_path, m_scenario.resolved};
    }

    void ReadRadio(Section radio)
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
            radio.Attributes(type, settings, {"BroadcastRangeM"});
        }
        FinishUnder(radio, "model", lrWpan ? "lr-wpan" : RADIO_MODEL_NAMES[0]);
    }

    void ReadEnergy(Section energy)
    {
        for (const TypeId& type : RadioHelper(m_scenario.radioModel).GetEnergyTypes())
        {
            energy.Attributes(type, m_scenario.radio);
        }
        m_scenario.advancedNodes = static_cast<uint32_t>(
            std::lround(energy.Number("advanced_share", 0, 0, 1) * m_scenario.nodes));
        constexpr double USUAL_EXTRA = 1; // which every resolved scenario spells out
        m_scenario.advancedExtra = energy.Number("advanced_extra", USUAL_EXTRA, 0, 1000);
        energy.Finish();
        if (m_scenario.advancedExtra != USUAL_EXTRA && m_scenario.advancedNodes == 0)
        {
            m_notes.emplace_back("no sensor has the extra energy. Set energy.advanced_share.");
        }
        if (m_scenario.advancedNodes > 0 &&
            Get<DoubleValue>(m_scenario.radio, "InitialJ") * (1 + m_scenario.advancedExtra) >
                Battery::MAX_J)
        {
            energy.Fail("advanced_extra",
                        fmt::format("no battery holds more than {} J. Lower this, or initial_j.",
                                    Battery::MAX_J));
        }
    }

    void ReadProtocol(Section protocol)
    {
        Settings& settings = m_scenario.protocol;
        const auto [name, type] = protocol.ChooseType("name", "leach", FindElectionTypes());
        m_scenario.election = type;
        protocol.Attributes(m_scenario.election, settings);
        protocol.Attributes(LeachNetwork::GetTypeId(), settings, {"Rounds", "PacketsPerRound"});
        FinishUnder(protocol, "name", name);
        const Scenario::Field& field = m_scenario.field;
        if (!field.fromFile && field.tilesM.size() * field.baseStationsM.size() == 1 &&
            Get<DoubleValue>(settings, "ControlRangeM") == 0)
        {
            settings["ControlRangeM"] = Create<DoubleValue>(
                std::sqrt(DistanceSquaredM2({}, {field.sizeM.x, field.sizeM.y, 0})));
        }
        if (m_scenario.radioModel == RadioModel::LrWpan &&
            Get<BooleanValue>(settings, "FreeControl"))
        {
            protocol.Fail("free_control",
                          "lr-wpan draws energy by time, so no frame is free. Leave this out.");
        }
    }

    void ReadTraffic(Section traffic)
    {
        traffic.Attribute(LeachNetwork::GetTypeId(), "PacketsPerRound", m_scenario.protocol);
        traffic.Finish();
    }

    void ReadTrace(Section trace)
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
            m_scenario.resolved += "\n[[attack]]\n";
            reader.Read({block.as_table(),
                         fmt::format("attack.{}", m_scenario.attacks.size()),
                         m_path,
                         m_scenario.resolved});
        }
    }

    std::filesystem::path m_path;
    Scenario m_scenario;
    toml::table m_root;
    Section m_top;
    Notes& m_notes;
};

} // namespace

Scenario
ReadScenario(const std::filesystem::path& path,
             const std::vector<std::string>& overrides,
             Notes& notes)
{
    return ScenarioOf(path, ReadToml(path, overrides), notes);
}

Scenario
ScenarioOf(const std::filesystem::path& path, toml::table root, Notes& notes)
{
    return ScenarioReader(path, std::move(root), notes).Read();
}

} // namespace ns3::wsn
