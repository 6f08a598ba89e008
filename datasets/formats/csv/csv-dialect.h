// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_CSV_DIALECT_H
#define WSN_DATASETS_CSV_DIALECT_H

#include "datasets/formats/csv/csv-rows.h"

namespace ns3::wsn
{

/// Looks at the first rows. Throws if the file is not text. Blanks may separate the cells only in
/// a file that is `typedByHand`.
CsvDialect DetectDialect(const std::filesystem::path& path, bool gzip, bool typedByHand = false);

} // namespace ns3::wsn

#endif // WSN_DATASETS_CSV_DIALECT_H
