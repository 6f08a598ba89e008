// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/table/lists.h"
#include "ids/models/svm/rbf-kernel.h"
#include "ids/models/svm/svm-model.h"
#include "support/interruption.h"
#include "support/parallel-for.h"

#include <libsvm/svm.h>

#include <cstdlib>
#include <memory>
#include <mutex>

namespace ns3::wsn
{
namespace
{

// scikit-learn's defaults.
constexpr double CACHE_MB = 200;
constexpr double TOLERANCE = 1e-3;

// For few rows of many inputs, it pays to compute the whole kernel once: the five folds of the
// calibration would each compute most of it again. It takes 16 bytes for each pair of rows.
constexpr std::size_t MOST_PRECOMPUTED_ROWS = 4000;
constexpr std::size_t LEAST_PRECOMPUTED_INPUTS = 64;

std::mutex g_randMutex;

/// LIBSVM also prints when it predicts, so it is silenced before any thread can call it. Its
/// reports on progress are the only chance to interrupt it.
[[maybe_unused]] const bool SILENCED = [] {
    svm_set_print_string_function([](const char*) { Interruption::Check(); });
    return true;
}();

/// A row in LIBSVM's form: the values that are not zero, and an end mark.
std::vector<svm_node>
SparseRow(const Matrix& x, std::size_t row)
{
    std::vector<svm_node> nodes;
    for (std::size_t column = 0; column < x.columns; ++column)
    {
        if (const float value = x.Row(row)[column]; value != 0)
        {
            nodes.push_back({static_cast<int>(column) + 1, value});
        }
    }
    nodes.push_back({-1, 0});
    return nodes;
}

/// [features][rows]
std::vector<float>
ByFeature(const Matrix& x, const std::vector<uint32_t>& rows)
{
    std::vector<float> values;
    for (std::size_t feature = 0; feature < x.columns; ++feature)
    {
        for (const uint32_t row : rows)
        {
            values.push_back(x.Row(row)[feature]);
        }
    }
    return values;
}

/// Each row as its number from 1, and then its kernel value with every row.
std::vector<std::vector<svm_node>>
KernelRows(const Matrix& x, const std::vector<uint32_t>& rows, double gamma)
{
    const std::vector<float> vectors = ByFeature(x, rows);
    std::vector<std::vector<svm_node>> nodes(rows.size());
    ParallelFor(
        rows.size(),
        [&] { return RbfKernel(vectors, x.columns, gamma); },
        [&](RbfKernel& kernel, std::size_t i) {
            nodes[i].resize(1 + rows.size());
            nodes[i][0].value = i + 1;
            kernel.Compute(x.Row(rows[i]), &nodes[i][1]);
        });
    return nodes;
}

SvmModel
CopyModel(const svm_model& trained, const Samples& samples, const std::vector<uint32_t>& rows)
{
    const int k = trained.nr_class;
    const int pairs = k * (k - 1) / 2;
    SvmModel model;
    model.features = samples.x.columns;
    model.classes = samples.classes;
    model.gamma = trained.param.gamma;
    model.labels.assign(trained.label, trained.label + k);
    model.vectorCounts.assign(trained.nSV, trained.nSV + k);
    model.offsets.assign(trained.rho, trained.rho + pairs);
    model.slopes.assign(trained.probA, trained.probA + pairs);
    model.intercepts.assign(trained.probB, trained.probB + pairs);
    const std::vector<int> numbers(trained.sv_indices, trained.sv_indices + trained.l);
    model.vectors =
        ByFeature(samples.x, Transformed(numbers, [&](int number) { return rows[number - 1]; }));
    for (int i = 0; i < k - 1; ++i)
    {
        const double* first = trained.sv_coef[i];
        model.coefficients.insert(model.coefficients.end(), first, first + trained.l);
    }
    return model;
}

} // namespace

SvmModel
TrainLibsvm(const Samples& samples,
            const std::vector<uint32_t>& rows,
            double cost,
            double gamma,
            uint32_t seed)
{
    const bool precomputed =
        rows.size() <= MOST_PRECOMPUTED_ROWS && samples.x.columns >= LEAST_PRECOMPUTED_INPUTS;
    std::vector<std::vector<svm_node>> nodes =
        precomputed ? KernelRows(samples.x, rows, gamma)
                    : Transformed(rows, [&](uint32_t row) { return SparseRow(samples.x, row); });
    std::vector<svm_node*> x(rows.size());
    std::vector<double> y(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
    {
        x[i] = nodes[i].data();
        y[i] = samples.y[rows[i]];
    }
    const svm_problem problem{static_cast<int>(rows.size()), y.data(), x.data()};

    svm_parameter settings{};
    settings.svm_type = C_SVC;
    settings.kernel_type = precomputed ? PRECOMPUTED : RBF;
    settings.C = cost;
    settings.gamma = gamma;
    settings.cache_size = CACHE_MB;
    settings.eps = TOLERANCE;
    settings.shrinking = 1;
    settings.probability = 1;

    const std::lock_guard lock(g_randMutex);
    std::srand(seed);
    const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
    const std::shared_ptr<svm_model> trained(svm_train(&problem, &settings), destroy);
    return CopyModel(*trained, samples, rows);
}

} // namespace ns3::wsn
