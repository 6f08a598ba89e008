// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CELL_STORE_H
#define WSN_CELL_STORE_H

#include "ns3/wsn-evaluation.h"

#include <filesystem>
#include <map>

namespace ns3::wsn
{

/// One model's outcome under one set of conditions: the least that is worth keeping of a long job.
struct Cell
{
    ModelResult result{};
    std::string heldOut{};               ///< as in Evaluation
    std::optional<std::size_t> groups{}; ///< as in Evaluation
    Notes notes{};
    std::vector<Ranking> rankings{};       ///< as in Evaluation
    std::map<std::string, Table> tables{}; ///< whatever else a study needs, without metadata
};

/// By name.
using Cells = std::map<std::string, Cell>;
using Attempts = std::map<std::string, Attempt>;

/**
 * The finished cells of a study, in a SQLite file that outlives any interruption.
 *
 * The file is made by the first write. Several studies may share it, and several programs at once.
 * Every call throws if it is another kind of file, or of another format.
 */
class CellStore
{
  public:
    static constexpr int FORMAT_VERSION = 2;

    /// `study` is a fingerprint of all that a cell depends on, besides what its name says.
    CellStore(std::filesystem::path path, std::string study);

    const std::filesystem::path& Path() const;

    /// This study's, to the last bit.
    Cells Load() const;
    /// Keeps all of them or none. A cell that is there already stays as it is.
    void Keep(const Cells& cells);

    /// The same for the attempts of tuning.
    Attempts LoadAttempts() const;
    void KeepAttempts(const Attempts& attempts);

    /// Records that the file's bytes were made from this study's cells alone.
    void MarkAsDerived(const std::filesystem::path& file);
    /// Whether the file is unchanged since such a mark, so that making it again loses nothing.
    bool IsDerived(const std::filesystem::path& file) const;

  private:
    std::filesystem::path m_path;
    std::string m_study;
};

} // namespace ns3::wsn

#endif // WSN_CELL_STORE_H
