// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/windows.h"

#include "ids/numeric/vectorised.h"

#include <fmt/core.h>

#include <algorithm>

namespace ns3::wsn
{

Windows::Windows(std::size_t positions, std::size_t channels, std::size_t width)
    : m_positions(positions),
      m_channels(channels),
      m_width(width)
{
}

std::string
Windows::Describe() const
{
    return fmt::format("windows({}, {}, {})", m_positions, m_channels, m_width);
}

template <typename Visit>
void
Windows::ForEachWindow(std::size_t rows, const Visit& visit) const
{
    const std::size_t reach = m_width / 2;
    for (std::size_t row = 0; row < rows; ++row)
    {
        const std::size_t position = row % m_positions;
        const std::size_t before = std::min(reach, position);
        const std::size_t after = std::min(reach, m_positions - 1 - position);
        visit((row - before) * m_channels,
              (row * m_width + reach - before) * m_channels,
              (before + 1 + after) * m_channels);
    }
}

void
Windows::Forward(const float*, const Matrix& input, Tape& tape) const
{
    const std::size_t rows = input.values.size() / m_channels;
    float* output = ResizeToZeros(tape.output, rows, m_width * m_channels).data;
    ForEachWindow(rows, [&](std::size_t from, std::size_t to, std::size_t count) {
        std::copy_n(&input.values[from], count, output + to);
    });
}

void
Windows::Backward(const BackwardPass& pass, Tape& tape) const
{
    float* gradient = ResizeToZeros(tape.inputGradient, pass.input.rows, pass.input.columns).data;
    Vectorised([&] {
        ForEachWindow(tape.output.rows, [&](std::size_t from, std::size_t to, std::size_t count) {
            AddTo(gradient + from, &pass.outputGradient.values[to], count);
        });
    });
}

} // namespace ns3::wsn
