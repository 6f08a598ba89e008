// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/write-page.h"

#include "datasets/table/lists.h"
#include "results/report/pages.h"
#include "results/report/writers.h"
#include "support/job-folder.h"
#include "support/replacement.h"
#include "support/signal-cleanup.h"
#include "support/text-file.h"

#include "ns3/wsn-table-io.h"

#include <fmt/format.h>

#include <locale>
#include <set>

namespace ns3::wsn::doc
{
namespace
{

namespace fs = std::filesystem;

/// The name, with a number after it if it is among the `taken`, which it joins.
std::string
TakeName(const std::string& wanted, char separator, std::set<std::string>& taken)
{
    std::string name = wanted;
    for (int copy = 2; !taken.insert(name).second; ++copy)
    {
        name = fmt::format("{}{}{}", wanted, separator, copy);
    }
    return name;
}

/// Small letters, digits and hyphens, which need no escaping anywhere.
std::string
FileStem(const std::string& wanted)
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
    return stem;
}

/// A user may have called an axis as the page calls a column of its own.
Table
WithDistinctNames(Table data)
{
    std::set<std::string> taken;
    for (Column& column : data.columns)
    {
        column.name = TakeName(column.name, '_', taken);
    }
    return data;
}

/// Gives each exhibit its final name, and writes its files. Returns the figures' names.
std::vector<std::string>
WriteExhibits(Document& document, const fs::path& files)
{
    std::set<std::string> taken;
    const auto writeData = [&](Exhibit& exhibit) {
        exhibit.name = TakeName(FileStem(exhibit.name), '-', taken);
        WriteTable(WithDistinctNames(exhibit.data), files / (exhibit.name + ".csv"));
    };
    std::vector<std::string> figures;
    for (Section& section : document.sections)
    {
        for (Block& block : section.blocks)
        {
            if (auto* table = std::get_if<Tabular>(&block);
                table != nullptr && !table->name.empty())
            {
                writeData(*table);
                WritePendingText(files / (table->name + ".tex"), LatexTable(*table));
            }
            else if (Figure* figure = std::get_if<Figure>(&block))
            {
                writeData(*figure);
                WritePendingText(files / (figure->name + ".gp"), GnuplotScript(*figure));
                figures.push_back(figure->name);
            }
        }
    }
    return figures;
}

/// gnuplot does not check its writes, so a full disk shows only in a file that lacks its `end`.
std::string
ReadDrawing(const fs::path& path, const char* end)
{
    std::string drawing = ReadText(path);
    if (drawing.rfind(end) == std::string::npos)
    {
        throw Error(fmt::format("gnuplot could not finish {}. Check that the disk has room.",
                                path.filename().string()),
                    Error::Kind::Failure);
    }
    return drawing;
}

/// Each figure's SVG, by name; or none, and a note.
std::map<std::string, std::string>
Draw(const std::vector<std::string>& figures, const fs::path& files, Notes& notes)
{
    const auto scripts = Transformed(figures, [](const std::string& name) { return name + ".gp"; });
    const std::string failure = scripts.empty() ? "" : RunGnuplot(files, scripts);
    std::map<std::string, std::string> drawings;
    for (const std::string& name : figures)
    {
        if (failure.empty())
        {
            drawings[name] = ReadDrawing(files / (name + ".svg"), "</svg>");
            ReadDrawing(files / (name + ".pdf"), "%%EOF");
            continue;
        }
        fs::remove(files / (name + ".svg"));
        fs::remove(files / (name + ".pdf"));
    }
    if (!failure.empty())
    {
        notes.push_back(fmt::format("the report's figures were not drawn: {}. Mend that, and run "
                                    "'wsn-ids report --force' on the folder.",
                                    failure));
    }
    return drawings;
}

} // namespace

void
WritePage(const fs::path& folder, bool force, Notes& notes)
{
    RestoreFolder(folder);
    std::error_code ignored;
    if (!fs::is_regular_file(folder / RESULTS_FILE, ignored))
    {
        throw Error(fmt::format("{} is not a folder with {}. Name one that a job wrote.",
                                folder.string(),
                                RESULTS_FILE));
    }
    Document document =
        Compose(StoredResults(folder / RESULTS_FILE, StoredResults::Origin::Anyone), Detail::Whole);
    const fs::path target = folder / PAGE_FILE;
    if (fs::is_directory(target) || fs::is_regular_file(folder / PAGE_FOLDER))
    {
        throw Error(fmt::format("{}: {} must be a file, and {} a folder. Move the other away.",
                                folder.string(),
                                PAGE_FILE,
                                PAGE_FOLDER));
    }
    const TemporaryFolder temporary(folder, target);
    const fs::path files = temporary.Path() / PAGE_FOLDER;
    fs::create_directory(files);
    const std::string html =
        HtmlPage(document, Draw(WriteExhibits(document, files), files, notes), PAGE_FOLDER);
    if (!force && fs::exists(target) && ReadText(target) != html)
    {
        throw Error(fmt::format("{} differs from the page that these results give. Move it away, "
                                "or replace it with --force.",
                                target.string()));
    }
    WriteFileNames(files / PAGE_FILES_LIST, ListFolder(files));
    WritePendingText(temporary.Path() / PAGE_FILE, html);
    const std::lock_guard lock(g_cleanupMutex);
    ReplaceFiles(folder, temporary.Path(), PAGE_FILE, [&] { return ListPageFiles(folder); });
}

bool
AddPage(const fs::path& folder, Notes& notes)
{
    try
    {
        WritePage(folder, true, notes);
        return true;
    }
    catch (const std::exception& exception)
    {
        const std::string message =
            fmt::format("the results are stored in {}, but their report could not be written. "
                        "'wsn-ids report' tries again. The cause: {}",
                        folder.string(),
                        exception.what());
        if (ExitStatusOf(exception) != EXIT_BAD_INPUT)
        {
            throw Error(message, Error::Kind::Failure);
        }
        notes.push_back(message);
        return false;
    }
}

} // namespace ns3::wsn::doc
