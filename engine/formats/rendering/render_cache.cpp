#include "formats/rendering/render_cache.h"

#include "core/files.h"
#include "core/installation.h"
#include "core/process.h"
#include "core/text.h"
#include "formats/rendering/fingerprint.h"

#include <openssl/evp.h>
#include <openssl/rand.h>

#include <array>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

constexpr int nonceBytes = 12;
constexpr int tagBytes = 16;
constexpr auto entryLife = std::chrono::days(30);
constexpr const char* entryExtension = ".render";

/// AES-256-GCM, in place, over an entry: the nonce, the tag, and then the text. False when it is not what was saved.
bool cipherEntry(std::string& entry, const std::string& fingerprint, bool encrypts) {
    if (entry.size() < nonceBytes + tagBytes)
        return false;
    auto* const nonce = reinterpret_cast<unsigned char*>(entry.data());
    unsigned char* const tag = nonce + nonceBytes;
    unsigned char* const text = tag + tagBytes;
    int size = static_cast<int>(entry.size()) - nonceBytes - tagBytes;
    std::array<unsigned char, 32> key{};
    const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    return cipher && (!encrypts || RAND_bytes(nonce, nonceBytes) == 1) &&
           EVP_Digest(fingerprint.data(), fingerprint.size(), key.data(), nullptr, EVP_sha256(), nullptr) == 1 &&
           EVP_CipherInit_ex(cipher.get(), EVP_aes_256_gcm(), nullptr, key.data(), nonce, encrypts) == 1 &&
           EVP_CipherUpdate(cipher.get(), text, &size, text, size) == 1 &&
           (encrypts || EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_SET_TAG, tagBytes, tag) == 1) &&
           EVP_CipherFinal_ex(cipher.get(), text + size, &size) == 1 &&
           (!encrypts || EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_GET_TAG, tagBytes, tag) == 1);
}

/// Each field is its length, a colon, and its bytes.
void packFields(std::string& packed, std::initializer_list<std::string_view> fields) {
    for (const std::string_view field : fields)
        packed.append(std::to_string(field.size())).append(":").append(field);
}

std::string takeField(std::string_view& packed) {
    const std::size_t colon = packed.find(':');
    const auto size = static_cast<std::size_t>(parseInteger(packed.substr(0, colon)).value_or(0));
    const std::string_view field = colon == packed.npos ? packed : packed.substr(colon + 1, size);
    packed = packed.substr(static_cast<std::size_t>(field.end() - packed.begin()));
    return std::string(field);
}

} // namespace

fs::path userCacheFolder(const char* name) {
    const Environment environment = currentEnvironment();
    fs::path base = variableOf(environment, "XDG_CACHE_HOME");
    if (!base.is_absolute())
        base = fs::path(variableOf(environment, "HOME")) / ".cache";
    // Never a relative path, which might lie in the repository.
    return (base.is_absolute() ? base : "/" / base) / "cutlist" / name;
}

fs::path RenderCache::entryOf(const std::string& fingerprint) const {
    return m_folder / (Fingerprint().add(version()).add(fingerprint).finish() + entryExtension);
}

std::optional<Rendered> RenderCache::find(const std::string& fingerprint) const {
    std::string entry;
    try {
        entry = readFile(entryOf(fingerprint).string(), std::size_t{1} << 30);
    } catch (const InputError&) {
        return std::nullopt;
    }
    if (!cipherEntry(entry, fingerprint, false))
        return std::nullopt;
    Rendered rendered;
    for (std::string_view rest = std::string_view(entry).substr(nonceBytes + tagBytes); !rest.empty();) {
        if (takeField(rest) == "object")
            rendered.objects.push_back({takeField(rest), takeField(rest)});
        else
            rendered.omissions.push_back({takeField(rest), takeField(rest), takeField(rest),
                                          static_cast<int>(parseInteger(takeField(rest)).value_or(0))});
    }
    return rendered;
}

void RenderCache::keep(const std::string& fingerprint, const Rendered& rendered) const {
    std::string entry(nonceBytes + tagBytes, '\0');
    for (const RenderedObject& object : rendered.objects)
        packFields(entry, {"object", object.text, object.file});
    for (const Omission& omission : rendered.omissions)
        packFields(entry, {"omission", omission.reason, omission.remedy, omission.file, std::to_string(omission.line)});
    try {
        makeFolder(m_folder.string(), FileAccess::Private);
        std::call_once(m_swept, [this] { removeOldEntries(); });
        if (cipherEntry(entry, fingerprint, true))
            writeFile(entryOf(fingerprint).string(), entry, FileAccess::Private);
    } catch (const InputError&) {
        return; // It will be rendered again.
    }
}

void RenderCache::removeOldEntries() const {
    const auto oldest = fs::file_time_type::clock::now() - entryLife;
    std::error_code error;
    for (fs::directory_iterator entry(m_folder, error), end; !error && entry != end; entry.increment(error))
        if (std::error_code ignored;
            entry->path().extension() == entryExtension && entry->last_write_time(ignored) < oldest)
            fs::remove(entry->path(), ignored);
}

} // namespace cutlist
