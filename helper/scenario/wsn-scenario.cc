// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-scenario.h"

#include "helper/scenario/attribute-keys.h"
#include "helper/scenario/table-readers.h"
#include "support/text-file.h"

#include "ns3/wsn-battery.h"
#include "ns3/wsn-leach-network.h"
#include "ns3/wsn-measured-links.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/uinteger.h"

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

std::string
RadioName(const Scenario& scenario)
{
    return RADIO_MODEL_NAMES.at(static_cast<std::size_t>(scenario.radioModel));
}

void
ReadRouting(KeyReader routing, Scenario& scenario)
{
    const std::string name = routing.Choice("name", "none", {"none", "rpl"});
    if (name == "rpl")
    {
        ReadAttributes(routing, Routing::GetTypeId(), scenario.routing.emplace());
    }
    routing.FinishUnder("name", name, {Routing::GetTypeId()});
}

/// The trace says how many sensors there are.
void
ReadLinks(KeyReader& radio, Scenario& scenario)
{
    const std::optional<std::filesystem::path> path = radio.File("links");
    const auto channel = static_cast<int>(radio.Integer("channel", -1, -1, UINT8_MAX));
    if (!path)
    {
        radio.Idle({{"channel"}, {"links"}, "there is no trace of links", "Set radio.links"});
        return;
    }
    scenario.links = std::make_shared<LinkTrace>(LinkTrace::Read(*path, channel));
    Scenario::Field& field = scenario.field;
    const std::size_t nodes = scenario.links->bySender.size();
    const std::size_t stations = field.baseStationsM.size();
    if (field.tilesM.size() > 1 || stations >= nodes ||
        (!field.positionsM.empty() && field.positionsM.size() + stations != nodes))
    {
        radio.Fail("links",
                   fmt::format("the trace has {} nodes, and the field's stations, tiles, grid or "
                               "positions do not fit that. Its first nodes are the base stations, "
                               "and the rest are the sensors.",
                               nodes));
    }
    const std::string reason =
        fmt::format("the trace gives the links of {} sensors", nodes - stations);
    if (std::exchange(scenario.nodes, static_cast<uint32_t>(nodes - stations)) != scenario.nodes)
    {
        radio.Idle({{"field.nodes"}, {"links"}, reason, "", IdleKeys::OVERRIDDEN});
    }
    radio.Idle(
        {{"range_m", "shadowing_db", "sensitivity_dbm", "path_loss_exponent", "field.speed_mps"},
         {"links"},
         reason,
         "",
         IdleKeys::OVERRIDDEN});
}

void
ReadRadio(KeyReader radio, Scenario& scenario)
{
    const bool lrWpan =
        radio.Choice("model",
                     RADIO_MODEL_NAMES[0],
                     {RADIO_MODEL_NAMES.begin(), RADIO_MODEL_NAMES.end()}) == "lr-wpan";
    scenario.radioModel = lrWpan ? RadioModel::LrWpan : RadioModel::FirstOrder;
    scenario.frameLossRate = radio.Number("loss_rate", 0, 0, 1);
    Settings& settings = scenario.radio;
    for (const TypeId& type : RadioHelper(scenario.radioModel).GetRadioTypes())
    {
        ReadAttributes(radio, type, settings, {"BroadcastRangeM", "Retries"});
    }
    constexpr int64_t ROUTED_RETRIES = 7;
    settings["Retries"] = Create<UintegerValue>(
        radio.Integer("retries", scenario.routing ? ROUTED_RETRIES : 0, 0, 30));
    ReadLinks(radio, scenario);
    radio.FinishUnder("model", RadioName(scenario), TypesOfAllRadios(&RadioHelper::GetRadioTypes));
}

void
ReadEnergy(KeyReader energy, Scenario& scenario, Notes& notes)
{
    for (const TypeId& type : RadioHelper(scenario.radioModel).GetEnergyTypes())
    {
        ReadAttributes(energy, type, scenario.radio);
    }
    const double share = energy.Number("advanced_share", 0, 0, 1);
    scenario.advancedNodes = static_cast<uint32_t>(std::lround(share * scenario.nodes));
    if (share > 0 && scenario.advancedNodes == 0)
    {
        notes.push_back(fmt::format("a share of {} of {} nodes gives no sensor more energy.",
                                    share,
                                    scenario.nodes));
    }
    scenario.advancedExtra = energy.Number("advanced_extra", 1, 0, 1000);
    energy.FinishUnder("radio.model",
                       RadioName(scenario),
                       TypesOfAllRadios(&RadioHelper::GetEnergyTypes));
    if (scenario.advancedNodes > 0 &&
        Get<DoubleValue>(scenario.radio, "InitialJ") * (1 + scenario.advancedExtra) >
            Battery::MAX_J)
    {
        energy.Fail("advanced_extra",
                    fmt::format("no battery holds more than {} J. Lower this, or initial_j.",
                                Battery::MAX_J));
    }
}

void
ReadProtocol(KeyReader protocol, Scenario& scenario)
{
    Settings& settings = scenario.protocol;
    const auto [name, type] = protocol.ChooseType("name", "leach", FindElectionTypes());
    scenario.election = type;
    ReadAttributes(protocol, scenario.election, settings);
    std::set<std::string> elsewhere(TRAFFIC_ATTRIBUTES.begin(), TRAFFIC_ATTRIBUTES.end());
    elsewhere.insert("Rounds");
    ReadAttributes(protocol, LeachNetwork::GetTypeId(), settings, elsewhere);
    protocol.FinishUnder("name", name, TypesOf(FindElectionTypes()));
    const Scenario::Field& field = scenario.field;
    if (!field.fromFile && field.tilesM.size() * field.baseStationsM.size() == 1 &&
        Get<DoubleValue>(settings, "ControlRangeM") == 0)
    {
        settings["ControlRangeM"] = Create<DoubleValue>(
            std::sqrt(DistanceSquaredM2({}, {field.sizeM.x, field.sizeM.y, 0})));
    }
}

void
ReadTraffic(KeyReader traffic, Scenario& scenario)
{
    for (const char* name : TRAFFIC_ATTRIBUTES)
    {
        ReadAttribute(traffic, LeachNetwork::GetTypeId(), name, scenario.protocol);
    }
    traffic.Finish();
}

void
ReadTrace(KeyReader trace, Scenario& scenario)
{
    scenario.traceFrames = trace.Flag("frames", false);
    scenario.tracePcap = trace.Flag("pcap", false);
    trace.Finish();
    if (scenario.tracePcap && scenario.radioModel != RadioModel::LrWpan)
    {
        trace.Fail("pcap",
                   "only the frames of radio.model = \"lr-wpan\" have a pcap format. For this "
                   "radio, set trace.frames.");
    }
}

} // namespace

Scenario
ReadTables(ResolvedKeys& resolved, Notes& notes)
{
    KeyReader top(&resolved.file.root, "", resolved);
    Scenario scenario;
    scenario.source = resolved.file.paths.front().string();
    if (top.Has("sweep"))
    {
        top.Fail("sweep",
                 "this table makes the file a campaign of many runs. Start it with 'wsn-ids "
                 "sweep', or take the table out.");
    }
    scenario.seed = static_cast<uint64_t>(top.Integer("seed", 1, 0, MAX_SEED));
    ReadAttribute(top, LeachNetwork::GetTypeId(), "Rounds", scenario.protocol);
    for (const char* name : {"extends",
                             "field",
                             "energy",
                             "radio",
                             "protocol",
                             "routing",
                             "traffic",
                             "trace",
                             "attack",
                             "ids"})
    {
        top.Take(name);
    }
    top.Finish();
    const auto open = [&](const std::string& name) {
        resolved.text += fmt::format("\n[{}]\n", name);
        return KeyReader(top.TakeTable(name), name, resolved);
    };
    ReadField(open("field"), scenario, notes);
    ReadRouting(open("routing"), scenario);
    ReadRadio(open("radio"), scenario);
    ReadEnergy(open("energy"), scenario, notes);
    ReadProtocol(open("protocol"), scenario);
    ReadTraffic(open("traffic"), scenario);
    ReadTrace(open("trace"), scenario);
    ReadAttacks(top, resolved, scenario, notes);
    if (top.Has("ids"))
    {
        ReadDetection(open("ids"), scenario, notes);
    }
    const std::vector<IdleKeys> idle = FindIdleNetworkKeys(scenario);
    resolved.idle.insert(resolved.idle.end(), idle.begin(), idle.end());
    scenario.resolved = resolved.text;
    return scenario;
}

bool
Scenario::Reroutes() const
{
    return defence.reroutes || Get<BooleanValue>(protocol, "Reroute");
}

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
    ScenarioFile file = ReadScenarioFile(path, overrides);
    return ScenarioOf(file, notes);
}

} // namespace ns3::wsn
