// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_OUTLIER_DETECTOR_H
#define WSN_OUTLIER_DETECTOR_H

#include "ns3/wsn-classifier.h"

namespace ns3::wsn
{

/**
 * A model that learns only what is usual. A pipeline gives it the rows of the class normal, and its
 * task is always the binary one. A row's chance of an attack passes a half where its score passes
 * the threshold, and keeps the order of the scores.
 */
class OutlierDetector : public Classifier
{
  public:
    /// The share of the training rows that lie beyond the threshold, unless the model has its own.
    static constexpr double FALSE_ALARM_RATE = 0.01;

    void Fit(const Samples& samples, uint64_t seed, Notes& notes) final;
    Matrix PredictProbabilities(const Matrix& x) const final;

    /// A subclass that can be saved calls these too.
    void Save(Hdf5Group& group) const override;
    void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) override;

  protected:
    /// Sees all that is known of the rows, before it learns from them.
    virtual void Survey(const Samples& /*samples*/)
    {
    }

    /// Learns anew. It returns its own threshold, if it has one.
    virtual std::optional<double> Learn(const Matrix& normal, uint64_t seed, Notes& notes) = 0;
    /// [rows]: the higher, the more usual. Several threads may call it at once.
    virtual std::vector<double> Score(const Matrix& x) const = 0;

  private:
    /// Throws unless there is one for each row. Infinite ones become the largest numbers.
    std::vector<double> CheckedScores(const Matrix& x) const;

    double m_threshold{0};
    double m_scale{1}; ///< the median distance of the training scores from the threshold
};

/// Whether the registered classifier of that name is one.
bool IsOutlierDetector(const std::string& name);

} // namespace ns3::wsn

#endif // WSN_OUTLIER_DETECTOR_H
