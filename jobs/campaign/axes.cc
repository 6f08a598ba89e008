// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/campaign/axes.h"

#include "datasets/table/lists.h"
#include "helper/scenario/draws.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace ns3::wsn
{
namespace
{

using Assignments = std::vector<Axis::Assignment>;

/// The columns that stand beside the axes in a campaign's tables, and in joins with them.
const std::set<std::string> TAKEN_NAMES{"run", "setting", "scenario"};

void
Flatten(toml::table& table, const std::string& prefix, Assignments& leaves)
{
    for (auto&& [key, value] : table)
    {
        const std::string name = prefix + std::string(key.str());
        value.is_table() && !IsDraw(&value) ? Flatten(*value.as_table(), name + ".", leaves)
                                            : leaves.push_back({name, &value});
    }
}

/// A table's values under their dotted keys, in the files' order, and then those of `--set`.
Assignments
LeavesOf(toml::table& table, const ScenarioFile& file)
{
    Assignments leaves;
    Flatten(table, "", leaves);
    std::stable_sort(leaves.begin(), leaves.end(), [&](const auto& a, const auto& b) {
        return file.Precedes(*a.value, *b.value);
    });
    // TOML holds "a.b" in quotes apart from the a.b that --set makes, which is meant to replace it.
    // So is that of an extending file.
    Assignments kept;
    for (const Axis::Assignment& leaf : leaves)
    {
        const auto same = std::find_if(kept.begin(), kept.end(), [&](const auto& earlier) {
            return earlier.key == leaf.key &&
                   file.LayerOf(*earlier.value) < file.LayerOf(*leaf.value);
        });
        (same == kept.end() ? kept.emplace_back() : *same) = leaf;
    }
    return kept;
}

/// Whether setting one key may undo the other. attack.KEY stands for attack.ANY.KEY.
bool
Collide(const std::string& first, const std::string& second)
{
    const std::vector<std::string> a = SplitKey(first);
    const std::vector<std::string> b = SplitKey(second);
    if (a.size() < 2 || b.size() < 2 || a[0] != "attack" || b[0] != "attack")
    {
        return a == b;
    }
    // A block has a number and a type, and share and nodes replace each other.
    const auto byNumber = [](const std::string& picker) {
        return std::isdigit(static_cast<unsigned char>(picker[0])) != 0;
    };
    const auto choosesNodes = [](const std::string& key) {
        return key == "share" || key == "nodes";
    };
    const bool otherBlocks =
        a.size() == 3 && b.size() == 3 && a[1] != b[1] && byNumber(a[1]) == byNumber(b[1]);
    return !otherBlocks &&
           (a.back() == b.back() || (choosesNodes(a.back()) && choosesNodes(b.back())));
}

/// Whether a swept key names a whole table or list, and so replaces the other key with it.
bool
Contains(const std::string& swept, const std::string& other)
{
    const std::vector<std::string> outer = SplitKey(swept);
    const std::vector<std::string> inner = SplitKey(other);
    return outer.size() < inner.size() && std::equal(outer.begin(), outer.end(), inner.begin());
}

class AxesReader
{
  public:
    AxesReader(ScenarioFile& file, const std::vector<std::string>& overrides)
        : m_file(file)
    {
        for (const std::string& setting : overrides)
        {
            m_owners.emplace(setting.substr(0, setting.find('=')), "--set");
        }
    }

    Axis Read(const Axis::Assignment& entry)
    {
        Axis axis = ReadList(entry);
        for (const std::string& name : axis.names)
        {
            if (TAKEN_NAMES.count(name) > 0 || !m_names.insert(name).second)
            {
                Fail({name, entry.value},
                     "the results have a column of that name. Choose another.");
            }
        }
        Claim(axis);
        return axis;
    }

  private:
    Axis ReadList(const Axis::Assignment& entry) const
    {
        RefuseSeed(entry);
        toml::array* list = entry.value->as_array();
        if (list == nullptr || list->empty())
        {
            Fail(entry,
                 "give a list of values in square brackets, such as [1, 2] or [\"leach\", "
                 "\"sep\"]. The other keys of [sweep] are seeds, size, paired, records and "
                 "headline; a key "
                 "with one value, or one that is drawn at random, goes in its own section.");
        }
        Axis axis;
        std::set<std::string> labels;
        for (toml::node& item : *list)
        {
            const Axis one = IsListOfCases(entry) ? ReadCase(entry.key, *item.as_table())
                                                  : ReadValue(entry.key, item);
            if (const std::string& label = one.steps[0].labels[0]; !labels.insert(label).second)
            {
                Fail({entry.key, &item}, fmt::format("'{}' stands twice. Keep one.", label));
            }
            if (!axis.steps.empty() && one.names != axis.names)
            {
                Fail({entry.key, &item},
                     "if one case holds a list of cases, each needs one of that name.");
            }
            axis.names = one.names;
            axis.steps.insert(axis.steps.end(), one.steps.begin(), one.steps.end());
        }
        return axis;
    }

    static bool IsListOfCases(const Axis::Assignment& entry)
    {
        return entry.value->is_array_of_tables() && SplitKey(entry.key).size() == 1 &&
               !IsDraw(entry.value->as_array()->get(0));
    }

    static Axis ReadValue(const std::string& key, toml::node& value)
    {
        const auto number = value.is_number() ? value.value<double>() : std::nullopt;
        return {{key}, {{{ShowValue(value)}, number, {{key, &value}}}}};
    }

    /// It has one step, or one for each of the cases within it.
    Axis ReadCase(const std::string& name, toml::table& table) const
    {
        Axis::Step own{{""}, {}, {}};
        Axis inner{{}, {{}}};
        std::vector<std::string> shown;
        for (const Axis::Assignment& leaf : LeavesOf(table, m_file))
        {
            RefuseSeed(leaf);
            if (leaf.key == "name")
            {
                own.labels = {ShowValue(*leaf.value)};
            }
            else if (leaf.key == "seeds")
            {
                ResolvedKeys unused{m_file};
                own.seeds =
                    KeyReader(&table, "sweep." + name, unused).Integer("seeds", 1, 1, MAX_RUNS);
            }
            else if (leaf.key != "attack" && IsListOfCases(leaf) && inner.names.empty())
            {
                inner = ReadList(leaf);
            }
            else
            {
                own.assignments.push_back(leaf);
                shown.push_back(leaf.key + "=" + ShowValue(*leaf.value));
            }
        }
        if (own.labels[0].empty())
        {
            own.labels = {shown.empty() ? "unchanged" : fmt::to_string(fmt::join(shown, " "))};
        }
        inner.names.insert(inner.names.begin(), name);
        for (Axis::Step& step : inner.steps)
        {
            // Later assignments win, so the inner case's come last.
            step.labels.insert(step.labels.begin(), own.labels[0]);
            step.assignments.insert(step.assignments.begin(),
                                    own.assignments.begin(),
                                    own.assignments.end());
            step.seeds = step.seeds ? step.seeds : own.seeds;
        }
        return inner;
    }

    void RefuseSeed(const Axis::Assignment& entry) const
    {
        if (entry.key == "seed")
        {
            Fail(entry,
                 "seeds are not swept like other keys. Write seeds = N under [sweep]; they count "
                 "up from the scenario's seed.");
        }
    }

    /// A key with two owners would run with one value, and be reported with another.
    void Claim(const Axis& axis)
    {
        std::map<std::string, std::string> claimed;
        for (const Axis::Step& step : axis.steps)
        {
            for (const Axis::Assignment& assignment : step.assignments)
            {
                if (!claimed.emplace(assignment.key, "sweep." + axis.names[0]).second)
                {
                    continue;
                }
                RefuseIfFixedLater(axis, assignment);
                m_file.swept.push_back(assignment.key);
                for (const auto& [key, owner] : m_owners)
                {
                    if (Collide(key, assignment.key) ||
                        (owner == "--set" && Contains(assignment.key, key)))
                    {
                        Fail(assignment,
                             fmt::format("{} sets this key too. Set it in one place; --set "
                                         "'sweep.KEY=[1, 2]' changes the values that are swept.",
                                         owner));
                    }
                }
            }
        }
        m_owners.merge(claimed);
    }

    /// An extending file wins over its base, which it could not if the base's axis undid its key.
    void RefuseIfFixedLater(const Axis& axis, const Axis::Assignment& swept) const
    {
        Assignments fixed;
        Flatten(m_file.root, "", fixed);
        for (const auto& [key, value] : fixed)
        {
            if (Collide(key, swept.key) && IsInFile(*value) &&
                m_file.LayerOf(*value) > m_file.LayerOf(*swept.value))
            {
                m_file.Fail(value,
                            key,
                            fmt::format("the base sweeps this key. Leave it out, or drop that axis "
                                        "with {} = false under [sweep].",
                                        axis.names[0]));
            }
        }
    }

    [[noreturn]] void Fail(const Axis::Assignment& entry, const std::string& problem) const
    {
        m_file.Fail(entry.value, "sweep." + entry.key, problem);
    }

    ScenarioFile& m_file;
    std::set<std::string> m_names;               ///< of the axes so far
    std::map<std::string, std::string> m_owners; ///< key → what sets it
};

} // namespace

std::vector<Axis>
ReadAxes(toml::table& sweep, ScenarioFile& file, const std::vector<std::string>& overrides)
{
    AxesReader reader(file, overrides);
    return Transformed(LeavesOf(sweep, file),
                       [&](const auto& entry) { return reader.Read(entry); });
}

} // namespace ns3::wsn
