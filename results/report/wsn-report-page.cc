// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-report-page.h"

#include "results/report/gnuplot/gnuplot.h"
#include "results/report/html.h"
#include "results/report/latex.h"
#include "results/report/pages.h"
#include "support/text-file.h"

#include "ns3/wsn-output.h"
#include "ns3/wsn-table-io.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <locale>
#include <set>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;
using namespace report;

/// Names the files of REPORT_FOLDER that are the report's, so that the next one can remove those
/// it does not replace and leave a user's own.
constexpr const char* LIST_FILE = ".written";

/// Small letters, digits and hyphens, which need no escaping anywhere; and none of the `taken`.
std::string
FileName(const std::string& wanted, std::set<std::string>& taken)
{
    constexpr std::size_t LONGEST = 80;
    std::string stem;
    for (const char letter : wanted.substr(0, LONGEST))
    {
        if (std::isalnum(letter, std::locale::classic()))
        {
            stem += std::tolower(letter, std::locale::classic());
        }
        else if (!stem.empty() && stem.back() != '-')
        {
            stem += '-';
        }
    }
    stem.erase(stem.find_last_not_of('-') + 1);
    std::string name = stem;
    for (int copy = 2; !taken.insert(name).second; ++copy)
    {
        name = fmt::format("{}-{}", stem, copy);
    }
    return name;
}

/// Gives each exhibit its final name, and writes its files. Returns the figures' names.
std::vector<std::string>
WriteExhibits(Document& document, const PendingFolder& files)
{
    std::set<std::string> taken;
    const auto writeData = [&](Exhibit& exhibit) {
        exhibit.name = FileName(exhibit.name, taken);
        WriteTable(exhibit.data, files.Path(exhibit.name + ".csv"));
    };
    std::vector<std::string> figures;
    for (Section& section : document.sections)
    {
        for (Block& block : section.blocks)
        {
            if (Grid* grid = std::get_if<Grid>(&block))
            {
                writeData(*grid);
                WriteText(files.Path(grid->name + ".tex"), LatexTable(*grid));
            }
            else if (Figure* figure = std::get_if<Figure>(&block))
            {
                writeData(*figure);
                WriteText(files.Path(figure->name + ".gp"), GnuplotScript(*figure));
                figures.push_back(figure->name);
            }
        }
    }
    return figures;
}

/// Each figure's SVG, by name; or none, and a note.
std::map<std::string, std::string>
Draw(const std::vector<std::string>& figures, const PendingFolder& files, Notes& notes)
{
    std::vector<std::string> scripts;
    scripts.reserve(figures.size());
    for (const std::string& name : figures)
    {
        scripts.push_back(name + ".gp");
    }
    const std::string failure = scripts.empty() ? "" : RunGnuplot(files.Path(""), scripts);
    std::map<std::string, std::string> drawings;
    for (const std::string& name : figures)
    {
        if (failure.empty())
        {
            drawings[name] = ReadText(files.Path(name + ".svg"));
            continue;
        }
        fs::remove(files.Path(name + ".svg"));
        fs::remove(files.Path(name + ".pdf"));
    }
    if (!failure.empty())
    {
        notes.push_back(fmt::format("the report's figures were not drawn: {}. Mend that, and run "
                                    "'wsn-ids report --force' on the folder.",
                                    failure));
    }
    return drawings;
}

void
ListFiles(const PendingFolder& files)
{
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(files.Path("")))
    {
        names.insert(entry.path().filename().string());
    }
    WriteText(files.Path(LIST_FILE), fmt::format("{}\n", fmt::join(names, "\n")));
}

} // namespace

void
WriteReport(const fs::path& folder, bool force, Notes& notes)
{
    std::error_code ignored;
    if (!fs::is_regular_file(folder / RESULTS_FILE, ignored))
    {
        throw Error(fmt::format("{} is not a folder with {}. Name one that a job wrote.",
                                folder.string(),
                                RESULTS_FILE));
    }
    Document document = Compose(StoredResults(folder / RESULTS_FILE));
    const fs::path target = folder / REPORT_FILE;
    PendingFolder files(folder / REPORT_FOLDER, "", true);
    const std::string html =
        HtmlPage(document, Draw(WriteExhibits(document, files), files, notes), REPORT_FOLDER);
    if (!force && fs::exists(target) && ReadText(target) != html)
    {
        throw Error(fmt::format("{} differs from the page that these results give. Move it away, "
                                "or replace it with --force.",
                                target.string()));
    }
    ListFiles(files);
    RemoveReport(folder);
    files.Commit();
    WriteText(target, html);
}

bool
AddReport(const fs::path& folder, Notes& notes)
{
    try
    {
        WriteReport(folder, true, notes);
        return true;
    }
    catch (const std::exception& exception)
    {
        notes.push_back(fmt::format("the results are stored, but their report could not be "
                                    "written. 'wsn-ids report' tries again. The cause: {}",
                                    exception.what()));
        return false;
    }
}

void
RemoveReport(const fs::path& folder)
{
    fs::remove(folder / REPORT_FILE);
    const fs::path files = folder / REPORT_FOLDER;
    std::ifstream list(files / LIST_FILE);
    if (!list)
    {
        return;
    }
    std::error_code ignored;
    for (std::string name; std::getline(list, name);)
    {
        fs::remove(files / fs::path(name).filename(), ignored);
    }
    fs::remove(files / LIST_FILE, ignored);
    if (!fs::is_symlink(files))
    {
        fs::remove(files, ignored); // only if it is empty now
    }
}

} // namespace ns3::wsn
