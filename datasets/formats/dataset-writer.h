// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASET_WRITER_H
#define WSN_DATASET_WRITER_H

#include "ns3/wsn-table.h"

#include <filesystem>
#include <memory>

namespace ns3::wsn
{

/// Streams tables into one HDF5 dataset file, in memory that does not grow with the rows.
class DatasetWriter
{
  public:
    explicit DatasetWriter(const std::filesystem::path& path);
    ~DatasetWriter();

    /// Adds rows to `/<name>`, such as "records" or "rounds". The first call for a name gives its
    /// columns; categories may grow. The metadata of "records" becomes the root's attributes.
    /// Throws rather than write more records than can be read.
    void Append(const std::string& name, const Table& rows);

    /// Adds a column to a table that exists. The rows so far get that value in it.
    void AddColumn(const std::string& name, const Column& column, double earlierValue);

    /// Writes what is buffered, and throws if the file is not whole.
    void Close();

  private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace ns3::wsn

#endif // WSN_DATASET_WRITER_H
