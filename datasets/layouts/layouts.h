// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DATASETS_LAYOUTS_H
#define WSN_DATASETS_LAYOUTS_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// A CSV file has no roles, units or metadata. This finds them from the names in its header.
class CsvLayout
{
  public:
    explicit CsvLayout(const std::vector<std::string>& names);

    const char* Name() const;
    /// The description of the layout's column that has this name in the file, or null.
    const Column* Known(const std::string& name) const;
    bool HoldsNumbers(const std::string& name) const;
    /// Gives one file's columns their names and roles. Its label, if it has one, is made already.
    void Describe(Table& table, Notes& notes) const;
    /// Works out the classes and the runs. That takes all the rows, which may be `joined` from
    /// several files.
    void Complete(Table& table, bool joined, Notes& notes) const;

  private:
    enum class Kind
    {
        Records,
        WsnDs,
        UnswNb15,
        NslKdd,
        Other,
    };

    bool IsLeach() const;
    void GuessOtherRoles(Table& table, Notes& notes) const;
    void DescribeKnownColumns(Table& table) const;
    void OrderKnownColumnsFirst(Table& table) const;

    Kind m_kind{Kind::Other};
    Table m_known; ///< the layout's columns, in their order
};

/// The columns of UNSW-NB15's training and testing parts, in their order, without rows.
Table UnswNb15Columns();
/// Those of NSL-KDD. The last, its difficulty, says how many of 21 learners got the row right.
Table NslKddColumns();

} // namespace ns3::wsn

#endif // WSN_DATASETS_LAYOUTS_H
