// SPDX-License-Identifier: GPL-2.0-or-later

#include "results/report/pages/shapley.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ns3::wsn::doc
{

Figure
SummaryPlot(Exhibit exhibit, const std::string& output)
{
    Figure figure{std::move(exhibit),
                  Figure::Kind::Swarm,
                  {"shap", fmt::format("SHAP value ({})", output)},
                  {"feature"}};
    figure.shade = "shade";
    return figure;
}

Figure
ForcePlot(Exhibit exhibit, const std::string& output, double base)
{
    const Table& data = exhibit.data;
    const std::vector<double>& values = data.Get("shap").values;
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::abs(values[a]) > std::abs(values[b]);
    });

    Column names{"feature", Column::Type::Category};
    Column pushes{"shap"};
    for (const std::size_t row : order)
    {
        if (pushes.values.size() == MOST_FEATURES)
        {
            names.categories.back() = "all other features";
            pushes.values.back() += values[row];
            continue;
        }
        const Column& value = data.Get("value");
        names.values.push_back(names.categories.size());
        names.categories.push_back(
            Show(data.Get("feature"), row) +
            (std::isnan(value.values[row]) ? "" : " = " + Show(value, row, Style::Measure)));
        pushes.values.push_back(values[row]);
    }
    exhibit.data = {{names, pushes}};
    Figure figure{std::move(exhibit),
                  Figure::Kind::Force,
                  {"shap", fmt::format("Output ({})", output)},
                  {"feature"}};
    figure.mark = {base, "base"};
    return figure;
}

} // namespace ns3::wsn::doc
