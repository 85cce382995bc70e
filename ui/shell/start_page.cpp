#include "shell/start_page.h"

#include "formats/examples.h"
#include "shell/preferences.h"
#include "theme/controls.h"
#include "theme/label.h"
#include "theme/style.h"
#include "theme/text.h"

#include <QBoxLayout>
#include <QDir>
#include <QGridLayout>
#include <QPainter>
#include <QPushButton>

namespace cutlist::ui {
namespace {

/// A project to open: a title over a line or two of explanation.
class Tile : public QAbstractButton {
public:
    enum class Look : std::uint8_t { Card, Line };

    Tile(Look look, Icon glyph, const QString& title, const QString& detail)
        : m_card(look == Look::Card), m_glyph(glyph) {
        setAccessibleName(title);
        setAccessibleDescription(detail);
        setToolTip(m_card ? QString() : plainTooltip(detail));
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override {
        return {220, fontMetrics().lineSpacing() * (m_card ? 4 : 2) + 2 * padding() + space::tight};
    }

protected:
    void paintEvent(QPaintEvent*) override {
        const Colors& colors = colorsOf(this);
        const bool focused = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
        QPainter painter(this);
        const QColor edge = focused || (m_card && underMouse()) ? colors.accent : m_card ? colors.border : QColor();
        paintPanel(painter, rect(), m_card ? colors.background : underMouse() ? colors.hover : QColor(), edge, 8);

        const int line = fontMetrics().lineSpacing();
        const int side = m_card ? 22 : 16;
        QRect text = rect().adjusted(padding(), padding(), -padding(), -padding());
        paintIcon(painter, QRect(text.left(), text.top() + (line - side) / 2, side, side), m_glyph,
                  m_card ? colors.accent : colors.muted);
        text.setLeft(text.left() + side + space::medium);
        painter.setFont(fontFor(m_card ? TextRole::Strong : TextRole::Body));
        painter.setPen(colors.text);
        painter.drawText(text, Qt::AlignTop,
                         painter.fontMetrics().elidedText(accessibleName(), Qt::ElideRight, text.width()));
        text.setTop(text.top() + line + (m_card ? space::tight : 1));
        painter.setFont(fontFor(m_card ? TextRole::Body : TextRole::Caption));
        painter.setPen(colors.muted);
        const auto cut = accessibleDescription().contains(' ') ? Qt::ElideRight : Qt::ElideMiddle;
        if (m_card)
            painter.drawText(text.adjusted(0, 0, 0, padding()), Qt::TextWordWrap, accessibleDescription());
        else
            painter.drawText(text, Qt::TextDontClip,
                             painter.fontMetrics().elidedText(accessibleDescription(), cut, text.width()));
    }

private:
    int padding() const { return m_card ? space::large : space::small - 2; }

    bool m_card;
    Icon m_glyph;
};

Label* makeHeading(const QString& text) {
    return new Label(text, TextRole::Strong, Tone::Muted);
}

} // namespace

StartPage::StartPage(const Preferences& preferences, QWidget* parent)
    : QScrollArea(parent), m_preferences(preferences), m_recent(new QVBoxLayout) {
    auto* column = new QWidget;
    column->setMaximumWidth(1040);
    auto* rows = new QVBoxLayout(column);
    rows->setSpacing(space::huge);
    rows->addLayout(makeTitle());
    rows->addLayout(makeButtons());

    auto* recent = new QVBoxLayout;
    recent->setSpacing(space::small);
    recent->addWidget(makeHeading(tr("Recent")));
    recent->addLayout(m_recent);
    recent->addStretch();
    m_recent->setSpacing(0);
    auto* lists = new QHBoxLayout;
    lists->addLayout(makeExamples(), 5);
    lists->addSpacing(space::medium);
    lists->addLayout(recent, 2);
    rows->addLayout(lists);

    auto* page = new QWidget;
    auto* centre = new QGridLayout(page);
    centre->addWidget(column, 1, 1);
    centre->setRowStretch(0, 2);
    centre->setRowStretch(2, 3);
    for (const auto& [index, stretch] : {std::pair(0, 1), {1, 100}, {2, 1}})
        centre->setColumnStretch(index, stretch);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);

    connect(&preferences, &Preferences::recentProjectsChanged, this, &StartPage::listRecent, Qt::QueuedConnection);
    listRecent();
}

QBoxLayout* StartPage::makeTitle() {
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/cutlist.svg").pixmap(QSize(56, 56), devicePixelRatioF()));
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(new Label(tr("Cutlist"), TextRole::Figure));
    words->addWidget(new Label(tr("Which nodes will Karpenter launch for your workloads, and what will they cost?"),
                               TextRole::Body, Tone::Muted));
    auto* title = new QHBoxLayout;
    title->setSpacing(space::large);
    title->addWidget(logo);
    title->addLayout(words, 1);
    return title;
}

QBoxLayout* StartPage::makeButtons() {
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(space::small);
    const auto add = [&](const QString& text, void (StartPage::*signal)()) {
        auto* button = new QPushButton(text);
        connect(button, &QPushButton::clicked, this, signal);
        buttons->addWidget(button);
        return button;
    };
    QPushButton* first = add(tr("New project"), &StartPage::newRequested);
    makePrimary(first);
    setFocusProxy(first);
    add(tr("Open files…"), &StartPage::openFilesRequested);
    add(tr("Open folder…"), &StartPage::openFolderRequested);
    add(tr("Import a cluster…"), &StartPage::importRequested);
    buttons->addSpacing(space::small);
    buttons->addWidget(new Label(tr("or drop manifests on this window"), TextRole::Body, Tone::Muted), 1);
    return buttons;
}

QBoxLayout* StartPage::makeExamples() {
    auto* cards = new QGridLayout;
    auto* lines = new QGridLayout;
    cards->setSpacing(space::medium);
    lines->setHorizontalSpacing(space::medium);
    lines->setVerticalSpacing(0);
    for (const Example& example : listExamples()) {
        const QString name = qs(example.name);
        const Icon glyph = !example.featured           ? Icon::File
                           : name.contains("cluster")  ? Icon::Cluster
                           : name.contains("fallback") ? Icon::Fallback
                           : name.contains("batch")    ? Icon::Clock
                                                       : Icon::Workload;
        auto* tile = new Tile(example.featured ? Tile::Look::Card : Tile::Look::Line, glyph, qs(example.title),
                              qs(example.question));
        connect(tile, &Tile::clicked, this, [this, path = qs(example.path)] { emit chosen({path}); });
        QGridLayout* grid = example.featured ? cards : lines;
        grid->addWidget(tile, grid->count() / 2, grid->count() % 2);
    }
    auto* examples = new QVBoxLayout;
    examples->setSpacing(space::small);
    examples->addWidget(makeHeading(tr("Examples")));
    examples->addLayout(cards);
    examples->addSpacing(space::tight);
    examples->addLayout(lines);
    examples->addStretch();
    return examples;
}

void StartPage::listRecent() {
    while (QLayoutItem* item = m_recent->takeAt(0)) {
        delete item->widget();
        delete item;
    }
    for (const QStringList& paths : m_preferences.recentProjects()) {
        const QFileInfo first(paths.front());
        auto* tile = new Tile(Tile::Look::Line, first.suffix().isEmpty() ? Icon::Folder : Icon::File,
                              nameOfPaths(paths), QDir::toNativeSeparators(first.path()));
        connect(tile, &Tile::clicked, this, [this, paths] { emit chosen(paths); });
        m_recent->addWidget(tile);
    }
    if (m_recent->isEmpty())
        m_recent->addWidget(new Label(tr("Projects that you open will be here."), TextRole::Body, Tone::Muted));
}

} // namespace cutlist::ui
