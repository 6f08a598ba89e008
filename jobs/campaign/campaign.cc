// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/campaign.h"

#include "datasets/table/lists.h"
#include "jobs/campaign/axes.h"
#include "jobs/run/run-files.h"
#include "support/fingerprint.h"

#include "ns3/wsn-dataset-recorder.h"

#include <boost/algorithm/string/erase.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

Column
ColumnOf(const Axis& axis)
{
    const bool numbers = std::all_of(axis.steps.begin(), axis.steps.end(), [](const auto& step) {
        return step.number.has_value();
    });
    return {axis.name,
            numbers ? Column::Type::Real : Column::Type::Category,
            Role::Key,
            "",
            "What the campaign varied"};
}

/// The file, parted into its scenario and its [sweep] table. Only a value that is moved from the
/// one to the other keeps its line and its folder, so each setting takes a new one of these.
struct ParsedFile
{
    ParsedFile(const fs::path& path,
               const std::vector<std::string>& copies,
               const std::vector<std::string>& overrides)
        : scenario(ReadScenarioFile(path, overrides, copies))
    {
        toml::table& root = scenario.root;
        ResolvedKeys unused{scenario};
        if (KeyReader(&root, "", unused).TakeTable("sweep") == nullptr)
        {
            throw Error(fmt::format("{} is a single scenario: it has no [sweep] table. Start it "
                                    "with 'wsn-ids run', or add a [sweep] table with seeds = 10.",
                                    path.string()));
        }
        sweep = std::move(*root.get_as<toml::table>("sweep"));
        root.erase("sweep");

        KeyReader own(&sweep, "sweep", unused);
        seeds = static_cast<std::size_t>(own.Integer("seeds", 1, 1, MAX_RUNS));
        paired = own.Flag("paired", true);
        sweep.erase("seeds");
        sweep.erase("paired");
        axes = ReadAxes(sweep, scenario, overrides);
    }

    ScenarioFile scenario;
    toml::table sweep;
    std::size_t seeds;
    bool paired;
    std::vector<Axis> axes;
};

class CampaignReader
{
  public:
    CampaignReader(const fs::path& path, const std::vector<std::string>& overrides, Notes& notes)
        : m_path(path),
          m_overrides(overrides),
          m_notes(notes)
    {
    }

    Campaign Read(const std::vector<std::string>& copies)
    {
        const ParsedFile file(m_path, copies, m_overrides);
        m_campaign.source = m_path.string();
        m_campaign.texts = file.scenario.texts;
        m_campaign.seeds = file.seeds;
        m_campaign.axes.columns.push_back(
            {SETTING_COLUMN, Column::Type::Integer, Role::Key, "", "The setting, from 0"});
        for (const Axis& axis : file.axes)
        {
            m_campaign.axes.columns.push_back(ColumnOf(axis));
        }
        const std::size_t settings = CountSettings(file);
        for (std::size_t setting = 0; setting < settings; ++setting)
        {
            const uint64_t first = ReadSetting(setting, settings);
            for (std::size_t i = 0; i < file.seeds; ++i)
            {
                m_campaign.runs.push_back(
                    {setting, first + (file.paired ? i : m_campaign.runs.size())});
            }
        }
        if (m_campaign.runs.back().seed > MAX_SEED)
        {
            throw Error(fmt::format("{}: the seeds count up past {}. Start from a lower seed.",
                                    m_campaign.source,
                                    MAX_SEED));
        }
        std::vector<std::string> runs;
        for (std::size_t run = 0; run < m_campaign.runs.size(); ++run)
        {
            runs.push_back(m_campaign.FingerprintOf(run));
        }
        m_campaign.fingerprint = Fingerprint(runs);
        return std::move(m_campaign);
    }

  private:
    std::size_t CountSettings(const ParsedFile& file) const
    {
        double settings = 1;
        for (const Axis& axis : file.axes)
        {
            settings *= axis.steps.size();
        }
        if (settings > MAX_SETTINGS || settings * file.seeds > MAX_RUNS)
        {
            throw Error(fmt::format("{}: [sweep] makes {} settings and {} runs, and the limits are "
                                    "{} and {}. Give fewer values or seeds.",
                                    m_campaign.source,
                                    settings,
                                    settings * file.seeds,
                                    MAX_SETTINGS,
                                    MAX_RUNS));
        }
        return static_cast<std::size_t>(settings);
    }

    /// The first axis changes slowest. Returns the scenario's seed.
    uint64_t ReadSetting(std::size_t number, std::size_t settings)
    {
        ParsedFile file(m_path, m_campaign.texts, m_overrides);
        std::vector<std::string> names;
        std::vector<Axis::Assignment> assignments;
        auto column = m_campaign.axes.columns.begin();
        column->values.push_back(number);
        std::size_t stride = settings;
        for (const Axis& axis : file.axes)
        {
            stride /= axis.steps.size();
            const Axis::Step& step = axis.steps[number / stride % axis.steps.size()];
            names.push_back(axis.name + "=" + step.label);
            assignments.insert(assignments.end(), step.assignments.begin(), step.assignments.end());
            ++column;
            column->values.push_back(column->type == Column::Type::Category
                                         ? column->Intern(step.label)
                                         : step.number.value_or(0));
        }
        const std::string name = fmt::to_string(fmt::join(names, ", "));
        try
        {
            const Scenario scenario = Resolve(file.scenario, assignments);
            AddSetting(name, scenario);
            return scenario.seed;
        }
        catch (const Error& error)
        {
            throw name.empty() ? error
                               : Error(fmt::format("{} (In the setting {}.)", error.what(), name));
        }
    }

    Scenario Resolve(ScenarioFile& file, std::vector<Axis::Assignment> assignments)
    {
        toml::table& root = file.root;
        // A whole list of attacks comes first, so that it undoes no key of theirs.
        std::stable_partition(assignments.begin(), assignments.end(), [](const auto& assignment) {
            return SplitKey(assignment.key).size() == 1;
        });
        for (const auto& [key, value] : assignments)
        {
            try
            {
                SetKey(root, key, std::move(*value));
            }
            catch (const Error& error)
            {
                throw Error(fmt::format("{}: sweep.{}: {}", m_campaign.source, key, error.what()));
            }
        }
        if (root["trace"]["pcap"].value_or(false))
        {
            throw Error(fmt::format("{}: trace.pcap: a campaign cannot merge pcap files. Take the "
                                    "key out, and trace one scenario with 'wsn-ids run'.",
                                    m_campaign.source));
        }
        Notes said;
        Scenario scenario = ScenarioOf(file, said);
        std::copy_if(said.begin(), said.end(), std::back_inserter(m_notes), [&](const auto& note) {
            return std::count(m_notes.begin(), m_notes.end(), note) == 0;
        });
        return scenario;
    }

    void AddSetting(const std::string& name, const Scenario& scenario)
    {
        const std::string seed = fmt::format("seed = {}\n", scenario.seed);
        Campaign::Setting setting{name, boost::erase_first_copy(scenario.resolved, seed), {}, {}};
        // In a grid, an axis may be idle for some steps of another. Those settings stay apart.
        std::vector<std::string> causes{Ns3Version(),
                                        boost::erase_first_copy(scenario.given, seed)};
        for (const fs::path& input : FilesOf(scenario))
        {
            if (m_inputs.count(input) == 0)
            {
                m_inputs[input] = FingerprintOfFile(input);
            }
            causes.push_back(setting.inputs[input] = m_inputs[input]);
        }
        setting.fingerprint = Fingerprint(causes);
        if (const auto [twin, isNew] = m_names.emplace(setting.fingerprint, name); !isNew)
        {
            throw Error(fmt::format("{}: the setting {} gives the same scenario as a later one. "
                                    "Take one out, or see which key undoes the other.",
                                    m_campaign.source,
                                    twin->second));
        }
        m_campaign.settings.push_back(std::move(setting));
    }

    const fs::path& m_path;
    const std::vector<std::string>& m_overrides;
    Notes& m_notes;
    std::map<fs::path, std::string> m_inputs;   ///< → fingerprint
    std::map<std::string, std::string> m_names; ///< of the settings, by fingerprint
    Campaign m_campaign;
};

} // namespace

std::string
Campaign::NameOf(std::size_t run) const
{
    const std::string& setting = settings[runs[run].setting].name;
    return fmt::format("run {} ({}{}seed {})",
                       run,
                       setting,
                       setting.empty() ? "" : ", ",
                       runs[run].seed);
}

std::string
Campaign::FingerprintOf(std::size_t run) const
{
    return fmt::format("{}-seed-{}", settings[runs[run].setting].fingerprint, runs[run].seed);
}

std::string
Campaign::ListSeeds() const
{
    const std::vector<uint64_t> all = Transformed(runs, &Run::seed);
    return fmt::to_string(fmt::join(std::set<uint64_t>(all.begin(), all.end()), " "));
}

Table
Campaign::Scenarios() const
{
    Column texts{"scenario", Column::Type::Category, Role::Key, "", "As TOML, without its seed"};
    texts.values = axes.columns.front().values;
    texts.categories = Transformed(settings, &Setting::scenario);
    return {{axes.columns.front(), texts}};
}

Campaign
ReadCampaign(const fs::path& path,
             const std::vector<std::string>& copies,
             const std::vector<std::string>& overrides,
             Notes& notes)
{
    return CampaignReader(path, overrides, notes).Read(copies);
}

} // namespace ns3::wsn
