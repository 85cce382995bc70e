#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cutlist {

/// A place in the input. `file` is empty, and `line` 0, when unknown.
struct Location {
    std::string file;
    int line = 0;

    bool operator==(const Location&) const = default;
};

enum class Severity : std::uint8_t { Info, Warning, Error };

/// Something assumed, left out or wrong, with where it is and what would mend it.
struct Finding {
    Severity severity = Severity::Warning;
    std::string code; ///< Stable and kebab-case, such as "pool-without-limit".
    std::string message;
    std::string remedy;
    Location location;
    /// Optional: what it is about, as in "default/web", and what is said of several such, as in "pods request no CPU".
    std::string object = {};
    std::string cause = {};
    /// When it stands for several findings of one cause, all of them. Its own location is that of the first.
    std::vector<Finding> objects = {};

    bool operator==(const Finding&) const = default;
};

using Findings = std::vector<Finding>;

std::string_view toString(Severity severity);
/// `pools.yaml:14: unknown operator "Notin"; did you mean "NotIn"?`
std::string describe(const Finding& finding);
/// A line for each of the first `most` objects under a finding, and one that counts the rest.
std::vector<std::string> describeObjects(const Finding& finding, std::size_t most);
/// A finding for each object, as before those of one cause were merged.
Findings unmerged(const Findings& findings);

/// Input that cannot be used. The command line exits 2; the window keeps what it had.
class InputError : public std::runtime_error {
public:
    InputError(Location location, std::string message, std::string remedy);

    const Finding& finding() const { return m_finding; }

private:
    explicit InputError(Finding finding);

    Finding m_finding;
};

} // namespace cutlist
