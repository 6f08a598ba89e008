// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/campaign.h"

#include "datasets/table/groups.h"
#include "datasets/table/lists.h"
#include "helper/scenario/draws.h"
#include "helper/scenario/shipped-scenarios.h"
#include "jobs/campaign/axes.h"
#include "jobs/campaign/varied-keys.h"
#include "jobs/run/run-files.h"
#include "results/report/pages/parts.h"
#include "results/run-figures.h"
#include "support/fingerprint.h"
#include "support/shell.h"

#include "ns3/wsn-dataset-recorder.h"

#include <boost/algorithm/string/erase.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

Column
ColumnOf(const Axis& axis, const std::string& name)
{
    const bool numbers = std::all_of(axis.steps.begin(), axis.steps.end(), [](const auto& step) {
        return step.number.has_value();
    });
    return {name,
            numbers ? Column::Type::Real : Column::Type::Category,
            Role::Key,
            "",
            "What the campaign varied"};
}

std::vector<std::string>
ListHeadlines()
{
    std::vector<std::string> names =
        Transformed(RunFiguresByTopic(RunFigure::Prominence::Plotted),
                    [](const RunFigure& one) { return std::string(one.name); });
    const auto scores = Transformed(doc::SCORE_TITLES, &doc::ScoreTitle::name);
    names.insert(names.end(), scores.begin(), scores.end());
    return names;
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
        keepsRecords = own.Flag("records", true);
        size = own.Number("size", 1, 1e-6, 1);
        headline = own.Has("headline") ? own.Choice("headline", "", ListHeadlines()) : "";
        for (const char* key : {"seeds", "paired", "records", "size", "headline"})
        {
            sweep.erase(key);
        }
        axes = ReadAxes(sweep, scenario, overrides);
    }

    ScenarioFile scenario;
    toml::table sweep;
    std::size_t seeds;
    bool paired;
    bool keepsRecords;
    std::string headline;
    double size; ///< the share of each setting's runs that are made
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
        m_campaign.overrides = m_overrides;
        m_campaign.headline = file.headline;
        m_campaign.keepsRecords = file.keepsRecords;
        m_campaign.command = DescribeCommand();
        m_campaign.axes.columns.push_back(
            {SETTING_COLUMN, Column::Type::Integer, Role::Key, "", "The setting, from 0"});
        for (const Axis& axis : file.axes)
        {
            for (const std::string& name : axis.names)
            {
                m_campaign.axes.columns.push_back(ColumnOf(axis, name));
            }
        }
        CountSettings(file);
        std::size_t earlierRuns = 0; // at full size, so that a smaller size keeps each run's seed
        for (std::size_t setting = 0; setting < m_settings; ++setting)
        {
            const std::size_t seeds = CountSeeds(file, setting);
            NameSetting(file, setting);
            AddRuns(setting,
                    file.paired ? 0 : earlierRuns,
                    std::max<std::size_t>(1, std::lround(file.size * seeds)));
            earlierRuns += seeds;
        }
        if (std::any_of(m_campaign.runs.begin(), m_campaign.runs.end(), [](const auto& run) {
                return run.seed > MAX_SEED;
            }))
        {
            throw Error(fmt::format("{}: the seeds count up past {}. Start from a lower seed.",
                                    m_campaign.source,
                                    MAX_SEED));
        }
        for (const auto& [note, count] : m_drawnNotes)
        {
            m_notes.insert(m_notes.end(), count >= m_drawnRuns ? 1 : 0, note);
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
    /// With no folder of this machine in it, since datasets keep it.
    std::string DescribeCommand() const
    {
        const std::vector<fs::path> shipped = ShippedScenarios();
        const bool isShipped = std::count(shipped.begin(), shipped.end(), m_path) > 0;
        std::vector<std::string> words{"wsn-ids",
                                       "sweep",
                                       isShipped ? m_path.stem() : m_path.filename()};
        for (const std::string& setting : m_overrides)
        {
            words.insert(words.end(), {"--set", setting});
        }
        return fmt::to_string(fmt::join(Transformed(words, QuoteForShell), " "));
    }

    void CountSettings(const ParsedFile& file)
    {
        double settings = 1;
        for (const Axis& axis : file.axes)
        {
            settings *= axis.steps.size();
        }
        double runs = settings * file.seeds;
        if (settings <= MAX_SETTINGS)
        {
            m_settings = static_cast<std::size_t>(settings);
            runs = 0;
            for (std::size_t setting = 0; setting < m_settings; ++setting)
            {
                runs += CountSeeds(file, setting);
            }
        }
        if (settings > MAX_SETTINGS || runs > MAX_RUNS)
        {
            throw Error(fmt::format("{}: [sweep] makes {} settings and {} runs, and the limits are "
                                    "{} and {}. Give fewer values or seeds.",
                                    m_campaign.source,
                                    settings,
                                    runs,
                                    MAX_SETTINGS,
                                    MAX_RUNS));
        }
    }

    /// One of each axis. The first axis changes slowest.
    std::vector<const Axis::Step*> StepsOf(const ParsedFile& file, std::size_t setting) const
    {
        std::size_t stride = m_settings;
        return Transformed(file.axes, [&](const Axis& axis) {
            stride /= axis.steps.size();
            return &axis.steps[setting / stride % axis.steps.size()];
        });
    }

    /// The last of its cases that has a number of its own decides.
    std::size_t CountSeeds(const ParsedFile& file, std::size_t setting) const
    {
        std::size_t seeds = file.seeds;
        for (const Axis::Step* step : StepsOf(file, setting))
        {
            seeds = step->seeds.value_or(seeds);
        }
        return seeds;
    }

    void NameSetting(const ParsedFile& file, std::size_t setting)
    {
        std::vector<std::string> names;
        auto column = m_campaign.axes.columns.begin();
        column->values.push_back(setting);
        for (const Axis::Step* step : StepsOf(file, setting))
        {
            for (const std::string& label : step->labels)
            {
                ++column;
                names.push_back(column->name + "=" + label);
                column->values.push_back(column->IsCategory() ? column->Intern(label)
                                                              : step->number.value_or(0));
            }
        }
        m_campaign.settings.push_back(fmt::to_string(fmt::join(names, ", ")));
    }

    struct SeededRecipe
    {
        uint64_t seed;
        bool drawn; ///< it has values that were drawn from that seed
    };

    /// Their seeds count up from the scenario's own, plus `offset`. They share one recipe, unless
    /// the scenario draws values.
    void AddRuns(std::size_t setting, std::size_t offset, std::size_t count)
    {
        SeededRecipe latest{};
        for (std::size_t i = 0; i < count; ++i)
        {
            latest = i == 0 || latest.drawn ? ReadRecipe(setting, offset + i)
                                            : SeededRecipe{latest.seed + 1, false};
            ++m_campaign.recipes.back().runs;
            m_campaign.runs.push_back({setting, m_campaign.recipes.size() - 1, latest.seed});
        }
        m_campaign.draws = m_campaign.draws || latest.drawn;
    }

    /// Adds the recipe of the run whose seed is the scenario's own, plus `offset`.
    SeededRecipe ReadRecipe(std::size_t setting, std::size_t offset)
    {
        const std::string& name = m_campaign.settings[setting];
        ParsedFile file(m_path, m_campaign.texts, m_overrides);
        SeededRecipe run{SeedOf(file.scenario) + offset, false};
        try
        {
            Assign(file.scenario, StepsOf(file, setting));
            run.drawn = DrawValues(file.scenario, run.seed);
            AddRecipe(name, Resolve(file.scenario, run.drawn), run.drawn);
        }
        catch (const Error& error)
        {
            const std::string seed = run.drawn ? fmt::format(" with seed {}", run.seed) : "";
            throw name.empty()
                ? error
                : Error(fmt::format("{} (In the setting {}{}.)", error.what(), name, seed));
        }
        return run;
    }

    void Assign(ScenarioFile& file, const std::vector<const Axis::Step*>& steps) const
    {
        std::vector<Axis::Assignment> assignments;
        for (const Axis::Step* step : steps)
        {
            assignments.insert(assignments.end(),
                               step->assignments.begin(),
                               step->assignments.end());
        }
        // A whole list of attacks comes first, so that it undoes no key of theirs.
        std::stable_partition(assignments.begin(), assignments.end(), [](const auto& assignment) {
            return SplitKey(assignment.key).size() == 1;
        });
        for (const auto& [key, value] : assignments)
        {
            try
            {
                if (value->value_exact<bool>() == false && (key == "ids" || key == "attack"))
                {
                    file.root.erase(key);
                    continue;
                }
                SetKey(file.root, key, std::move(*value));
            }
            catch (const Error& error)
            {
                throw Error(fmt::format("{}: sweep.{}: {}", m_campaign.source, key, error.what()));
            }
        }
    }

    Scenario Resolve(ScenarioFile& file, bool drawn)
    {
        if (file.root["trace"]["pcap"].value_or(false))
        {
            throw Error(fmt::format("{}: trace.pcap: a campaign cannot merge pcap files. Take the "
                                    "key out, and trace one scenario with 'wsn-ids run'.",
                                    m_campaign.source));
        }
        Notes said;
        Scenario scenario = ScenarioOf(file, said);
        // What holds for only some draws, as that a key is idle in them, is to be expected.
        m_drawnRuns += drawn ? 1 : 0;
        for (std::string& note : drawn ? std::exchange(said, {}) : Notes())
        {
            ++m_drawnNotes[std::move(note)];
        }
        std::copy_if(said.begin(), said.end(), std::back_inserter(m_notes), [&](const auto& note) {
            return std::count(m_notes.begin(), m_notes.end(), note) == 0;
        });
        return scenario;
    }

    void AddRecipe(const std::string& name, const Scenario& scenario, bool drawn)
    {
        const std::string seed = fmt::format("seed = {}\n", scenario.seed);
        Campaign::Recipe recipe{boost::erase_first_copy(scenario.resolved, seed), {}, {}};
        // In a grid, an axis may be idle for some steps of another. Those settings stay apart.
        std::vector<std::string> causes{Ns3Version(),
                                        boost::erase_first_copy(scenario.given, seed)};
        for (const fs::path& input : FilesOf(scenario))
        {
            if (m_inputs.count(input) == 0)
            {
                m_inputs[input] = FingerprintOfFile(input);
            }
            causes.push_back(recipe.inputs[input] = m_inputs[input]);
        }
        causes.push_back(drawn ? name : ""); // two settings may draw the same by chance
        causes.emplace_back(m_campaign.keepsRecords ? "" : "no records");
        recipe.fingerprint = Fingerprint(causes);
        if (const auto [twin, isNew] = m_names.emplace(recipe.fingerprint, name); !isNew && !drawn)
        {
            throw Error(fmt::format("{}: the setting {} gives the same scenario as a later one. "
                                    "Take one out, or see which key undoes the other.",
                                    m_campaign.source,
                                    twin->second));
        }
        m_campaign.recipes.push_back(std::move(recipe));
    }

    const fs::path& m_path;
    const std::vector<std::string>& m_overrides;
    Notes& m_notes;
    std::map<fs::path, std::string> m_inputs;   ///< → fingerprint
    std::map<std::string, std::string> m_names; ///< of the settings, by fingerprint
    std::size_t m_settings{0};
    std::size_t m_drawnRuns{0};
    std::map<std::string, std::size_t> m_drawnNotes; ///< with the number of those that had it
    Campaign m_campaign;
};

} // namespace

std::string
Campaign::NameOf(std::size_t run) const
{
    const std::string& setting = settings[runs[run].setting];
    return fmt::format("run {} ({}{}seed {})",
                       run,
                       setting,
                       setting.empty() ? "" : ", ",
                       runs[run].seed);
}

std::string
Campaign::FingerprintOf(std::size_t run) const
{
    return fmt::format("{}-seed-{}", recipes[runs[run].recipe].fingerprint, runs[run].seed);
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
    texts.categories = Transformed(recipes, &Recipe::scenario);
    Column numbers = axes.Select({}).columns.front();
    Column firstRuns = EmptyRecords().Get(RUN_COLUMN);
    for (std::size_t run = 0; run < runs.size(); run += recipes[runs[run].recipe].runs)
    {
        numbers.values.push_back(runs[run].setting);
        texts.values.push_back(runs[run].recipe);
        firstRuns.values.push_back(run);
    }
    return draws ? Table{{numbers, texts, firstRuns}} : Table{{numbers, texts}};
}

Table
Campaign::DescribeRuns() const
{
    Table table = axes.Select(Transformed(runs, &Run::setting));
    const Table varied =
        FindVariedKeys(Transformed(draws ? recipes : std::vector<Recipe>(), &Recipe::scenario));
    for (Column& column : varied.Select(Transformed(runs, &Run::recipe)).columns)
    {
        if (table.Find(column.name) == nullptr)
        {
            table.columns.push_back(std::move(column));
        }
    }
    return table;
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
