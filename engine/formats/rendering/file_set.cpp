#include "formats/rendering/file_set.h"

#include "formats/input/loader.h"
#include "formats/rendering/fingerprint.h"
#include "formats/rendering/limits.h"

#include <fstream>
#include <set>

namespace cutlist {

void FileSet::put(const std::string& name, std::string bytes, std::string source) {
    m_bytes += bytes.size();
    if (m_bytes > limit::renderInputBytes || m_files.size() >= limit::renderInputFiles)
        throw InputError({}, "it takes in more than 512 MiB, or more than 50,000 files", "split it");
    m_files[name] = {std::move(bytes), std::move(source)};
}

const FileSet::File* FileSet::find(const std::string& name) const {
    const auto found = m_files.find(name);
    return found == m_files.end() ? nullptr : &found->second;
}

std::vector<std::string> FileSet::sources() const {
    std::set<std::string> names;
    for (const auto& [name, file] : m_files)
        if (!file.source.empty())
            names.insert(file.source);
    return {names.begin(), names.end()};
}

std::string FileSet::fingerprint() const {
    Fingerprint all;
    for (const auto& [name, file] : m_files)
        all.add(name).add(file.source).add(file.bytes);
    return all.finish();
}

void FileSet::writeTo(const std::filesystem::path& folder) const {
    for (const auto& [name, file] : m_files) {
        const std::filesystem::path path = folder / name;
        std::error_code error;
        create_directories(path.parent_path(), error);
        // Not writeFile, which waits for the disk.
        if (!(std::ofstream(path, std::ios::binary) << file.bytes << std::flush))
            throw InputError({}, "cannot write a temporary copy of " + name, "make room in TMPDIR");
    }
}

std::vector<Value> documentsOf(const std::string& name, std::string bytes) {
    return loadDocuments(decodeSource(name, std::move(bytes)));
}

Value firstDocumentOf(const std::string& name, std::string bytes) {
    std::vector<Value> documents = documentsOf(name, std::move(bytes));
    return documents.empty() ? Value() : std::move(documents.front());
}

} // namespace cutlist
