// SPDX-License-Identifier: GPL-2.0-or-later

#include "support/processors.h"
#include "test/harness/harness.h"
#include "test/ids/kernel-fixtures.h"

namespace ns3::wsn::test
{
namespace
{

/// A machine of 64 processors, whose proc/ and sys/ are in a scratch folder.
class UsableProcessors : public testing::Test
{
  protected:
    void SetUp() override
    {
        unsetenv("SLURM_CPUS_PER_TASK");
        unsetenv("SLURM_CPUS_ON_NODE");
    }

    void TearDown() override
    {
        SetUp();
    }

    std::size_t Count() const
    {
        return WithThreads(64, [&] { return CountUsableProcessors(m_root / ""); });
    }

    Scratch m_root;
};

TEST_F(UsableProcessors, AreThoseOfTheTightestQuotaAboveRoundedUp)
{
    EXPECT_EQ(Count(), 64);
    m_root.Write("proc/self/cgroup", "0::/user.slice/job:7\n");
    m_root.Write("sys/fs/cgroup/user.slice/job:7/cpu.max", "max 100000\n");
    EXPECT_EQ(Count(), 64);
    m_root.Write("sys/fs/cgroup/user.slice/job:7/cpu.max", "800000 100000\n");
    EXPECT_EQ(Count(), 8);
    m_root.Write("sys/fs/cgroup/user.slice/cpu.max", "250000 100000\n");
    EXPECT_EQ(Count(), 3);
    m_root.Write("sys/fs/cgroup/cpu.max", "10000 100000\n");
    EXPECT_EQ(Count(), 1);
}

TEST_F(UsableProcessors, FollowTheQuotaOfAContainerUnderVersion1)
{
    // The container sees its own group at the top, and the host's path in /proc.
    m_root.Write("proc/self/cgroup", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n0::/\n");
    m_root.Write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000\n");
    m_root.Write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    EXPECT_EQ(Count(), 64);
    m_root.Write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000\n");
    EXPECT_EQ(Count(), 4);
}

TEST_F(UsableProcessors, AreNoMoreThanSlurmAllocated)
{
    setenv("SLURM_CPUS_ON_NODE", "128", 1);
    EXPECT_EQ(Count(), 64);
    setenv("SLURM_CPUS_ON_NODE", "8", 1);
    EXPECT_EQ(Count(), 8);
    setenv("SLURM_CPUS_PER_TASK", "2", 1);
    EXPECT_EQ(Count(), 2);
}

} // namespace
} // namespace ns3::wsn::test
