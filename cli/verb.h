// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_VERB_H
#define WSN_VERB_H

#include "jobs/job-output.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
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
        OnInteger(
            name,
            [&value](int64_t number) { value = number; },
            least,
            most,
            help);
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

  private:
    virtual void OnInteger(const std::string& name,
                           const std::function<void(int64_t)>& take,
                           int64_t least,
                           int64_t most,
                           const std::string& help) = 0;
    /// Gets the command as it was typed, without the options that leave the results as they are.
    virtual void Command(std::string& value) = 0;
};

/// One verb of the program. It turns its arguments into a job of the library.
class Verb
{
  public:
    virtual ~Verb() = default;

    /// `--json` and `--threads` are added to every verb.
    virtual void Declare(Arguments& arguments) = 0;
    virtual JobOutput Run(Notes& notes) = 0;
};

/// A verb whose arguments are its job's fields, as they are.
template <typename Job>
class JobVerb : public Verb
{
  public:
    JobOutput Run(Notes& notes) override
    {
        return m_job.Run(notes);
    }

  protected:
    Job m_job;
};

struct VerbEntry
{
    std::string name;
    std::string summary;
    std::string example; ///< what follows "wsn-ids "
    std::unique_ptr<Verb> verb;
};

std::vector<VerbEntry>& Verbs();

/// A static one of these in a verb's file adds the verb to the program.
template <typename T>
struct RegisterVerb
{
    RegisterVerb(const char* name, const char* summary, const char* example)
    {
        Verbs().push_back({name, summary, example, std::make_unique<T>()});
    }
};

} // namespace ns3::wsn::cli

#endif // WSN_VERB_H
