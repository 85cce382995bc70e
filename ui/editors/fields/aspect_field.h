#pragma once

#include "editors/fields/field.h"

#include <functional>

namespace cutlist::ui {

/// Shows one aspect of a larger value in an input of its own.
class AspectField : public Field {
public:
    /// `write` gets null when the input is cleared.
    AspectField(Field* input, std::function<Value(const Value&)> read, std::function<void(Value&, const Value&)> write);

    void display(const Value& whole) override;
    void setName(const QString& name) override;
    /// What it shows has fields of its own elsewhere in the form.
    bool reveal(const Path&) override { return false; }

private:
    Field* m_input;
    std::function<Value(const Value&)> m_read;
    Value m_whole;
};

} // namespace cutlist::ui
