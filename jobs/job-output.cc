// SPDX-License-Identifier: GPL-2.0-or-later

#include "jobs/job-output.h"

#include "results/report/pages.h"
#include "results/report/write-page.h"
#include "results/report/writers.h"
#include "support/job-folder.h"
#include "support/text-file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::wsn
{
namespace
{

std::string
WhereToLook(const std::filesystem::path& folder)
{
    return fmt::format("Open {} to see the results.", (folder / PAGE_FILE).string());
}

} // namespace

JobOutput::JobOutput(Json json, doc::Section summary)
    : m_json(std::move(json)),
      m_summary(std::move(summary))
{
}

JobOutput
JobOutput::WithResults(const std::filesystem::path& folder,
                       const Destination& destination,
                       Notes& notes,
                       const std::vector<std::string>& files) &&
{
    m_folder = std::filesystem::absolute(folder);
    m_hasNewResults = true;
    m_json["out"] = folder.string();
    m_summary.Say(files.empty()
                      ? "Wrote " + (folder / RESULTS_FILE).string()
                      : fmt::format("Wrote {} in {}", fmt::join(files, ", "), folder.string()));
    if (!destination.withoutPage && doc::AddPage(folder, notes))
    {
        m_summary.Say(WhereToLook(folder));
    }
    return std::move(*this);
}

std::string
JobOutput::JsonText(const Notes& notes) const
{
    Json json = m_json;
    json["notes"] = notes;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string
JobOutput::Text() const
{
    std::string summary = doc::PlainText({"", "", {}, {m_summary}});
    if (!m_hasNewResults)
    {
        return summary;
    }
    const StoredResults results(m_folder / RESULTS_FILE, StoredResults::Origin::ThisJob);
    return doc::PlainText(doc::Compose(results, doc::Detail::Brief)) + "\n" + summary;
}

std::string
JobOutput::Page(Notes& notes) const
{
    if (m_folder.empty())
    {
        return doc::HtmlPage({m_summary.title, "", {}, {m_summary}}, {}, "");
    }
    if (!std::filesystem::exists(m_folder / PAGE_FILE))
    {
        doc::WritePage(m_folder, false, notes);
    }
    return ReadText(m_folder / PAGE_FILE);
}

JobOutput
JobOutput::Redraw(const std::filesystem::path& folder, bool force, Notes& notes)
{
    doc::WritePage(folder, force, notes);
    JobOutput output(Json{{"out", folder.string()}});
    output.m_summary.Say(WhereToLook(folder));
    output.m_folder = std::filesystem::absolute(folder);
    return output;
}

} // namespace ns3::wsn
