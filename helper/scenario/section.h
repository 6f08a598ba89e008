// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SECTION_H
#define WSN_SECTION_H

#include "helper/scenario/toml-library.h"

#include "ns3/wsn-scenario.h"

#include <array>
#include <set>

namespace ns3::wsn
{

/**
 * One table of a scenario file. Asking for a key makes it known, checks its value, and writes the
 * value or its default into the resolved scenario.
 */
class Section
{
  public:
    /// `table` may be null, for a section that the file leaves out.
    Section(const toml::table* table,
            std::string name,
            const std::filesystem::path& file,
            std::string& resolved);

    bool Has(const std::string& key) const;
    /// Makes a key known, and gives its value as it is; null if absent.
    const toml::node* Take(const std::string& key);
    /// The table under that key; null if absent.
    const toml::table* TakeTable(const std::string& key);

    int64_t Integer(const std::string& key, int64_t fallback, int64_t least, int64_t most);
    double Number(const std::string& key, double fallback, double least, double most);
    Vector2D Pair(const std::string& key, Vector2D fallback, double least, double most);
    /// A list of pairs, or one alone.
    std::vector<Vector2D> Pairs(const std::string& key,
                                Vector2D fallback,
                                double least,
                                double most);
    bool Flag(const std::string& key, bool fallback);
    std::vector<uint32_t> Indices(const std::string& key, uint32_t count);
    /// One of `choices`, in any case. Without a fallback, the key is required.
    std::string Choice(const std::string& key,
                       const std::string& fallback,
                       const std::vector<std::string>& choices);
    /// The same, among registered types.
    std::pair<std::string, TypeId> ChooseType(const std::string& key,
                                              const std::string& fallback,
                                              const std::map<std::string, TypeId>& types);
    /// A list, or one text alone. It is left to the caller to Record it.
    std::vector<std::string> Texts(const std::string& key, std::vector<std::string> fallback);
    /// Relative to the scenario file, or to the working folder if it came from `--set`.
    std::filesystem::path Path(const std::string& key,
                               const std::string& text,
                               const std::string& orWord = "") const;

    /// The path of one file, recorded; nothing if the key is absent.
    std::optional<std::filesystem::path> File(const std::string& key);

    /// Reads the attribute of that name, under its ScenarioKey.
    void Attribute(const TypeId& type, const std::string& name, Settings& settings);
    /// Reads a type's attributes, except some; for an attack, election or energy model, its
    /// parents' too.
    void Attributes(const TypeId& type,
                    Settings& settings,
                    const std::set<std::string>& except = {});

    void Record(const std::string& key, const std::string& toml);
    void RecordTexts(const std::string& key, const std::vector<std::string>& texts);
    /// Throws if the table has a key that nobody asked for.
    void Finish() const;
    /// Throws the problem, after the file, line and key.
    [[noreturn]] void Fail(const std::string& key, const std::string& problem) const;

    /// Runs `check`, and gives any Error that it throws that key's place.
    template <typename Check>
    auto At(const std::string& key, const Check& check) const
    {
        try
        {
            return check();
        }
        catch (const Error& error)
        {
            Fail(key, error.what());
        }
    }

  private:
    [[noreturn]] void Reject(const std::string& key, const std::string& wanted) const;

    const toml::table* m_table;
    std::string m_name;
    const std::filesystem::path& m_file;
    std::string& m_resolved;
    std::vector<std::string> m_known;
};

/// The value that a Section has read for the attribute of that name.
template <typename Value>
auto
Get(const Settings& settings, const char* name)
{
    return dynamic_cast<const Value&>(*settings.at(name)).Get();
}

/// The values of `radio.model`, in the order of RadioModel.
inline constexpr std::array RADIO_MODEL_NAMES{"first-order", "lr-wpan"};

/// Fills in what the setting takes and means, if `key` is an attribute of the type or its parents.
void DescribeKey(const TypeId& type, const std::string& key, Setting& setting);

/// A text as a TOML string.
std::string Quote(const std::string& text);

/// A value as a user would type it, with texts bare. Without `digits`, numbers are exact.
std::string ShowValue(const toml::node& value, std::optional<int> digits = {});

/// Reads a TOML file, and applies the `--set` overrides to it.
toml::table ReadToml(const std::filesystem::path& path, const std::vector<std::string>& overrides);

/// "attack[0].share" and "attack.0.share" are both {"attack", "0", "share"}.
std::vector<std::string> SplitKey(std::string key);

/// Sets a key, spelt as for `--set`. A value from the file keeps its line and its folder.
void SetKey(toml::table& root, const std::string& key, toml::node&& value);

/// The scenario that the table of that file describes.
Scenario ScenarioOf(const std::filesystem::path& path, toml::table root, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_SECTION_H
