// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PROGRAM_FIXTURE_H
#define WSN_PROGRAM_FIXTURE_H

#include "test/harness/harness.h"
#include "test/harness/query.h"

#include <SQLiteCpp/Database.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::test
{

/// Runs the program in a scratch folder, with arguments as a shell reads them.
class ProgramFixture : public ::testing::Test
{
  protected:
    using Json = nlohmann::json;

    /// The program is "$0" in the script.
    ProgramResult Script(const std::string& script, const std::string& shell = "bash") const
    {
        return m_scratch.Run({"-c", script, BuildPath("wsn-ids").string()}, shell);
    }

    /// `before` and `after` stand round the program's command in a shell's line.
    ProgramResult Shell(const std::string& arguments,
                        const std::string& before = "",
                        const std::string& after = "") const
    {
        return Script(before + " \"$0\" " + arguments + " " + after, "sh");
    }

    /// The text as one argument, whatever it holds.
    static std::string ShellWord(const std::string& text)
    {
        std::string word = "'";
        for (const char letter : text)
        {
            word += letter == '\'' ? R"('\'')" : std::string(1, letter);
        }
        return word + "'";
    }

    /// The standard output of a command that must succeed.
    std::string Printed(const std::string& arguments) const
    {
        SCOPED_TRACE(arguments);
        const ProgramResult result = Shell(arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        return result.out;
    }

    template <typename AnyJson = Json>
    AnyJson Succeed(const std::string& arguments) const
    {
        return AnyJson::parse(Printed(arguments + " --json"));
    }

    /// The standard error of a command that must exit with 2, print no result and leave no file.
    std::string Refusal(const std::string& arguments, const std::string& before = "") const
    {
        SCOPED_TRACE(arguments);
        const std::vector<std::string> files = m_scratch.List();
        const ProgramResult result = Shell(arguments, before);
        EXPECT_EQ(result.status, 2) << result.err;
        EXPECT_EQ(result.out, "");
        EXPECT_EQ(m_scratch.List(), files);
        return result.err;
    }

    void ExpectRefusal(const std::string& arguments, const std::string& cause) const
    {
        EXPECT_THAT(Refusal(arguments), ::testing::HasSubstr(cause)) << arguments;
    }

    /// The rows that the folder's results give.
    std::vector<std::string> Query(const std::string& folder, const std::string& sql) const
    {
        return test::Query(m_scratch / folder / "results.sqlite", sql);
    }

    /// The first value that the folder's results give.
    std::string Ask(const std::string& folder, const std::string& sql) const
    {
        return SQLite::Database((m_scratch / folder / "results.sqlite").string(),
                                SQLite::OPEN_READWRITE)
            .execAndGet(sql)
            .getString();
    }

    template <typename AnyJson>
    static AnyJson WithoutTimes(AnyJson json)
    {
        if (json.is_object())
        {
            json.erase("fit_s");
            json.erase("predict_us_per_row");
        }
        if (json.is_structured())
        {
            for (AnyJson& part : json)
            {
                part = WithoutTimes(part);
            }
        }
        return json;
    }

    Scratch m_scratch;
};

} // namespace ns3::wsn::test

#endif // WSN_PROGRAM_FIXTURE_H
