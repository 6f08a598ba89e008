// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CATALOGUE_H
#define WSN_CATALOGUE_H

#include "jobs/job-output.h"

#include "ns3/wsn-setting.h"

namespace ns3::wsn
{

/// The things of one kind that a user can choose by name, as their registry knows them.
struct CatalogueGroup
{
    struct Item
    {
        std::string name;
        std::string summary{};
        std::vector<Setting> settings{}; ///< beyond the shared ones
    };

    std::string kind;
    std::string usage; ///< how to choose one, and to change its settings
    std::vector<Item> items{};
    std::vector<Setting> shared{}; ///< those that every item has alike
};

/// Scenarios, layouts, attacks, protocols, radios, models and judges. A scenario's settings are
/// those of its file and its bases.
std::vector<CatalogueGroup> ListCatalogue();

/// The group of that kind, or the items of that name. Throws, with the near matches, if none is.
std::vector<CatalogueGroup> PickFromCatalogue(const std::vector<CatalogueGroup>& catalogue,
                                              const std::string& name);

inline constexpr const char* SCENARIOS_KIND = "scenarios";

/// Shows what a user can choose by name, with its settings.
struct ListJob
{
    std::string name{}; ///< a kind, or one of its names, to show in full; empty for an overview

    JobOutput Run(Notes& notes) const;
};

} // namespace ns3::wsn

#endif // WSN_CATALOGUE_H
