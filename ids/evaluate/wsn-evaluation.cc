// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-evaluation.h"

#include "ids/evaluate/groups.h"
#include "ids/evaluate/stopwatch.h"

#include "ns3/wsn-progress.h"
#include "ns3/wsn-row-sketch.h"
#include "ns3/wsn-scorer.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace ns3::wsn
{
namespace
{

void
RequireTestable(const Table& table)
{
    if (const std::optional<std::string> reason = WhyNotTestOn(table))
    {
        throw Error(*reason);
    }
}

/// Trains and tests every model on one pair of tables after another, and pools their answers.
class Trials
{
  public:
    /// `data` is all that training rows are drawn from.
    Trials(const Table& data, const EvaluationOptions& options, std::size_t count)
        : m_options(options),
          m_progress("Evaluating", count * (1 + options.models.size()))
    {
        m_options.pipeline.task = TaskToLearn(data, options.pipeline.task);
        m_blank = Scorer(m_options.pipeline.task, LabelsOf(data).categories);
        m_pooled.assign(options.models.size(), m_blank);
        m_evaluation.rows = data.Rows();
        m_evaluation.features = FeatureNames(data);
        m_evaluation.classCounts.columns = {{"fold", Column::Type::Integer, Role::Key},
                                            {"class", Column::Type::Category, Role::Key},
                                            {"training_rows", Column::Type::Integer},
                                            {"resampled_rows", Column::Type::Integer},
                                            {"test_rows", Column::Type::Integer}};
        for (const ModelChoice& model : options.models)
        {
            m_evaluation.results.push_back({model.name});
        }
    }

    void Run(const Table& training, const Table& test, Notes& notes)
    {
        const Stopwatch preparing;
        const TrainingSet set = PrepareTraining(training, m_options.pipeline, notes);
        m_evaluation.prepareS += preparing.Seconds();
        CountClasses(training, set, test, notes);
        m_progress.Advance();

        for (std::size_t i = 0; i < m_options.models.size(); ++i)
        {
            const Stopwatch fitting;
            const Pipeline pipeline = Pipeline::Fit(set, m_options.models[i], notes);
            const double fitS = fitting.Seconds();
            const Answers answers = TimedAnswers(pipeline, test);
            Scorer own = m_blank;
            own.Add(test, answers);
            m_pooled[i].Add(test, answers);
            Scores scores = own.Score().value_or(Scores());
            scores.modelBytes = ModelBytes(pipeline);
            m_evaluation.results[i].folds.push_back({fitS, std::move(scores)});
            m_evaluation.results[i].pooled.fitS += fitS;
            m_progress.Advance();
        }
    }

    Evaluation Finish()
    {
        for (std::size_t i = 0; i < m_pooled.size(); ++i)
        {
            ModelResult& result = m_evaluation.results[i];
            Scores& pooled = result.pooled.scores;
            pooled = m_pooled[i].Score().value_or(Scores());
            std::vector<NamedFigures> figures;
            for (const TimedScores& fold : result.folds)
            {
                pooled.modelBytes = std::max(pooled.modelBytes, fold.scores.modelBytes);
                figures.push_back(fold.scores.Figures());
            }
            result.spread = SpreadOver(figures);
        }
        return std::move(m_evaluation);
    }

  private:
    void CountClasses(const Table& training,
                      const TrainingSet& set,
                      const Table& test,
                      Notes& notes)
    {
        struct Counts
        {
            double training{0};
            double resampled{0};
            double test{0};
        };

        std::vector<Column>& columns = m_evaluation.classCounts.columns;
        Column& classes = columns[1];
        std::map<std::size_t, Counts> counts;
        const Task task = m_options.pipeline.task;
        for (const auto& [name, rows] : LabelsFor(task, LabelsOf(training)).CountCategories())
        {
            counts[classes.Intern(name)].training = rows;
        }
        for (const auto& [name, rows] : LabelsFor(task, LabelsOf(test)).CountCategories())
        {
            counts[classes.Intern(name)].test = rows;
        }
        const std::vector<int32_t>& y = set.rows.samples.y;
        for (std::size_t i = 0; i < set.preparation.classes.size(); ++i)
        {
            counts[classes.Intern(set.preparation.classes[i])].resampled =
                std::count(y.begin(), y.end(), static_cast<int32_t>(i));
        }

        ++m_trials;
        for (const auto& [code, rows] : counts)
        {
            if (rows.training + rows.test == 0)
            {
                continue;
            }
            columns[0].values.push_back(m_trials);
            classes.values.push_back(code);
            columns[2].values.push_back(rows.training);
            columns[3].values.push_back(rows.resampled);
            columns[4].values.push_back(rows.test);
            if (rows.training == 0)
            {
                notes.push_back(fmt::format(
                    "Class '{}' has no training rows, so its {} test rows are scored as missed.",
                    classes.categories[code],
                    rows.test));
            }
            else if (rows.test == 0)
            {
                notes.push_back(
                    fmt::format("Class '{}' has no test rows.", classes.categories[code]));
            }
        }
    }

    EvaluationOptions m_options;
    Progress m_progress;
    std::size_t m_trials{0};
    Scorer m_blank{Task::Multiclass};
    std::vector<Scorer> m_pooled; ///< [models]
    Evaluation m_evaluation;
};

/// The rows that are tested in that fold, or else those that train for it.
std::vector<std::size_t>
RowsOf(const Folds& folds, std::size_t fold, bool tested)
{
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < folds.ofRow.size(); ++row)
    {
        if ((folds.ofRow[row] == fold) == tested)
        {
            rows.push_back(row);
        }
    }
    return rows;
}

/// Finds out, before any fold is fitted, whether every one can be.
void
RequireLearnableFolds(const Table& data, Task task, const Folds& folds, std::size_t count)
{
    const Table labels{{LabelsFor(task, LabelsOf(data))}};
    for (std::size_t fold = 0; fold < count; ++fold)
    {
        const std::vector<std::string> classes =
            CategoriesWithRows(LabelsOf(labels.Select(RowsOf(folds, fold, false))));
        if (classes.size() < 2)
        {
            throw Error(
                fmt::format("{}: with whole groups of {} held out, fold {} has only '{}' "
                            "rows to learn from. Use data in which at least two groups have "
                            "another class, or test on a second file with --test.",
                            data.source,
                            folds.heldOut,
                            fold + 1,
                            classes.at(0)));
        }
    }
}

void
NoteTwins(const Table& training, const Table& test, Notes& notes)
{
    Table inSameOrder;
    for (const std::string& name : FeatureNames(training))
    {
        inSameOrder.columns.push_back(test.Get(name));
    }
    const std::vector<uint64_t> trained = HashFeatures(training);
    const std::unordered_set<uint64_t> seen(trained.begin(), trained.end());
    std::size_t twins = 0;
    for (const uint64_t hash : HashFeatures(inSameOrder))
    {
        twins += seen.count(hash);
    }
    if (twins > 0)
    {
        notes.push_back(
            fmt::format("{} of the {} test rows have exactly the features of a training row.",
                        twins,
                        test.Rows()));
    }
}

} // namespace

std::optional<std::string>
WhyNotTestOn(const Table& table)
{
    // Its real rows are no better: Tomek links took the hard ones away.
    if (table.Find(SYNTHETIC_COLUMN) == nullptr)
    {
        return std::nullopt;
    }
    return fmt::format("{} has been resampled (it has the column '{}'), so scores on it would "
                       "flatter a model. Test on the file that it was made from: 'evaluate' "
                       "resamples the training rows by itself.",
                       table.source,
                       SYNTHETIC_COLUMN);
}

Evaluation
CrossValidate(const Table& data, const EvaluationOptions& options, Notes& notes)
{
    RequireTestable(data);
    const Task task = TaskToLearn(data, options.pipeline.task);
    const Folds folds = MakeFolds(data, options.folds, options.pipeline.seed, notes);
    RequireLearnableFolds(data, task, folds, options.folds.count);

    Trials trials(data, options, options.folds.count);
    for (std::size_t fold = 0; fold < options.folds.count; ++fold)
    {
        Notes own;
        trials.Run(data.Select(RowsOf(folds, fold, false)),
                   data.Select(RowsOf(folds, fold, true)),
                   own);
        for (const std::string& note : own)
        {
            notes.push_back(fmt::format("Fold {}: {}", fold + 1, note));
        }
    }
    Evaluation evaluation = trials.Finish();
    evaluation.heldOut = folds.heldOut;
    evaluation.groups = folds.groups;
    return evaluation;
}

Evaluation
TrainAndTest(const Table& training,
             const Table& test,
             const EvaluationOptions& options,
             Notes& notes)
{
    RequireTestable(test);
    RequireOtherData(training, test);
    if (LabelsOf(test).values.empty())
    {
        throw Error(
            fmt::format("{} has no rows to test on. Use a file that has some.", test.source));
    }
    const Table shared = JoinForTraining({training}, {&test}, notes);
    Encoder::Fit(shared).RequireFeatures(test);
    NoteTwins(shared, test, notes);

    Trials trials(shared, options, 1);
    trials.Run(shared, test, notes);
    Evaluation evaluation = trials.Finish();
    evaluation.heldOut = "file";
    for (ModelResult& result : evaluation.results)
    {
        result.folds.clear();
    }
    return evaluation;
}

} // namespace ns3::wsn
