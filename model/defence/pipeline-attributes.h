// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_PIPELINE_ATTRIBUTES_H
#define WSN_PIPELINE_ATTRIBUTES_H

#include "ns3/wsn-pipeline-options.h"

#include "ns3/type-id.h"

namespace ns3::wsn
{

/// The values of attributes, by their names.
using AttributeValues = std::map<std::string, Ptr<const AttributeValue>>;

/// CapOutliers for cap_outliers.
std::string AttributeNameOf(const PipelineOption& option);

/// Gives the type an attribute for each pipeline option. An object keeps their values in
/// `valuesOf`.
TypeId AddPipelineAttributes(TypeId type,
                             const PipelineOptions& defaults,
                             AttributeValues& (*valuesOf)(ObjectBase& object));

/// Sets one option from the value of its attribute. Throws if it is none that the option takes.
void SetFromAttribute(PipelineOptions& options,
                      const PipelineOption& option,
                      const AttributeValues& values);

} // namespace ns3::wsn

#endif // WSN_PIPELINE_ATTRIBUTES_H
