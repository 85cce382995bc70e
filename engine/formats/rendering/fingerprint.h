#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace cutlist {

/// A SHA-256 hash of several texts, in which the bounds between them count.
class Fingerprint {
public:
    Fingerprint();

    Fingerprint& add(std::string_view text);
    /// In hexadecimal. Nothing may be added afterwards.
    std::string finish();

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> m_state;
};

/// As sha256sum prints it.
std::string sha256Text(std::string_view bytes);

} // namespace cutlist
