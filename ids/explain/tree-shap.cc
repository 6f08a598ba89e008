// SPDX-License-Identifier: GPL-2.0-or-later

// For each player j on the path to a leaf, let z be the product of the cover shares at j's splits,
// and o be 1 if the row passes them all, else 0. With f_j(t) = z (1 - t) + o t, a leaf of value v
// gives player i the integral, over t from 0 to 1, of
//
//     v * (the product of all f_j) * g_i,    where g_i(t) = (o - z) / f_i(t).
//
// That is a polynomial of a degree below the number of players on the path, so Gauss-Legendre
// quadrature at half as many points is exact. One walk serves all leaves: products go down the
// tree, sums of v * product come up, and each edge credits its player with the sum below it times
// the change that it makes to g. This sharing of sums is that of Yu et al. 2022, arXiv:2209.08192.

#include "ids/explain/shapley.h"
#include "ids/models/classifier-checks.h"
#include "ids/numeric/vectorised.h"
#include "support/parallel-for.h"
#include "support/progress.h"

#include <boost/math/special_functions/legendre.hpp>
#include <fmt/core.h>

#include <array>
#include <map>
#include <utility>

namespace ns3::wsn
{
namespace
{

/// This many rows walk a tree together, which the compiler turns into vector instructions.
constexpr std::size_t LANES = 32;
/// The memory that one thread may take for the path that it walks.
constexpr std::size_t MOST_PATH_BYTES = 1'000'000'000;

struct alignas(64) Lanes : std::array<double, LANES>
{
};

struct QuadraturePoint
{
    double t;
    double weight;
};

/// Integrates polynomials of a degree below 2 * count exactly, from 0 to 1.
std::vector<QuadraturePoint>
GaussLegendre(int count)
{
    std::vector<QuadraturePoint> points;
    for (const double zero : boost::math::legendre_p_zeros<double>(count))
    {
        const double slope = boost::math::legendre_p_prime(count, zero);
        const double weight = 1 / ((1 - zero * zero) * slope * slope);
        points.push_back({(1 + zero) / 2, weight});
        // Boost leaves out the negative zeros.
        if (zero > 0)
        {
            points.push_back({(1 - zero) / 2, weight});
        }
    }
    return points;
}

struct TreeEdge
{
    uint32_t parent;
    uint32_t child;
    std::size_t depth; ///< the child's; the root's is 0
};

/// Calls `down(edge)` on the way down each edge of the tree, and `up(edge)` on the way back. It
/// does not recurse, as a tree may have as many levels as it had training rows.
template <typename Down, typename Up>
void
WalkEdges(const TreeEnsemble& ensemble, const Tree& tree, const Down& down, const Up& up)
{
    std::vector<TreeEdge> path;
    for (uint32_t node = tree.root;;)
    {
        if (!ensemble.nodes[node].IsLeaf())
        {
            path.push_back({node, ensemble.nodes[node].left, path.size() + 1});
        }
        else
        {
            for (; !path.empty(); path.pop_back())
            {
                up(path.back());
                if (path.back().child == ensemble.nodes[path.back().parent].left)
                {
                    break;
                }
            }
            if (path.empty())
            {
                return;
            }
            ++path.back().child;
        }
        down(path.back());
        node = path.back().child;
    }
}

/// The part of the work that does not depend on the rows: the base values and the quadratures.
struct ShapPlan
{
    ShapPlan(const TreeEnsemble& trees, const Players& allPlayers)
        : ensemble(trees),
          players(allPlayers),
          base(trees.baseMargins)
    {
        for (const Tree& tree : ensemble.trees)
        {
            const std::size_t count = std::max<std::size_t>((MeasureTree(tree) + 1) / 2, 1);
            if (quadratures.count(count) == 0)
            {
                quadratures[count] = GaussLegendre(static_cast<int>(count));
            }
            pointCounts.push_back(count);
        }
    }

    uint32_t PlayerOf(const TreeEdge& edge) const
    {
        return players.ofInput[ensemble.nodes[edge.parent].feature];
    }

    double ShareOf(const TreeEdge& edge) const
    {
        return ensemble.covers[edge.child] / ensemble.covers[edge.parent];
    }

    /// Adds the tree's mean to the base, and returns the most players on any of its paths.
    std::size_t MeasureTree(const Tree& tree)
    {
        std::vector<double> reach{1};
        const auto addIfLeaf = [&](const TreeNode& node) {
            for (std::size_t i = 0; node.IsLeaf() && i < ensemble.leafValues.columns; ++i)
            {
                base[tree.firstMargin + i] +=
                    reach.back() * ensemble.leafValues.Row(node.values)[i];
            }
        };
        addIfLeaf(ensemble.nodes[tree.root]);

        std::vector<std::size_t> splits(players.count);
        std::size_t onPath = 0;
        std::size_t most = 0;
        WalkEdges(
            ensemble,
            tree,
            [&](const TreeEdge& edge) {
                reach.push_back(reach.back() * ShareOf(edge));
                addIfLeaf(ensemble.nodes[edge.child]);
                onPath += splits[PlayerOf(edge)]++ == 0 ? 1 : 0;
                most = std::max(most, onPath);
                depth = std::max(depth, edge.depth);
            },
            [&](const TreeEdge& edge) {
                reach.pop_back();
                onPath -= --splits[PlayerOf(edge)] == 0 ? 1 : 0;
            });
        return most;
    }

    const TreeEnsemble& ensemble;
    const Players& players;
    std::vector<double> base;                                        ///< [margins]
    std::size_t depth{0};                                            ///< of the deepest leaf
    std::vector<std::size_t> pointCounts;                            ///< [trees]
    std::map<std::size_t, std::vector<QuadraturePoint>> quadratures; ///< by their number of points
};

/// One thread's walks, with LANES rows at a time.
class ShapWalker
{
  public:
    explicit ShapWalker(const ShapPlan& plan)
        : m_plan(plan),
          m_ensemble(plan.ensemble),
          m_inputs(m_ensemble.features),
          m_lastDepths(plan.players.count),
          m_credits(plan.base.size() * plan.players.count)
    {
        const std::size_t points = plan.quadratures.rbegin()->first;
        const std::size_t values = m_ensemble.leafValues.columns;
        if ((plan.depth + 1) * (values + 1) * points * sizeof(Lanes) > MOST_PATH_BYTES)
        {
            throw Error(fmt::format("a tree is {} splits deep, and to explain it would take more "
                                    "than the limit of {} bytes a thread. Train the model with a "
                                    "lower 'max_depth'.",
                                    plan.depth,
                                    MOST_PATH_BYTES));
        }
        Lanes ones;
        ones.fill(1);
        m_levels.assign(plan.depth + 1,
                        {ones,
                         std::vector<Lanes>(points, ones),
                         std::vector<Lanes>(values * points),
                         std::vector<uint8_t>(values)});
        m_changes.resize(points);
    }

    /// The values [margins * players] of LANES rows from `first` on. Spare lanes repeat the last
    /// row.
    const std::vector<Lanes>& Explain(const Matrix& x, std::size_t first)
    {
        for (std::size_t lane = 0; lane < LANES; ++lane)
        {
            const float* row = x.Row(std::min(first + lane, x.rows - 1));
            for (std::size_t input = 0; input < x.columns; ++input)
            {
                m_inputs[input][lane] = row[input];
            }
        }
        std::fill(m_credits.begin(), m_credits.end(), Lanes{});
        for (std::size_t i = 0; i < m_ensemble.trees.size(); ++i)
        {
            const Tree& tree = m_ensemble.trees[i];
            const std::vector<QuadraturePoint>& points =
                m_plan.quadratures.at(m_plan.pointCounts[i]);
            Vectorised([&] {
                WalkEdges(
                    m_ensemble,
                    tree,
                    [&](const TreeEdge& edge) { Down(edge, points); },
                    [&](const TreeEdge& edge) { Up(edge, points, tree.firstMargin); });
            });
        }
        return m_credits;
    }

  private:
    /// A node on the path. The root's level also stands for a player that has had no split yet.
    struct Level
    {
        Lanes passes;                ///< o, for the player of the edge above
        std::vector<Lanes> products; ///< [points]
        std::vector<Lanes> sums;     ///< [values per leaf][points], over the leaves below
        /// [values per leaf]: whether those sums are in use. Most of a forest's leaf values are 0.
        std::vector<uint8_t> summed;
        double share{1};        ///< z, for the same player
        std::size_t earlier{0}; ///< the depth of that player's edge before
    };

    void Down(const TreeEdge& edge, const std::vector<QuadraturePoint>& points)
    {
        const TreeNode& split = m_ensemble.nodes[edge.parent];
        Level& level = m_levels[edge.depth];
        level.earlier = std::exchange(m_lastDepths[m_plan.PlayerOf(edge)], edge.depth);
        const Level& earlier = m_levels[level.earlier];
        const double share = m_plan.ShareOf(edge);
        level.share = earlier.share * share;
        std::fill(level.summed.begin(), level.summed.end(), 0);

        const Lanes& input = m_inputs[split.feature];
        const double threshold = split.threshold;
        const double ifAbove = edge.child == split.left ? 0 : 1;
#pragma omp simd
        for (std::size_t lane = 0; lane < LANES; ++lane)
        {
            level.passes[lane] =
                earlier.passes[lane] * (input[lane] > threshold ? ifAbove : 1 - ifAbove);
        }

        for (std::size_t point = 0; point < points.size(); ++point)
        {
            // The player's new f over its old one. For a row that failed earlier, that is `share`.
            const double t = points[point].t;
            const double perOld = 1 / (earlier.share * (1 - t) + t);
            const double ifFails = level.share * (1 - t) * perOld;
            const double ifPasses = ifFails + t * perOld;
            const Lanes& above = m_levels[edge.depth - 1].products[point];
            Lanes& product = level.products[point];
#pragma omp simd
            for (std::size_t lane = 0; lane < LANES; ++lane)
            {
                const double otherwise = earlier.passes[lane] > 0 ? ifFails : share;
                product[lane] = above[lane] * (level.passes[lane] > 0 ? ifPasses : otherwise);
            }
        }
    }

    void Up(const TreeEdge& edge,
            const std::vector<QuadraturePoint>& points,
            std::size_t firstMargin)
    {
        const Level& level = m_levels[edge.depth];
        const uint32_t player = m_plan.PlayerOf(edge);
        m_lastDepths[player] = level.earlier;
        FindChanges(level, points);

        const TreeNode& node = m_ensemble.nodes[edge.child];
        Level& above = m_levels[edge.depth - 1];
        for (std::size_t i = 0; i < level.summed.size(); ++i)
        {
            // A leaf's sums are its products times its value.
            const double factor =
                node.IsLeaf() ? m_ensemble.leafValues.Row(node.values)[i] : level.summed[i];
            if (factor == 0)
            {
                continue;
            }
            const Lanes* own =
                node.IsLeaf() ? level.products.data() : &level.sums[i * points.size()];
            Lanes* sums = &above.sums[i * points.size()];
            const double kept = std::exchange(above.summed[i], 1);
            Lanes credit = m_credits[(firstMargin + i) * m_plan.players.count + player];
            for (std::size_t point = 0; point < points.size(); ++point)
            {
#pragma omp simd
                for (std::size_t lane = 0; lane < LANES; ++lane)
                {
                    const double sum = factor * own[point][lane];
                    credit[lane] += sum * m_changes[point][lane];
                    sums[point][lane] = kept * sums[point][lane] + sum;
                }
            }
            m_credits[(firstMargin + i) * m_plan.players.count + player] = credit;
        }
    }

    /// What the edge above `level` adds to its player's g, times each point's weight.
    void FindChanges(const Level& level, const std::vector<QuadraturePoint>& points)
    {
        const Level& earlier = m_levels[level.earlier];
        for (std::size_t point = 0; point < points.size(); ++point)
        {
            const double t = points[point].t;
            const auto passed = [&](double z) { return (1 - z) / (z * (1 - t) + t); };
            const double old = passed(earlier.share);
            const double ifPasses = points[point].weight * (passed(level.share) - old);
            const double ifFails = points[point].weight * (-1 / (1 - t) - old);
            Lanes& change = m_changes[point];
#pragma omp simd
            for (std::size_t lane = 0; lane < LANES; ++lane)
            {
                change[lane] = earlier.passes[lane] * (level.passes[lane] > 0 ? ifPasses : ifFails);
            }
        }
    }

    const ShapPlan& m_plan;
    const TreeEnsemble& m_ensemble;
    std::vector<Lanes> m_inputs;           ///< [inputs]
    std::vector<Level> m_levels;           ///< [depths]
    std::vector<std::size_t> m_lastDepths; ///< [players]: of each one's last edge on the path
    std::vector<Lanes> m_changes;          ///< [points]
    std::vector<Lanes> m_credits;          ///< [margins * players]
};

} // namespace

ShapleyValues
TreeShap(const TreeEnsemble& ensemble, const Matrix& x, const Players& players)
{
    RequireFeatureCount(x, ensemble.features);
    const ShapPlan plan(ensemble, players);
    const double divisor = ensemble.link == TreeEnsemble::Link::Mean ? ensemble.trees.size() : 1;
    ShapleyValues result{plan.base, Matrix(x.rows, plan.base.size() * players.count)};
    for (double& base : result.base)
    {
        base /= divisor;
    }

    const std::size_t blocks = (x.rows + LANES - 1) / LANES;
    Progress progress("Explaining", blocks);
    ParallelFor(
        blocks,
        [&] { return ShapWalker(plan); },
        [&](ShapWalker& walker, std::size_t block) {
            const std::size_t first = block * LANES;
            const std::vector<Lanes>& credits = walker.Explain(x, first);
            for (std::size_t row = first; row < std::min(first + LANES, x.rows); ++row)
            {
                for (std::size_t i = 0; i < credits.size(); ++i)
                {
                    result.values.Row(row)[i] =
                        static_cast<float>(credits[i][row - first] / divisor);
                }
            }
            progress.Advance();
        });
    return result;
}

} // namespace ns3::wsn
