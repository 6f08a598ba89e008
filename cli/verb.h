// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_VERB_H
#define WSN_VERB_H

#include "ns3/wsn-error.h"

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn::cli
{

using Json = nlohmann::ordered_json;

/// Where a verb declares its arguments. It keeps CLI11, which is slow to compile, to one file.
class Arguments
{
  public:
    virtual ~Arguments() = default;

    /// A name without dashes is positional.
    virtual void Required(const std::string& name, std::string& value, const std::string& help) = 0;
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
    virtual void Integer(const std::string& name,
                         std::optional<int64_t>& value,
                         int64_t least,
                         int64_t most,
                         const std::string& help) = 0;
    virtual void Flag(const std::string& name, bool& value, const std::string& help) = 0;

    void Force(bool& value)
    {
        Flag("--force", value, "Replace an earlier output");
    }
};

/// Takes the last of the files IN... OUT from them.
inline std::filesystem::path
TakeOutput(std::vector<std::filesystem::path>& files)
{
    if (files.size() < 2)
    {
        throw Error("OUT is required. Name the file to write, after those to read.");
    }
    std::filesystem::path out = std::move(files.back());
    files.pop_back();
    return out;
}

/// One verb of the program. It parses and words; the work is the library's.
class Verb
{
  public:
    virtual ~Verb() = default;

    /// `--json` and `--threads` are added to every verb.
    virtual void Declare(Arguments& arguments) = 0;
    /// Does the work, and gives its outcome both ways; the program prints one, and the notes.
    virtual void Run(Json& json, std::string& text, Notes& notes) = 0;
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
