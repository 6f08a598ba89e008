// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_JOB_OUTPUT_H
#define WSN_JOB_OUTPUT_H

#include "results/report/document.h"

#include "ns3/wsn-error.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace ns3::wsn
{

/// Its objects keep their keys in the order in which they were added.
using Json = nlohmann::ordered_json;

/// Where a job that stores results puts them.
struct Destination
{
    std::filesystem::path out{}; ///< empty for a new folder under wsn-ids-out/
    bool force{false};
    bool withoutPage{false};
    std::string command{}; ///< what the user typed, which is stored as it is
};

/// What a finished job has to show. A front asks for it as JSON, as text or as a page, and adds
/// nothing of its own.
class JobOutput
{
  public:
    /// `summary` is all that there is to say, besides what any stored results hold.
    explicit JobOutput(Json json, doc::Section summary = {});

    /// The job of the verb `report`: it draws the page of a folder's results again.
    static JobOutput Redraw(const std::filesystem::path& folder, bool force, Notes& notes);

    /// For a job that has committed results.sqlite; `files` names all its files, if there are more.
    /// It also draws their page, unless the destination wants none.
    JobOutput WithResults(const std::filesystem::path& folder,
                          const Destination& destination,
                          Notes& notes,
                          const std::vector<std::string>& files = {}) &&;

    /// One object, which holds the notes too.
    std::string JsonText(const Notes& notes) const;
    /// For a terminal.
    std::string Text() const;
    /// As HTML. For stored results it is their folder's page, which is drawn if it is missing.
    std::string Page(Notes& notes) const;

  private:
    Json m_json;
    doc::Section m_summary;
    std::filesystem::path m_folder; ///< empty without stored results
    bool m_hasNewResults{false};
};

} // namespace ns3::wsn

#endif // WSN_JOB_OUTPUT_H
