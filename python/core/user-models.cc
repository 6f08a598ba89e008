// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/python-models.h"
#include "python/core/bindings.h"
#include "support/fingerprint.h"

#include "ns3/wsn-judges.h"
#include "ns3/wsn-outlier-detector.h"

#include "ns3/rng-seed-manager.h"

#include <mutex>

// A user's Python models behind the library's interfaces. wsn_ids/_adapters.py has their other
// half.

namespace ns3::wsn::python
{
namespace
{

/// One use of a user's model. Its copy of the model is made when it is first needed, since a
/// factory is also called just to list the settings.
class Adapter
{
  public:
    Adapter(std::shared_ptr<py::object> make,
            const std::vector<std::string>& keys,
            ParamReader& params)
        : m_make(std::move(make))
    {
        for (const std::string& key : keys)
        {
            if (const std::optional<std::string> text = params.ReadText(key))
            {
                m_params[key] = *text;
            }
        }
    }

    /// Calls `use` with the Python half, under the GIL. A user's model need not be safe for
    /// threads, so they take turns even where it releases the GIL.
    template <typename Use>
    auto With(const Use& use) const
    {
        const std::lock_guard turn(m_mutex);
        const py::gil_scoped_acquire gil;
        if (!m_object)
        {
            m_object = Share((*m_make)(m_params));
        }
        return use(*m_object);
    }

  private:
    std::shared_ptr<py::object> m_make;
    Params m_params;
    mutable std::mutex m_mutex;
    mutable std::shared_ptr<py::object> m_object;
};

/// A file of ours holds numbers alone, so that opening one never runs code.
template <typename Base>
class Unsaved : public Base
{
  public:
    bool CanBeSaved() const override
    {
        return false;
    }

    void Save(Hdf5Group& /*group*/) const override
    {
        throw Error("a Python model cannot be saved.");
    }

    void Load(const Hdf5Group& /*group*/,
              std::size_t /*features*/,
              std::size_t /*classes*/) override
    {
        throw Error("a Python model cannot be loaded.");
    }
};

// Each model gets a copy of the rows, which others share and it might change.

class PythonClassifier : public Unsaved<Classifier>
{
  public:
    explicit PythonClassifier(std::unique_ptr<Adapter> adapter)
        : m_adapter(std::move(adapter))
    {
    }

    void Fit(const Samples& samples, uint64_t seed, Notes& /*notes*/) override
    {
        m_adapter->With([&](const py::object& model) {
            const std::vector<int64_t> y(samples.y.begin(), samples.y.end());
            model.attr("fit")(ToArray(samples.x), ToArray(y), samples.classes, seed);
        });
    }

    Matrix PredictProbabilities(const Matrix& x) const override
    {
        return m_adapter->With(
            [&](const py::object& model) { return ToMatrix(model.attr("predict")(ToArray(x))); });
    }

  private:
    std::unique_ptr<Adapter> m_adapter;
};

class PythonOutlierDetector : public Unsaved<OutlierDetector>
{
  public:
    explicit PythonOutlierDetector(std::unique_ptr<Adapter> adapter)
        : m_adapter(std::move(adapter))
    {
    }

  private:
    std::optional<double> Learn(const Matrix& normal, uint64_t seed, Notes& /*notes*/) override
    {
        return m_adapter->With([&](const py::object& model) {
            return model.attr("fit")(ToArray(normal), seed).cast<std::optional<double>>();
        });
    }

    std::vector<double> Score(const Matrix& x) const override
    {
        return m_adapter->With([&](const py::object& model) {
            return ToVector<double>(model.attr("score")(ToArray(x)));
        });
    }

    std::unique_ptr<Adapter> m_adapter;
};

class PythonJudge : public Judge
{
  public:
    PythonJudge(std::unique_ptr<Adapter> adapter, bool learns, Task task)
        : m_adapter(std::move(adapter)),
          m_learns(learns),
          m_task(task)
    {
    }

    Answers Assess(const Table& records) override
    {
        return m_adapter->With([&](const py::object& judge) {
            const py::tuple answer = judge.attr("assess")(ToFrame(records),
                                                          ToFrame(ClusterEdges(records)),
                                                          RngSeedManager::GetRun());
            return Answers{answer[0].cast<std::vector<std::string>>(), ToMatrix(answer[1])};
        });
    }

    bool Learns() const override
    {
        return m_learns;
    }

    void Learn(const Table& training, Notes& /*notes*/) override
    {
        Table rows = training;
        rows.Get(LABEL_COLUMN) = LabelsFor(m_task, LabelsOf(training));
        m_adapter->With([&](const py::object& judge) {
            judge.attr("fit")(ToFrame(std::move(rows)),
                              ToFrame(ClusterEdges(training)),
                              RngSeedManager::GetRun());
        });
    }

    bool IsStateful() const override
    {
        return true;
    }

    Task GetTask() const override
    {
        return m_task;
    }

  private:
    std::unique_ptr<Adapter> m_adapter;
    bool m_learns;
    Task m_task;
};

/// `make` gives the Python half from the texts of the settings. `more` goes to the Model.
template <typename Model, typename... More>
auto
FactoryOf(const py::object& make, const std::vector<std::string>& keys, More... more)
{
    return [shared = Share(make), keys, more...](ParamReader& params) {
        return std::make_unique<Model>(std::make_unique<Adapter>(shared, keys, params), more...);
    };
}

} // namespace

void
BindUserModels(py::module_& core)
{
    using Name = const std::string&;
    using Keys = const std::vector<std::string>&;
    core.def("register_classifier", [](Name name, const py::object& make, Keys keys) {
        RegisterClassifier(name, FactoryOf<PythonClassifier>(make, keys));
    });
    core.def("register_outlier_detector", [](Name name, const py::object& make, Keys keys) {
        RegisterClassifier(name, FactoryOf<PythonOutlierDetector>(make, keys));
    });
    core.def("register_judge",
             [](Name name, const py::object& make, Keys keys, bool learns, Name task) {
                 RegisterJudge(name, FactoryOf<PythonJudge>(make, keys, learns, ParseTask(task)));
             });
    core.def("register_alias", [](Name alias, Name name) {
        IsJudge(name) ? RegisterJudge(alias, FindJudgeFactory(name)) : AliasClassifier(alias, name);
    });
    core.def("add_to_fingerprint", AddToFingerprintOfBuild);

    SetPythonImporter([](Name name) {
        const py::gil_scoped_acquire gil;
        PackageFunction("_models", "import_model")(ToText(name));
    });
}

} // namespace ns3::wsn::python
