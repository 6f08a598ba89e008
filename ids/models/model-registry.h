// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_MODEL_REGISTRY_H
#define WSN_MODEL_REGISTRY_H

#include "datasets/table/lists.h"
#include "support/registrations.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <map>
#include <mutex>

namespace ns3::wsn
{

/// The things of one kind that `--model` and `ids.model` can name.
template <typename Entry>
class ModelRegistry
{
  public:
    explicit ModelRegistry(std::map<std::string, Entry> entries = {})
        : m_entries(std::move(entries))
    {
    }

    /// It is one of the job's Registrations.
    void Add(const std::string& name, Entry entry)
    {
        // A name must be safe in a list with commas, in a file's name, and in a comment of C.
        constexpr const char* ALLOWED =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.:";
        if (name.empty() || name.find_first_not_of(ALLOWED) != std::string::npos)
        {
            throw Error(fmt::format(
                "a model cannot be named '{}'. Use letters, digits, '-', '_', '.' and ':'.",
                name));
        }
        const std::lock_guard lock(m_mutex);
        if (!m_entries.emplace(name, std::move(entry)).second)
        {
            throw Error(
                fmt::format("there is already a model named '{}'. Choose another name.", name));
        }
        Registrations::AddUndo([this, name] {
            const std::lock_guard again(m_mutex);
            m_entries.erase(name);
        });
    }

    bool Has(const std::string& name) const
    {
        const std::lock_guard lock(m_mutex);
        return m_entries.count(name) > 0;
    }

    /// Throws, with the near matches, on an unknown name.
    const Entry& Get(const std::string& name) const
    {
        const std::lock_guard lock(m_mutex);
        if (!Has(name))
        {
            throw Error(DescribeUnknown("model", name, Names()));
        }
        return m_entries.at(name);
    }

    /// In alphabetical order.
    std::vector<std::string> Names() const
    {
        const std::lock_guard lock(m_mutex);
        return Transformed(m_entries, [](const auto& entry) { return entry.first; });
    }

  private:
    mutable std::recursive_mutex
        m_mutex; ///< a job may register a model while another thread fits one
    std::map<std::string, Entry> m_entries;
};

} // namespace ns3::wsn

#endif // WSN_MODEL_REGISTRY_H
