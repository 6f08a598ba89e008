// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ROLE_CHOICES_H
#define WSN_ROLE_CHOICES_H

#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/// What the user says of a table's columns, which overrules the reader's guesses. Case and
/// punctuation in their names do not matter.
struct RoleChoices
{
    std::vector<std::string> features{}; ///< exactly these; empty to go by the guesses
    std::vector<std::string> dropped{};
    std::string group{}; ///< its values are held out together

    /// The columns after the first `inFile` are derived, and stay features unless `features` names
    /// some of them. Throws if a name is unknown, or is given two roles.
    void Apply(Table& table, std::size_t inFile) const;
};

} // namespace ns3::wsn

#endif // WSN_ROLE_CHOICES_H
