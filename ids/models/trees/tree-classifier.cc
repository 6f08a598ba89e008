// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/classifier-checks.h"

#include "ns3/wsn-tree-ensemble.h"

namespace ns3::wsn
{

Matrix
TreeClassifier::PredictProbabilities(const Matrix& x) const
{
    return Ensemble().PredictProbabilities(x);
}

void
TreeClassifier::Save(Hdf5Group& group) const
{
    Ensemble().Save(group);
}

void
TreeClassifier::Load(const Hdf5Group& group, std::size_t features, std::size_t classes)
{
    SetEnsemble(TreeEnsemble::Load(group, features, classes));
}

const TreeEnsemble&
TreeClassifier::Ensemble() const
{
    return Trained(m_ensemble);
}

void
TreeClassifier::SetEnsemble(TreeEnsemble ensemble)
{
    m_ensemble = std::move(ensemble);
}

} // namespace ns3::wsn
