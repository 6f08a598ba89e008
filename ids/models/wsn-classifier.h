// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CLASSIFIER_H
#define WSN_CLASSIFIER_H

#include "ns3/wsn-error.h"
#include "ns3/wsn-hdf5.h"
#include "ns3/wsn-matrix.h"
#include "ns3/wsn-setting.h"

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// A model's settings as the user typed them: `--param KEY=VALUE`.
using Params = std::map<std::string, std::string>;

/// Gives a classifier its settings. The keys that it reads are the keys that it takes.
class ParamReader
{
  public:
    /// `model` is the name under which the classifier is registered.
    ParamReader(std::string model, Params params);

    /**
     * The value of `key`, or `fallback` if it was not given. T is uint32_t or double.
     * Throws unless the value is a number from `least` to `most`, or one of `words`.
     */
    template <typename T>
    T Read(const std::string& key,
           T fallback,
           T least,
           T most,
           const std::map<std::string, T>& words = {});

    /// The value of `key`, or `fallback` if it was not given. Throws unless it is one of `words`.
    std::string ReadWord(const std::string& key,
                         const std::string& fallback,
                         const std::vector<std::string>& words);

    /// The text of `key`, for a model that checks it itself; nothing if it was not given.
    std::optional<std::string> ReadText(const std::string& key);

    const std::string& Model() const;
    /// The keys that have been read so far, in that order, with their defaults and ranges.
    const std::vector<Setting>& Settings() const;

  private:
    std::string m_model;
    Params m_params;
    std::vector<Setting> m_settings;
};

/// Whether a model learns from the signs of misconduct, which are derived from LEACH's records.
enum class SignUse
{
    Auto, ///< as the model prefers, if the data can give them
    None,
    Add,  ///< beside the other features
    Only, ///< they have no units, so such a model suits other networks too
};

/// The interface of every model. Results depend on the seed, and never on the number of threads.
class Classifier
{
  public:
    virtual ~Classifier() = default;

    /// Learns from the samples, and forgets any earlier fit. `notes` are shown to the user.
    virtual void Fit(const Samples& samples, uint64_t seed, Notes& notes) = 0;
    /// From [rows][features] to [rows][classes]. A row's result does not depend on the other rows.
    /// Several threads may call it at once. Throws if the classifier is not fitted.
    virtual Matrix PredictProbabilities(const Matrix& x) const = 0;

    /// What it prefers; never Auto.
    virtual SignUse GetSignUse() const
    {
        return SignUse::None;
    }

    /// Whether it gets each node's beta reputation with the signs. A classifier would learn from it
    /// to accuse a node for its past.
    virtual bool NeedsReputation() const
    {
        return false;
    }

    /// Whether it needs a further class without training rows, the last, for attacks that it cannot
    /// name.
    virtual bool FlagsUnknown() const
    {
        return false;
    }

    /// False for a model that no file can hold.
    virtual bool CanBeSaved() const
    {
        return true;
    }

    /// Writes what Fit learned. The model's name and Params are saved by the caller.
    virtual void Save(Hdf5Group& group) const = 0;
    /// Throws on anything that Save could not have written for that many features and classes.
    virtual void Load(const Hdf5Group& group, std::size_t features, std::size_t classes) = 0;
};

/// Makes a classifier that is not yet fitted. It is also called just to list the settings, so it
/// should do little more than read them.
using ClassifierFactory = std::function<std::unique_ptr<Classifier>(ParamReader&)>;

/**
 * Adds a model, which can then be named wherever the library's own can. Throws if the name is
 * taken, or has anything but letters, digits, '-', '_', '.' and ':'. `whyUnavailable`, if given,
 * answers WhyUnavailable().
 */
void RegisterClassifier(const std::string& name,
                        ClassifierFactory create,
                        std::function<std::string()> whyUnavailable = {});

/// Gives a classifier a second name, under which results show it. Model files hold the first.
void AliasClassifier(const std::string& alias, const std::string& name);

/// What an alias stands for; any other name as it is.
std::string OriginalName(const std::string& name);

/// Whether it names one of the library's own classifiers.
bool IsBuiltIn(const std::string& name);

/// The registered names, in alphabetical order.
std::vector<std::string> ClassifierNames();
/// What this classifier takes in its Params, with the defaults. Those may depend on `given`.
std::vector<Setting> ClassifierSettings(const std::string& name, const Params& given = {});
/// The keys of ClassifierSettings(name).
std::vector<std::string> ClassifierParamNames(const std::string& name);
/// Empty if this classifier can be fitted here; otherwise a message on what to install. It can be
/// created and loaded either way.
std::string WhyUnavailable(const std::string& name);
/// Throws, with the near matches, on an unknown name or key, and on a value out of range.
std::unique_ptr<Classifier> CreateClassifier(const std::string& name, const Params& params);

} // namespace ns3::wsn

#endif // WSN_CLASSIFIER_H
