#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace cutlist {

/// A remote call failed. The command line exits 3. `what()` is "message; remedy", and never holds a credential.
class RemoteError : public std::runtime_error {
public:
    enum class Kind : std::uint8_t {
        Unreachable, ///< No connection was made.
        Tls,         ///< A certificate or the handshake was refused.
        TimedOut,
        CutOff,      ///< The connection broke before the reply was whole.
        BadReply,    ///< Too large, or not what the service sends.
        Credentials, ///< Missing, expired or not accepted.
        Forbidden,
        NotFound,
        Conflict,
        Throttled,
        Rejected, ///< The service answered with any other error.
    };

    RemoteError(Kind kind, const std::string& message, const std::string& remedy = {})
        : std::runtime_error(remedy.empty() ? message : message + "; " + remedy), m_kind(kind), m_message(message),
          m_remedy(remedy) {}

    Kind kind() const { return m_kind; }
    const std::string& message() const { return m_message; }
    const std::string& remedy() const { return m_remedy; }

private:
    Kind m_kind;
    std::string m_message;
    std::string m_remedy;
};

} // namespace cutlist
