// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/command.h"

#include "cli/verb.h"
#include "support/shell.h"

#include "ns3/wsn-version.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>

namespace ns3::wsn::cli
{
namespace
{

/// These decide where and how a job runs, but not what comes of it.
const std::set<std::string> INCIDENTAL_OPTIONS{"--",
                                               "--force",
                                               "--jobs",
                                               "--json",
                                               "--max-submit",
                                               "--merge",
                                               "--no-report",
                                               "--out",
                                               "--save-model",
                                               "--slurm",
                                               "--threads"};

std::string
CommandText(const CLI::App& verb, const std::vector<std::string>& words)
{
    std::string text = "wsn-ids";
    for (std::size_t i = 0; i < words.size();)
    {
        const std::string name = words[i].substr(0, words[i].find('='));
        const CLI::Option* option =
            name.rfind("--", 0) == 0 ? verb.get_option_no_throw(name) : nullptr;
        const bool valueFollows =
            option != nullptr && option->get_expected_min() > 0 && name == words[i];
        const bool incidental = INCIDENTAL_OPTIONS.count(name) > 0;
        for (const std::size_t end = std::min(words.size(), i + (valueFollows ? 2 : 1)); i < end;
             ++i)
        {
            text += incidental ? "" : " " + QuoteForShell(words[i]);
        }
    }
    return text;
}

CLI::Option*
AddOption(CLI::App& verb, const Argument& argument)
{
    const auto addOne = [&] {
        return verb.add_option_function<std::string>(argument.name, argument.take, argument.help);
    };
    const auto addMany = [&] {
        const auto takeAll = [&argument](const std::vector<std::string>& texts) {
            std::for_each(texts.begin(), texts.end(), argument.take);
        };
        return verb.add_option_function<std::vector<std::string>>(argument.name,
                                                                  takeAll,
                                                                  argument.help);
    };
    switch (argument.kind)
    {
    case Argument::Kind::Flag:
        return verb.add_flag_callback(
            argument.name,
            [&argument] { argument.take(""); },
            argument.help);
    case Argument::Kind::Integer:
        return addOne()->type_name("N");
    case Argument::Kind::Files:
        return addMany()->type_name("FILE")->allow_extra_args(argument.required);
    case Argument::Kind::List:
        return addMany()->delimiter(',')->allow_extra_args(false);
    case Argument::Kind::Repeated:
        // Taken one by one, since CLI11 would split a value such as "[1,2]" into a list.
        return addOne()->trigger_on_parse();
    default:
        return addOne();
    }
}

class Cli11Arguments : public Arguments
{
  public:
    Cli11Arguments(CLI::App& verb, Command& command)
        : m_verb(verb),
          m_typed(command)
    {
        program = command.program;
    }

  private:
    std::string Take(const std::vector<Argument>& declared) override
    {
        for (const Argument& argument : declared)
        {
            AddOption(m_verb, argument)->required(argument.required);
        }
        m_verb.add_flag("--json", m_typed.wantsJson, "Print one JSON object, and nothing else");
        // CLI11 takes the words from the back.
        const std::vector<std::string>& words = m_typed.words;
        m_verb.get_parent()->parse(std::vector<std::string>(words.rbegin(), words.rend()));
        return m_typed.stored.empty() ? CommandText(m_verb, words) : m_typed.stored;
    }

    CLI::App& m_verb;
    Command& m_typed;
};

} // namespace

JobOutput
Command::Run(Notes& notes)
{
    CLI::App app(
        "Simulates LEACH sensor networks under attack, and trains and scores intrusion detectors.",
        "wsn-ids");
    app.set_version_flag("--version", std::string("wsn-ids ") + VERSION);
    app.require_subcommand(0, 1);
    std::vector<std::string> names;
    for (const auto& [name, verb] : Verbs())
    {
        app.add_subcommand(name, verb.summary)->footer("Example: wsn-ids " + verb.example);
        names.push_back(name);
    }

    if (!words.empty() && words[0][0] != '-' && Verbs().count(words[0]) == 0)
    {
        throw Error(DescribeUnknown("verb", words[0], names));
    }
    const auto name = std::find_first_of(words.begin(), words.end(), names.begin(), names.end());
    try
    {
        if (name != words.end())
        {
            Cli11Arguments arguments(*app.get_subcommand(*name), *this);
            return Verbs().at(*name).run(arguments, notes);
        }
        app.parse(
            std::vector<std::string>(words.rbegin(), words.rend())); // for --help and --version
    }
    catch (const CLI::ParseError& error)
    {
        std::ostringstream text;
        const bool asked = app.exit(error, text, text) == 0;
        throw Usage(text.str(), asked);
    }
    throw Usage(app.help(), false);
}

} // namespace ns3::wsn::cli
