// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_ENCODER_H
#define WSN_ENCODER_H

#include "ns3/wsn-hdf5.h"
#include "ns3/wsn-matrix.h"
#include "ns3/wsn-table.h"

namespace ns3::wsn
{

/**
 * Turns a table's features into a classifier's inputs.
 *
 * A number is standardised, and a missing one is the training median. A category becomes one 0/1
 * input for each value met in training; any other value, or none, leaves them all 0.
 */
class Encoder
{
  public:
    static constexpr std::size_t MAX_CATEGORIES = 1000;

    static Encoder Fit(const Table& training);
    static Encoder Load(const Hdf5Group& group);
    void Save(Hdf5Group& group) const;

    /// Throws unless the table has every feature, as numbers or as text as it was in training.
    void RequireFeatures(const Table& table) const;
    /// [rows][Inputs()], all finite.
    Matrix Encode(const Table& table) const;

    const std::vector<std::string>& Features() const;
    std::size_t Inputs() const;

  private:
    /// Each is [features]. A feature without categories is a number.
    std::vector<std::string> m_names;
    std::vector<std::vector<std::string>> m_categories;
    std::vector<double> m_medians;
    std::vector<double> m_means;
    std::vector<double> m_scales;
};

} // namespace ns3::wsn

#endif // WSN_ENCODER_H
