#include "formats/rendering/fingerprint.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <array>
#include <cstdint>

namespace cutlist {
namespace {

using HashBytes = std::array<unsigned char, 32>;

std::string inHexadecimal(const HashBytes& hash) {
    return fmt::format("{:02x}", fmt::join(hash, ""));
}

} // namespace

Fingerprint::Fingerprint() : m_state(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
    if (!m_state || EVP_DigestInit_ex(m_state.get(), EVP_sha256(), nullptr) != 1)
        throw std::bad_alloc();
}

Fingerprint& Fingerprint::add(std::string_view text) {
    const std::uint64_t size = text.size();
    EVP_DigestUpdate(m_state.get(), &size, sizeof size);
    EVP_DigestUpdate(m_state.get(), text.data(), text.size());
    return *this;
}

std::string Fingerprint::finish() {
    HashBytes hash{};
    EVP_DigestFinal_ex(m_state.get(), hash.data(), nullptr);
    return inHexadecimal(hash);
}

std::string sha256Text(std::string_view bytes) {
    HashBytes hash{};
    if (EVP_Digest(bytes.data(), bytes.size(), hash.data(), nullptr, EVP_sha256(), nullptr) != 1)
        throw std::bad_alloc();
    return inHexadecimal(hash);
}

} // namespace cutlist
