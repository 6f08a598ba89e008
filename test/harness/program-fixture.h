// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PROGRAM_FIXTURE_H
#define WSN_PROGRAM_FIXTURE_H

#include "test/harness/harness.h"

#include <SQLiteCpp/Database.h>
#include <nlohmann/json.hpp>

namespace ns3::wsn::test
{

/// Runs the program in a scratch folder, with arguments as a shell reads them.
class ProgramFixture : public ::testing::Test
{
  protected:
    using Json = nlohmann::json;

    /// `before` and `after` stand round the program's command in a shell's line.
    ProgramResult Shell(const std::string& arguments,
                        const std::string& before = "",
                        const std::string& after = "") const
    {
        return m_scratch.Run(
            {"-c", before + " \"$0\" " + arguments + " " + after, BuildPath("wsn-ids").string()},
            "sh");
    }

    Json Succeed(const std::string& arguments) const
    {
        const ProgramResult result = Shell(arguments + " --json");
        EXPECT_EQ(result.status, 0) << result.err;
        return Json::parse(result.out);
    }

    void ExpectRefusal(const std::string& arguments, const std::string& cause) const
    {
        SCOPED_TRACE(arguments);
        const std::vector<std::string> before = m_scratch.List();
        const ProgramResult result = Shell(arguments);
        EXPECT_EQ(result.status, 2);
        EXPECT_THAT(result.err, ::testing::HasSubstr(cause));
        EXPECT_EQ(m_scratch.List(), before);
    }

    /// The first value that the folder's results give.
    std::string Ask(const std::string& folder, const std::string& sql) const
    {
        return SQLite::Database((m_scratch / folder / "results.sqlite").string(),
                                SQLite::OPEN_READWRITE)
            .execAndGet(sql)
            .getString();
    }

    static Json WithoutTimes(Json json)
    {
        if (json.is_object())
        {
            json.erase("fit_s");
            json.erase("predict_us_per_row");
        }
        if (json.is_structured())
        {
            for (Json& part : json)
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
