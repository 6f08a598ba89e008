// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/attribute-keys.h"

#include "datasets/table/numbers.h"

#include "ns3/wsn-attack.h"
#include "ns3/wsn-radio-energy-model.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/enum.h"
#include "ns3/integer.h"
#include "ns3/nstime.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ns3::wsn
{
namespace
{

using AttributeInfo = TypeId::AttributeInformation;

template <typename Value>
bool
Holds(const AttributeInfo& attribute)
{
    return dynamic_cast<const Value*>(PeekPointer(attribute.checker->Create())) != nullptr;
}

bool
IsEnum(const AttributeInfo& attribute)
{
    return attribute.checker->GetValueTypeName().rfind("ns3::EnumValue", 0) == 0;
}

/// The default, which Config::SetDefault may have left as a StringValue.
template <typename Value>
auto
DefaultOf(const AttributeInfo& attribute)
{
    return dynamic_cast<const Value&>(*attribute.checker->CreateValidValue(*attribute.initialValue))
        .Get();
}

/// A checker describes its range as "double 0:1" or "Time +1e+06ns:+3.6e+12ns". Times come back in
/// seconds.
std::pair<double, double>
RangeOf(const AttributeInfo& attribute)
{
    const std::string text = attribute.checker->GetUnderlyingTypeInformation();
    const std::size_t space = text.find(' ');
    const std::size_t colon = text.find(':');
    const auto parse = [&](const std::string& bound) {
        return Holds<TimeValue>(attribute) ? Time(bound).GetSeconds()
                                           : std::strtod(bound.c_str(), nullptr);
    };
    return {parse(text.substr(space + 1, colon - space - 1)), parse(text.substr(colon + 1))};
}

std::vector<std::string>
ChoicesOf(const AttributeInfo& attribute)
{
    std::vector<std::string> choices;
    boost::split(choices, attribute.checker->GetUnderlyingTypeInformation(), boost::is_any_of("|"));
    return choices;
}

std::string
DescribeValues(const AttributeInfo& attribute)
{
    if (IsEnum(attribute))
    {
        return fmt::to_string(fmt::join(ChoicesOf(attribute), ", "));
    }
    if (Holds<BooleanValue>(attribute) || Holds<StringValue>(attribute))
    {
        return Holds<BooleanValue>(attribute) ? "true, false" : "text";
    }
    const auto [least, most] = RangeOf(attribute);
    return fmt::format("{:.10g} to {:.10g}", least, most);
}

int64_t
ToBound(double bound)
{
    return static_cast<int64_t>(std::clamp(bound, -MAX_EXACT_INTEGER, MAX_EXACT_INTEGER));
}

} // namespace

std::string
ScenarioKey(const AttributeInfo& attribute)
{
    const bool isTime = Holds<TimeValue>(attribute);
    const bool plain = isTime || IsEnum(attribute) || Holds<DoubleValue>(attribute) ||
                       Holds<UintegerValue>(attribute) || Holds<IntegerValue>(attribute) ||
                       Holds<BooleanValue>(attribute) || Holds<StringValue>(attribute);
    if (!plain || (attribute.flags & TypeId::ATTR_CONSTRUCT) == 0)
    {
        return "";
    }
    std::string key;
    for (const unsigned char letter :
         attribute.name.substr(0, isTime ? attribute.name.rfind("Duration") : std::string::npos))
    {
        key += std::isupper(letter) != 0 && !key.empty() ? "_" : "";
        key += static_cast<char>(std::tolower(letter));
    }
    return isTime ? key + (key.empty() ? "duration_s" : "_s") : key;
}

bool
DescribeKey(const TypeId& type, const std::string& key, Setting& setting)
{
    for (std::size_t i = 0; i < type.GetAttributeN(); ++i)
    {
        if (const AttributeInfo attribute = type.GetAttribute(i); ScenarioKey(attribute) == key)
        {
            setting.takes = DescribeValues(attribute);
            setting.help = attribute.help;
            return true;
        }
    }
    return type.HasParent() && DescribeKey(type.GetParent(), key, setting);
}

void
ReadAttribute(KeyReader& keys, const TypeId& type, const std::string& name, Settings& settings)
{
    AttributeInfo attribute;
    type.LookupAttributeByName(name, &attribute);
    const std::string key = ScenarioKey(attribute);
    Ptr<AttributeValue> value;
    if (IsEnum(attribute))
    {
        const std::string fallback = attribute.checker->CreateValidValue(*attribute.initialValue)
                                         ->SerializeToString(attribute.checker);
        value = Create<StringValue>(keys.Choice(key, fallback, ChoicesOf(attribute)));
    }
    else if (Holds<BooleanValue>(attribute))
    {
        value = Create<BooleanValue>(keys.Flag(key, DefaultOf<BooleanValue>(attribute)));
    }
    else if (Holds<StringValue>(attribute))
    {
        value = Create<StringValue>(keys.Text(key, DefaultOf<StringValue>(attribute)));
    }
    else
    {
        const auto [least, most] = RangeOf(attribute);
        if (Holds<TimeValue>(attribute))
        {
            value = Create<TimeValue>(Seconds(
                keys.Number(key, DefaultOf<TimeValue>(attribute).GetSeconds(), least, most)));
        }
        else if (Holds<DoubleValue>(attribute))
        {
            value = Create<DoubleValue>(
                keys.Number(key, DefaultOf<DoubleValue>(attribute), least, most));
        }
        else if (Holds<IntegerValue>(attribute))
        {
            value = Create<IntegerValue>(keys.Integer(key,
                                                      DefaultOf<IntegerValue>(attribute),
                                                      ToBound(least),
                                                      ToBound(most)));
        }
        else
        {
            value = Create<UintegerValue>(
                keys.Integer(key,
                             static_cast<int64_t>(DefaultOf<UintegerValue>(attribute)),
                             ToBound(least),
                             ToBound(most)));
        }
        if (!attribute.checker->Check(*value)) // the described range is rounded to six digits
        {
            keys.Reject(key, fmt::format("a number between {} and {}", least, most));
        }
    }
    settings[name] = value;
}

void
ReadAttributes(KeyReader& keys,
               const TypeId& type,
               Settings& settings,
               const std::set<std::string>& except)
{
    if (type.IsChildOf(Attack::GetTypeId()) || type.IsChildOf(Election::GetTypeId()) ||
        type.IsChildOf(RadioEnergyModel::GetTypeId()))
    {
        ReadAttributes(keys, type.GetParent(), settings, except);
    }
    for (std::size_t i = 0; i < type.GetAttributeN(); ++i)
    {
        const AttributeInfo attribute = type.GetAttribute(i);
        if (except.count(attribute.name) == 0 && !ScenarioKey(attribute).empty())
        {
            ReadAttribute(keys, type, attribute.name, settings);
        }
    }
}

} // namespace ns3::wsn
