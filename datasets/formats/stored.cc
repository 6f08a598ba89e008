// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/stored.h"

#include "support/choices.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <array>

namespace ns3::wsn
{

std::string
Hdf5Name(const std::string& column)
{
    const std::string escaped = boost::replace_all_copy(column, "%", "%25");
    return column == "." ? "%2E" : boost::replace_all_copy(escaped, "/", "%2F");
}

void
RequireKnownVersion(const std::string& source, int64_t version)
{
    if (version > DATASET_FORMAT_VERSION)
    {
        throw Error(fmt::format("{} has format version {}, and this wsn-ids reads up to {}. Use a "
                                "newer wsn-ids.",
                                source,
                                version,
                                DATASET_FORMAT_VERSION));
    }
}

void
RefuseAsNoDataset(const std::string& source)
{
    throw Error(fmt::format("{} holds no records that wsn-ids wrote. Name a dataset, such as a "
                            "run's records.h5, or a CSV file.",
                            source));
}

Column
StoredColumn(const std::string& source,
             const std::string& name,
             const std::string& type,
             const std::string& role)
{
    using Type = Column::Type;
    const std::array types{ToString(Type::Integer), ToString(Type::Real), ToString(Type::Category)};
    const std::array roles{ToString(Role::Key), ToString(Role::Feature), ToString(Role::Truth)};
    try
    {
        return {name,
                ParseChoice<Type>("type", type, types),
                ParseChoice<Role>("role", role, roles)};
    }
    catch (const Error& error)
    {
        throw Error(fmt::format("{}, column '{}': {}", source, name, error.what()));
    }
}

} // namespace ns3::wsn
