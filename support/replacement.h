// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_REPLACEMENT_H
#define WSN_REPLACEMENT_H

#include "support/durable.h"

#include <functional>

namespace ns3::wsn
{

/// Throws unless a file may be written there. With `force`, it may replace another file.
void RequireFree(const std::filesystem::path& target, bool force);

/**
 * Replaces some of a folder's files by all those in `temporary`, as one step.
 *
 * The earlier files first move to a hidden folder, so the folder never shows both kinds. The step
 * is done when the file `last` has arrived. A failure before then brings the earlier files back,
 * and after a kill, RestoreFolder() does.
 *
 * `chooseLeaving` is called while no other program may replace files there. Files with the names of
 * new ones leave too.
 */
void ReplaceFiles(const std::filesystem::path& folder,
                  const std::filesystem::path& temporary,
                  const std::filesystem::path& last,
                  const std::function<FileNames()>& chooseLeaving);

/// Undoes a replacement that was cut short, if there is one. Call it before judging a folder.
void RestoreFolder(const std::filesystem::path& folder);

} // namespace ns3::wsn

#endif // WSN_REPLACEMENT_H
