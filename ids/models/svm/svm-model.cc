// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/svm/svm-model.h"

#include "ids/models/classifier-checks.h"
#include "ids/models/svm/rbf-kernel.h"
#include "support/parallel-for.h"

#include <fmt/format.h>
#include <libsvm/svm.h>

#include <numeric>
#include <set>

namespace ns3::wsn
{
namespace
{

std::size_t
VectorCount(const SvmModel& model)
{
    return std::accumulate(model.vectorCounts.begin(), model.vectorCounts.end(), std::size_t{0});
}

/// Hands a row's kernel values to LIBSVM. For one thread.
class Predictor
{
  public:
    explicit Predictor(const SvmModel& model)
        : m_model(model),
          m_rbf(model.vectors, model.features, model.gamma),
          m_kernel(VectorCount(model)),
          m_places(m_kernel.size()),
          m_probabilities(model.labels.size())
    {
        // With a precomputed kernel, a support vector is only an index into the row's kernel
        // values.
        for (std::size_t i = 0; i < m_places.size(); ++i)
        {
            m_places[i].value = i;
            m_placePointers.push_back(&m_places[i]);
        }
        // LIBSVM only reads through these pointers, but does not declare them const.
        for (std::size_t i = 0; i + 1 < model.labels.size(); ++i)
        {
            m_coefficientRows.push_back(const_cast<double*>(model.coefficients.data()) +
                                        i * m_places.size());
        }
        m_view.param.svm_type = C_SVC;
        m_view.param.kernel_type = PRECOMPUTED;
        m_view.nr_class = static_cast<int>(model.labels.size());
        m_view.l = static_cast<int>(m_places.size());
        m_view.SV = m_placePointers.data();
        m_view.sv_coef = m_coefficientRows.data();
        m_view.rho = const_cast<double*>(model.offsets.data());
        m_view.probA = const_cast<double*>(model.slopes.data());
        m_view.probB = const_cast<double*>(model.intercepts.data());
        m_view.label = const_cast<int*>(model.labels.data());
        m_view.nSV = const_cast<int*>(model.vectorCounts.data());
    }

    /// `row` is [features]. `probabilities` is [classes], and must be all 0 before.
    void Predict(const float* row, float* probabilities)
    {
        if (m_model.labels.size() == 1)
        {
            probabilities[m_model.labels[0]] = 1;
            return;
        }
        m_rbf.Compute(row, m_kernel.data());
        svm_predict_probability(&m_view, m_kernel.data(), m_probabilities.data());
        for (std::size_t i = 0; i < m_probabilities.size(); ++i)
        {
            probabilities[m_model.labels[i]] = static_cast<float>(m_probabilities[i]);
        }
    }

  private:
    const SvmModel& m_model;
    RbfKernel m_rbf;
    std::vector<svm_node> m_kernel;      ///< [vectors]
    std::vector<svm_node> m_places;      ///< [vectors]
    std::vector<double> m_probabilities; ///< [k]
    std::vector<svm_node*> m_placePointers;
    std::vector<double*> m_coefficientRows;
    svm_model m_view{};
};

std::string
FindFault(const SvmModel& model)
{
    const std::size_t k = model.labels.size();
    const std::set<std::size_t> labels(model.labels.begin(), model.labels.end());
    if (k == 0 || labels.size() != k || *labels.rbegin() >= model.classes)
    {
        return fmt::format("its labels are not distinct ones of {} classes", model.classes);
    }
    const std::vector<int32_t>& counts = model.vectorCounts;
    if (counts.size() != k || *std::min_element(counts.begin(), counts.end()) < 0)
    {
        return "its classes do not each have a number of vectors";
    }
    const auto holds = [](const auto& values, std::size_t count) {
        return values.size() == count && AllFinite(values);
    };
    if (!holds(model.vectors, model.features * VectorCount(model)))
    {
        return fmt::format("its vectors are not {} finite numbers each", model.features);
    }
    const std::size_t pairs = k * (k - 1) / 2;
    if (!holds(model.coefficients, (k - 1) * VectorCount(model)) || !holds(model.offsets, pairs) ||
        !holds(model.slopes, pairs) || !holds(model.intercepts, pairs))
    {
        return "its coefficients are too few, too many or not finite";
    }
    if (!std::isfinite(model.gamma) || model.gamma <= 0)
    {
        return "gamma is not a positive number";
    }
    return {};
}

} // namespace

Matrix
SvmModel::PredictProbabilities(const Matrix& x) const
{
    RequireFeatureCount(x, features);
    Matrix probabilities(x.rows, classes);
    ParallelFor(
        x.rows,
        [this] { return Predictor(*this); },
        [&](Predictor& predictor, std::size_t row) {
            predictor.Predict(x.Row(row), probabilities.Row(row));
        });
    return probabilities;
}

void
SvmModel::Save(Hdf5Group& group) const
{
    group.SetAttribute("gamma", gamma);
    group.Write("labels", labels);
    group.Write("vector_counts", vectorCounts);
    group.Write("vectors", vectors);
    group.Write("coefficients", coefficients);
    group.Write("offsets", offsets);
    group.Write("slopes", slopes);
    group.Write("intercepts", intercepts);
}

SvmModel
SvmModel::Load(const Hdf5Group& group, std::size_t features, std::size_t classes)
{
    SvmModel model{features,
                   classes,
                   group.GetAttribute<double>("gamma"),
                   group.Read<int32_t>("labels"),
                   group.Read<int32_t>("vector_counts"),
                   group.Read<float>("vectors"),
                   group.Read<double>("coefficients"),
                   group.Read<double>("offsets"),
                   group.Read<double>("slopes"),
                   group.Read<double>("intercepts")};
    if (const std::string fault = FindFault(model); !fault.empty())
    {
        RefuseDamagedModel(group, fault);
    }
    return model;
}

} // namespace ns3::wsn
