// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/classifier-checks.h"

#include <fmt/format.h>

namespace ns3::wsn
{

void
RequireTrainable(const Samples& samples)
{
    if (samples.x.values.empty())
    {
        throw Error("there are no rows or no features to train on. Give data with both.");
    }
}

void
RequireFeatureCount(const Matrix& x, std::size_t features)
{
    if (x.columns != features)
    {
        throw Error(
            fmt::format("the model takes {} features, and was given {}.", features, x.columns),
            Error::Kind::Failure);
    }
}

void
RefuseDamagedModel(const Hdf5Group& group, const std::string& fault)
{
    throw Error(fmt::format("{}: the model is damaged: {}. Copy the file again, or train anew.",
                            group.Where(),
                            fault));
}

} // namespace ns3::wsn
