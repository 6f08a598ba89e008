// SPDX-License-Identifier: GPL-2.0-or-later

#include "model/defence/pipeline-attributes.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/string.h"

namespace ns3::wsn
{
namespace
{

/// Keeps a value as it is given. A bad name is then an Error when it is used, where ns-3 would
/// abort.
struct StoringAccessor : AttributeAccessor
{
    bool Set(ObjectBase* object, const AttributeValue& value) const override
    {
        valuesOf(*object)[name] = value.Copy();
        return true;
    }

    bool Get(const ObjectBase* object, AttributeValue& value) const override
    {
        return checker->Copy(*valuesOf(const_cast<ObjectBase&>(*object)).at(name), value);
    }

    bool HasGetter() const override
    {
        return true;
    }

    bool HasSetter() const override
    {
        return true;
    }

    std::string name;
    Ptr<const AttributeChecker> checker;
    AttributeValues& (*valuesOf)(ObjectBase& object){nullptr};
};

} // namespace

std::string
AttributeNameOf(const PipelineOption& option)
{
    std::string name;
    char last = '_';
    for (const char letter : option.key)
    {
        if (letter != '_')
        {
            name += last == '_' ? static_cast<char>(std::toupper(letter)) : letter;
        }
        last = letter;
    }
    return name;
}

TypeId
AddPipelineAttributes(TypeId type,
                      const PipelineOptions& defaults,
                      AttributeValues& (*valuesOf)(ObjectBase& object))
{
    for (const PipelineOption& option : ListPipelineOptions())
    {
        const auto add = [&](const AttributeValue& initial, Ptr<const AttributeChecker> checker) {
            const Ptr<StoringAccessor> accessor = Create<StoringAccessor>();
            accessor->name = AttributeNameOf(option);
            accessor->checker = checker;
            accessor->valuesOf = valuesOf;
            type.AddAttribute(accessor->name, option.help + ".", initial, accessor, checker);
        };
        const PipelineOption::Value usual = option.get(defaults);
        if (const bool* flag = std::get_if<bool>(&usual))
        {
            add(BooleanValue(*flag), MakeBooleanChecker());
        }
        else if (const double* number = std::get_if<double>(&usual))
        {
            add(DoubleValue(*number),
                MakeDoubleChecker<double>(option.range.first, option.range.second));
        }
        else
        {
            add(StringValue(option.Format(defaults)), MakeStringChecker());
        }
    }
    return type;
}

void
SetFromAttribute(PipelineOptions& options,
                 const PipelineOption& option,
                 const AttributeValues& values)
{
    const AttributeValue& value = *values.at(AttributeNameOf(option));
    if (const auto* number = dynamic_cast<const DoubleValue*>(&value))
    {
        option.set(options, number->Get()); // ns-3 would write it with six digits
    }
    else
    {
        option.Parse(options, value.SerializeToString(nullptr));
    }
}

} // namespace ns3::wsn
