// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_C_PROGRAM_H
#define WSN_C_PROGRAM_H

#include "datasets/table/lists.h"
#include "ids/export/raw-input.h"

namespace ns3::wsn
{

struct QuantisedNetwork;
struct TreeEnsemble;

struct CType
{
    /// The smallest unsigned one for the numbers up to `most`.
    static CType Holding(double most);

    const char* name;
    std::size_t bytes;
    const char* format; ///< hexadecimal for fractions, since C need not round decimals correctly
};

inline constexpr CType C_DOUBLE{"double", 8, "{:a}"};
inline constexpr CType C_FLOAT{"float", 4, "{:a}f"};

/// A constant array, which is never empty.
struct CTable
{
    /// Of whole numbers from 0, in the smallest type.
    static CTable OfIndices(const char* name, std::vector<double> values);

    std::string Define() const;
    /// With the padding that may follow it.
    std::size_t Bytes() const;

    const char* name;
    CType type;
    std::vector<double> values;
};

template <typename Row, typename Value>
std::vector<double>
MemberValues(const std::vector<Row>& rows, Value Row::*member)
{
    return Transformed(rows, [&](const Row& row) -> double { return row.*member; });
}

/// The part of an exported file that depends on the kind of model. Its code defines
/// detector_classify(), and may call read_input() for each of its inputs.
struct CProgram
{
    /// Takes the ensemble's first `treeCount` trees.
    static CProgram Of(const Encoder& encoder, const TreeEnsemble& ensemble, std::size_t treeCount);
    static CProgram Of(const Encoder& encoder, const QuantisedNetwork& network);

    std::vector<RawInput> inputs;
    std::vector<CTable> tables;
    std::string code;
    // The most that it takes beside the tables. That is measured with GCC 12 and 14 for the
    // Cortex-M0, and rounded up. A test holds both against the linker's and the compiler's own
    // figures.
    std::size_t codeBytes;
    std::size_t stackBytes;
};

/// Up to a multiple of the widest alignment.
std::size_t PaddedBytes(std::size_t bytes);

} // namespace ns3::wsn

#endif // WSN_C_PROGRAM_H
