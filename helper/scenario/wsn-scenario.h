// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_SCENARIO_H
#define WSN_SCENARIO_H

#include "ns3/wsn-pipeline.h"
#include "ns3/wsn-radio-helper.h"

#include "ns3/attribute.h"
#include "ns3/type-id.h"
#include "ns3/vector.h"

#include <filesystem>
#include <map>
#include <optional>

namespace ns3::wsn
{

/// ns-3's generator has 2^51 runs to a stream; larger numbers would repeat other streams' draws.
inline constexpr int64_t MAX_SEED = (int64_t{1} << 51) - 1;

/// Checked values of ns-3 attributes, by the attributes' names.
using Settings = std::map<std::string, Ptr<const AttributeValue>>;

/// A scenario file, read and checked.
struct Scenario
{
    /// All but `tilesM` describes one tile.
    struct Field
    {
        Vector2D sizeM;
        std::vector<Vector2D> baseStationsM;
        std::vector<Vector2D> positionsM; ///< empty for uniform placement
        bool fromFile{false};
        std::vector<Vector2D> tilesM; ///< where each begins
        double speedMps{0};
    };

    struct Attackers
    {
        TypeId type;
        std::vector<uint32_t> nodes; ///< those named by the user
        uint32_t drawn{0};           ///< how many more are drawn at random
        Settings settings;
    };

    struct Detection
    {
        std::vector<ModelChoice> models;
        std::string view; ///< empty to go by the data
        std::vector<std::filesystem::path> datasets;
        std::vector<Scenario> simulations;        ///< to be run first, and learned from
        std::vector<std::filesystem::path> tests; ///< an empty path for the running network
        Settings settings;                        ///< of Detector, apart from Model and Params
        std::optional<Pipeline> fitted; ///< a program may set it, in place of the training
    };

    struct Defence
    {
        bool isolates{false};    ///< the first detector decides a blacklist
        bool reroutes{false};    ///< whatever the protocol's attribute Reroute says
        Settings settings;       ///< of Quarantine
        bool reserveTime{false}; ///< see LeachNetwork::ReserveReportTime
        bool reserveRerouteTime{false};
    };

    /// By its defence, or by its protocol.
    bool Reroutes() const;

    std::string source;   ///< the file's path, for messages
    std::string resolved; ///< as TOML, with every default written out
    std::string given;    ///< the same, before the keys without effect were taken out
    uint64_t seed{0};
    uint32_t nodes{0}; ///< in all tiles
    Field field;
    TypeId election;
    Settings protocol; ///< for LeachHelper::Set
    RadioModel radioModel{RadioModel::FirstOrder};
    Settings radio; ///< for RadioHelper::Set
    double frameLossRate{0};
    std::shared_ptr<const LinkTrace> links; ///< null where geometry decides
    std::optional<Settings> routing;        ///< of Routing; nothing in a network of one hop
    uint32_t advancedNodes{0};              ///< drawn at random, to have more energy
    double advancedExtra{0};                ///< how much more, as a multiple of the others'
    bool traceFrames{false};
    bool tracePcap{false};
    std::vector<Attackers> attacks;
    std::optional<Detection> detection;
    Defence defence;
};

/**
 * The scenario that a TOML text describes. `overrides` are "KEY=VALUE", as for `--set`. Whatever is
 * wrong throws, with its line and key.
 *
 * The text is taken as if it stood in the file `name`, which need not exist. Messages use that
 * name, and paths in the text, that of `extends` too, are relative to its folder: for a bare name,
 * to the working folder. Paths in the overrides are always relative to the working folder.
 */
Scenario ParseScenario(const std::string& text,
                       const std::filesystem::path& name,
                       const std::vector<std::string>& overrides,
                       Notes& notes);

/// The same for the text of a file.
Scenario ReadScenario(const std::filesystem::path& path,
                      const std::vector<std::string>& overrides,
                      Notes& notes);

} // namespace ns3::wsn

#endif // WSN_SCENARIO_H
