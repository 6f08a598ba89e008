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

/// Where a verb declares its arguments. It keeps CLI11, which is slow to compile, to one file.
class Arguments
{
  public:
    virtual ~Arguments() = default;

    /// A name without dashes is positional.
    virtual void Required(const std::string& name, std::string& value, const std::string& help) = 0;
    virtual void RequiredPath(const std::string& name,
                              std::filesystem::path& value,
                              const std::string& help) = 0;
    virtual void Path(const std::string& name,
                      std::filesystem::path& value,
                      const std::string& help) = 0;
    /// One or more if it is positional; else one each time that it is given.
    virtual void Files(const std::string& name,
                       std::vector<std::filesystem::path>& paths,
                       const std::string& help) = 0;
    virtual void Text(const std::string& name, std::string& value, const std::string& help) = 0;
    /// May be given many times.
    virtual void Repeated(const std::string& name,
                          std::vector<std::string>& values,
                          const std::string& help) = 0;
    /// Values separated by commas.
    virtual void List(const std::string& name,
                      std::vector<std::string>& values,
                      const std::string& help) = 0;

    virtual void Flag(const std::string& name, bool& value, const std::string& help) = 0;

    /// `value` is a number, or an optional one.
    template <typename T>
    void Integer(const std::string& name,
                 T& value,
                 int64_t least,
                 int64_t most,
                 const std::string& help)
    {
        const auto take = [&value](int64_t number) { value = number; };
        OnInteger(name, take, least, most, help);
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
        Path("--out", destination.out, help);
        Flag("--no-report", destination.withoutPage, "Leave out report.html and its figures");
        Force(destination.force);
        Command(destination.command);
    }

    /// Adds `--threads` and `--json`, and gives all that has been declared its value.
    virtual void Parse() = 0;

  private:
    virtual void OnInteger(const std::string& name,
                           const std::function<void(int64_t)>& take,
                           int64_t least,
                           int64_t most,
                           const std::string& help) = 0;
    /// Gets the command as it was typed, without the options that leave the results as they are.
    virtual void Command(std::string& value) = 0;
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
