// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-scenario.h"

#include "helper/scenario/field.h"

#include "ns3/wsn-attack.h"
#include "ns3/wsn-battery.h"
#include "ns3/wsn-detector.h"
#include "ns3/wsn-quarantine.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/object-factory.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <sstream>
#include <utility>

namespace ns3::wsn
{
namespace
{

constexpr const char* WARMUP = "warmup";
constexpr const char* LIVE = "live";

template <typename Value>
auto
Get(const Settings& settings, const char* name)
{
    return dynamic_cast<const Value&>(*settings.at(name)).Get();
}

std::pair<std::string, TypeId>
ChooseType(Section& section,
           const std::string& key,
           const std::string& fallback,
           const std::map<std::string, TypeId>& types)
{
    std::vector<std::string> names;
    names.reserve(types.size());
    for (const auto& type : types)
    {
        names.push_back(type.first);
    }
    return *types.find(section.Choice(key, fallback, names));
}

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

    /// A scenario that only makes training data goes without its detector.
    Scenario Read(bool withDetector)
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
        for (const char* name : {"field", "energy", "radio", "protocol", "trace", "attack", "ids"})
        {
            m_top.Take(name);
        }
        m_top.Finish();
        ReadField(Open("field"), m_scenario, m_notes);
        ReadRadio(Open("radio"));
        ReadEnergy(Open("energy"));
        ReadProtocol(Open("protocol"));
        ReadTrace(Open("trace"));
        ReadAttacks();
        if (withDetector && m_top.Has("ids"))
        {
            ReadDetection(Open("ids"));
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
        if (!lrWpan && Get<DoubleValue>(settings, "ShadowingDb") > 0 &&
            Get<DoubleValue>(settings, "PowerMarginDb") == 0)
        {
            m_notes.emplace_back(
                "senders use just the power that the distance needs, so shadowing breaks half of "
                "the links. radio.power_margin_db gives them some to spare.");
        }
        const Scenario::Field& field = m_scenario.field;
        const Vector2D station = field.baseStationsM.front();
        if (!lrWpan && !radio.Has("carrier_sense_db") && !field.fromFile &&
            field.tilesM.size() * field.baseStationsM.size() == 1 && station.x > 0 &&
            station.x < field.sizeM.x && station.y > 0 && station.y < field.sizeM.y)
        {
            m_notes.emplace_back(
                "senders on opposite sides of the base station cannot sense each other, and will "
                "collide. radio.carrier_sense_db = 30 lets them, at no cost in energy.");
        }
    }

    void ReadEnergy(Section energy)
    {
        for (const TypeId& type : RadioHelper(m_scenario.radioModel).GetEnergyTypes())
        {
            energy.Attributes(type, m_scenario.radio);
        }
        m_scenario.advancedNodes = static_cast<uint32_t>(
            std::lround(energy.Number("advanced_share", 0, 0, 1) * m_scenario.nodes));
        m_scenario.advancedExtra = energy.Number("advanced_extra", 1, 0, 1000);
        energy.Finish();
        if (energy.Has("advanced_extra") && m_scenario.advancedNodes == 0)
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
        const auto [name, type] = ChooseType(protocol, "name", "leach", FindElectionTypes());
        m_scenario.election = type;
        protocol.Attributes(m_scenario.election, settings);
        protocol.Attributes(LeachNetwork::GetTypeId(), settings, {"Rounds"});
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
        for (const toml::node& block : *blocks->as_array())
        {
            m_scenario.resolved += "\n[[attack]]\n";
            ReadAttack({block.as_table(),
                        fmt::format("attack.{}", m_scenario.attacks.size()),
                        m_path,
                        m_scenario.resolved});
        }
    }

    void ReadAttack(Section block)
    {
        const auto [label, type] = ChooseType(block, "type", "", FindAttackTypes());
        Scenario::Attackers& attackers = m_scenario.attacks.emplace_back();
        attackers.type = type;
        ChooseAttackers(block, label, attackers);
        block.Attributes(attackers.type, attackers.settings);
        block.Finish();
        constexpr uint64_t LR_WPAN_CODES = 16;
        if (m_scenario.radioModel == RadioModel::LrWpan && label == "jamming" &&
            Get<UintegerValue>(attackers.settings, "Code") >= LR_WPAN_CODES)
        {
            block.Fail("code", "lr-wpan has no such code. Its channels are the codes 0 to 15.");
        }

        ObjectFactory factory(attackers.type.GetName());
        for (const auto& [name, value] : attackers.settings)
        {
            factory.Set(name, *value);
        }
        block.At("", [&] { factory.Create<Attack>()->Validate(); });
    }

    void ChooseAttackers(Section& block, const std::string& label, Scenario::Attackers& attackers)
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
                    block.Fail("nodes",
                               fmt::format("node {} is named twice. A node has at most one attack.",
                                           node));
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

    void ReadDetection(Section ids)
    {
        Scenario::Detection& detection = m_scenario.detection.emplace();
        const TypeId type = Detector::GetTypeId();
        const std::vector<std::string> names = ids.Texts("model", {PipelineOptions().model});
        ids.RecordTexts("model", names);
        ids.At("model", [&] { ChooseModels(names, {}); });
        const Params params = ReadParams(ids);
        detection.models = ids.At("params", [&] { return ChooseModels(names, params); });
        ids.Attributes(type, detection.settings, {"Model", "Params", "Load"});
        ids.At("task", [&] { ParseTask(Get<StringValue>(detection.settings, "Task")); });
        ids.At("scale", [&] { ParseScaling(Get<StringValue>(detection.settings, "Scale")); });
        ids.At("select", [&] { ParseSelection(Get<StringValue>(detection.settings, "Select")); });
        ids.At("select_model",
               [&] { ParseRankingModel(Get<StringValue>(detection.settings, "SelectModel")); });
        ids.At("resample",
               [&] { ParseResampling(Get<StringValue>(detection.settings, "Resample")); });
        ReadTraining(ids, detection);
        detection.tests = ReadSources(ids, "test_on", LIVE);
        if (const toml::node* view = ids.Take("view");
            view != nullptr && view->is_boolean() && view->value_or(false))
        {
            detection.view = TRUE_VIEW; // without its quotes, as --set ids.view=true has it
            ids.Record("view", Quote(TRUE_VIEW));
        }
        else if (view != nullptr)
        {
            detection.view = ids.Choice("view", "", {REPORTED_VIEW, TRUE_VIEW});
        }
        if (ids.Choice("response", "none", {"none", "isolate"}) == "isolate")
        {
            m_scenario.defence.judge = Scenario::Judge::Detector;
            if (std::count(detection.tests.begin(), detection.tests.end(), "") == 0)
            {
                ids.Fail("response",
                         "a detector can only isolate what it judges. Add \"live\" to test_on.");
            }
        }
        ids.Attributes(Quarantine::GetTypeId(), m_scenario.defence.settings);
        ids.Finish();
    }

    static Params ReadParams(Section& ids)
    {
        Params params;
        const toml::node* node = ids.Take("params");
        if (node != nullptr && node->is_table())
        {
            for (const auto& [key, value] : *node->as_table())
            {
                std::ostringstream text;
                text << toml::toml_formatter(value);
                params[std::string(key.str())] = value.is_floating_point()
                                                     ? fmt::to_string(*value.value<double>())
                                                     : value.value_or(text.str());
            }
        }
        else
        {
            const std::vector<std::string> texts = ids.Texts("params", {});
            params = ids.At("params", [&] { return ParseParams(texts); });
        }
        if (!params.empty())
        {
            ids.RecordTexts("params", FormatParams(params));
        }
        return params;
    }

    /// Paths, among which `word` stands for the running network and comes back as an empty one.
    static std::vector<std::filesystem::path> ReadSources(Section& ids,
                                                          const std::string& key,
                                                          const std::string& word)
    {
        std::vector<std::string> texts = ids.Texts(key, {word});
        std::vector<std::filesystem::path> paths;
        for (std::string& text : texts)
        {
            const std::filesystem::path path = text == word ? "" : ids.Path(key, text, word);
            if (std::count(paths.begin(), paths.end(), path) > 0)
            {
                ids.Fail(key, fmt::format("'{}' is named twice. Name it once.", text));
            }
            paths.push_back(path);
            text = path.empty() ? word : path.string();
        }
        ids.RecordTexts(key, texts);
        return paths;
    }

    void ReadTraining(Section& ids, Scenario::Detection& detection)
    {
        ids.Take("train_on");
        if (const std::optional<std::filesystem::path> model = ids.File("load"))
        {
            if (ids.Has("model") || ids.Has("train_on") || ids.Has("warmup_rounds"))
            {
                m_notes.emplace_back("the detector is loaded, so the keys about its training have "
                                     "no effect, and every round is judged.");
            }
            detection.settings["Load"] = Create<StringValue>(model->string());
            detection.models.resize(1);
            return;
        }
        const std::vector<std::filesystem::path> sources = ReadSources(ids, "train_on", WARMUP);
        for (const std::filesystem::path& source : sources)
        {
            if (source.extension() == ".toml")
            {
                detection.simulations.push_back(
                    ScenarioReader(source, ReadToml(source, {}), m_notes).Read(false));
            }
            else if (!source.empty())
            {
                detection.datasets.push_back(source);
            }
        }
        const uint64_t warmup = Get<UintegerValue>(detection.settings, "WarmupRounds");
        if (std::count(sources.begin(), sources.end(), "") == 0)
        {
            detection.settings["WarmupRounds"] = Create<UintegerValue>(0);
        }
        else if (warmup == 0)
        {
            ids.Fail("warmup_rounds",
                     "the detector is to learn from the warm-up, which has no rounds. Give it "
                     "some, or take \"warmup\" out of train_on.");
        }
    }

    std::filesystem::path m_path;
    Scenario m_scenario;
    toml::table m_root;
    Section m_top;
    Notes& m_notes;
    std::set<uint32_t> m_named;
    double m_shares{0};
    uint32_t m_drawn{0};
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
    return ScenarioReader(path, std::move(root), notes).Read(true);
}

} // namespace ns3::wsn
