#include "formats/rendering/fence.h"

#include "core/among.h"
#include "core/files.h"
#include "core/finding.h"
#include "core/wording.h"
#include "formats/rendering/limits.h"

#include <algorithm>

namespace cutlist {

namespace fs = std::filesystem;

Fence::Fence(const fs::path& top) {
    std::error_code error;
    m_top = fs::canonical(top.empty() ? "." : top, error);
}

bool Fence::holds(const fs::path& real) const {
    return !m_top.empty() && std::ranges::mismatch(m_top, real).in1 == m_top.end();
}

fs::path Fence::resolve(const fs::path& path) const {
    std::error_code error;
    fs::path real = fs::canonical(path.empty() ? "." : path, error);
    if (!error && holds(real))
        return real;
    // One message for all that is outside, so that a repository cannot learn which files exist there.
    const std::string name = fs::absolute(path).lexically_normal().lexically_relative(m_top).generic_string();
    if (lacks(path))
        throw InputError({}, name + " does not exist", "add it, or mend the path");
    throw InputError({}, name + " does not lead to a file within the repository",
                     "move what it names into the repository");
}

bool Fence::lacks(const fs::path& path) const {
    std::error_code error;
    return holds(fs::weakly_canonical(fs::absolute(path), error)) && !fs::exists(fs::symlink_status(path, error));
}

std::string Fence::nameOf(const fs::path& real) const {
    const std::string whole = real.generic_string();
    const std::size_t start = whole.find_first_not_of('/', m_top.generic_string().size());
    return start == whole.npos ? "" : whole.substr(start);
}

std::string Fence::read(const fs::path& real) const {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(real, error);
    if (error)
        throw InputError({}, nameOf(real) + " is not an ordinary file", "name a file");
    if (size > limit::renderFileBytes)
        throw InputError({}, nameOf(real) + " is larger than 64 MiB", "split it, or move it elsewhere");
    return readFile(real.string(), limit::renderFileBytes);
}

std::vector<Fence::File> Fence::filesUnder(const fs::path& folder, Strays strays) const {
    struct Waiting {
        std::string prefix;
        std::vector<fs::path> trail; ///< The real folders on the way to it, ending in itself.
    };
    std::vector<File> files;
    std::size_t seen = 0;
    for (std::vector<Waiting> waiting{{"", {folder}}}; !waiting.empty();) {
        const Waiting next = std::move(waiting.back());
        waiting.pop_back();
        for (const fs::directory_entry& entry : fs::directory_iterator(next.trail.back())) {
            const std::string name = entry.path().filename().string();
            if (isAmong(name, {".git", ".terraform", ".terragrunt-cache"}))
                continue;
            if (++seen > limit::renderInputFiles)
                throw InputError({}, "it has more than " + sayCount(limit::renderInputFiles, "file"),
                                 "give it a folder of its own");
            fs::path real = entry.path();
            try {
                if (entry.is_symlink())
                    real = resolve(real);
                if (std::ranges::find(next.trail, real) != next.trail.end())
                    throw InputError({}, nameOf(entry.path()) + " links to a folder that holds it", "remove the link");
            } catch (const InputError&) {
                if (strays == Strays::Refuse)
                    throw;
                continue;
            }
            if (entry.is_directory()) {
                waiting.push_back({next.prefix + name + "/", next.trail});
                waiting.back().trail.push_back(std::move(real));
            } else if (entry.is_regular_file()) {
                files.push_back({next.prefix + name, std::move(real)});
            }
        }
    }
    std::ranges::sort(files, {}, &File::name);
    return files;
}

} // namespace cutlist
