// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/derivation.h"

#include "datasets/table/names.h"

#include <algorithm>

namespace ns3::wsn
{

Derivation::Derivation(const PipelineOptions& options, const std::vector<ModelChoice>& others)
    : m_signsRequired(options.signs == SignUse::Add || options.signs == SignUse::Only)
{
    const auto prefersSigns = [&](const ModelChoice& model) {
        return options.signs == SignUse::Auto && IsAmong(model.name, ClassifierNames()) &&
               CreateClassifier(model.name, {})->GetSignUse() != SignUse::None;
    };
    if (options.context)
    {
        m_context.emplace();
    }
    if (m_signsRequired || prefersSigns({options.model, {}}) ||
        std::any_of(others.begin(), others.end(), prefersSigns))
    {
        m_signs.emplace();
    }
}

Table
Derivation::Apply(Table rows, Notes& notes)
{
    rows = m_context ? m_context->Apply(std::move(rows)) : std::move(rows);
    if (!m_signs || m_signsRequired)
    {
        return m_signs ? m_signs->Apply(std::move(rows)) : std::move(rows);
    }
    try
    {
        return m_signs->Apply(rows);
    }
    catch (const Error& error)
    {
        if (rows.Find("is_head") != nullptr)
        {
            notes.push_back(
                std::string("No signs are derived, so the models see the plain features. ") +
                error.what());
        }
        return rows;
    }
}

Table
Derivation::Apply(Table rows)
{
    Notes ignored;
    return Apply(std::move(rows), ignored);
}

} // namespace ns3::wsn
