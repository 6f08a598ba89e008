// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/built-in.h"
#include "ids/models/classifier-checks.h"
#include "ids/numeric/neighbour-index.h"
#include "ids/numeric/rows.h"
#include "support/parallel-for.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

constexpr uint32_t MOST_NEIGHBOURS = 1'000;
/// The most values that one dataset of a model file can hold.
constexpr std::size_t MOST_KNN_VALUES = 500'000'000;
constexpr std::size_t KNN_BLOCK_ROWS = 256;

class Knn : public Classifier
{
  public:
    explicit Knn(uint32_t neighbours)
        : m_neighbours(neighbours)
    {
    }

    void Fit(const Samples& samples, uint64_t /* seed */, Notes& notes) override
    {
        RequireTrainable(samples);
        if (samples.x.rows * samples.x.columns > MOST_KNN_VALUES)
        {
            throw Error(fmt::format("knn would keep {} rows of {} inputs, and the limit is {} "
                                    "values. Give --resample none, fewer rows, or another model.",
                                    samples.x.rows,
                                    samples.x.columns,
                                    MOST_KNN_VALUES));
        }
        if (samples.x.rows < m_neighbours)
        {
            notes.push_back(fmt::format("knn wants {} neighbours and has only {} training rows, so "
                                        "it gives every row the same probabilities.",
                                        m_neighbours,
                                        samples.x.rows));
        }
        BuildIndex(samples, std::min<std::size_t>(m_neighbours, samples.x.rows));
    }

    Matrix PredictProbabilities(const Matrix& x) const override
    {
        const Model& model = Trained(m_model);
        RequireFeatureCount(x, model.samples.x.columns);
        Matrix shares(x.rows, model.samples.classes);
        ParallelForBlocks(x.rows, KNN_BLOCK_ROWS, [&](std::size_t begin, std::size_t end) {
            std::vector<Neighbour> nearest;
            for (std::size_t row = begin; row < end; ++row)
            {
                nearest.assign(model.neighbours, {});
                model.index.Search(x.Row(row), NO_ROW, nearest.data(), nearest.size());
                for (const Neighbour& neighbour : nearest)
                {
                    ++shares.Row(row)[model.samples.y.at(neighbour.row)];
                }
            }
        });
        for (float& votes : shares.values)
        {
            votes /= static_cast<float>(model.neighbours);
        }
        return shares;
    }

    void Save(Hdf5Group& group) const override
    {
        const Model& model = Trained(m_model);
        group.SetAttribute("neighbours", static_cast<int64_t>(model.neighbours));
        group.Write("rows", model.samples.x.values);
        group.Write("labels", model.samples.y);
    }

    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) override
    {
        const auto neighbours = static_cast<std::size_t>(group.GetAttribute<int64_t>("neighbours"));
        Samples samples{{}, group.Read<int32_t>("labels"), classes};
        samples.x.rows = samples.y.size();
        samples.x.columns = features;
        samples.x.values = group.Read<float>("rows");
        if (samples.x.values.size() != samples.x.rows * features || !AllFinite(samples.x.values))
        {
            RefuseDamagedModel(group,
                               fmt::format("its rows are not {} finite numbers each", features));
        }
        if (std::any_of(samples.y.begin(), samples.y.end(), [&](std::size_t label) {
                return label >= classes;
            }))
        {
            RefuseDamagedModel(group, "a row has a class that the model lacks");
        }
        if (neighbours == 0 || neighbours > std::min<std::size_t>(samples.x.rows, MOST_NEIGHBOURS))
        {
            RefuseDamagedModel(group, "the number of neighbours is out of range");
        }
        BuildIndex(std::move(samples), neighbours);
    }

  private:
    struct Model
    {
        NeighbourIndex index;
        Samples samples;
        std::size_t neighbours;
    };

    void BuildIndex(Samples samples, std::size_t neighbours)
    {
        NeighbourIndex index(samples.x, AllRows(samples));
        m_model = Model{std::move(index), std::move(samples), neighbours};
    }

    uint32_t m_neighbours;
    std::optional<Model> m_model;
};

} // namespace

std::unique_ptr<Classifier>
CreateKnn(ParamReader& params)
{
    return std::make_unique<Knn>(params.Read<uint32_t>("neighbours", 5, 1, MOST_NEIGHBOURS));
}

} // namespace ns3::wsn
