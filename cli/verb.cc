// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/verb.h"

#include "datasets/table/numbers.h"
#include "support/processors.h"

#include "ns3/wsn-plugin.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn::cli
{
namespace
{

constexpr int64_t MAX_THREADS = 1024;

template <typename T>
auto
Assigning(T& value)
{
    return [&value](const std::string& text) { value = text; };
}

template <typename T>
auto
Appending(std::vector<T>& values)
{
    return [&values](const std::string& text) { values.emplace_back(text); };
}

/// Stops a verb once it has declared its arguments.
struct Survey : Arguments
{
    struct Done : std::exception
    {
    };

    std::string Take(const std::vector<Argument>& declared) override
    {
        arguments = declared;
        throw Done();
    }

    std::vector<Argument> arguments;
};

} // namespace

void
Arguments::Required(const std::string& name, std::string& value, const std::string& help)
{
    m_declared.push_back({Argument::Kind::Text, name, help, Assigning(value), true});
}

void
Arguments::RequiredPath(const std::string& name,
                        std::filesystem::path& value,
                        const std::string& help)
{
    m_declared.push_back({Argument::Kind::Path, name, help, Assigning(value), true});
}

void
Arguments::Path(const std::string& name, std::filesystem::path& value, const std::string& help)
{
    m_declared.push_back({Argument::Kind::Path, name, help, Assigning(value)});
}

void
Arguments::Files(const std::string& name,
                 std::vector<std::filesystem::path>& paths,
                 const std::string& help)
{
    m_declared.push_back({Argument::Kind::Files, name, help, Appending(paths), name[0] != '-'});
}

void
Arguments::Text(const std::string& name, std::string& value, const std::string& help)
{
    m_declared.push_back({Argument::Kind::Text, name, help, Assigning(value)});
}

void
Arguments::Repeated(const std::string& name,
                    std::vector<std::string>& values,
                    const std::string& help)
{
    m_declared.push_back({Argument::Kind::Repeated, name, help, Appending(values)});
}

void
Arguments::List(const std::string& name, std::vector<std::string>& values, const std::string& help)
{
    m_declared.push_back({Argument::Kind::List, name, help, Appending(values)});
}

void
Arguments::Flag(const std::string& name, bool& value, const std::string& help)
{
    m_declared.push_back(
        {Argument::Kind::Flag, name, help, [&value](const auto&) { value = true; }});
}

int64_t
Arguments::ParseInteger(const std::string& name,
                        const std::string& text,
                        int64_t least,
                        int64_t most)
{
    // CLI11 would read "010" as octal.
    const std::optional<int64_t> number = ParseNumber<int64_t>(text);
    if (!number || *number < least || *number > most)
    {
        throw Error(
            fmt::format("{} is '{}'. Give a whole number from {} to {}.", name, text, least, most));
    }
    return *number;
}

void
Arguments::Parse()
{
    std::optional<int64_t> threads;
    Integer("--threads",
            threads,
            1,
            MAX_THREADS,
            "Threads to use (default: all usable cores); results do not depend on it");
    std::vector<std::filesystem::path> plugins;
    Files("--plugin",
          plugins,
          "A .so with your own attacks, elections, counters or models; may be repeated");

    const std::string command = Take(m_declared);
    if (m_command != nullptr)
    {
        *m_command = command;
    }
    UseThreads(threads.value_or(CountUsableProcessors()));
    std::for_each(plugins.begin(), plugins.end(), LoadPlugin);
}

std::map<std::string, Verb>&
Verbs()
{
    static std::map<std::string, Verb> verbs;
    return verbs;
}

std::vector<Argument>
ListArguments(const Verb& verb)
{
    Survey survey;
    try
    {
        Notes none;
        verb.run(survey, none);
    }
    catch (const Survey::Done&)
    {
        return survey.arguments;
    }
    throw Error("a verb did not parse its arguments.", Error::Kind::Failure);
}

} // namespace ns3::wsn::cli
