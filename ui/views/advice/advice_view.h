#pragma once

#include "views/search_view.h"

namespace cutlist {
struct Advice;
}

namespace cutlist::ui {

class Page;

/// NodePool edits that run the same pods for less, and how much is left to gain.
class AdviceView : public SearchView {
    Q_OBJECT

public:
    explicit AdviceView(Context& context, QWidget* parent = nullptr);

protected:
    void refresh(const SnapshotPtr& snapshot) override;

private:
    struct Result;

    void showAdvice(const Result& result);
    void addGauge(const Advice& advice);

    Page* m_page;
};

} // namespace cutlist::ui
