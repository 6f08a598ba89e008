// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_TEST_BROWSER_H
#define WSN_TEST_BROWSER_H

#include "test/harness/harness.h"

#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ns3::wsn::test
{

/// One tab of a headless Chromium, driven by the DevTools protocol over a pair of descriptors.
class Browser
{
  public:
    using Json = nlohmann::json;

    static bool IsInstalled()
    {
        return Scratch().Run({"-c", "command -v chromium"}, "sh").status == 0;
    }

    Browser()
    {
        int ends[2];
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
        m_socket = ends[0];
        const timeval patience{120, 0};
        setsockopt(m_socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        // Chromium's sandbox does not start as root. No name resolves, so nothing leaves the
        // machine.
        const std::string command =
            "exec chromium --headless --disable-gpu --remote-debugging-pipe --no-proxy-server "
            "--disable-background-networking --disable-component-update "
            "--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=\"$0\" " +
            std::string(geteuid() == 0 ? "--no-sandbox" : "") + " 3<&0 4>&0 0<&- >\"$0.log\" 2>&1";
        const std::string profile = m_profile / "profile";
        const char* words[]{"sh", "-c", command.c_str(), profile.c_str(), nullptr};
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        posix_spawnp(&m_process, "sh", &actions, nullptr, const_cast<char**>(words), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);

        const Json tab = Call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
        m_session =
            Call("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}})["sessionId"];
        for (const char* method : {"Page.enable", "Runtime.enable", "Log.enable", "Network.enable"})
        {
            Call(method);
        }
    }

    ~Browser()
    {
        close(m_socket); // at which Chromium quits
        waitpid(m_process, nullptr, 0);
    }

    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    void Open(const std::filesystem::path& page, int widthPx)
    {
        Call("Emulation.setDeviceMetricsOverride",
             {{"width", widthPx}, {"height", 900}, {"deviceScaleFactor", 1}, {"mobile", false}});
        const std::string url = "file://" + page.string();
        Call("Page.navigate", {{"url", m_url = "about:blank"}}); // or only its # might change
        m_url = url.substr(0, url.find('#'));
        Call("Page.navigate", {{"url", url}});
        Evaluate("new Promise((done) => document.readyState === 'complete' ? done() : "
                 "addEventListener('load', () => done()))");
    }

    /// The expression's value, once any promise is kept.
    Json Evaluate(const std::string& expression)
    {
        Json answer =
            Call("Runtime.evaluate",
                 {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
        EXPECT_FALSE(answer.contains("exceptionDetails")) << answer;
        return answer["result"]["value"];
    }

    /// With the mouse, at those fractions of the element's width and height. It is given by its id,
    /// which a further selector may follow.
    void Click(const std::string& id, double across = 0.5, double down = 0.5)
    {
        Point({"mousePressed", "mouseReleased"}, id, across, down);
    }

    void Hover(const std::string& id, double across)
    {
        Point({"mouseMoved"}, id, across, 0.5);
    }

    /// On the element that has the focus.
    void Press(const std::string& key, int code, const std::string& text = "")
    {
        for (const char* type : {"keyDown", "keyUp"})
        {
            Call("Input.dispatchKeyEvent",
                 {{"type", type}, {"key", key}, {"windowsVirtualKeyCode", code}, {"text", text}});
        }
    }

    /// Whatever has reached the console, and each request for anything but the page itself.
    const std::vector<std::string>& Complaints() const
    {
        return m_complaints;
    }

  private:
    void Point(const std::vector<const char*>& types,
               const std::string& id,
               double across,
               double down)
    {
        const Json box = Evaluate("{ const one = document.querySelector('#" + id +
                                  "'); one.scrollIntoView({ block: 'center', inline: 'center' }); "
                                  "one.getBoundingClientRect().toJSON() }");
        for (const char* type : types)
        {
            Call("Input.dispatchMouseEvent",
                 {{"type", type},
                  {"button", "left"},
                  {"clickCount", 1},
                  {"x", box["x"].get<double>() + across * box["width"].get<double>()},
                  {"y", box["y"].get<double>() + down * box["height"].get<double>()}});
        }
    }

    Json Call(const std::string& method, const Json& parameters = Json::object())
    {
        Json request{{"id", ++m_calls}, {"method", method}, {"params", parameters}};
        if (!m_session.empty())
        {
            request["sessionId"] = m_session;
        }
        const std::string text = request.dump();
        send(m_socket, text.c_str(), text.size() + 1, MSG_NOSIGNAL);
        while (true)
        {
            Json message = Receive();
            if (message["id"] == m_calls)
            {
                return message.at("result");
            }
            const Json event = message["method"];
            if (event == "Runtime.exceptionThrown" || event == "Runtime.consoleAPICalled" ||
                event == "Log.entryAdded" ||
                (event == "Network.requestWillBeSent" &&
                 message["params"]["request"]["url"] != m_url))
            {
                m_complaints.push_back(message.dump());
            }
        }
    }

    Json Receive()
    {
        while (m_received.find('\0') == std::string::npos)
        {
            char block[4096];
            const ssize_t size = recv(m_socket, block, sizeof block, 0);
            if (size <= 0)
            {
                throw std::runtime_error("Chromium does not answer: " +
                                         ReadFile(m_profile / "profile.log"));
            }
            m_received.append(block, size);
        }
        const std::string message = m_received.substr(0, m_received.find('\0'));
        m_received.erase(0, message.size() + 1);
        return Json::parse(message);
    }

    Scratch m_profile;
    pid_t m_process{0};
    int m_socket{-1};
    int m_calls{0};
    std::string m_session;
    std::string m_url;
    std::string m_received;
    std::vector<std::string> m_complaints;
};

} // namespace ns3::wsn::test

#endif // WSN_TEST_BROWSER_H
