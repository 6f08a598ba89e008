// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/preprocess/quantile-map.h"
#include "test/harness/harness.h"

#include <cmath>

namespace ns3::wsn::test
{

using testing::HasSubstr;

TEST(QuantileMap, GivesRanksAndInterpolatesBetweenThem)
{
    QuantileMap map;
    map.AddColumn({1000, 1, 10, 0, 100});
    for (const auto& [value, rank] :
         {std::pair{-5.0, 0.0}, {0, 0}, {1, 0.25}, {5.5, 0.375}, {100, 0.75}, {1000, 1}, {1e9, 1}})
    {
        EXPECT_NEAR(map.Rank(0, value), rank, 1e-12) << value;
    }
}

TEST(QuantileMap, PutsTiesInTheMiddleOfTheirRanksExceptAtTheEnds)
{
    QuantileMap map;
    map.AddColumn({1, 2, 2, 3, 4});
    map.AddColumn({0, 0, 0, 1, 1});
    map.AddColumn({7});
    EXPECT_EQ(map.Rank(0, 2), 0.375);
    EXPECT_EQ(map.Rank(1, 0), 0);
    EXPECT_EQ(map.Rank(1, 1), 1);
    EXPECT_EQ(map.Rank(2, 7), 0);
}

TEST(QuantileMap, LoadsWhatItSavedAndNothingDamaged)
{
    const Scratch scratch;
    Hdf5Group file = Hdf5Group::CreateFile(scratch / "map.h5");
    QuantileMap map;
    map.AddColumn({5, 6, 9});
    map.AddColumn({1, 2, 4});
    map.Save(file);
    EXPECT_EQ(QuantileMap::Load(file, 2).Rank(1, 3), map.Rank(1, 3));
    EXPECT_THAT(BadInputMessage([&] { QuantileMap::Load(file, 3); }), HasSubstr("wrong length"));

    std::vector<double> quantiles = file.Read<double>("quantiles");
    for (const double wrong : {0.0, std::nan("")})
    {
        quantiles.back() = wrong;
        file.Remove("quantiles");
        file.Write("quantiles", quantiles);
        EXPECT_THAT(BadInputMessage([&] { QuantileMap::Load(file, 2); }), HasSubstr("ascending"));
    }
}

} // namespace ns3::wsn::test
