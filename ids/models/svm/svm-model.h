// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SVM_MODEL_H
#define WSN_SVM_MODEL_H

#include "ns3/wsn-hdf5.h"
#include "ns3/wsn-matrix.h"

namespace ns3::wsn
{

/**
 * One RBF machine for each pair of classes, laid out as LIBSVM does. The classes that had training
 * rows are the k `labels`; the pairs of those run (0, 1), (0, 2) ... (k - 2, k - 1).
 */
struct SvmModel
{
    std::size_t features{0};
    std::size_t classes{0};
    double gamma{0};
    std::vector<int32_t> labels;       ///< [k]
    std::vector<int32_t> vectorCounts; ///< [k]: the vectors stand class after class
    std::vector<float> vectors;        ///< [features][vectors]
    std::vector<double> coefficients;  ///< [k - 1][vectors]
    std::vector<double> offsets;       ///< [pairs]: subtracted to give the decision value d
    /// [pairs]: the pair's first class has the probability 1 / (1 + exp(slope * d + intercept)).
    std::vector<double> slopes;
    std::vector<double> intercepts; ///< [pairs]

    /// [rows][classes]
    Matrix PredictProbabilities(const Matrix& x) const;

    void Save(Hdf5Group& group) const;
    /// Throws unless the group holds a whole model for that many features and classes.
    static SvmModel Load(const Hdf5Group& group, std::size_t features, std::size_t classes);
};

/**
 * What LIBSVM learns from those rows of the samples. It cross-validates the probabilities on folds
 * that it draws with the C library's rand(), so this calls srand(seed), and callers take turns.
 */
SvmModel TrainLibsvm(const Samples& samples,
                     const std::vector<uint32_t>& rows,
                     double cost,
                     double gamma,
                     uint32_t seed);

} // namespace ns3::wsn

#endif // WSN_SVM_MODEL_H
