// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"
#include "cli/verb.h"
#include "support/processors.h"

#include "ns3/wsn-version.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <omp.h>

#include <charconv>

namespace ns3::wsn::cli
{
namespace
{

constexpr int EXIT_BAD_INPUT = 2;
constexpr int64_t MAX_THREADS = 1024;

class Cli11Arguments : public Arguments
{
  public:
    explicit Cli11Arguments(CLI::App& app)
        : m_app(app)
    {
    }

    void Required(const std::string& name, std::string& value, const std::string& help) override
    {
        m_app.add_option(name, value, help)->required();
    }

    void Files(const std::string& name,
               std::vector<std::filesystem::path>& paths,
               const std::string& help) override
    {
        const bool positional = name.front() != '-';
        m_app.add_option(name, paths, help)
            ->type_name("FILE")
            ->required(positional)
            ->allow_extra_args(positional);
    }

    void Text(const std::string& name, std::string& value, const std::string& help) override
    {
        m_app.add_option(name, value, help);
    }

    void Repeated(const std::string& name,
                  std::vector<std::string>& values,
                  const std::string& help) override
    {
        // Taken one by one, since CLI11 would split a value such as "[1,2]" into a list.
        m_app
            .add_option_function<std::string>(
                name,
                [&values](const std::string& value) { values.push_back(value); },
                help)
            ->trigger_on_parse();
    }

    void List(const std::string& name,
              std::vector<std::string>& values,
              const std::string& help) override
    {
        m_app.add_option(name, values, help)->delimiter(',')->allow_extra_args(false);
    }

    void Integer(const std::string& name,
                 std::optional<int64_t>& value,
                 int64_t least,
                 int64_t most,
                 const std::string& help) override
    {
        // Parsed here, since CLI11 would read "010" as octal.
        const auto parse = [name, &value, least, most](const std::string& text) {
            int64_t number = 0;
            const char* end = text.data() + text.size();
            const auto parsed = std::from_chars(text.data(), end, number);
            if (parsed.ec != std::errc() || parsed.ptr != end || number < least || number > most)
            {
                throw Error(fmt::format("{} is '{}'. Give a whole number from {} to {}.",
                                        name,
                                        text,
                                        least,
                                        most));
            }
            value = number;
        };
        m_app.add_option_function<std::string>(name, parse, help)->type_name("N");
    }

    void Flag(const std::string& name, bool& value, const std::string& help) override
    {
        m_app.add_flag(name, value, help);
    }

  private:
    CLI::App& m_app;
};

void
Perform(Verb& verb, bool asJson)
{
    Json json = Json::object();
    std::string text;
    // Notes are shown as early as can be, since one may be a reason to stop a long run.
    const auto notes = std::make_shared<Notes>();
    const auto showNotes = [notes, asJson, shown = std::make_shared<std::size_t>(0)] {
        for (; !asJson && *shown < notes->size(); ++*shown)
        {
            fmt::print(stderr, "note: {}\n", (*notes)[*shown]);
        }
    };
    ShowProgress(showNotes);
    verb.Run(json, text, *notes);
    showNotes();
    if (asJson)
    {
        json["notes"] = *notes;
        text = json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
    }
    fmt::print("{}", text);
    if (std::fflush(stdout) != 0)
    {
        throw Error("cannot write to standard output.", Error::Kind::Failure);
    }
}

int
Main(int argc, char** argv)
{
    CLI::App app(
        "Simulates LEACH sensor networks under attack, and trains and scores intrusion detectors.",
        "wsn-ids");
    app.set_version_flag("--version", std::string("wsn-ids ") + VERSION);
    app.require_subcommand(0, 1);
    std::sort(Verbs().begin(), Verbs().end(), [](const auto& a, const auto& b) {
        return a.name < b.name;
    });

    bool asJson = false;
    std::optional<int64_t> threads;
    std::vector<std::string> names;
    for (VerbEntry& entry : Verbs())
    {
        CLI::App& command = *app.add_subcommand(entry.name, entry.summary);
        command.footer("Example: wsn-ids " + entry.example);
        Cli11Arguments arguments(command);
        entry.verb->Declare(arguments);
        arguments.Integer(
            "--threads",
            threads,
            1,
            MAX_THREADS,
            "Threads to use (default: all usable cores); results do not depend on it");
        arguments.Flag("--json", asJson, "Print one JSON object, and nothing else");
        names.push_back(entry.name);
    }
    if (argc > 1 && argv[1][0] != '-' && std::count(names.begin(), names.end(), argv[1]) == 0)
    {
        throw Error(DescribeUnknown("verb", argv[1], names));
    }
    try
    {
        app.parse(argc, argv);
    }
    catch (const CLI::ParseError& error)
    {
        return app.exit(error) == 0 ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    }
    omp_set_num_threads(static_cast<int>(threads.value_or(CountUsableProcessors())));
    for (VerbEntry& entry : Verbs())
    {
        if (app.got_subcommand(entry.name))
        {
            Perform(*entry.verb, asJson);
            return EXIT_SUCCESS;
        }
    }
    fmt::print(stderr, "{}", app.help());
    return EXIT_BAD_INPUT;
}

} // namespace

std::vector<VerbEntry>&
Verbs()
{
    static std::vector<VerbEntry> verbs;
    return verbs;
}

} // namespace ns3::wsn::cli

int
main(int argc, char** argv)
{
    using namespace ns3::wsn;
    try
    {
        cli::CleanUpOnSignals();
        return cli::Main(argc, argv);
    }
    catch (const std::bad_alloc&)
    {
        std::fputs("wsn-ids: there is not enough memory. Use fewer rows or nodes, a smaller model, "
                   "or a larger machine.\n",
                   stderr);
        return EXIT_FAILURE;
    }
    catch (const std::exception& exception)
    {
        std::fprintf(stderr, "wsn-ids: %s\n", exception.what());
        const auto* error = dynamic_cast<const Error*>(&exception);
        return error != nullptr && error->GetKind() == Error::Kind::BadInput ? cli::EXIT_BAD_INPUT
                                                                             : EXIT_FAILURE;
    }
}
