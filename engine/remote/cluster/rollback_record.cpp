#include "remote/cluster/rollback_record.h"

#include "core/files.h"
#include "core/installation.h"
#include "core/text.h"
#include "formats/export/objects.h"
#include "formats/text/yaml_writer.h"
#include "remote/cluster/access.h"
#include "remote/json.h"

#include <fmt/core.h>

#include <filesystem>

namespace cutlist {
namespace {

namespace fs = std::filesystem;

constexpr int formatVersion = 1;

} // namespace

std::string defaultRollbackFolder() {
    return (fs::path(userDataFolder()) / "rollback").string();
}

std::string rollbackRecordPath(const std::string& folder, const ClusterAccess& access) {
    const std::string cluster = fmt::format("{}\n{}", access.server, trim(access.tls.authority));
    return (fs::path(folder) / (shortDigest(cluster) + ".json")).string();
}

RollbackRecord loadRollbackRecord(const std::string& path) {
    if (std::error_code error; !fs::exists(path, error) && !error)
        return {};
    const Value file = parseJsonObject(readFile(path));
    const auto version = parseInteger(file["formatVersion"].text());
    if (version > formatVersion)
        throw InputError({path},
                         fmt::format("this rollback record has format version {}, and this Cutlist reads only {}",
                                     *version, formatVersion),
                         "use the newer Cutlist that wrote it, or move the file away");
    if (version != formatVersion || !file["objects"].isList())
        throw InputError({path}, "this rollback record is damaged", "move the file away");
    RollbackRecord record{file["server"].text(), file["saved"].text(), file["finished"].isTrue()};
    for (const Value& object : file["objects"].items())
        record.objects.push_back({{object["kind"].text(), object["namespace"].text(), object["name"].text()},
                                  object["uid"].text(),
                                  object["previous"],
                                  object["owners"],
                                  object["written"]});
    return record;
}

void saveRollbackRecord(const std::string& path, const RollbackRecord& record) {
    Value objects = Value::list();
    for (const RollbackRecord::Object& object : record.objects)
        objects.append(Value::map({{"kind", object.id.kind},
                                   {"namespace", object.id.ns},
                                   {"name", object.id.name},
                                   {"uid", object.uid},
                                   {"previous", object.previous},
                                   {"owners", object.owners},
                                   {"written", object.written}}));
    const Value file = Value::map({{"formatVersion", formatVersion},
                                   {"server", record.server},
                                   {"saved", record.saved},
                                   {"finished", record.finished},
                                   {"objects", objects}});
    makeFolder(fs::path(path).parent_path().string(), FileAccess::Private);
    writeFile(path, writeJson(file) + "\n", FileAccess::Private);
}

} // namespace cutlist
