// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_VERB_H
#define WSN_VERB_H

#include "jobs/job-output.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn::cli
{

inline constexpr int64_t NO_LIMIT = std::numeric_limits<int64_t>::max();

/// One argument of a verb.
struct Argument
{
    enum class Kind
    {
        Flag,
        Integer,
        Text,
        Path,
        Files,    ///< one or more if it is positional; else one each time that it is given
        List,     ///< values separated by commas
        Repeated, ///< may be given many times
    };

    Kind kind;
    std::string name; ///< without dashes if it is positional
    std::string help;
    std::function<void(const std::string& text)> take; ///< is called with each of its values
    bool required{false};
};

/// Where a verb declares its arguments, for whichever front calls it.
class Arguments
{
  public:
    virtual ~Arguments() = default;

    void Required(const std::string& name, std::string& value, const std::string& help);
    void RequiredPath(const std::string& name,
                      std::filesystem::path& value,
                      const std::string& help);
    void Path(const std::string& name, std::filesystem::path& value, const std::string& help);
    void Files(const std::string& name,
               std::vector<std::filesystem::path>& paths,
               const std::string& help);
    void Text(const std::string& name, std::string& value, const std::string& help);
    void Repeated(const std::string& name,
                  std::vector<std::string>& values,
                  const std::string& help);
    void List(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void Flag(const std::string& name, bool& value, const std::string& help);

    /// `value` is a number, or an optional one.
    template <typename T>
    void Integer(const std::string& name,
                 T& value,
                 int64_t least,
                 int64_t most,
                 const std::string& help)
    {
        const auto take = [=, &value](const std::string& text) {
            value = ParseInteger(name, text, least, most);
        };
        m_declared.push_back({Argument::Kind::Integer, name, help, take});
    }

    void Seed(uint64_t& value)
    {
        Integer("--seed", value, 0, NO_LIMIT, "Fixes every random choice (default: 1)");
    }

    void Label(std::string& value)
    {
        Text("--label", value, "The label's column, by name or position");
    }

    void Force(bool& value)
    {
        Flag("--force", value, "Replace an earlier output");
    }

    /// `--out`, `--no-report` and `--force`, for a verb that stores results.
    void Results(
        Destination& destination,
        const std::string& help = "Folder for the results (default: a new one in wsn-ids-out)")
    {
        Flag("--no-report", destination.withoutPage, "Leave out report.html and its figures");
        Folder(destination, help);
    }

    /// The same without a report.
    void Folder(Destination& destination, const std::string& help)
    {
        Path("--out", destination.out, help);
        Force(destination.force);
        m_command = &destination.command;
    }

    /// Adds `--threads` and `--plugin`, gives all that has been declared its value, and loads the
    /// plug-ins.
    void Parse();

    /// The words that start this front again, as for Slurm's jobs.
    std::vector<std::string> program;

  private:
    /// Gives the arguments their values. It returns the command as it was typed, without the
    /// options that leave the results as they are.
    virtual std::string Take(const std::vector<Argument>& declared) = 0;

    static int64_t ParseInteger(const std::string& name,
                                const std::string& text,
                                int64_t least,
                                int64_t most);

    std::vector<Argument> m_declared;
    std::string* m_command{nullptr};
};

/// One verb of the program.
struct Verb
{
    std::string summary;
    std::string example; ///< what follows "wsn-ids "
    /// Declares the arguments, parses them, and runs the job of the library that they describe.
    JobOutput (*run)(Arguments& arguments, Notes& notes);
};

/// By name.
std::map<std::string, Verb>& Verbs();

/// What a verb declares, without running it. Their `take` must not be called.
std::vector<Argument> ListArguments(const Verb& verb);

/// A static one of these in a verb's file adds the verb to the program.
struct RegisterVerb
{
    RegisterVerb(const std::string& name, const Verb& verb)
    {
        Verbs().emplace(name, verb);
    }
};

} // namespace ns3::wsn::cli

#endif // WSN_VERB_H
