#pragma once

#include "formats/reading/digest.h"

#include <set>

namespace cutlist {

struct ObjectIdHash {
    std::size_t operator()(const ObjectId& id) const {
        return std::hash<std::string>()(id.name) * 31 + std::hash<std::string>()(id.ns) + id.kind.size();
    }
};

/// Hands each object to its reader, and keeps the register of what was met. It is a state of the Reading.
class Intake {
public:
    struct Entry {
        ObjectId owner;
        const std::string* file = nullptr;
        int line = 0;
        int order = 0;
        // Of a Pod that has not finished:
        PodSpecPtr spec;
        std::string nodeName;
        std::int64_t created = 0;
        bool daemon = false;

        Location location() const { return {*file, line}; }
    };
    using Register = std::unordered_map<ObjectId, Entry, ObjectIdHash>;

    /// Takes what a piece holds, which now starts at `line`.
    void take(Digest& digest, const std::string& path, int line, Reading& reading);
    /// For when all objects are read.
    void reportUnknownKinds(Reading& reading);

    /// The latest object of each name, but for kinds that are known not to matter.
    const Register& objects() const { return m_objects; }
    /// Pods, in input order.
    const std::vector<const Register::value_type*>& pods() const { return m_pods; }
    const Object* findKept(const ObjectId& id) const;

private:
    void takeObject(DigestedObject& object, const std::string& file, int lineShift, Reading& reading);
    bool read(const DigestedObject& digested, const Object& object, Reading& reading);
    Register::value_type& enter(const ObjectId& id, Entry entry, Findings& findings);

    std::set<std::string> m_files;
    Register m_objects;
    std::vector<const Register::value_type*> m_pods;
    std::map<ObjectId, Object> m_kept;

    std::vector<std::pair<ObjectId, std::string>> m_unknown; ///< With their apiVersion.
    int m_count = 0;
    std::size_t m_strays = 0;
};

} // namespace cutlist
