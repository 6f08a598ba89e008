// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TOML_LIBRARY_H
#define WSN_TOML_LIBRARY_H

// toml++ 3.3 asserts that some mistakes cannot occur, such as a "[" without a name. With its
// assertions off, it goes on to report them. Under NDEBUG it would let the compiler assume them.
#define TOML_ASSERT(condition) static_assert(true)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include <string>

namespace ns3::wsn
{

/// As toml::parse, and safe for whatever a user has typed. Values remember `source` as their file.
toml::table ParseToml(const std::string& text, const std::string& source = "");

} // namespace ns3::wsn

#endif // WSN_TOML_LIBRARY_H
