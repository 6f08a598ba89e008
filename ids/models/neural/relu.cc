// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/relu.h"

#include "ids/numeric/vectorised.h"

#include <algorithm>

namespace ns3::wsn
{

std::string
Relu::Describe() const
{
    return "relu";
}

void
Relu::Forward(const float*, const Matrix& input, Tape& tape) const
{
    float* output = Resize(tape.output, input.rows, input.columns).data;
    Vectorised([&] {
        std::transform(input.values.begin(), input.values.end(), output, [](float value) {
            return value < 0 ? 0 : value;
        });
    });
}

void
Relu::Backward(const BackwardPass& pass, Tape& tape) const
{
    float* slopes = Resize(tape.inputGradient, pass.input.rows, pass.input.columns).data;
    Vectorised([&] {
        std::transform(tape.output.values.begin(),
                       tape.output.values.end(),
                       pass.outputGradient.values.begin(),
                       slopes,
                       [](float output, float gradient) { return output > 0 ? gradient : 0; });
    });
}

} // namespace ns3::wsn
