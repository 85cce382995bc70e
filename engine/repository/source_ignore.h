#pragma once

#include "repository/checkout.h"

namespace cutlist::repo {

/// What Flux leaves out of a Git source: by its `.sourceignore` files, and then by its `spec.ignore`.
class SourceIgnore {
public:
    /// `stated` is `spec.ignore`, whose patterns count from `top`.
    explicit SourceIgnore(const Checkout& checkout, fs::path top = {}, std::string stated = {})
        : m_checkout(checkout), m_top(std::move(top)), m_stated(std::move(stated)) {}

    /// Throws InputError.
    bool hides(const fs::path& file);
    /// Whether `hides` ever said yes.
    bool hasHidden() const { return m_hasHidden; }

private:
    const std::string& patternsIn(const fs::path& folder);

    const Checkout& m_checkout;
    fs::path m_top;
    std::string m_stated;
    std::map<fs::path, std::string> m_patterns;
    bool m_hasHidden = false;
};

} // namespace cutlist::repo
