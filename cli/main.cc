// SPDX-License-Identifier: GPL-2.0-or-later

#include "cli/terminal.h"
#include "cli/verb.h"
#include "support/processors.h"
#include "support/signal-cleanup.h"

#include "ns3/wsn-version.h"

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstring>
#include <set>

namespace ns3::wsn::cli
{
namespace
{

constexpr int EXIT_BAD_INPUT = 2;
constexpr int64_t MAX_THREADS = 1024;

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
QuoteForShell(const std::string& word)
{
    const bool plain =
        !word.empty() && std::all_of(word.begin(), word.end(), [](unsigned char letter) {
            return std::isalnum(letter) != 0 || std::strchr("-_./,=:", letter) != nullptr;
        });
    return plain ? word : "'" + boost::replace_all_copy(word, "'", "'\\''") + "'";
}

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

class Cli11Arguments : public Arguments
{
  public:
    Cli11Arguments(CLI::App& app, std::vector<std::string> words)
        : m_app(app),
          m_words(std::move(words))
    {
    }

    void Required(const std::string& name, std::string& value, const std::string& help) override
    {
        m_app.add_option(name, value, help)->required();
    }

    void RequiredPath(const std::string& name,
                      std::filesystem::path& value,
                      const std::string& help) override
    {
        m_app.add_option(name, value, help)->required();
    }

    void Path(const std::string& name,
              std::filesystem::path& value,
              const std::string& help) override
    {
        m_app.add_option(name, value, help);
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

    void Flag(const std::string& name, bool& value, const std::string& help) override
    {
        m_app.add_flag(name, value, help);
    }

    void Parse() override
    {
        std::optional<int64_t> threads;
        Integer("--threads",
                threads,
                1,
                MAX_THREADS,
                "Threads to use (default: all usable cores); results do not depend on it");
        Flag("--json", m_asJson, "Print one JSON object, and nothing else");
        // CLI11 takes the words from the back.
        m_app.get_parent()->parse(std::vector<std::string>(m_words.rbegin(), m_words.rend()));
        omp_set_num_threads(static_cast<int>(threads.value_or(CountUsableProcessors())));
    }

    bool WantsJson() const
    {
        return m_asJson;
    }

  private:
    void OnInteger(const std::string& name,
                   const std::function<void(int64_t)>& take,
                   int64_t least,
                   int64_t most,
                   const std::string& help) override
    {
        // Parsed here, since CLI11 would read "010" as octal.
        const auto parse = [name, take, least, most](const std::string& text) {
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
            take(number);
        };
        m_app.add_option_function<std::string>(name, parse, help)->type_name("N");
    }

    void Command(std::string& value) override
    {
        m_app.final_callback([&value, this] { value = CommandText(m_app, m_words); });
    }

    CLI::App& m_app;
    std::vector<std::string> m_words; ///< all that follow the program's name
    bool m_asJson{false};
};

void
Perform(const Verb& verb, Cli11Arguments arguments)
{
    // Notes are shown as early as can be, since one may be a reason to stop a long run.
    Notes notes;
    std::size_t shown = 0;
    const auto showNotes = [&] {
        for (; !arguments.WantsJson() && shown < notes.size(); ++shown)
        {
            fmt::print(stderr, "note: {}\n", notes[shown]);
        }
    };
    ShowProgress(showNotes);
    const JobOutput output = verb.run(arguments, notes);
    showNotes();
    fmt::print("{}", arguments.WantsJson() ? output.JsonText(notes) : output.Text());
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
    std::vector<std::string> names;
    for (const auto& [name, verb] : Verbs())
    {
        app.add_subcommand(name, verb.summary)->footer("Example: wsn-ids " + verb.example);
        names.push_back(name);
    }
    if (argc > 1 && argv[1][0] != '-' && std::count(names.begin(), names.end(), argv[1]) == 0)
    {
        throw Error(DescribeUnknown("verb", argv[1], names));
    }
    const std::vector<std::string> words(argv + 1, argv + argc);
    const auto name = std::find_first_of(words.begin(), words.end(), names.begin(), names.end());
    try
    {
        if (name != words.end())
        {
            Perform(Verbs().at(*name), {*app.get_subcommand(*name), words});
            return EXIT_SUCCESS;
        }
        app.parse(argc, argv); // for --help and --version
    }
    catch (const CLI::ParseError& error)
    {
        return app.exit(error) == 0 ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    }
    fmt::print(stderr, "{}", app.help());
    return EXIT_BAD_INPUT;
}

} // namespace

std::map<std::string, Verb>&
Verbs()
{
    static std::map<std::string, Verb> verbs;
    return verbs;
}

} // namespace ns3::wsn::cli

int
main(int argc, char** argv)
{
    using namespace ns3::wsn;
    try
    {
        CleanUpOnSignals();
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
