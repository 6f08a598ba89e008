// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/neural/teacher.h"

#include "datasets/table/lists.h"
#include "ids/numeric/rows.h"

namespace ns3::wsn
{

bool
ReadTeacher(ParamReader& params)
{
    return params.ReadWord(TEACHER_KEY, "none", {"none", TEACHER}) == TEACHER;
}

Matrix
TaughtTargets(const Samples& samples, const std::vector<uint32_t>& rows, uint64_t seed)
{
    const std::unique_ptr<Classifier> teacher = CreateClassifier(TEACHER, {});
    Notes ignored;
    teacher->Fit({SelectRows(samples.x, {rows.begin(), rows.end()}),
                  Transformed(rows, [&](uint32_t row) { return samples.y[row]; }),
                  samples.classes},
                 seed,
                 ignored);
    Matrix targets = teacher->PredictProbabilities(samples.x);
    for (std::size_t row = 0; row < targets.rows; ++row)
    {
        targets.Row(row)[samples.y[row]] += 1;
    }
    for (float& target : targets.values)
    {
        target /= 2;
    }
    return targets;
}

} // namespace ns3::wsn
