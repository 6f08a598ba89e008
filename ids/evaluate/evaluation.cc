// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/evaluate/evaluation.h"

#include "datasets/table/categories.h"
#include "datasets/table/features.h"
#include "datasets/table/lists.h"
#include "datasets/table/match-names.h"
#include "datasets/table/names.h"
#include "ids/evaluate/scorer.h"
#include "ids/training-set.h"
#include "support/progress.h"
#include "support/stopwatch.h"

#include <fmt/format.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

/// With the chosen candidate's settings, if there is one.
ModelChoice
Tuned(const ModelChoice& model, const std::vector<Candidate>& candidates)
{
    const auto chosen = std::find_if(candidates.begin(), candidates.end(), [](const auto& one) {
        return one.chosen;
    });
    return chosen == candidates.end() ? model : WithParams(model, chosen->params);
}

bool
IsOfClass(const Column& labels, std::size_t row, const std::string& name)
{
    return !std::isnan(labels.values[row]) &&
           labels.categories[static_cast<std::size_t>(labels.values[row])] == name;
}

Table
WithoutClass(const Table& table, const std::string& name)
{
    const Column& labels = LabelsOf(table);
    return table.Select(
        RowsWhere(table.Rows(), [&](std::size_t row) { return !IsOfClass(labels, row, name); }));
}

void
CountFlagged(const Column& labels, const Answers& answers, UnseenResult& unseen)
{
    for (std::size_t row = 0; row < labels.values.size(); ++row)
    {
        if (IsOfClass(labels, row, unseen.attack))
        {
            ++unseen.rows;
            unseen.flagged += answers.IsAlarm(row) ? 1 : 0;
        }
    }
}

/// Trains and tests every model on one pair of tables after another, and pools their answers.
class Trials
{
  public:
    /// `data` is all that training rows are drawn from.
    Trials(const Table& data, const EvaluationOptions& options, std::size_t count)
        : m_options(options),
          m_inFolds(count > 1),
          m_pipeline(options.pipeline),
          m_progress("Evaluating", count * (CountSearchSteps(options) + 1 + options.models.size()))
    {
        m_pipeline.task = TaskToLearn(data, options.pipeline.task);
        m_blank = Scorer(m_pipeline.task, LabelsOf(data).categories);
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
            m_evaluation.results.back().unseen.resize(options.unseen.empty() ? 0 : 1,
                                                      {options.unseen});
        }
    }

    void Run(std::size_t fold, const Table& training, const Table& test, Notes& notes)
    {
        std::vector<std::vector<Candidate>> searches =
            SearchGrids(m_options, training, fold, m_progress, notes);
        const Stopwatch preparing;
        const TrainingSet set = PrepareTraining(training, m_pipeline, notes);
        m_evaluation.prepareS += preparing.Seconds();
        m_evaluation.rankings.push_back(set.ranking);
        CountClasses(fold, training, set, test, notes);
        m_progress.Advance();

        for (std::size_t i = 0; i < m_options.models.size(); ++i)
        {
            Notes ofFit;
            const Stopwatch fitting;
            const Pipeline pipeline = FitOnShared(set,
                                                  training,
                                                  m_pipeline,
                                                  Tuned(m_options.models[i], searches[i]),
                                                  ofFit);
            const double fitS = fitting.Seconds();
            const Answers answers = TimedAnswers(pipeline, test);
            ModelResult& result = m_evaluation.results[i];
            Scores scores;
            if (m_inFolds)
            {
                Scorer own = m_blank;
                own.Add(test, answers);
                m_pooled[i].Add(test, answers);
                scores = own.Score().value_or(Scores());
            }
            else
            {
                result.subsets = ScoreSubsets(test, answers, m_blank);
                scores = result.subsets.front().scores;
            }
            scores.modelBytes = ModelBytes(pipeline);
            result.folds.push_back({fitS, std::move(scores)});
            result.pooled.fitS += fitS;
            for (UnseenResult& unseen : result.unseen)
            {
                CountFlagged(LabelsOf(test), answers, unseen);
            }
            result.fits.push_back({pipeline.GetEncoder().Inputs(),
                                   std::move(searches[i]),
                                   TrainingCurveOf(pipeline.GetClassifier()),
                                   ofFit});
            notes.insert(notes.end(), ofFit.begin(), ofFit.end());
            if (m_options.inspect)
            {
                m_options.inspect(fold, pipeline, test, answers);
            }
            m_progress.Advance();
        }
    }

    Evaluation Finish()
    {
        for (std::size_t i = 0; i < m_pooled.size(); ++i)
        {
            ModelResult& result = m_evaluation.results[i];
            Scores& pooled = result.pooled.scores;
            pooled = m_inFolds ? m_pooled[i].Score().value_or(Scores()) : result.folds[0].scores;
            for (UnseenResult& unseen : result.unseen)
            {
                unseen.falsePositiveRate = pooled.falsePositiveRate;
                unseen.honestHeadFalseAlarmRate = pooled.honestHeadFalseAlarmRate;
            }
            std::vector<NamedFigures> figures;
            for (TimedScores& fold : result.folds)
            {
                fold.scores.SetPositiveClass(pooled.positiveClass);
                pooled.modelBytes = std::max(pooled.modelBytes, fold.scores.modelBytes);
                figures.push_back(fold.scores.Figures());
            }
            result.spread = SpreadOver(figures);
        }
        return std::move(m_evaluation);
    }

  private:
    void CountClasses(std::size_t fold,
                      const Table& training,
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
        const Task task = m_pipeline.task;
        for (const auto& [name, rows] : LabelsFor(task, LabelsOf(training)).CountCategories())
        {
            counts[classes.Intern(name)].training = rows;
        }
        for (const auto& [name, rows] : LabelsFor(task, LabelsOf(test)).CountCategories())
        {
            counts[classes.Intern(name)].test = rows;
        }
        const std::vector<int32_t>& y = set.rows.samples.y;
        for (std::size_t i = 0; i < set.preparation.provenance.classes.size(); ++i)
        {
            counts[classes.Intern(set.preparation.provenance.classes[i])].resampled =
                std::count(y.begin(), y.end(), static_cast<int32_t>(i));
        }

        for (const auto& [code, rows] : counts)
        {
            if (rows.training + rows.test == 0)
            {
                continue;
            }
            columns[0].values.push_back(fold + 1);
            classes.values.push_back(code);
            columns[2].values.push_back(rows.training);
            columns[3].values.push_back(rows.resampled);
            columns[4].values.push_back(rows.test);
            if (rows.training == 0 && classes.categories[code] != m_options.unseen)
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

    const EvaluationOptions& m_options;
    bool m_inFolds;
    PipelineOptions m_pipeline; ///< with the task that the whole data allows
    Progress m_progress;
    Scorer m_blank{Task::Multiclass};
    std::vector<Scorer> m_pooled; ///< [models]
    Evaluation m_evaluation;
};

} // namespace

Evaluation
Evaluate(const Holdout& holdout, const EvaluationOptions& options, Notes& notes)
{
    RequireSearchable(options.models, options.tuning, notes);
    const bool inFolds = holdout.Groups().has_value();
    Trials trials(holdout.Data(), options, holdout.Count());
    for (std::size_t fold = 0; fold < holdout.Count(); ++fold)
    {
        Notes own;
        holdout.Visit(fold, [&](const Table& training, const Table& test) {
            options.unseen.empty()
                ? trials.Run(fold, training, test, own)
                : trials.Run(fold, WithoutClass(training, options.unseen), test, own);
        });
        for (const std::string& note : own)
        {
            notes.push_back(inFolds ? fmt::format("Fold {}: {}", fold + 1, note) : note);
        }
    }
    Evaluation evaluation = trials.Finish();
    evaluation.heldOut = holdout.HeldOut();
    evaluation.groups = holdout.Groups();
    for (ModelResult& result : evaluation.results)
    {
        result.folds.resize(inFolds ? holdout.Count() : 0);
    }
    return evaluation;
}

NamedFigures
UnseenResult::Figures() const
{
    return {{"recall", rows > 0 ? std::optional(1.0 * flagged / rows) : std::nullopt},
            {"false_positive_rate", falsePositiveRate},
            {"honest_head_false_alarm_rate", honestHeadFalseAlarmRate}};
}

std::vector<std::string>
ListUnseen(const Table& data, const std::string& name)
{
    std::vector<std::string> attacks = CategoriesWithRows(LabelsOf(data));
    const auto normal = std::find_if(attacks.begin(), attacks.end(), IsNormal);
    if (normal == attacks.end() || attacks.size() < 2 || IsNormal(name))
    {
        throw Error(
            fmt::format("{}: --unseen leaves out an attack, and counts its rows that are not taken "
                        "for normal. Name an attack, in data that has the class '{}' too.",
                        data.source,
                        NORMAL_LABEL));
    }
    attacks.erase(normal);
    for (const std::string& attack : attacks)
    {
        if (Folded(name) == Folded(attack))
        {
            return {attack};
        }
    }
    if (name != "each")
    {
        attacks.emplace_back("each");
        throw Error(data.source + ": " + DescribeUnknown("attack", name, attacks));
    }
    return attacks;
}

Evaluation
CrossValidate(const Table& data, const EvaluationOptions& options, Notes& notes)
{
    return Evaluate({data, options.folds, options.pipeline, notes}, options, notes);
}

} // namespace ns3::wsn
