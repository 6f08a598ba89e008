// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_NEURAL_TEACHER_H
#define WSN_NEURAL_TEACHER_H

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

inline constexpr const char* TEACHER_KEY = "teacher";
inline constexpr const char* TEACHER = "xgboost";

/// Whether the parameters ask for a teacher.
bool ReadTeacher(ParamReader& params);

/// [samples][classes]: the mean of each row's label and of what boosted trees say of it (Hinton,
/// Vinyals and Dean 2015). The trees learn from `rows` alone.
Matrix TaughtTargets(const Samples& samples, const std::vector<uint32_t>& rows, uint64_t seed);

} // namespace ns3::wsn

#endif // WSN_NEURAL_TEACHER_H
