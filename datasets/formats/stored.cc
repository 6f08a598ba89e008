// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/formats/stored.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

template <typename Enum>
Enum
FromWord(const std::string& place,
         const char* what,
         const std::string& word,
         std::initializer_list<Enum> choices)
{
    std::vector<std::string> words;
    for (const Enum choice : choices)
    {
        if (words.emplace_back(ToString(choice)) == word)
        {
            return choice;
        }
    }
    throw Error(fmt::format("{}: {}", place, DescribeUnknown(what, word, words)));
}

} // namespace

std::string
Hdf5Name(const std::string& column)
{
    std::string name;
    for (const char letter : column)
    {
        const bool special = letter == '/' || letter == '%' || column == ".";
        name += special ? fmt::format("%{:X}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return name;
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
    const std::string place = fmt::format("{}, column '{}'", source, name);
    return {name,
            FromWord(place, "type", type, {Type::Integer, Type::Real, Type::Category}),
            FromWord(place, "role", role, {Role::Key, Role::Feature, Role::Truth})};
}

} // namespace ns3::wsn
