// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/built-in.h"
#include "ids/models/classifier-checks.h"
#include "ids/numeric/neighbour-index.h"
#include "ids/numeric/rows.h"

#include <fmt/format.h>

namespace ns3::wsn
{
namespace
{

constexpr uint32_t MOST_NEIGHBOURS = 1'000;
/// The most values that one dataset of a model file can hold.
constexpr std::size_t MOST_KNN_VALUES = 500'000'000;
constexpr std::size_t KNN_HELD_NEIGHBOURS = 1 << 20; ///< at once, in prediction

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
        m_model.emplace(samples, std::min<std::size_t>(m_neighbours, samples.x.rows));
    }

    Matrix PredictProbabilities(const Matrix& x) const override
    {
        const Model& model = Trained(m_model);
        RequireFeatureCount(x, model.samples.x.columns);
        Matrix shares(x.rows, model.samples.classes);
        const std::size_t block = KNN_HELD_NEIGHBOURS / model.neighbours;
        for (std::size_t begin = 0; begin < x.rows; begin += block)
        {
            std::vector<uint32_t> rows(std::min(block, x.rows - begin));
            std::iota(rows.begin(), rows.end(), begin);
            NeighbourQueries queries(x, std::move(rows), model.neighbours, false);
            model.index.Search(queries);
            for (std::size_t i = 0; i < queries.nearest.size(); ++i)
            {
                ++shares.Row(begin + i / queries.k)[model.samples.y.at(queries.nearest[i].row)];
            }
        }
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
        m_model.emplace(std::move(samples), neighbours);
    }

  private:
    struct Model
    {
        Model(Samples rows, std::size_t count)
            : samples(std::move(rows)),
              index(samples.x, AllRows(samples)),
              neighbours(count)
        {
        }

        Model(const Model&) = delete; // the index refers to its samples

        Samples samples;
        NeighbourIndex index;
        std::size_t neighbours;
    };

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
