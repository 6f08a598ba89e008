// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLASSIFIER_CHECKS_H
#define WSN_CLASSIFIER_CHECKS_H

#include "ns3/wsn-classifier.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace ns3::wsn
{

/// Throws if there are no rows or no features.
void RequireTrainable(const Samples& samples);
/// Throws unless the rows have that many features.
void RequireFeatureCount(const Matrix& x, std::size_t features);
/// `fault` is a clause, such as "a weight is not finite".
[[noreturn]] void RefuseDamagedModel(const Hdf5Group& group, const std::string& fault);

/// The model that Fit or Load made. Throws if neither has run.
template <typename Model>
const Model&
Trained(const std::optional<Model>& model)
{
    if (!model)
    {
        throw Error("the model is not trained. Fit or load it first.", Error::Kind::Failure);
    }
    return *model;
}

template <typename T>
bool
AllFinite(const std::vector<T>& values)
{
    return std::all_of(values.begin(), values.end(), [](T value) { return std::isfinite(value); });
}

} // namespace ns3::wsn

#endif // WSN_CLASSIFIER_CHECKS_H
