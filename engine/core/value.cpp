#include "core/value.h"

#include <fmt/core.h>

#include <algorithm>

namespace cutlist {
namespace {

const Value& null() {
    static const Value nothing;
    return nothing;
}

const Value* child(const Value& parent, const PathStep& step) {
    if (const auto* key = std::get_if<std::string>(&step))
        return parent.find(*key);
    const auto index = static_cast<std::size_t>(std::get<int>(step));
    return index < parent.items().size() ? &parent.items()[index] : nullptr;
}

} // namespace

Value::Value(std::string text) : Value(Type::String, std::move(text)) {}
Value::Value(const char* text) : Value(Type::String, text) {}
Value::Value(bool flag) : Value(Type::Bool, flag ? "true" : "false") {}
Value::Value(int number) : Value(Type::Number, std::to_string(number)) {}
Value::Value(std::int64_t number) : Value(Type::Number, std::to_string(number)) {}
Value::Value(double number) : Value(Type::Number, fmt::format("{}", number)) {}
Value::Value(Type type, std::string text) : m_type(type), m_text(std::move(text)) {}

Value Value::list(std::vector<Value> items) {
    Value list(Type::List, {});
    list.m_items = std::move(items);
    return list;
}

Value Value::list() {
    return {Type::List, {}};
}

Value Value::strings(const std::vector<std::string>& texts) {
    return list({texts.begin(), texts.end()});
}

Value Value::map(std::initializer_list<Member> members) {
    Value result = map();
    result.m_members = members;
    return result;
}

Value Value::map() {
    return {Type::Map, {}};
}

const Value* Value::find(std::string_view key) const {
    for (const Member& member : m_members)
        if (member.key == key)
            return &member.value;
    return nullptr;
}

const Value& Value::operator[](std::string_view key) const {
    const Value* found = find(key);
    return found ? *found : null();
}

const Value& Value::at(const Path& path) const {
    const Value* value = this;
    for (const PathStep& step : path)
        if (value = child(*value, step); !value)
            return null();
    return *value;
}

Value& Value::ensure(const Path& path) {
    Value* value = this;
    for (const PathStep& step : path) {
        if (const Value* existing = child(*value, step)) {
            value = const_cast<Value*>(existing);
        } else if (const auto* key = std::get_if<std::string>(&step)) {
            value->set(*key, {});
            value = &value->m_members.back().value;
        } else {
            value->append({});
            value = &value->m_items.back();
        }
    }
    return *value;
}

void Value::set(std::string key, Value value) {
    if (!isMap())
        *this = map();
    if (const Value* existing = find(key))
        *const_cast<Value*>(existing) = std::move(value);
    else
        m_members.push_back({std::move(key), std::move(value)});
}

void Value::append(Value item) {
    if (!isList())
        *this = list();
    m_items.push_back(std::move(item));
}

bool Value::remove(const Path& path) {
    if (path.empty())
        return false;
    const Path above(path.begin(), path.end() - 1);
    if (!child(at(above), path.back()))
        return false;
    Value& parent = ensure(above);
    if (const auto* key = std::get_if<std::string>(&path.back()))
        std::erase_if(parent.m_members, [&](const Member& member) { return member.key == *key; });
    else
        parent.m_items.erase(parent.m_items.begin() + std::get<int>(path.back()));
    return true;
}

bool Value::operator==(const Value& other) const {
    // Keys mostly come in the same order, and then none is searched for.
    const auto agrees = [&](const Member& member, const Member& beside) {
        const Value* theirs = beside.key == member.key ? &beside.value : other.find(member.key);
        return theirs && *theirs == member.value;
    };
    return m_type == other.m_type && m_text == other.m_text && m_items == other.m_items &&
           std::ranges::equal(m_members, other.m_members, agrees);
}

Path operator/(Path path, PathStep step) {
    path.push_back(std::move(step));
    return path;
}

std::string toString(const Path& path) {
    std::string text;
    for (const PathStep& step : path) {
        if (const auto* key = std::get_if<std::string>(&step))
            text += (text.empty() ? "" : ".") + *key;
        else
            text += fmt::format("[{}]", std::get<int>(step));
    }
    return text;
}

} // namespace cutlist
