#pragma once

#include "formats/reading/duplicates.h"
#include "formats/reading/unknown_kinds.h"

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
        Stamp stamp;
        bool replacesLive = false; ///< A cluster's copy of it was read just before it.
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
    /// When all objects are read, has readers see the one of each name that counts last. Under `bare` that is the last
    /// of the input.
    void settleDuplicates(const Overrides& overrides, Reading& reading);
    /// Reads the objects that the Scenario maps, and lists the others of kinds without a reader.
    void settleUnknownKinds(Reading& reading);

    /// The object of each name that counts, of the kinds that have a reader.
    const Register& objects() const { return m_objects; }
    /// Pods, in input order.
    const std::vector<const Register::value_type*>& pods() const { return m_pods; }
    const Object* findKept(const ObjectId& id) const;
    /// The cluster's copy that an object replaced, or null.
    const Value* findLive(const ObjectId& id) const;

private:
    void takeObject(DigestedObject& object, const std::string& file, int lineShift, Reading& reading);
    bool read(const Copy& copy, Reading& reading);
    bool givesWay(const DigestedObject& object, const Entry& entry, Reading& reading);

    std::set<std::string> m_files;
    Register m_objects;
    std::vector<const Register::value_type*> m_pods;
    std::map<ObjectId, Object> m_kept;
    std::map<ObjectId, std::vector<Copy>> m_copies; ///< But for objects that a dump has by the thousand.
    Precedence m_precedence;
    std::vector<Copy> m_unknown;
    int m_count = 0;
    std::size_t m_strays = 0;
};

} // namespace cutlist
