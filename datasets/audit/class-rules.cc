// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/class-rules.h"

#include "datasets/table/lists.h"

#include <fmt/format.h>

#include <utility>

namespace ns3::wsn
{
namespace
{

struct Threshold
{
    std::string Describe(const Column& column) const
    {
        if (sign == nullptr)
        {
            return column.name + " is missing";
        }
        return fmt::format("{} {} {}{}",
                           column.name,
                           sign,
                           column.IsCategory()
                               ? "'" + column.categories[static_cast<std::size_t>(value)] + "'"
                               : fmt::to_string(value),
                           orMissing ? " or missing" : "");
    }

    double f1{0};
    const char* sign{nullptr}; ///< null if it picks no known value
    double value{0};
    bool orMissing{false};
};

} // namespace

std::vector<ClassRule>
FindClassRules(const Column& column,
               const ClassByValue& rows,
               const std::vector<double>& sizes,
               std::size_t ordinary)
{
    std::vector<double> known(sizes.size());
    for (const auto& row : rows)
    {
        ++known[row.second];
    }
    std::vector<Threshold> best(sizes.size());
    // `count` gives the rows of a class that the rule picks, apart from any missing values.
    const auto offer = [&](std::size_t code, const char* sign, double value, const auto& count) {
        for (const bool missing : {false, true})
        {
            const auto picked = [&](std::size_t of) {
                return count(of) + (missing ? sizes[of] - known[of] : 0);
            };
            const double f1 = 2 * picked(code) / (picked(code) + picked(ordinary) + sizes[code]);
            best[code] = f1 > best[code].f1 ? Threshold{f1, sign, value, missing} : best[code];
        }
    };
    for (std::size_t code = 0; code < sizes.size(); ++code)
    {
        offer(code, nullptr, 0, [](std::size_t) { return 0.0; });
    }

    // A class's best threshold lies at one of its own values.
    std::vector<double> below(sizes.size());
    std::vector<double> here(sizes.size());
    std::vector<uint32_t> present;
    for (auto row = rows.begin(); row != rows.end(); present.clear())
    {
        const double value = row->first;
        for (; row != rows.end() && row->first == value; ++row)
        {
            if (here[row->second]++ == 0)
            {
                present.push_back(row->second);
            }
        }
        for (const uint32_t code : present)
        {
            if (!column.IsCategory())
            {
                offer(code, "<=", value, [&](std::size_t of) { return below[of] + here[of]; });
                offer(code, ">=", value, [&](std::size_t of) { return known[of] - below[of]; });
            }
            offer(code, "is", value, [&](std::size_t of) { return here[of]; });
        }
        for (const uint32_t code : present)
        {
            below[code] += std::exchange(here[code], 0);
        }
    }
    return Transformed(best, [&](const Threshold& one) {
        return ClassRule{"", column.name, one.Describe(column), one.f1};
    });
}

} // namespace ns3::wsn
