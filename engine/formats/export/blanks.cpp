#include "formats/export/blanks.h"

#include "core/text.h"
#include "formats/export/objects.h"
#include "formats/text/placeholders.h"

#include <array>

namespace cutlist {
namespace {

class Filler {
public:
    Filler(ExportedObject& object, const Labels& answers) : m_object(object), m_answers(answers) {}

    std::vector<Blank> fill() {
        if (m_object.id.kind == "EC2NodeClass")
            addRequiredFields();
        Path path;
        replaceWithin(m_object.value, path);
        m_object.id.name = m_object.value["metadata"]["name"].text();
        return std::move(m_blanks);
    }

private:
    /// `wrap` puts an answer into the shape of the field.
    template <typename Wrap>
    void require(const char* field, const char* name, const char* meaning, Wrap wrap) {
        const Value& present = m_object.value["spec"][field];
        if (!present.text().empty() || !present.items().empty())
            return;
        if (const std::string answer(valueOf(m_answers, name)); !answer.empty())
            m_object.value.ensure({"spec", field}) = wrap(answer);
        else
            m_blanks.push_back({name, meaning, m_object.id, std::string("spec.") + field, m_object.location, false});
    }

    void addRequiredFields() {
        const auto term = [](const char* key, Value value) {
            return Value::list({Value::map({{key, std::move(value)}})});
        };
        if (m_object.value["spec"]["instanceProfile"].isNull())
            require("role", "role", "the IAM role of the nodes", [](const std::string& role) { return role; });
        for (const char* field : {"subnetSelectorTerms", "securityGroupSelectorTerms"})
            require(field, "discovery", "the karpenter.sh/discovery tag of the subnets and security groups",
                    [&](const std::string& tag) {
                        return term("tags", Value::map({{"karpenter.sh/discovery", tag}}));
                    });
        require("amiSelectorTerms", "ami", "an AMI's id, or an alias such as al2023@latest",
                [&](const std::string& ami) { return term(ami.starts_with("ami-") ? "id" : "alias", ami); });
    }

    std::string replace(std::string text, const Path& path, int line) {
        // A script has variables and angle brackets of its own, so it gets answers but raises no questions.
        const bool script = path == Path{"spec", "userData"} || (path.size() > 1 && path[1] == PathStep("annotations"));
        const std::vector<Placeholder> found = findPlaceholders(text);
        for (auto each = found.rbegin(); each != found.rend(); ++each) {
            if (const std::string_view answer = valueOf(m_answers, each->name); !answer.empty())
                text.replace(each->begin, each->end - each->begin, answer);
            else if (!script)
                m_blanks.push_back({each->name,
                                    "the value of " + text.substr(each->begin, each->end - each->begin),
                                    m_object.id,
                                    toString(path),
                                    {m_object.location.file, line > 0 ? line : m_object.location.line},
                                    true});
        }
        return text;
    }

    void replaceWithin(Value& value, Path& path) {
        if (value.type() == Value::Type::String)
            value = replace(value.text(), path, value.span.line);
        int index = 0;
        for (Value& item : value.items()) {
            path.emplace_back(index++);
            replaceWithin(item, path);
            path.pop_back();
        }
        for (Value::Member& member : value.members()) {
            member.key = replace(member.key, path, member.keySpan.line);
            path.emplace_back(member.key);
            replaceWithin(member.value, path);
            path.pop_back();
        }
    }

    ExportedObject& m_object;
    const Labels& m_answers;
    std::vector<Blank> m_blanks;
};

} // namespace

std::vector<Blank> fillBlanks(ExportedObject& object, const Labels& answers) {
    return Filler(object, answers).fill();
}

} // namespace cutlist
