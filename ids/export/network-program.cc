// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/export/c-program.h"
#include "ids/models/neural/quantised/quantised-network.h"
#include "ids/preprocess/quantile-map.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cstring>

namespace ns3::wsn
{
namespace
{

constexpr std::size_t NETWORK_CODE_BYTES = 12'288;
constexpr std::size_t QUANTILE_CODE_BYTES = 3904;
constexpr std::size_t NETWORK_FRAME_BYTES = 400;

// The build makes a string literal of the file.
constexpr std::string_view NETWORK_RUNTIME =
#include <runtime.h.inc>
    ;

constexpr const char* NETWORK_CODE = R"(
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "The detector needs a float to be rounded as a float. On 32-bit x86, give -mfpmath=sse."
#endif

#if NET_QUANTILES
/* The value's rank among the training rows. Equal ones share the middle of their ranks. */
static double input_rank(const double *quantile, double value)
{
    int below = 0, above;
    if (value <= quantile[0] || value >= quantile[NET_QUANTILES - 1])
        return value > quantile[0];
    while (quantile[below] < value)
        ++below;
    for (above = below; quantile[above] <= value;)
        ++above;
    if (above > below)
        return (double)(below + above - 1) / 2 / (NET_QUANTILES - 1);
    quantile += below - 1;
    return (below - 1 + (value - quantile[0]) / (quantile[1] - quantile[0])) / (NET_QUANTILES - 1);
}
#endif

int detector_classify(const double features[DETECTOR_FEATURES])
{
    const double most = (double)FLT_MAX;
    /* Volatile, or a compiler may turn known values into sums and products, whose routines are large. */
    const volatile double *offsets = input_offset, *scales = input_scale;
    float inputs[INPUTS], units[NET_UNITS], row[NET_ROW], scores[NET_SCORES];
    short levels[NET_LEVELS], attention[NET_SCORES];
    struct net net;
    unsigned long i;

    for (i = 0; i < INPUTS; ++i) {
        double value = (read_input(i, features) - offsets[i]) / scales[i];
        value = value > most ? most : value < -most ? -most : value;
#if NET_QUANTILES
        if (input_first_quantile[i + 1] > input_first_quantile[i])
            value = input_rank(input_quantiles + input_first_quantile[i], value);
#endif
        inputs[i] = (float)value;
#if NET_KNOTS
        inputs[i] = net_interpolate(net_knots + 2ul * input_first_knot[i],
                                    (NET_INT)(input_first_knot[i + 1] - input_first_knot[i]),
                                    inputs[i]);
#else
        (void)net_interpolate;
#endif
    }
    net.count = (NET_INT)(sizeof net_steps / sizeof *net_steps);
    net.steps = net_steps;
    net.weights = net_weights;
    net.numbers = net_numbers;
    net.levels = levels;
    net.units = units;
    net.row = row;
    net.scores = scores;
    net.attention = attention;
    return net_classify(&net, inputs);
}
)";

std::string
DefineSteps(const std::vector<net_step>& steps)
{
    std::string text = "\nstatic const struct net_step net_steps[] = {\n";
    for (const net_step& step : steps)
    {
        std::array<int32_t, sizeof step / sizeof(int32_t)> fields{};
        std::memcpy(fields.data(), &step, sizeof step);
        text += fmt::format("    {{{}}},\n", fmt::join(fields, ", "));
    }
    return text + "};\n";
}

/// Adds the tables by which the inputs are scaled. Gives whether any is scaled by its quantiles.
bool
AddScaling(CProgram& program)
{
    CTable offsets{"input_offset", C_DOUBLE, {}};
    CTable scales{"input_scale", C_DOUBLE, {}};
    CTable quantiles{"input_quantiles", C_DOUBLE, {}};
    std::vector<double> firsts{0};
    for (const RawInput& input : program.inputs)
    {
        offsets.values.push_back(input.rule.offset);
        scales.values.push_back(input.rule.scale);
        if (input.number && input.number->ranks)
        {
            const std::vector<double>& own = input.number->ranks->Quantiles();
            quantiles.values.insert(quantiles.values.end(), own.begin(), own.end());
        }
        firsts.push_back(quantiles.values.size());
    }
    program.tables.insert(program.tables.end(), {offsets, scales});
    if (!quantiles.values.empty())
    {
        program.tables.insert(program.tables.end(),
                              {quantiles, CTable::OfIndices("input_first_quantile", firsts)});
    }
    return !quantiles.values.empty();
}

} // namespace

CProgram
CProgram::Of(const Encoder& encoder, const QuantisedNetwork& network)
{
    const auto values = [](const auto& all) { return std::vector<double>(all.begin(), all.end()); };
    const auto [levels, units, row, scores] = network.memory;
    CProgram program{RawInput::ListOf(encoder),
                     {{"net_weights", {"signed char", 1, "{:.0f}"}, values(network.weights)},
                      {"net_numbers", C_FLOAT, values(network.numbers)}},
                     "",
                     NETWORK_CODE_BYTES + network.steps.size() * sizeof(net_step),
                     NETWORK_FRAME_BYTES +
                         PaddedBytes((levels + scores) * sizeof(short) +
                                     (network.features + units + row + scores) * C_FLOAT.bytes)};
    if (!network.knots.empty())
    {
        program.tables.push_back({"net_knots", C_FLOAT, values(network.knots)});
        program.tables.push_back(CTable::OfIndices("input_first_knot", values(network.firstKnots)));
    }
    const bool hasQuantiles = AddScaling(program);
    program.codeBytes += hasQuantiles ? QUANTILE_CODE_BYTES : 0;
    program.code =
        fmt::format("\n#define NET_QUANTILES {}\n#define NET_KNOTS {}\n#define NET_LEVELS {}\n"
                    "#define NET_UNITS {}\n#define NET_ROW {}\n#define NET_SCORES {}\n\n{}{}{}",
                    hasQuantiles ? QuantileMap::QUANTILES : 0,
                    network.knots.size() / 2,
                    levels,
                    units,
                    row,
                    scores,
                    NETWORK_RUNTIME.substr(NETWORK_RUNTIME.find("#ifndef")),
                    DefineSteps(network.steps),
                    NETWORK_CODE);
    return program;
}

} // namespace ns3::wsn
