#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace cutlist::test {

struct ReceivedRequest {
    std::string method;
    std::string target;                              ///< The path and query, as sent.
    std::multimap<std::string, std::string> headers; ///< Names are in lower case.
    std::string body;

    std::string path() const { return target.substr(0, target.find('?')); }
    /// Empty when absent.
    std::string header(const std::string& name) const;
    /// Decoded, from the query or else from a form in the body. Empty when absent.
    std::string parameter(const std::string& name) const;
};

struct Reply {
    enum class Fault {
        None,
        CutOff,  ///< Promises the whole body, sends half, and hangs up.
        HangUp,  ///< Hangs up without a word.
        Silence, ///< Holds the connection and never answers.
    };

    int status = 200;
    std::string body;
    std::vector<std::pair<std::string, std::string>> headers;
    Fault fault = Fault::None;
    bool gzip = false;
};

/// An HTTP server on 127.0.0.1 with a thread of its own, so a test may block while it answers.
class LoopbackServer {
public:
    using Handler = std::function<Reply(const ReceivedRequest&)>;

    /// The handler runs on the server's thread, one request at a time.
    explicit LoopbackServer(Handler handler);
    /// Gives these replies in turn, and then repeats the last.
    explicit LoopbackServer(std::vector<Reply> script);
    ~LoopbackServer();

    /// "http://127.0.0.1:PORT"
    std::string url() const;
    std::vector<ReceivedRequest> requests() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace cutlist::test
