// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TREE_SHAP_H
#define WSN_TREE_SHAP_H

#include "ids/explain/shapley.h"

#include "ns3/wsn-tree-ensemble.h"

namespace ns3::wsn
{

/**
 * Exact Shapley values of the game in which a split on an unknown player sends a row both ways, in
 * the shares of the covers (Lundberg et al. 2020, doi:10.1038/s42256-019-0138-9).
 *
 * The outputs are the ensemble's margins, or its probabilities if the link is the mean.
 */
ShapleyValues TreeShap(const TreeEnsemble& ensemble, const Matrix& x, const Players& players);

} // namespace ns3::wsn

#endif // WSN_TREE_SHAP_H
