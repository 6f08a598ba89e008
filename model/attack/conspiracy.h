// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_CONSPIRACY_H
#define WSN_CONSPIRACY_H

#include "ns3/object.h"

#include <algorithm>
#include <map>
#include <string>

namespace ns3::wsn
{

/**
 * What the adaptive attackers of one network have learned, which they share among themselves. Those
 * of one kind have one boldness, from 0 to 1. It grows quickly at first, halves in each round in
 * which one of them is alerted against or listed, and from then on grows slowly.
 */
class Conspiracy : public Object
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::wsn::Conspiracy").SetParent<Object>().SetGroupName("WsnIds");
        return tid;
    }

    /// Whether this round was one for an attack, and whether one of them was punished in it.
    void Tell(const std::string& kind, bool due, bool punished)
    {
        Lesson& lesson = m_lessons[kind];
        lesson.due = lesson.due || due;
        lesson.punished = lesson.punished || punished;
    }

    /// The first call after a round draws the lesson from it.
    double GetBoldness(const std::string& kind)
    {
        constexpr double QUICK_GROWTH = 1.5;
        constexpr double SLOW_GROWTH = 1.05;
        auto& [boldness, burnt, due, punished] = m_lessons[kind];
        burnt = burnt || punished;
        const double growth = burnt ? SLOW_GROWTH : QUICK_GROWTH;
        boldness = punished ? boldness / 2 : std::min(1.0, boldness * (due ? growth : 1));
        due = punished = false;
        return boldness;
    }

  private:
    struct Lesson
    {
        double boldness{0.05};
        bool burnt{false};
        bool due{false};
        bool punished{false};
    };

    std::map<std::string, Lesson> m_lessons;
};

} // namespace ns3::wsn

#endif // WSN_CONSPIRACY_H
