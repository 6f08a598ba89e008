// SPDX-License-Identifier: GPL-2.0-or-later

#include "datasets/audit/audit.h"
#include "datasets/table/seeds.h"
#include "ids/evaluate/folds.h"
#include "test/datasets/tables.h"

#include <set>

namespace ns3::wsn::test
{
namespace
{

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class SeveralFiles : public testing::Test
{
  protected:
    void Add(const std::string& text)
    {
        m_paths.push_back(m_scratch.Write(std::to_string(m_paths.size()) + ".csv", text));
    }

    void Add(const Table& table)
    {
        WriteTable(table,
                   m_paths.emplace_back(m_scratch / (std::to_string(m_paths.size()) + ".h5")));
    }

    /// A run that differs from those before it.
    void AddRun(const std::string& seed)
    {
        Table run = MadeUpRecords(1, 2, 3);
        run.metadata[SEED_KEY] = seed;
        run.Get("dist_to_head_m").values.assign(run.Rows(), m_paths.size()); // a layout of its own
        Add(run);
    }

    Table Read()
    {
        return ReadTableFiles(m_paths, {}, m_notes).table;
    }

    std::string Refusal()
    {
        return BadInputMessage([&] { Read(); });
    }

    static std::set<double> RunsOf(const Table& table)
    {
        return {table.Get("run").values.begin(), table.Get("run").values.end()};
    }

    Scratch m_scratch;
    Paths m_paths;
    Notes m_notes;
};

TEST_F(SeveralFiles, ColumnsAndClassesAreMatchedAcrossSpellings)
{
    Add("rate,proto,only here,label\n1,,7,Worm\n");
    Add("Class;PROTO;Rate\nWORM;tcp;2,5\nBenign;udp;3\n");
    Add("dos,TCP,4\ndos,udp,5\n");
    const Table table = Read();
    EXPECT_EQ(CellsOf(table),
              "rate: 1 2.5 3 4 5\nproto: missing <tcp> <udp> <tcp> <udp>\n"
              "label: <Worm> <Worm> <normal> <dos> <dos>\n");
    EXPECT_THAT(table.Get(LABEL_COLUMN).categories, ElementsAre("normal", "dos", "Worm"));
    EXPECT_THAT(m_notes, Contains(HasSubstr("have them: 'only here'")));
}

TEST_F(SeveralFiles, SimulationsGetRunsOfTheirOwnAndThoseOfOneSeedShareAFold)
{
    for (const char* seed : {"7", "8", "7", "", ""})
    {
        AddRun(seed);
    }
    const Table table = Read();
    EXPECT_THAT(RunsOf(table), ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(SeedsOf(table), ElementsAre("7", "8"));
    EXPECT_TRUE(RoundTiming::Load(table));
    const Folds folds = MakeFolds(table, {SplitBy::Groups, 4}, 1, m_notes);
    EXPECT_EQ(folds.heldOut, "runs");
    EXPECT_EQ(folds.groups, 4);
    EXPECT_EQ(folds.ofRow[0], folds.ofRow[12]);
}

TEST_F(SeveralFiles, ThePartsOfOneRunStayOneRun)
{
    const Table run = MadeUpRecords(1, 2, 3);
    Add(run.Select({0, 1, 2}));
    Add(run.Select({3, 4, 5}));
    EXPECT_THAT(RunsOf(Read()), ElementsAre(0));
    Add(run.Select({0, 1, 2}));
    Add(run.Select({3, 4, 5}));
    Add(MadeUpRecords(2, 1, 3).Select({3, 4, 5}));
    EXPECT_THAT(RunsOf(Read()), ElementsAre(0, 1, 2));
}

TEST_F(SeveralFiles, ARunAndItsCopyWithoutASeedAreOneGroup)
{
    AddRun("7");
    WriteTable(Read(), m_scratch / "copy.csv");
    m_paths.push_back(m_scratch / "copy.csv");
    EXPECT_EQ(AuditTable(Read()).groups, 1);
}

TEST_F(SeveralFiles, RowsDealtFromWsnDsLeaveNoRuns)
{
    WriteTable(MadeUpRecords(3, 3, 6), m_scratch / "ds.csv", Layout::WsnDs);
    std::istringstream lines(ReadFile(m_scratch / "ds.csv"));
    Texts halves(2);
    std::size_t number = 0;
    for (std::string line; std::getline(lines, line); ++number)
    {
        halves[number % 2] += line + "\n";
    }
    Add(halves[0]);
    Add(halves[1]);
    EXPECT_EQ(Read().Find("run"), nullptr);
    EXPECT_THAT(m_notes, Contains(HasSubstr("some rows of the same runs")));
}

TEST_F(SeveralFiles, TheLabelsPositionIsThatInTheFirst)
{
    Add("x,y,kind\n1,2,a\n");
    Add("kind,x,y\nb,5,6\n");
    EXPECT_THAT(ReadTableFiles(m_paths, {"3"}, m_notes).table.Get(LABEL_COLUMN).categories,
                ElementsAre("a", "b"));
}

TEST_F(SeveralFiles, SyntheticRowsKeepTheirMark)
{
    Add("x,label\n1,a\n");
    Add("x,label,synthetic\n2,a,1\n");
    EXPECT_THAT(Read().Get(SYNTHETIC_COLUMN).values, ElementsAre(0, 1));
}

TEST_F(SeveralFiles, EachRowKeepsItsOwnTiming)
{
    Table run = MadeUpRecords(1, 2, 3);
    Add(run);
    run.metadata["round_s"] = "20";
    Add(run);
    const Table joined = Read();
    EXPECT_FALSE(RoundTiming::Load(joined));
    EXPECT_EQ(joined.Get("round_s").values.front(), 50);
    EXPECT_EQ(joined.Get("round_s").values.back(), 20);
    EXPECT_EQ(joined.Get("round_s").role, Role::Key);
}

TEST_F(SeveralFiles, MixedViewsAreRefused)
{
    Table run = MadeUpRecords(1, 2, 3);
    Add(run);
    run.metadata[VIEW_KEY] = REPORTED_VIEW;
    Add(run);
    EXPECT_THAT(Refusal(), HasSubstr("files of one view"));
}

TEST_F(SeveralFiles, FilesThatDoNotBelongTogetherAreRefused)
{
    for (const auto& [second, cause] : {std::pair{"x,y\n1,2\n", "1.csv has none"},
                                        {"x,label\n1,0\n", "which is which"},
                                        {"y,label\n1,a\n", "no feature in common"},
                                        {"x,label\ntcp,a\n", "'x' holds text in one"}})
    {
        m_paths.clear();
        Add("x,label\n1,a\n");
        Add(second);
        EXPECT_THAT(Refusal(), HasSubstr(cause));
    }
    m_paths.back() = m_scratch / "./0.csv";
    EXPECT_THAT(Refusal(), HasSubstr("named twice"));
}

} // namespace
} // namespace ns3::wsn::test
