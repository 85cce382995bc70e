#include "remote/cluster/base64.h"

#include <openssl/evp.h>

#include <vector>

namespace cutlist {
namespace {

const unsigned char* bytesOf(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

} // namespace

std::string encodeBase64(std::string_view bytes) {
    std::vector<unsigned char> text((bytes.size() + 2) / 3 * 4 + 1);
    const int size = EVP_EncodeBlock(text.data(), bytesOf(bytes), static_cast<int>(bytes.size()));
    return {text.begin(), text.begin() + size};
}

std::optional<std::string> decodeBase64(std::string_view text) {
    std::string packed(text);
    std::erase_if(packed, [](char letter) { return std::string_view(" \t\r\n").find(letter) != std::string::npos; });
    std::vector<unsigned char> bytes(packed.size());
    if (EVP_DecodeBlock(bytes.data(), bytesOf(packed), static_cast<int>(packed.size())) < 0)
        return {};
    // OpenSSL's own count includes the padding.
    bytes.resize((packed.find_last_not_of('=') + 1) * 3 / 4);
    return std::string(bytes.begin(), bytes.end());
}

} // namespace cutlist
