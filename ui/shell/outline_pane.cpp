#include "shell/outline_pane.h"

#include "shell/object_actions.h"
#include "theme/controls.h"
#include "theme/style.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace cutlist::ui {
namespace {

constexpr int glyphSide = 16;
/// The part of a heading, at its right, that adds to it.
constexpr int plusWidth = 32;

/// Paints its own rows: headings with a plus, and objects with a word from the plan at their right.
class OutlineTree : public QTreeView {
public:
    std::function<bool(const QModelIndex&)> canAdd;
    std::function<void(const QModelIndex&, bool onPlus)> headingClicked;

    OutlineTree() {
        setHeaderHidden(true);
        setUniformRowHeights(true);
        setRootIsDecorated(false);
        setIndentation(0);
        setFrameShape(NoFrame);
        setExpandsOnDoubleClick(false);
        setMouseTracking(true);
        setItemDelegate(new RowSize(this));
        viewport()->setBackgroundRole(QPalette::Window);
    }

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Colors& colors = colorsOf(this);
        const QRect row(space::tight + 2, option.rect.top(), viewport()->width() - 2 * (space::tight + 2),
                        option.rect.height());
        const bool heading = !index.parent().isValid();
        const bool hovered = underMouse() && row.contains(viewport()->mapFromGlobal(QCursor::pos()));
        const bool focused =
            hasFocus() && index == currentIndex() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
        const QColor fill = !heading && selectionModel()->isSelected(index) ? colors.selection
                            : hovered                                       ? colors.hover
                                                                            : QColor();
        painter->save();
        paintPanel(*painter, row, fill, focused ? colors.accent : QColor());
        if (heading)
            drawHeading(*painter, row, index, hovered);
        else
            drawObject(*painter, row, index);
        painter->restore();
    }

    void mousePressEvent(QMouseEvent* event) override {
        const QModelIndex index = indexAt(event->pos());
        if (event->button() == Qt::LeftButton && index.isValid() && !index.parent().isValid())
            headingClicked(index, event->pos().x() > viewport()->width() - plusWidth);
        else
            QTreeView::mousePressEvent(event);
    }

private:
    struct RowSize : QStyledItemDelegate {
        using QStyledItemDelegate::QStyledItemDelegate;
        QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
            return {0, option.fontMetrics.height() + space::medium};
        }
    };

    static QRect glyphAt(int left, const QRect& row, int side = glyphSide) {
        return {left, row.center().y() - side / 2 + 1, side, side};
    }

    void drawHeading(QPainter& painter, const QRect& row, const QModelIndex& index, bool hovered) const {
        const Colors& colors = colorsOf(this);
        const int count = model()->rowCount(index);
        if (count > 0)
            paintIcon(painter, glyphAt(row.left() + 2, row, 12),
                      isExpanded(index) ? Icon::ChevronDown : Icon::ChevronRight, colors.muted);
        painter.setFont(fontFor(TextRole::Section));
        painter.setPen(colors.muted);
        const QString title = index.data().toString();
        painter.drawText(row.adjusted(18, 0, 0, 0), Qt::AlignVCenter,
                         count > 9 || (count > 0 && !isExpanded(index)) ? tr("%1  %L2").arg(title).arg(count) : title);
        if (canAdd(index))
            paintIcon(painter, glyphAt(row.right() - 19, row, 14), Icon::Add, hovered ? colors.accent : colors.muted);
    }

    void drawObject(QPainter& painter, const QRect& row, const QModelIndex& index) const {
        const Colors& colors = colorsOf(this);
        index.data(Qt::DecorationRole).value<QIcon>().paint(&painter, glyphAt(row.left() + 17, row));
        QRect text = row.adjusted(17 + glyphSide + 6, 0, -6, 0);
        const QString name = index.data().toString();
        const auto tone = static_cast<Tone>(index.data(OutlineModel::DetailToneRole).toInt());
        const QString detail = index.data(OutlineModel::DetailRole).toString();

        // The name comes first, unless the detail is bad news.
        painter.setFont(fontFor(TextRole::Caption));
        const int detailWidth = painter.fontMetrics().horizontalAdvance(detail) + 6;
        if (tone == Tone::Error || fontMetrics().horizontalAdvance(name) + detailWidth <= text.width()) {
            painter.setPen(colors.of(tone));
            painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, detail);
            text.setRight(text.right() - detailWidth);
        }
        painter.setFont(font());
        painter.setPen(colors.text);
        painter.drawText(text, Qt::AlignVCenter, fontMetrics().elidedText(name, Qt::ElideMiddle, text.width() + 1));
    }
};

} // namespace

OutlinePane::OutlinePane(Context& context, const ObjectActions& actions, QWidget* parent)
    : QWidget(parent), m_context(context), m_actions(actions), m_model(new OutlineModel(context, this)),
      m_filter(makeSearchField(tr("Filter"))) {
    auto* tree = new OutlineTree;
    tree->canAdd = [this](const QModelIndex& heading) {
        return std::ranges::any_of(m_actions.adders(m_model->groupAt(heading)), &QAction::isEnabled);
    };
    tree->headingClicked = [this](const QModelIndex& heading, bool onPlus) { clickHeading(heading, onPlus); };
    m_tree = tree;
    m_tree->setModel(m_model);
    m_tree->setAccessibleName(tr("Outline"));
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->addAction(actions.remove());
    m_filter->setAccessibleName(tr("Filter the outline"));
    setFocusProxy(m_tree);

    auto* add = new QPushButton(tr("Add"));
    add->setMenu(new QMenu(add));
    actions.fillAddMenu(add->menu());
    auto* tools = new QHBoxLayout;
    tools->setContentsMargins(space::small, space::small, space::small, space::tight);
    tools->setSpacing(space::small - 2);
    tools->addWidget(m_filter, 1);
    tools->addWidget(add);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(tools);
    layout->addWidget(m_tree);

    connect(m_filter, &QLineEdit::textChanged, m_model, &OutlineModel::setFilter);
    connect(m_filter, &QLineEdit::returnPressed, this, [this] {
        m_tree->setCurrentIndex(m_model->index(0, 0, m_model->index(0, 0)));
        m_tree->setFocus();
    });
    connect(m_model, &OutlineModel::modelAboutToBeReset, this,
            [this] { m_scroll = m_tree->verticalScrollBar()->value(); });
    connect(m_model, &OutlineModel::modelReset, this, &OutlinePane::restore);
    connect(m_tree, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { m_folded.erase(m_model->groupAt(index)); });
    connect(m_tree, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { m_folded.insert(m_model->groupAt(index)); });
    const auto choose = [this](const QModelIndex& index) {
        if (!m_following && index.parent().isValid())
            m_context.selection().selectObject(m_model->objectAt(index));
    };
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentChanged, this, choose);
    connect(m_tree, &QTreeView::clicked, this, choose);
    connect(m_tree, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (index.parent().isValid())
            m_context.selection().reveal(m_model->objectAt(index));
    });
    connect(m_tree, &QWidget::customContextMenuRequested, this, &OutlinePane::showMenu);
    connect(&context.selection(), &Selection::changed, this, &OutlinePane::followSelection);
    connect(&context.document(), &Document::replaced, m_filter, &QLineEdit::clear);
}

void OutlinePane::focusFilter() {
    m_filter->setFocus();
    m_filter->selectAll();
}

void OutlinePane::restore() {
    {
        const QSignalBlocker quiet(m_tree);
        for (int row = 0; row < m_model->rowCount(); ++row)
            if (const QModelIndex heading = m_model->index(row, 0);
                !m_filter->text().isEmpty() || !m_folded.contains(m_model->groupAt(heading)))
                m_tree->expand(heading);
    }
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(m_scroll);
    followSelection();
}

void OutlinePane::followSelection() {
    const QScopedValueRollback following(m_following, true);
    const QModelIndex index = m_model->indexOf(m_context.selection().object());
    m_tree->setCurrentIndex(index);
    if (!index.isValid())
        m_tree->clearSelection();
}

void OutlinePane::clickHeading(const QModelIndex& heading, bool onPlus) {
    const QList<QAction*> adders = m_actions.adders(m_model->groupAt(heading));
    if (adders.isEmpty() || !(onPlus || m_model->rowCount(heading) == 0))
        m_tree->setExpanded(heading, !m_tree->isExpanded(heading));
    else if (adders.size() == 1)
        adders.front()->trigger();
    else
        showMenu(m_tree->visualRect(heading).bottomRight() - QPoint(plusWidth, 1));
}

void OutlinePane::showMenu(const QPoint& at) {
    const QModelIndex index = m_tree->indexAt(at);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (index.parent().isValid())
        menu->addActions({m_actions.duplicate(), m_actions.rename(), m_actions.remove()});
    else if (index.isValid())
        menu->addActions(m_actions.adders(m_model->groupAt(index)));
    if (menu->isEmpty())
        m_actions.fillAddMenu(menu);
    menu->popup(m_tree->viewport()->mapToGlobal(at));
}

} // namespace cutlist::ui
