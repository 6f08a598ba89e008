// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_DETECTOR_HELPER_H
#define WSN_DETECTOR_HELPER_H

#include "ns3/wsn-detector.h"

#include "ns3/object-factory.h"

#include <optional>

namespace ns3::wsn
{

/// Installs a Detector on the base station of a sensor network.
class DetectorHelper
{
  public:
    DetectorHelper();

    /// Sets an attribute of Detector.
    void Set(const std::string& name, const AttributeValue& value);
    /// REPORTED_VIEW or TRUE_VIEW. If not set, it is that of the model or the datasets, and
    /// without those the reported view, if the protocol has one.
    void SetView(const std::string& view);
    /// Labelled rows for the detectors to learn from.
    void TrainOn(Table records);
    /// Reads a labelled dataset, in any format that `wsn-ids` reads, for the detectors to learn
    /// from.
    void TrainOn(const std::filesystem::path& dataset, Notes& notes);

    /// A fitted pipeline for the detectors to use as it is, as with the attribute Load.
    void Use(Pipeline model);

    /// What the detectors judge, in the order of these calls; without any, the running network.
    /// A dataset is replayed on the simulation clock from the end of the warm-up, a round at a
    /// time.
    void TestOn(const std::filesystem::path& dataset, Notes& notes);
    void TestOnLive();

    Ptr<Detector> Install(Ptr<Node> baseStation) const;

  private:
    /// Nothing if neither the user nor the data says.
    std::optional<std::string> ChooseView(const std::optional<Pipeline>& model) const;

    ObjectFactory m_detector;
    std::string m_view;
    DetectorData m_data;
};

} // namespace ns3::wsn

#endif // WSN_DETECTOR_HELPER_H
