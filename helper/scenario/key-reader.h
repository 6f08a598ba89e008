// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_KEY_READER_H
#define WSN_KEY_READER_H

#include "helper/scenario/overrides.h"
#include "helper/scenario/scenario-file.h"

#include "ns3/wsn-idle-keys.h"
#include "ns3/wsn-scenario.h"

#include <array>
#include <set>

namespace ns3::wsn
{

/// What the readers of one scenario's tables gather.
struct ResolvedKeys
{
    const ScenarioFile& file;
    std::string text{}; ///< the resolved scenario
    std::vector<IdleKeys> idle{};
};

/**
 * Reads the keys of one table of a scenario file. Asking for a key makes it known, checks its
 * value, and writes the value or its default into the resolved scenario.
 */
class KeyReader
{
  public:
    /// `table` may be null, for a section that the file leaves out.
    KeyReader(const toml::table* table, std::string name, ResolvedKeys& resolved);

    bool Has(const std::string& key) const;
    /// Makes a key known, and gives its value as it is; null if absent.
    const toml::node* Take(const std::string& key);
    /// Whether a value stands in an earlier layer of the scenario than that key's.
    bool IsOlderThan(const toml::node& value, const std::string& key);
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
    std::string Text(const std::string& key, const std::string& fallback);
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
    /// Relative to the file that gives it, or to the working folder if it came from `--set`.
    std::filesystem::path Path(const std::string& key,
                               const std::string& text,
                               const std::string& orWord = "") const;

    /// The path of one file, recorded; nothing if the key is absent.
    std::optional<std::filesystem::path> File(const std::string& key);

    /// Writes a key and its value, as TOML, into the resolved scenario.
    void Record(const std::string& key, const std::string& toml);
    void RecordTexts(const std::string& key, const std::vector<std::string>& texts);
    /// Throws if the table has a key that nobody asked for.
    void Finish() const;
    /// The same where the keys depend on the `choice` of another key. A key that belongs to one of
    /// the `others` is idle, not unknown.
    void FinishUnder(const std::string& key,
                     const std::string& choice,
                     const std::vector<TypeId>& others);
    /// Declares keys of this section idle. A cause with a dot is a key of another section.
    void Idle(IdleKeys idle) const;
    /// Throws the problem, after the file, line and key.
    [[noreturn]] void Fail(const std::string& key, const std::string& problem) const;
    /// The same for a value that is not of the kind that is `wanted`.
    [[noreturn]] void Reject(const std::string& key, const std::string& wanted) const;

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
    std::string NameOf(const std::string& key) const;
    /// The key's value as `convert` gives it, or the fallback. If `convert` gives nothing, it
    /// throws that the key takes `wanted`.
    template <typename T, typename Convert>
    T Read(const std::string& key, T fallback, const Convert& convert, const std::string& wanted);
    /// The keys of the table that nobody has asked for.
    std::vector<std::string> UnknownKeys() const;

    const toml::table* m_table;
    std::string m_name;
    ResolvedKeys& m_resolved;
    std::vector<std::string> m_known;
};

/// The values of `radio.model`, in the order of RadioModel.
inline constexpr std::array RADIO_MODEL_NAMES{"first-order", "lr-wpan"};

/// The types of a registry, without their names.
std::vector<TypeId> TypesOf(const std::map<std::string, TypeId>& types);

/// A text as a TOML string.
std::string Quote(const std::string& text);

/// The scenario that the file describes. The file loses the keys that can have no effect.
Scenario ScenarioOf(ScenarioFile& file, Notes& notes);

} // namespace ns3::wsn

#endif // WSN_KEY_READER_H
