#pragma once

#include "editors/fields/inputs.h"

namespace cutlist::ui {

class SuggestingEdit;

/// The field behind every typed value.
class TextInput : public Field {
public:
    struct Options {
        TextFormat format;
        QString placeholder;
        Suggestions suggestions;
        bool several = false;
        bool required = false;
        bool deferred = false; ///< Applies the text when the user leaves it, not at each key.
    };

    explicit TextInput(Options options);

    void display(const Value& value) override;
    bool reveal(const Path& path) override;

private:
    void submit();
    void finish();
    void markInvalid(bool invalid);

    Options m_options;
    Value m_value;
    Value m_beforeTyping;
    bool m_typing = false;
    SuggestingEdit* m_edit;
    QAction* m_problem = nullptr;
};

/// Any text.
TextFormat plainText();

} // namespace cutlist::ui
