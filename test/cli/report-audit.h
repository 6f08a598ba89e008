// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPORT_AUDIT_H
#define WSN_REPORT_AUDIT_H

#include "test/cli/report-fixture.h"

#include <SQLiteCpp/Statement.h>

#include <cmath>
#include <regex>
#include <set>

namespace ns3::wsn::test
{

using Texts = std::vector<std::string>;

/// What lies between each `open` and the next `close`.
inline Texts
Between(const std::string& text, const std::string& open, const std::string& close)
{
    Texts parts;
    for (auto at = text.find(open); at != std::string::npos; at = text.find(open, at))
    {
        at += open.size();
        parts.push_back(text.substr(at, text.find(close, at) - at));
    }
    return parts;
}

/// Checks a page and its files against the results that they were drawn from.
class ReportAudit : public ReportFixture
{
  protected:
    std::set<double> StoredNumbers(const std::string& folder) const
    {
        const SQLite::Database database((m_scratch / folder / "results.sqlite").string());
        std::set<double> numbers;
        SQLite::Statement tables(database, "SELECT name FROM sqlite_master WHERE type = 'table'");
        while (tables.executeStep())
        {
            SQLite::Statement rows(database, "SELECT * FROM " + tables.getColumn(0).getString());
            while (rows.executeStep())
            {
                for (int i = 0; i < rows.getColumnCount(); ++i)
                {
                    numbers.insert(rows.getColumn(i).getDouble());
                }
            }
        }
        return numbers;
    }

    /// The numbers of the page's opening and tables that round no stored one.
    Texts UnstoredInPage(const std::string& folder, const std::string& page) const
    {
        const std::set<double> stored = StoredNumbers(folder);
        Texts texts = Between(page, "<td>", "</td>");
        EXPECT_GE(texts.size(), 4);
        // An interval's level is no result.
        texts.push_back(std::regex_replace(Between(page, "<header>", "</header>").at(0),
                                           std::regex("95% interval"),
                                           "interval"));
        const std::regex number(R"((?:^|[ >])(-?\d+(?:,\d{3})*(?:\.(\d+))?(e[-+]\d+)?)(%?))");
        Texts strays;
        for (const std::string& text : texts)
        {
            for (std::sregex_iterator found(text.begin(), text.end(), number), end; found != end;
                 ++found)
            {
                const double unit = found->length(4) > 0 ? 0.01 : 1;
                const double shown =
                    unit * std::stod(std::regex_replace(found->str(1), std::regex(","), ""));
                const double slack =
                    unit * std::stod("0.5001" + found->str(3)) * std::pow(10, -found->length(2));
                if (stored.lower_bound(shown - slack) == stored.upper_bound(shown + slack))
                {
                    strays.push_back(found->str(1));
                }
            }
        }
        return strays;
    }

    /// The numbers of the CSV files that are not stored, to the last bit. Shades are not numbers
    /// of the page.
    Texts UnstoredInFiles(const std::string& folder) const
    {
        const std::set<double> stored = StoredNumbers(folder);
        Texts strays;
        for (const auto& entry :
             std::filesystem::directory_iterator(m_scratch / folder / "report-files"))
        {
            if (entry.path().extension() != ".csv")
            {
                continue;
            }
            std::istringstream lines(ReadFile(entry.path()));
            Texts names;
            for (std::string line; std::getline(lines, line);)
            {
                const Texts cells = Between("," + line, ",", ",");
                names = names.empty() ? cells : names;
                for (std::size_t i = 0; i < cells.size() && cells.size() == names.size(); ++i)
                {
                    char* end = nullptr;
                    const double value = std::strtod(cells[i].c_str(), &end);
                    if (!cells[i].empty() && *end == '\0' && stored.count(value) == 0 &&
                        names[i] != "shade" && cells[0] != "all other features")
                    {
                        strays.push_back(entry.path().filename().string() + ": " + cells[i]);
                    }
                }
            }
        }
        return strays;
    }

    /// The page has these exhibits, each with its files; its numbers are the stored ones; and the
    /// results alone give it again.
    void ExpectSound(const std::string& folder, const Texts& exhibits) const
    {
        const std::string page = Page(folder);
        const Texts figures = Between(page, "<figure class=\"plot\" id=\"", "\"");
        Texts all = Between(page, "<figure class=\"tabular\" id=\"", "\"");
        for (const std::string& table : all)
        {
            EXPECT_THAT(File(folder, table + ".tex"), testing::HasSubstr("\\end{tabular}"));
            EXPECT_NE(File(folder, table + ".csv"), "");
        }
        for (const std::string& figure : figures)
        {
            EXPECT_THAT(File(folder, figure + ".svg"), testing::HasSubstr("</svg>"));
            EXPECT_THAT(File(folder, figure + ".pdf"), testing::HasSubstr("%%EOF"));
            EXPECT_NE(File(folder, figure + ".csv"), "");
            all.push_back(figure);
        }
        EXPECT_THAT(all, testing::IsSupersetOf(exhibits));
        EXPECT_EQ(Between(page, "<svg", ">").size(), figures.size());
        EXPECT_THAT(Between(page, "<pre tabindex=\"0\">", "</pre>").back(),
                    testing::StartsWith("wsn-ids "));
        EXPECT_THAT(UnstoredInPage(folder, page), testing::IsEmpty());
        EXPECT_THAT(UnstoredInFiles(folder), testing::IsEmpty());

        const std::string copy = folder + "-copy";
        std::filesystem::create_directory(m_scratch / copy);
        std::filesystem::copy(m_scratch / folder / "results.sqlite", m_scratch / copy);
        Succeed("report " + copy);
        EXPECT_TRUE(Page(copy) == page);
    }
};

} // namespace ns3::wsn::test

#endif // WSN_REPORT_AUDIT_H
