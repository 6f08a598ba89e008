// SPDX-License-Identifier: GPL-2.0-or-later

#include "helper/scenario/positions.h"
#include "test/harness/harness.h"

namespace ns3::wsn::test
{
namespace
{

using testing::HasSubstr;

TEST(Positions, OrdinaryFormsGiveTheSamePlaces)
{
    const Scratch scratch;
    for (const char* text : {"1.5 2\n30 4\n",
                             "id x y\n1 1.5 2\n2 30 4",
                             "\xEF\xBB\xBFx,y\r\n1.5,2\r\n\r\n30,4\r\n",
                             "Lab\nid;x;y\n7;1,5;2\n9;30;4\n;;\n",
                             "y\tx\n2\t1.5\n4\t30 # far\n",
                             "0, 1.5, 2\n1, 30, 4\n",
                             "1,5 2\r30 4\r",
                             "# x y (metres)\n1 1.5 2\n2 30 4\n",
                             "1.5 ,2\n30 ,4\n",
                             "posY,xcoord\n2,1.5\n4,30\n",
                             "n1 1,5 2,0\nn2 30 4\n",
                             "\tx\ty\n0\t1.5\t2\n1\t30\t4\n",
                             "Deployment 2024\n1.5\t2\n30\t4\n",
                             "\"1,5\",2\n30,\"4\"\n",
                             "Lab positions 2004\n1 1.5 2\n2 30 4\n",
                             "node id\tX (m)\tY (m)\n1\t1.5\t2\n2  30  4\n",
                             "id x (m) y (m)\n1 1.5\xC2\xA0 2\n2 30 4\n",
                             ",pos_y,pos_x\n0,2,1.5\n1,4,30\n",
                             "# y x\n2.0e+00 1.5e+00\n4.0e+00 3.0e+01\n",
                             "x,y,room name\n1.5,2,big hall\n30,4,small room\n",
                             "# x y energy\n1.5 2 50\n30 4 50\n",
                             "# x and y coordinates\n1 1.5 2\n2 30 4\n",
                             "# y, x\n# in metres\n2 1.5\n4 30\n",
                             "Node #,y,x\n1,2,1.5\n2,4,30\n",
                             "The \"A\" lab\n1.5,2\n30,4\n",
                             "\"node id\" \"x\" \"y\"\n\"n 1\" 1.5 2\n\"n#2\" 30 4\n",
                             "y x\r\n2,0 1,5\r\n4,0 30",
                             "1 1.5 2\nsink 30 4\n",
                             "1 ; 1,5 ; 2\n2 ; 30 ; 4\n",
                             "  1.5\t\t2 \n 30 \t 4\n",
                             "X (m),Y (m),room\n1.5,2,big hall\n30,4,\n"})
    {
        Notes notes;
        EXPECT_THAT(ReadPositions(scratch.Write("p.txt", text), notes),
                    testing::ElementsAre(Vector2D(1.5, 2), Vector2D(30, 4)))
            << text;
    }
}

TEST(Positions, WhatIsDoubtfulIsRefused)
{
    const Scratch scratch;
    for (const char* text : {"",
                             "1 2\n3\n",
                             "1,234 2,345\n",
                             "x_km,y_km\n1,2\n",
                             "0,1\n3,4\n",
                             "lat lon\n1 2\n",
                             "id,x\n1,2\n",
                             "1m 2m\n3 4\n",
                             "id,x,y\n1,2,3\nTotal,2,3\n",
                             "# x (km) y (km)\n1 2\n",
                             "# x y z\n1 2 3\n4 5 6\n",
                             "1 2\n3 four\n",
                             "1 2\n3 inf\n",
                             "1.5 2 0\n3 4 0\n",
                             "# x y energy\n1 2 50\n3 4 50\n",
                             "# y x\n1 2 3\n2 4 5\n",
                             "Lab 3 2004\n1 2 3\n2 4 5\n",
                             "a\tb\n1\t2\n",
                             "x,y\nnone,3\n1,2\n",
                             "x,y\n#DIV/0!,3\n1,2\n",
                             "#REF! 3\n1 2\n",
                             "1,21.5,\n2,24.5,\n",
                             "x y z\n1 2 3\n4 5 6\n",
                             "id,x,y\n1,2,\n2,4,\n",
                             "id,x,y\n1,about 2,3\n2,4,5\n"})
    {
        Notes notes;
        EXPECT_THAT(BadInputMessage([&] { ReadPositions(scratch.Write("p.txt", text), notes); }),
                    HasSubstr("p.txt"))
            << text;
    }
}

TEST(Positions, TheIntelLabLoadsAsItIs)
{
    SKIP_WITHOUT_REAL_DATA("intel-lab-positions.txt");
    Notes notes;
    EXPECT_EQ(ReadPositions(RealData("intel-lab-positions.txt"), notes).size(), 54);
}

} // namespace
} // namespace ns3::wsn::test
